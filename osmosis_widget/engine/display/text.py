"""The table in words: for a terminal, and for someone who cannot see the picture."""

import sys
from collections.abc import Iterable

from ..board import Table
from ..cards import RANK_LABELS, RANK_NAMES, RANKS, Card
from ..checks import counted
from ..formats.notation import SUIT_NAMES, SUIT_SYMBOLS
from ..rules import title_of

AnyTable = Table[Card | None]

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


def pass_text(table: AnyTable) -> str:
    """'pass 2', or 'pass 2 of 3' where redeals are limited."""
    limit = "" if table.rules.redeals is None else f" of {table.rules.redeals + 1}"
    return f"pass {table.redeals_used + 1}{limit}"


def headline(table: AnyTable, status: str) -> str:
    return f"{title_of(table.rules.name)} · {table.score}/52 · {pass_text(table)} · {status}"


def base_text(table: AnyTable) -> str:
    """'each row starts with its 7'."""
    return f"each row starts with its {RANK_NAMES[table.base_rank]}"


def spoken(card: Card) -> str:
    """'7 of hearts'."""
    return f"{RANK_NAMES[card.rank]} of {SUIT_NAMES[card.suit]}"


def table_text(table: AnyTable, status: str, assist: bool = True) -> str:
    """The table for a terminal. With `assist`, ○ is an open slot and ● one to be filled now."""
    playable = table.playable_cards()
    lines = [headline(table, status), "", "       " + _columns(RANK_LABELS.values())]
    for index, row in enumerate(table.foundations):
        cells = dict.fromkeys(RANKS, "·")
        if assist:
            cells |= dict.fromkeys(table.foundations.open_ranks(index), "○")
            cells |= {card.rank: "●" for card in playable if table.row_for(card) == index}
        cells |= {card.rank: card.label for card in row}
        lines.append(f"row {index + 1}  {_columns(cells.values())}")
    lines.append("")
    for number, pile in enumerate(table.shown_reserves(), 1):
        lines.append(f"reserve {number}  {_pile(pile)}")
    lines.append(f"waste      {_pile(table.shown_waste())}{_size(table.waste)}")
    lines.append(
        f"stock      {_pile([table.shown_stock()][: len(table.stock)])}{_size(table.stock)}"
    )
    lines.append(f"base       {base_text(table)}")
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


def alt_text(table: AnyTable, status: str) -> str:
    """All that the picture shows, as sentences."""
    parts = [f"Osmosis table, {status}, {table.score} of 52 cards played."]
    parts.append(f"{base_text(table).capitalize()}.")
    parts += [row_text(index, row) for index, row in enumerate(table.foundations)]
    for number, pile in enumerate(table.shown_reserves(), 1):
        parts.append(_spoken_pile(f"Reserve {number}", len(pile), pile))
    parts.append(_spoken_pile("Waste", len(table.waste), table.shown_waste()))
    parts.append(_spoken_pile("Stock", len(table.stock), (table.shown_stock(),)))
    return " ".join(parts)


def _spoken_pile(name: str, size: int, shown: tuple[Card | None, ...]) -> str:
    faces = " on ".join(spoken(card) for card in reversed(shown) if card)
    count = counted(size, "card") if size else "empty"
    return f"{name}: {count}, {faces}." if faces else f"{name}: {count}."
