"""Reads marks (the cards and places to point at) and captions, and finds where marks fall."""

import re
from collections.abc import Iterable

from ..board import Board
from ..cards import CARDS, Card, Typed, read_cards
from ..checks import at_most, quoted
from ..errors import NotationError, OsmosisError

LONGEST_CAPTION = 500
_MOST_MARKS = 10_000
_PLACE = re.compile(r"\b(stock\b|waste\b|(?:reserve|row) [1-4]\b|slot [^\s,;]+)", re.IGNORECASE)
_STOCK_MOVE = re.compile(r"\b(draw|redeal)\b", re.IGNORECASE)


def read_marks(marks: Typed) -> tuple[str, ...]:
    """Cards, and places: "stock" (or a draw), "waste", "reserve 1", "row 1", "slot 9S"."""
    is_list = isinstance(marks, Iterable) and not isinstance(marks, str | bytes)
    found: list[str] = []
    for text in at_most(marks, _MOST_MARKS, "marks") if is_list else [marks]:
        if not isinstance(text, str):
            raise NotationError(f"{quoted(text)} is not a card or a place to mark.")
        for index, part in enumerate(_PLACE.split(_STOCK_MOVE.sub("stock", text))):
            try:
                found += [_read_place(part.casefold())] if index % 2 else read_cards(part)
            except NotationError as error:
                places = (
                    "'stock', 'waste', 'reserve 1' to 'reserve 4', 'row 1' to 'row 4', 'slot 9S'"
                )
                raise NotationError(f"{error} Places can be marked too: {places}.") from None
    return tuple(dict.fromkeys(found))


def _read_place(place: str) -> str:
    return f"slot {Card(place.removeprefix('slot '))}" if place.startswith("slot ") else place


def read_caption(caption: object) -> str:
    return read_words(caption, "A caption", LONGEST_CAPTION)


def read_words(words: object, what: str, longest: int) -> str:
    """A user's text, checked for its type and length, and made safe to encode."""
    if not isinstance(words, str):
        raise OsmosisError(f"{what} must be text, not {quoted(words)}.")
    if len(words) > longest:
        raise OsmosisError(f"{what} can have at most {longest} characters, not {len(words)}.")
    return printable(words)


def printable(text: str) -> str:
    """The text without the characters that XML and UTF-8 cannot carry."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def slot_name(row: int, rank: int) -> str:
    return f"slot {row + 1} {rank}"


def marked_spots(board: Board[Card | None], marks: Iterable[str]) -> list[str]:
    """Where each mark falls: a place, a card in sight, or the slot of a card that is not."""
    in_sight = board.cards_in_sight()
    spots = []
    for mark in marks:
        card = None if mark in in_sight else CARDS.get(mark.removeprefix("slot "))
        spots.append(slot_name(board.foundations.home_row(card), card.rank) if card else str(mark))
    return spots
