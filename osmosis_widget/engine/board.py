"""`Board`: the piles and the moves that they allow. It is the base of `State` and `View`."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Generic, TypeVar

from .cards import DRAW, MOVES, REDEAL, Card, Move
from .foundations import Foundations
from .rules import Rules

RESERVES = 4
RESERVE_SIZE = 4

#: What a place in a face-down pile holds: always a card in a State, perhaps None in a View.
Held = TypeVar("Held", bound=Card | None, covariant=True)


@dataclass(frozen=True, slots=True, repr=False)
class Board(Generic[Held]):
    """Piles under a set of rules. No method here tells anything about a face-down card."""

    rules: Rules
    #: In each reserve the bottom card is first.
    reserves: tuple[tuple[Held, ...], ...]
    foundations: Foundations
    #: The next card to be drawn is first.
    stock: tuple[Held, ...]
    #: The top card is last.
    waste: tuple[Card, ...]
    redeals_used: int

    @property
    def base_rank(self) -> int:
        """The rank that starts a row."""
        return self.foundations.base_rank

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return self.foundations.played.bit_count()

    @property
    def redeals_left(self) -> int | None:
        """How many more redeals are allowed; None is no limit."""
        return None if self.rules.redeals is None else self.rules.redeals - self.redeals_used

    def row_for(self, card: str) -> int | None:
        """The row where this card would fit now, wherever it lies, or None."""
        card = Card(card)
        return self.foundations.home_row(card) if card.bit & self.foundations.fitting else None

    def top_cards(self) -> list[Card]:
        """The cards within reach: the tops of the reserves, the waste and an open stock."""
        # Loops, here and in `legal_moves`: before Python 3.12 a comprehension costs a call.
        tops: list[Card | None] = []
        for pile in self.reserves:
            if pile:
                tops.append(pile[-1])
        if self.waste:
            tops.append(self.waste[-1])
        if self.rules.open_stock and self.stock:
            tops.append(self.stock[0])
        return tops  # type: ignore[return-value]  # A top card is face up, so never None.

    def playable_cards(self) -> list[Card]:
        """The top cards that fit now."""
        return [card for card in self.top_cards() if card.bit & self.foundations.fitting]

    def stock_move(self) -> Move | None:
        """The draw or redeal that is allowed now, if either is."""
        if self.stock:
            return DRAW
        return REDEAL if self.waste and self.redeals_left != 0 else None

    def legal_moves(self) -> list[Move]:
        """The moves allowed now: cards from the reserves, waste and stock, then draw or redeal."""
        fitting = self.foundations.fitting
        moves = []
        for card in self.top_cards():
            if card.bit & fitting:
                moves.append(MOVES[card])
        if turn := self.stock_move():
            moves.append(turn)
        return moves

    def shown_reserves(self) -> tuple[tuple[Card | None, ...], ...]:
        """The reserves as they look, with None for each card that lies face down."""
        return self.reserves if self.rules.peek else _face_down(self.reserves)

    def shown_waste(self) -> tuple[Card, ...]:
        """The top of the waste: one card, or a fan of three when drawing three."""
        return self.waste[-self.rules.draw :]

    def shown_stock(self) -> Card | None:
        """The card that lies face up on an open stock."""
        return self.stock[0] if self.rules.open_stock and self.stock else None

    def cards_in_sight(self) -> set[Card]:
        """Every card whose face can be seen."""
        piles = (*self.shown_reserves(), self.shown_waste(), [self.shown_stock()])
        return {card for pile in (*piles, *self.foundations) for card in pile if card}


# Cached because a simulation asks at every move, and most moves leave the reserves alone.
@functools.lru_cache(maxsize=16)
def _face_down(piles: tuple[tuple[Card | None, ...], ...]) -> tuple[tuple[Card | None, ...], ...]:
    return tuple((None,) * (len(pile) - 1) + pile[-1:] for pile in piles)
