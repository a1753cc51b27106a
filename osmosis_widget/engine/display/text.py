"""The table in words: for a terminal, and for someone who cannot see the picture."""

import sys
from collections.abc import Iterable

from ..board import Board
from ..cards import RANK_LABELS, RANK_NAMES, RANKS, Card
from ..checks import counted
from ..formats.notation import SUIT_NAMES, SUIT_SYMBOLS
from ..language import _
from ..phrases import all_of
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
    limit = "" if board.rules.redeals is None else f" of {board.rules.redeals + 1}"
    return f"pass {board.redeals_used + 1}{limit}"


def headline(board: AnyBoard, status: str) -> str:
    """'Classic · 1/52 · pass 1 · playing'. An empty `status` is left out."""
    parts = [title_of(board.rules.name), f"{board.score}/52", pass_text(board), status]
    return " · ".join(filter(None, parts))


def base_text(board: AnyBoard) -> str:
    """'each row starts with its 7'."""
    return f"each row starts with its {RANK_NAMES[board.base_rank]}"


def spoken(card: Card) -> str:
    """'7 of hearts'."""
    return f"{RANK_NAMES[card.rank]} of {SUIT_NAMES[card.suit]}"


def table_text(board: AnyBoard, status: str, assist: bool = True) -> str:
    """The table for a terminal. With `assist`, ○ is an open slot and ● one to be filled now."""
    playable = board.playable_cards()
    lines = [headline(board, status), "", "       " + _columns(RANK_LABELS.values())]
    for index, row in enumerate(board.foundations):
        cells = dict.fromkeys(RANKS, "·")
        if assist:
            cells |= dict.fromkeys(board.foundations.open_ranks(index), "○")
            cells |= {card.rank: "●" for card in playable if board.row_for(card) == index}
        cells |= {card.rank: card.label for card in row}
        lines.append(f"row {index + 1}  {_columns(cells.values())}")
    lines.append("")
    for number, pile in enumerate(board.shown_reserves(), 1):
        lines.append(f"reserve {number}  {_pile(pile)}")
    lines.append(f"waste      {_pile(board.shown_waste())}{_size(board.waste)}")
    lines.append(
        f"stock      {_pile([board.shown_stock()][: len(board.stock)])}{_size(board.stock)}"
    )
    lines.append(f"base       {base_text(board)}")
    return "\n".join(lines)


def _columns(cells: Iterable[str]) -> str:
    return " ".join(f"{cell:>3}" for cell in cells)


def _pile(cards: Iterable[Card | None]) -> str:
    return " ".join(card.label if card else "▒" for card in cards) or "empty"


def _size(pile: tuple[Card | None, ...]) -> str:
    return f"  ({counted(len(pile), 'card')})" if pile else ""


def row_text(index: int, row: tuple[Card, ...]) -> str:
    """'Row 2, spades: ace, 7, 8.'"""
    if not row:
        return f"Row {index + 1}: not started."
    ranks = ", ".join(RANK_NAMES[rank] for rank in sorted(card.rank for card in row))
    return f"Row {index + 1}, {SUIT_NAMES[row[0].suit]}: {ranks if len(row) < 13 else 'complete'}."


def alt_text(board: AnyBoard, status: str) -> str:
    """All that the picture shows, as sentences."""
    opening = ["Osmosis table", status, f"{board.score} of 52 cards played."]
    parts = [", ".join(filter(None, opening))]
    parts.append(f"{base_text(board).capitalize()}.")
    parts += [row_text(index, row) for index, row in enumerate(board.foundations)]
    for number, pile in enumerate(board.shown_reserves(), 1):
        parts.append(_spoken_pile(f"Reserve {number}", len(pile), pile))
    parts.append(_spoken_pile("Waste", len(board.waste), board.shown_waste()))
    parts.append(_spoken_pile("Stock", len(board.stock), (board.shown_stock(),)))
    return " ".join(parts)


def unseen_text(unseen: Iterable[Card]) -> str:
    """'Unseen: 7 of clubs and ace of hearts.'"""
    in_order = sorted(unseen, key=lambda card: card.bit)
    return _("Unseen: {cards}.").format(cards=all_of(map(spoken, in_order)))


def _spoken_pile(name: str, size: int, shown: tuple[Card | None, ...]) -> str:
    faces = " on ".join(spoken(card) for card in reversed(shown) if card)
    count = counted(size, "card") if size else "empty"
    return f"{name}: {count}, {faces}." if faces else f"{name}: {count}."
