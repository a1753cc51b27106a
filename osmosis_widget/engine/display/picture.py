"""The static picture of a table: for GitHub, nbconvert, untrusted notebooks and slides."""

import base64
import html
from typing import Any, NamedTuple

from ..cards import RANK_LABELS, RANKS, Card, Typed
from ..language import ENGLISH, _, current_language
from ..phrases import rank_name
from .card_art import HEIGHT, WIDTH, card_svg, suit_svg
from .marks import marked_spots, read_caption, read_marks, slot_name
from .raster import png_of
from .text import AnyBoard, alt_text, headline, unseen_text
from .wrapping import wrapped

_MARGIN = 18
_TOP = 34
_ROW_STEP = HEIGHT + 10
_COLUMN_STEP = WIDTH + 4
_FAN_STEP = 26
_TABLE_BOTTOM = _TOP + 4 * _ROW_STEP
_CAPTION_SIZE = 20
_LINE_HEIGHT = 26
_NOTE_HEIGHT = 34
_UNSEEN_HEIGHT = 28
# The later ones are for the rasteriser, which draws no text in a font that is not installed.
_FONTS = "Helvetica, Arial, Liberation Sans, Nimbus Sans, DejaVu Sans, Noto Sans, sans-serif"
_FELT = "#17623f"
_CHALK = "#e3f3e8"
_GOLD = "#ffd75e"
_POINTER = "#ff9d3c"


class Svg(str):
    """SVG text, which a notebook shows as the picture."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # An <img> is the one form that an untrusted notebook still shows.
        data = base64.b64encode(self.encode()).decode()
        alt = self[self.index("<title>") + len("<title>") : self.index("</title>")]
        return f'<img src="data:image/svg+xml;base64,{data}" alt="{alt}" style="max-width:100%">'

    def _repr_png_(self) -> bytes | None:
        return png_of(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text("<picture of an Osmosis table>")


def picture_bundle(svg: Svg) -> dict[str, str]:
    """A picture's mime data: HTML for notebooks, and a PNG for LaTeX where one can be made."""
    bundle = {"text/html": svg._repr_html_()}
    if png := svg._repr_png_():
        bundle["image/png"] = base64.b64encode(png).decode()
    return bundle


class _Box(NamedTuple):
    x: int
    y: int
    width: int = WIDTH


class _Drawing:
    """Collects shapes, and remembers where each thing that can be marked was put."""

    def __init__(self, four_color: bool) -> None:
        self.four_color = four_color
        self.shapes: list[str] = []
        self.boxes: dict[str, _Box] = {}

    def card(self, card: Card | None, x: int, y: int) -> None:
        art = card_svg(card, self.four_color)
        self.shapes.append(f"<g transform='translate({x} {y})'>{art}</g>")
        if card:
            self.boxes[card] = _Box(x, y)

    def fan(self, name: str, cards: tuple[Card | None, ...], x: int, y: int, step: int) -> None:
        self.empty_slot(x, y)
        for index, card in enumerate(cards):
            self.card(card, x + index * step, y)
            if card and index < len(cards) - 1:
                self.boxes[card] = _Box(x + index * step, y, step)
        self.boxes[name] = _Box(x, y, WIDTH + step * max(len(cards) - 1, 0))

    def empty_slot(self, x: int, y: int, style: str = "") -> None:
        self.shapes.append(
            f"<rect x='{x}' y='{y}' width='{WIDTH}' height='{HEIGHT}' rx='6' "
            f"fill-opacity='.16' {style}/>"
        )

    def text(
        self, words: str, x: int, y: int, size: int = 15, anchor: str = "middle", ink: str = _CHALK
    ) -> None:
        self.shapes.append(
            f"<text x='{x}' y='{y}' font-size='{size}' text-anchor='{anchor}' fill='{ink}'>"
            f"{html.escape(words)}</text>"
        )

    def label(self, words: str, box: _Box, size: int = 15) -> None:
        """Dark words on a light strip."""
        self.shapes.append(
            f"<rect x='{box.x}' y='{box.y}' width='{box.width}' height='{size + 7}' rx='6' "
            f"fill='{_CHALK}'/>"
        )
        self.text(words, box.x + box.width // 2, box.y + size + 1, size, ink="#0c3a24")

    def point_at(self, spot: str) -> None:
        if box := self.boxes.get(spot):
            self.shapes.append(
                f"<g data-mark='{spot}' stroke='{_POINTER}'><rect x='{box.x - 2}' y='{box.y - 2}' "
                f"width='{box.width + 4}' height='{HEIGHT + 4}' rx='8' fill='none' "
                f"stroke-width='5'/><path d='M{box.x + box.width // 2} {box.y + 7}l-10-15h20z' "
                f"fill='{_POINTER}' stroke='#3b1d00' stroke-linejoin='round'/></g>"
            )


def picture_svg(
    board: AnyBoard,
    status: str,
    marks: Typed,
    caption: str,
    assist: bool,
    four_color: bool = False,
    note: str = "",
    unseen: frozenset[Card] | None = None,
) -> Svg:
    """Draws a board. `note` is a line about the picture itself, for a banner across its top.

    `unseen` is the cards of the Unseen line, which is left out if there are none.
    """
    spots = marked_spots(board, read_marks(marks))
    caption = read_caption(caption)
    drawing = _Drawing(four_color)
    left = _draw_reserves(drawing, board)
    right = _draw_foundations(drawing, board, left, assist)
    bottom = _draw_unseen(drawing, unseen, left) if unseen else _TABLE_BOTTOM
    _draw_stock_and_waste(drawing, board)
    for spot in spots:
        drawing.point_at(spot)
    drawing.text(headline(board, status), _MARGIN, bottom + 14, anchor="start")
    base = _("Each row starts with its {rank}").format(rank=rank_name(board.base_rank))
    drawing.text(base, right, bottom + 14, anchor="end")
    lines = wrapped(caption, (right - _MARGIN) / _CAPTION_SIZE)
    for number, line in enumerate(lines, 1):
        y = bottom + 18 + number * _LINE_HEIGHT
        drawing.text(line, _MARGIN, y, _CAPTION_SIZE, "start")
    top = -_NOTE_HEIGHT if note else 0
    width, height = right + _MARGIN, bottom + 32 + len(lines) * _LINE_HEIGHT - top
    if note:
        drawing.label(note, _Box(_MARGIN, top + 9, right - _MARGIN), 17)
    parts = [note, alt_text(board, status), unseen_text(unseen) if unseen else "", caption.strip()]
    title = " ".join(filter(None, parts))
    language = current_language()
    lang = "" if language is ENGLISH else f" lang='{language.code}'"
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 {top} {width} {height}' "
        f"width='{width * 3 // 4}' height='{height * 3 // 4}' role='img' "
        f"font-family='{_FONTS}'{lang}>"
        f"<title>{html.escape(title)}</title>"
        f"<rect y='{top}' width='{width}' height='{height}' rx='14' fill='{_FELT}'/>"
        f"{''.join(drawing.shapes)}</svg>"
    )
    # Plain ASCII can be written to a file in any default encoding.
    return Svg(svg.encode("ascii", "xmlcharrefreplace").decode())


def _stock_column_end(board: AnyBoard) -> int:
    return _MARGIN + WIDTH + _FAN_STEP * (board.rules.draw - 1) + 26


def _draw_stock_and_waste(drawing: _Drawing, board: AnyBoard) -> None:
    waste_y, stock_y = _TOP + 50, _TOP + 200
    drawing.fan("waste", board.shown_waste(), _MARGIN, waste_y, _FAN_STEP)
    # Translators: a label under a pile, with how many cards it has. There is room for 12 letters.
    waste_label = _("waste {number}").format(number=len(board.waste))
    drawing.text(waste_label, _MARGIN + WIDTH // 2, waste_y + HEIGHT + 20)
    under = (None,) * min(len(board.stock) - 1, 2)
    drawing.fan("stock", (*under, board.shown_stock()) if board.stock else (), _MARGIN, stock_y, 2)
    stock_label = _("stock {number}").format(number=len(board.stock))
    drawing.text(stock_label, _MARGIN + WIDTH // 2, stock_y + HEIGHT + 20)


def _draw_reserves(drawing: _Drawing, board: AnyBoard) -> int:
    """Draws the reserves, and returns where they end."""
    left = _stock_column_end(board)
    if not board.reserves:
        return left
    step = _FAN_STEP if board.rules.peek else 10
    drawing.text(_("reserves"), left, _TOP - 11, anchor="start")
    for index, pile in enumerate(board.shown_reserves()):
        drawing.fan(f"reserve {index + 1}", pile, left, _TOP + index * _ROW_STEP, step)
    return left + WIDTH + 3 * step + 26


def _column_x(left: int, rank: int) -> int:
    return left + 18 + (rank - 1) * _COLUMN_STEP


def _draw_unseen(drawing: _Drawing, unseen: frozenset[Card], left: int) -> int:
    """Draws each unseen card's suit under its rank, and returns where the line ends."""
    y = _TABLE_BOTTOM
    drawing.text(_("Unseen"), left + 10, y + _UNSEEN_HEIGHT // 2 + 5, anchor="end")
    for rank in RANKS:
        x = _column_x(left, rank)
        cards = sorted(card for card in unseen if card.rank == rank)
        paint = "fill='#fffefa'" if cards else "fill-opacity='.16'"
        drawing.shapes.append(
            f"<rect x='{x}' y='{y}' width='{WIDTH}' height='{_UNSEEN_HEIGHT}' rx='6' {paint}/>"
        )
        step = min(24, (WIDTH - 2) / max(len(cards), 1))
        for place, card in enumerate(cards):
            centre = x + WIDTH / 2 + (place - (len(cards) - 1) / 2) * step
            drawing.shapes.append(
                f"<g data-unseen='{rank} {card.suit}' transform='translate({centre:.1f} "
                f"{y + _UNSEEN_HEIGHT // 2}) scale({step / 22:.2f})'>"
                f"{suit_svg(card.suit, drawing.four_color)}</g>"
            )
    return y + _UNSEEN_HEIGHT + 10


def _draw_base_column(drawing: _Drawing, rank: int, x: int) -> None:
    drawing.shapes.append(
        f"<rect data-base='{rank}' x='{x - 3}' y='{_TOP - 30}' width='{WIDTH + 6}' "
        f"height='{4 * _ROW_STEP + 24}' rx='8' fill='{_CHALK}' fill-opacity='.24'/>"
    )
    # Translators: the heading of the column whose cards start the rows. 8 letters fit.
    drawing.label(_("{rank} base").format(rank=RANK_LABELS[rank]), _Box(x, _TOP - 27))


def _draw_foundations(drawing: _Drawing, board: AnyBoard, left: int, assist: bool) -> int:
    """Draws the grid with one column for each rank, and returns where it ends."""
    columns = {rank: _column_x(left, rank) for rank in RANKS}
    for rank, x in columns.items():
        if rank == board.base_rank:
            _draw_base_column(drawing, rank, x)
        else:
            drawing.text(RANK_LABELS[rank], x + WIDTH // 2, _TOP - 11)
    playable = {(board.row_for(card), card.rank) for card in board.top_cards()}
    for index, row in enumerate(board.foundations):
        y = _TOP + index * _ROW_STEP
        drawing.text(str(index + 1), left + 4, y + HEIGHT // 2 + 5)
        drawing.boxes[f"row {index + 1}"] = _Box(columns[1], y, 12 * _COLUMN_STEP + WIDTH)
        open_ranks = board.foundations.open_ranks(index) if assist else []
        for rank, x in columns.items():
            drawing.boxes[slot_name(index, rank)] = _Box(x, y)
            outline = f"stroke='{_CHALK}' stroke-opacity='.35'" if rank in open_ranks else ""
            drawing.empty_slot(x, y, outline)
            if rank in open_ranks:
                paint = f"fill='{_GOLD}'" if (index, rank) in playable else "fill='none'"
                drawing.shapes.append(
                    f"<circle cx='{x + WIDTH // 2}' cy='{y + HEIGHT // 2}' r='8' {paint} "
                    f"stroke='{_CHALK}' stroke-width='2'/>"
                )
        for card in row:
            drawing.card(card, columns[card.rank], y)
    return columns[13] + WIDTH
