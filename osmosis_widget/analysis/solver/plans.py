"""Finds a way to play a set of cards, and turns it into the engine's moves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...engine.cards import DRAW, MOVES, REDEAL, Card, Move
from ...engine.state import State
from ...engine.stock import turn_under
from .budget import Budget, OutOfBudget
from .suit_orders import ALL_CARDS, bits_of, dig, needs_under, waits_under, with_earlier
from .talon import PacketSearch, Talon, can_sweep, talon_is_free

_FIRST_SHARE = 200


class Plan(NamedTuple):
    """A way to reach a goal, from which `moves_of` writes out the moves."""

    #: The suits of the four rows, from the top.
    order: str
    #: The cards that may be played.
    allowed: int
    #: When drawing three, the talon cards to take, in order. None takes each as it comes up.
    picks: tuple[int, ...] | None = None


def find_plan(
    state: State, orders: Iterable[str], goal: int, budget: Budget, allowed: int = ALL_CARDS
) -> Plan | None:
    """A way to get `goal` onto the rows, or None if there is none. Raises OutOfBudget.

    No card outside `allowed` is played, which must include all that its cards wait for.
    """
    reserves, base_rank = state.reserves, state.base_rank
    in_reserves = sum(map(bits_of, reserves))
    searches: dict[str, PacketSearch] = {}
    for order in orders:
        needs = needs_under(order, base_rank)
        _, buried = dig(reserves, in_reserves, needs)
        if buried & goal:
            continue
        if not buried and talon_is_free(state):
            return Plan(order, allowed)
        waits = waits_under(reserves, state.waste + state.stock, needs)
        wanted = with_earlier(goal, waits)
        if wanted & buried:
            continue
        if allowed != ALL_CARDS:
            waits = {bit: earlier if bit & allowed else ALL_CARDS for bit, earlier in waits.items()}
        talon = Talon.of(state)
        if state.rules.draw > 1:
            searches[order] = PacketSearch(talon.cards, waits, wanted, budget)
        elif can_sweep(talon, waits, wanted):
            return Plan(order, allowed)
    if not searches:
        return None
    return _first_to_win(searches, Talon.of(state), budget, allowed)


def _first_to_win(
    searches: dict[str, PacketSearch], talon: Talon, budget: Budget, allowed: int
) -> Plan | None:
    """Runs the searches in turn with doubling budgets, so a hard one cannot hide an easy win."""
    share = _FIRST_SHARE
    while searches:
        for order, search in list(searches.items()):
            try:
                if search.wins(talon, share):
                    return Plan(order, allowed, tuple(search.picks(talon)))
                del searches[order]
            except OutOfBudget:
                if budget.spent:
                    raise
        share *= 2
    return None


def moves_of(plan: Plan, state: State, goal: int) -> list[Move]:
    """The plan as moves, up to the one that completes the goal.

    It keeps bare piles, because a `State` for each move would more than double the time that
    solving a deal takes. The tests play these moves through the engine under every mix of rules.
    """
    rules, needs = state.rules, needs_under(plan.order, state.base_rank)
    reserves = [list(pile) for pile in state.reserves]
    stock, waste, redeals_used = state.stock, state.waste, state.redeals_used
    picks = list(reversed(plan.picks or ()))
    unplayed = ALL_CARDS ^ state.foundations.played
    moves: list[Move] = []

    def take_from_talon() -> Card:
        """Turns the stock until a card of the plan can be played, and takes that card."""
        nonlocal stock, waste, redeals_used
        takeable = plan.allowed if plan.picks is None else picks.pop()
        while True:
            if waste and (card := waste[-1]).bit & takeable and not needs[card] & unplayed:
                waste = waste[:-1]
                return card
            if rules.open_stock and stock:
                card = stock[0]
                if card.bit & takeable and not needs[card] & unplayed:
                    stock = stock[1:]
                    return card
            moves.append(DRAW if stock else REDEAL)
            stock, waste, redeals_used = turn_under(rules, stock, waste, redeals_used)

    while goal & unplayed:
        for pile in reserves:
            if pile and pile[-1].bit & plan.allowed and not needs[pile[-1]] & unplayed:
                card = pile.pop()
                break
        else:
            card = take_from_talon()
        moves.append(MOVES[card])
        unplayed ^= card.bit
    return moves
