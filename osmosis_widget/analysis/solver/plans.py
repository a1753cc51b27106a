"""Finds a way to play a set of cards, and turns it into the engine's moves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...engine.cards import DRAW, MOVES, REDEAL, Move
from ...engine.shuffles import reshuffled
from ...engine.state import State
from .budget import Budget, OutOfBudget
from .suit_orders import ALL_CARDS, bits_of, dig, needs_under, waits_under, with_earlier
from .talon import PacketSearch, Talon, can_sweep, talon_is_free

_FIRST_SHARE = 200


class Plan(NamedTuple):
    order: str
    #: The cards that may be played.
    allowed: int
    #: When drawing three, the talon cards to take, in order. Else any is taken as it comes up.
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
    return _race(searches, Talon.of(state), budget, allowed)


def _race(
    searches: dict[str, PacketSearch], talon: Talon, budget: Budget, allowed: int
) -> Plan | None:
    """Gives the orders growing shares in turn, so that a hard one cannot starve an easy win."""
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

    It walks plain lists, because a `State` for each move would cost ten times the search.
    """
    rules, redeals = state.rules, state.redeals_used
    needs = needs_under(plan.order, state.base_rank)
    # Every pile has its top card last.
    waste, stock = list(state.waste), list(reversed(state.stock))
    talon = [waste, stock] if rules.open_stock else [waste]
    piles = [*map(list, state.reserves), *talon]
    picks = list(reversed(plan.picks or ()))
    from_talon = 0 if plan.picks is None else bits_of(waste + stock)
    unplayed = ALL_CARDS ^ state.foundations.played
    moves: list[Move] = []
    changed = piles
    while goal & unplayed:
        takeable = plan.allowed & ~from_talon
        if picks:
            takeable |= picks[-1]
        for pile in changed:
            if pile and pile[-1].bit & takeable and not needs[pile[-1]] & unplayed:
                card = pile.pop()
                moves.append(MOVES[card])
                unplayed ^= card.bit
                if card.bit & from_talon:
                    picks.pop()
                changed = piles
                break
        else:
            changed = talon
            moves.append(DRAW if stock else REDEAL)
            if stock:
                waste += reversed(stock[-rules.draw :])
                del stock[-rules.draw :]
            else:
                stock += reversed(reshuffled(waste, redeals) if rules.reshuffle else waste)
                waste.clear()
                redeals += 1
    return moves
