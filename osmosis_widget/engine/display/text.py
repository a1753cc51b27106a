"""The table in words: for a terminal, and for someone who cannot see the picture."""

import itertools
import sys
from collections.abc import Iterable

from ..board import Board
from ..cards import RANK_LABELS, RANKS, Card
from ..formats.notation import SUIT_SYMBOLS
from ..language import _, ngettext, pgettext
from ..phrases import rank_name, suit_name
from ..rules import title_of

AnyBoard = Board[Card | None]

_PLAIN_SIGNS = {symbol: letter for letter, symbol in SUIT_SYMBOLS.items()} | {
    "○": "o",
    "●": "*",
    "▒": "#",
    "·": ".",
    "…": "...",
}


def for_stdout(text: str) -> str:
    """The text with letters for the signs that `print` cannot write, as under cp1252."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sign in set(text):
        if not sign.isascii() and not sign.encode(encoding, "ignore"):
            text = text.replace(sign, _PLAIN_SIGNS.get(sign, "?"))
    return text


def pass_text(board: AnyBoard) -> str:
    """'pass 2', or 'pass 2 of 3' where redeals are limited."""
    number = board.redeals_used + 1
    if board.rules.redeals is None:
        # Translators: a pass is one time through the stock.
        return _("pass {number}").format(number=number)
    return _("pass {number} of {total}").format(number=number, total=board.rules.redeals + 1)


def headline(board: AnyBoard, status: str) -> str:
    """'Classic · 1/52 · pass 1 · playing'. An empty `status` is left out."""
    words = {
        "playing": pgettext("a game's status", "playing"),
        "won": pgettext("a game's status", "won"),
        "lost": pgettext("a game's status", "lost"),
    }
    parts = [title_of(board.rules.name), f"{board.score}/52", pass_text(board), words.get(status)]
    return " · ".join(filter(None, parts))


def spoken(card: Card) -> str:
    """'7 of hearts'."""
    return _("{rank} of {suit}").format(rank=rank_name(card.rank), suit=suit_name(card.suit))


def table_text(board: AnyBoard, status: str, assist: bool = True) -> str:
    """The table for a terminal. With `assist`, ○ is an open slot and ● one to be filled now."""
    playable = board.playable_cards()
    rows = [("", _columns(RANK_LABELS.values()))]
    for index, row in enumerate(board.foundations):
        cells = dict.fromkeys(RANKS, "·")
        if assist:
            cells |= dict.fromkeys(board.foundations.open_ranks(index), "○")
            cells |= {card.rank: "●" for card in playable if board.row_for(card) == index}
        cells |= {card.rank: card.label for card in row}
        rows.append((_("row {row}").format(row=index + 1), _columns(cells.values())))
    stock_top = [board.shown_stock()][: len(board.stock)]
    piles = [
        *(
            (_("reserve {number}").format(number=number), _pile(pile))
            for number, pile in enumerate(board.shown_reserves(), 1)
        ),
        (_("waste"), _pile(board.shown_waste()) + _size(board.waste)),
        (_("stock"), _pile(stock_top) + _size(board.stock)),
        (_("base"), _("each row starts with its {rank}").format(rank=rank_name(board.base_rank))),
    ]
    return "\n\n".join([headline(board, status), _labelled(rows), _labelled(piles, 9)])


def _labelled(lines: list[tuple[str, str]], least_width: int = 0) -> str:
    """Each text after its label, with the texts lined up."""
    width = max(least_width, *(len(label) for label, _text in lines))
    return "\n".join(f"{label:{width}}  {text}" for label, text in lines)


def _columns(cells: Iterable[str]) -> str:
    return " ".join(f"{cell:>3}" for cell in cells)


def _pile(cards: Iterable[Card | None]) -> str:
    return " ".join(card.label if card else "▒" for card in cards) or pgettext("a pile", "empty")


def _size(pile: tuple[Card | None, ...]) -> str:
    size = ngettext("{count} card", "{count} cards", len(pile)).format(count=len(pile))
    return f"  ({size})" if pile else ""


def row_text(index: int, row: tuple[Card, ...]) -> str:
    """'Row 2, spades: ace, 7, 8.'"""
    if not row:
        return _("Row {row}: not started.").format(row=index + 1)
    suit = suit_name(row[0].suit)
    if len(row) == len(RANKS):
        return _("Row {row}, {suit}: complete.").format(row=index + 1, suit=suit)
    ranks = ", ".join(map(rank_name, sorted(card.rank for card in row)))
    return _("Row {row}, {suit}: {ranks}.").format(row=index + 1, suit=suit, ranks=ranks)


def alt_text(board: AnyBoard, status: str) -> str:
    """All that the picture shows, as sentences."""
    openings = {
        "playing": _("Osmosis table, playing, {score} of 52 cards played."),
        "won": _("Osmosis table, won, {score} of 52 cards played."),
        "lost": _("Osmosis table, lost, {score} of 52 cards played."),
        "": _("Osmosis table, {score} of 52 cards played."),
    }
    parts = [
        openings[status].format(score=board.score),
        _("Each row starts with its {rank}.").format(rank=rank_name(board.base_rank)),
        *(row_text(index, row) for index, row in enumerate(board.foundations)),
    ]
    for number, pile in enumerate(board.shown_reserves(), 1):
        parts.append(_spoken_pile(_("Reserve {number}").format(number=number), len(pile), pile))
    parts.append(_spoken_pile(_("Waste"), len(board.waste), board.shown_waste()))
    parts.append(_spoken_pile(_("Stock"), len(board.stock), (board.shown_stock(),)))
    return " ".join(parts)


def unseen_text(unseen: Iterable[Card]) -> str:
    """'Unseen: clubs 7, 9; hearts ace.', as the table's Unseen line is read out."""
    in_order = sorted(unseen, key=lambda card: card.bit)
    suits = [
        f"{suit_name(suit)} {', '.join(rank_name(card.rank) for card in cards)}"
        for suit, cards in itertools.groupby(in_order, lambda card: card.suit)
    ]
    return _("Unseen: {cards}.").format(cards="; ".join(suits))


def _spoken_pile(name: str, size: int, shown: tuple[Card | None, ...]) -> str:
    if not size:
        return _("{pile}: empty.").format(pile=name)
    faces = [spoken(card) for card in reversed(shown) if card]
    if not faces:
        text = ngettext("{pile}: {count} card.", "{pile}: {count} cards.", size)
        return text.format(pile=name, count=size)
    cards = faces[0]
    for face in faces[1:]:
        # Translators: cards that lie one on another, from the top: "7 of hearts on 2 of clubs".
        cards = _("{cards} on {card}").format(cards=cards, card=face)
    text = ngettext("{pile}: {count} card, {cards}.", "{pile}: {count} cards, {cards}.", size)
    return text.format(pile=name, count=size, cards=cards)
