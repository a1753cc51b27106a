"""`View`: a position with its hidden cards left out, which is what a player is given."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from .board import Board
from .cards import Card
from .display.drawn_board import DrawnBoard


class CardSet(frozenset[Card]):
    """A set that lists its cards in deck order, so players act alike in every process."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(sorted(super().__iter__(), key=lambda card: card.bit))

    def __repr__(self) -> str:
        return f"<{len(self)} cards>"


@dataclass(frozen=True, slots=True, repr=False)
class View(DrawnBoard[Card | None]):
    """What a player with perfect memory knows of a position. Get one from `game.view`.

    `reserves` and `stock` have None wherever the player cannot know the card. `waste` and
    `foundations` are whole, and `unseen` is the set of cards that have never been seen.

    It holds no reference to the state, so a player cannot get at a hidden card through it.
    """

    #: The cards that have never been seen.
    unseen: CardSet

    @staticmethod
    def of(state: Board[Card]) -> View:
        """The view of this position."""
        rules = state.rules
        unseen_stock: tuple[Card, ...] = ()
        stock: tuple[Card | None, ...] = state.stock
        if not state.redeals_used or rules.reshuffle:
            shown = 1 if rules.open_stock else 0
            hidden = state.stock[shown:]
            stock = stock[:shown] + (None,) * len(hidden)
            if not state.redeals_used:
                unseen_stock = hidden
        return View(
            rules,
            state.shown_reserves(),
            state.foundations,
            stock,
            state.waste,
            state.redeals_used,
            _unseen(() if rules.peek else state.reserves, unseen_stock),
        )

    def _status_to_show(self) -> str:
        # "playing" or "lost" would tell whether a face-down card fits.
        return "" if self.foundations.fitting else "won"

    def _unseen_to_show(self) -> CardSet | None:
        return unseen_line(self)

    def __repr__(self) -> str:
        return f"<View {self.rules.name}, {self.score}/52, {len(self.unseen)} cards unseen>"


def unseen_line(view: View) -> CardSet | None:
    """The cards of the table's Unseen line: those buried in the reserves.

    None until the stock has been seen, and under rules that leave no reserve card face down.
    """
    hides_stock = not view.redeals_used and None in view.stock
    return None if hides_stock or view.rules.peek or not view.rules.reserves else view.unseen


# Cached because a simulation asks at every move, and most moves show no new card.
@functools.lru_cache(maxsize=16)
def _unseen(reserves: tuple[tuple[Card, ...], ...], stock: tuple[Card, ...]) -> CardSet:
    covered = [card for pile in reserves for card in pile[:-1]]
    # Sorted, because a set can give away the order in which it was filled.
    return CardSet(sorted([*covered, *stock]))
