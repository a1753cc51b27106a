"""Tries the options of a choice in one whole position, which is known or has been guessed."""

from __future__ import annotations

import functools

from ...engine.cards import DECK, Move
from ...engine.state import State
from ..solver.budget import Budget, OutOfBudget
from ..solver.suit_orders import (
    ALL_CARDS,
    bits_of,
    dig,
    needs_under,
    suit_orders,
    waits_under,
)
from ..solver.talon import PacketSearch, Talon, can_sweep, reachable


def orders_without_cycle(state: State, next_suit: str = "") -> list[str]:
    """The orders of the suits under which every reserve card can come free."""
    in_reserves = sum(map(bits_of, state.reserves))
    return [
        order
        for order in suit_orders(state.foundations.suits + next_suit)
        if not dig(state.reserves, in_reserves, needs_under(order, state.base_rank))[1]
    ]


class Trial:
    """One position under one order of the suits. Its options share what the search has learnt."""

    def __init__(self, state: State, order: str, budget: Budget) -> None:
        self._state, self._talon = state, Talon.of(state)
        self._playable_suits = order[: len(state.foundations.suits) + 1]
        needs = needs_under(order, state.base_rank)
        self._waits = waits_under(state.reserves, state.waste + state.stock, needs)
        if state.rules.draw > 1:
            cards = self._talon.cards
            self._search = PacketSearch(cards, self._waits, ALL_CARDS, budget, hasty=True)

    def allows(self, move: Move) -> bool:
        """Whether the move keeps to this order of the suits."""
        return move.card is None or move.card.suit in self._playable_suits

    def wins(self, move: Move, most_nodes: int) -> bool | None:
        """Whether the game can be won after this option. None if the search gives up."""
        talon = self._talon_after(move)
        if self._state.rules.draw == 1:
            return can_sweep(talon, self._waits, ALL_CARDS)
        try:
            return self._search.wins(talon, most_nodes)
        except OutOfBudget:
            return None

    def wins_after_waiting(self) -> bool:
        """When drawing one: whether it still wins if no row is started until this pass ends."""
        cards, cursor, redeals = self._talon
        waits, barred = self._waits, _cards_without_a_row(self._state.foundations.suits)
        left, waste = sum(cards), list(cards[:cursor])
        for card in cards[cursor:]:
            waste.append(card)
            while waste and not (waste[-1] & barred or waits[waste[-1]] & (left | barred)):
                left ^= waste.pop()
        return can_sweep(Talon(tuple(waste), len(waste), redeals), waits, ALL_CARDS)

    def _talon_after(self, move: Move) -> Talon:
        if move.card is None:
            return Talon.of(self._state.after(move))
        cards, cursor, redeals = self._talon
        if move.card.bit not in cards:
            return self._talon
        place = cards.index(move.card.bit)
        redeals_then = dict(reachable(len(cards), cursor, redeals, self._state.rules.draw))[place]
        return Talon(cards[:place] + cards[place + 1 :], place, redeals_then)


@functools.cache
def _cards_without_a_row(started: str) -> int:
    return bits_of(card for card in DECK if card.suit not in started)
