"""Cards and moves: small immutable values that print, compare and hash as their text."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import NoReturn, TypeVar

from .checks import quoted
from .errors import NotationError
from .formats.notation import (
    CARD_FORMS,
    LONGEST_TEXT,
    MOVE_FORMS,
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    spellings,
)

#: One card or move, a text of several, or a list of either.
Typed = str | Iterable[str]

RANKS = range(1, 14)
RANK_LABELS = dict(zip(RANKS, [*RANK_LETTERS[:9], "10", *RANK_LETTERS[10:]], strict=True))
RANK_NAMES = RANK_LABELS | {1: "ace", 11: "jack", 12: "queen", 13: "king"}


class _Value(str):
    """The base of Card and Move: text with attributes that cannot be changed."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (str(self),)


class Card(_Value):
    """A playing card, such as `Card("7H")` or `Card("seven of hearts")`.

    `rank` runs from 1 (ace) to 13 (king), `suit` is "C", "D", "H" or "S", and `label` is "7♥".
    """

    __slots__ = ("bit", "label", "rank", "suit")
    rank: int
    suit: str
    label: str
    #: Its place in a 52-bit set of cards: 13 bits for each suit, ace lowest.
    bit: int

    def __new__(cls, text: str) -> Card:
        if isinstance(text, str) and text in CARDS:
            return CARDS[text]
        return _only(read_cards(_text(text, CARD_FORMS)), text, CARD_FORMS)


class Move(_Value):
    """A move: a card to play, such as `Move("7H")`, or `Move("draw")` or `Move("redeal")`.

    `card` is the Card, or None for a draw or a redeal. A move equals its text.
    """

    __slots__ = ("card",)
    card: Card | None

    def __new__(cls, text: str) -> Move:
        if isinstance(text, str) and text in MOVES:
            return MOVES[text]
        return _only(read_moves([_text(text, MOVE_FORMS)]), text, MOVE_FORMS)


V = TypeVar("V", bound=_Value)


def _make(kind: type[V], text: str, **fields: object) -> V:
    value = str.__new__(kind, text)
    for name, field in fields.items():
        object.__setattr__(value, name, field)
    return value


#: Clubs, diamonds, hearts, spades, each ace to king. There is one object for each card and move.
DECK = tuple(
    _make(
        Card,
        RANK_LETTERS[rank - 1] + suit,
        rank=rank,
        suit=suit,
        label=RANK_LABELS[rank] + SUIT_SYMBOLS[suit],
        bit=1 << (13 * suit_index + rank - 1),
    )
    for suit_index, suit in enumerate(SUIT_LETTERS)
    for rank in RANKS
)
CARDS: dict[str, Card] = {card: card for card in DECK}
DRAW = _make(Move, "draw", card=None)
REDEAL = _make(Move, "redeal", card=None)
MOVES: dict[str, Move] = {
    move: move for move in (*(_make(Move, card, card=card) for card in DECK), DRAW, REDEAL)
}


def card_of(rank: int, suit: str) -> Card:
    return CARDS[RANK_LETTERS[rank - 1] + suit]


def label_of(move: Move) -> str:
    """'7♥', 'draw' or 'redeal'."""
    return move.card.label if move.card else str(move)


def read_moves(arguments: Iterable[Typed]) -> list[Move]:
    """All the moves in the arguments. An error gives the place of the one that is wrong."""
    moves: list[Move] = []
    try:
        for spelling in _spellings_in(arguments):
            moves.append(MOVES[spelling])
    except NotationError as error:
        raise NotationError(f"Move {len(moves) + 1}: {error} {MOVE_FORMS}") from None
    return moves


def read_cards(pile: Typed) -> list[Card]:
    """All the cards in a text such as "7H 8H 10H", or in a list."""
    try:
        return [CARDS[spelling] for spelling in _spellings_in([pile])]
    except KeyError as error:
        raise NotationError(f"{error} is a move, not a card. {CARD_FORMS}") from None
    except NotationError as error:
        raise NotationError(f"{error} {CARD_FORMS}") from None


def _spellings_in(arguments: Iterable[Typed]) -> Iterator[str]:
    for argument in arguments:
        is_list = isinstance(argument, Iterable) and not isinstance(argument, str | bytes | dict)
        texts = list(itertools.islice(argument, LONGEST_TEXT + 1)) if is_list else [argument]
        if len(texts) > LONGEST_TEXT:
            raise NotationError(f"The list is longer than the limit of {LONGEST_TEXT:,}.")
        for text in texts:
            if not isinstance(text, str):
                fields = [name for name in ("moves", "move") if hasattr(text, name)]
                advice = f" Pass its .{fields[0]}." if fields else ""
                raise NotationError(f"{quoted(text)} is not a card.{advice}")
            yield from [text] if text in MOVES else spellings(text)


def _text(value: object, forms: str) -> str:
    if not isinstance(value, str):
        raise NotationError(f"{quoted(value)} is not a card. {forms}")
    return value


def _only(values: list[V], text: str, forms: str) -> V:
    if len(values) != 1:
        raise NotationError(f"{quoted(text)} names {len(values)} cards or moves, not one. {forms}")
    return values[0]
