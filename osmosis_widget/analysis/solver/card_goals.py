"""Finds a short way to play certain cards, as a lesson's goal asks, even in a lost game."""

from collections.abc import Iterable

from ...engine.cards import Card, Move, read_cards
from ...engine.language import _, ngettext
from ...engine.phrases import all_of
from ...engine.state import State
from .budget import DEFAULT_NODES, Budget, OutOfBudget
from .loss_reasons import why_not
from .plans import find_plan, moves_of
from .solution import Solution
from .suit_orders import (
    ALL_CARDS,
    bits_of,
    cards_in,
    needs_under,
    suit_orders,
    waits_under,
    with_earlier,
)

#: A card that the goal does not need is played only where it saves more turns than this.
_TURNS_PER_CARD = 6
#: The budget for each attempt to improve on the best line of moves so far.
_NODES_PER_TRY = 500


def reach(state: State, cards: Iterable[Card], max_nodes: int = DEFAULT_NODES) -> Solution:
    """`.winnable` says whether all of `cards` can be played, and `.moves` is a short way."""
    goal = bits_of(read_cards(cards)) & ~state.foundations.played
    budget = Budget(max_nodes)
    if not goal:
        return Solution.of(True, _("Those cards are already on the rows."))
    names, size = all_of(card.label for card in cards_in(goal)), goal.bit_count()
    orders = suit_orders(state.foundations.suits)
    try:
        plan = find_plan(state, orders, goal, budget)
    except OutOfBudget:
        text = ngettext(
            "The search gave up before it could tell if {cards} can be played.",
            "The search gave up before it could tell if {cards} can be played.",
            size,
        )
        return Solution.of(None, text.format(cards=names))
    if plan is None:
        text = ngettext("{cards} cannot be played.", "{cards} cannot all be played.", size)
        return Solution.of(False, text.format(cards=names) + " " + why_not(state, goal))
    found = {plan.order: moves_of(plan, state, goal)}
    lines = [_cheapest_line(state, order, goal, found.get(order)) for order in orders]
    moves = min(filter(None, lines), key=_cost)
    # Translators: {cards} is one card or a list of them.
    text = ngettext(
        "{cards} can be played in {count} move.",
        "{cards} can be played in {count} moves.",
        len(moves),
    )
    return Solution.of(True, text.format(cards=names, count=len(moves)), moves)


def _cheapest_line(
    state: State, order: str, goal: int, known: list[Move] | None
) -> list[Move] | None:
    """The cheapest line of moves that is found for one order of the suits, by `_cost`.

    It starts from a line that plays every card it can, and drops cards while that costs no more.
    """
    talon = state.waste + state.stock
    waits = waits_under(state.reserves, talon, needs_under(order, state.base_rank))
    needed = with_earlier(goal, waits)

    def line(allowed: int) -> list[Move] | None:
        try:
            plan = find_plan(state, [order], goal, Budget(_NODES_PER_TRY), allowed)
        except OutOfBudget:
            return None
        return None if plan is None else moves_of(plan, state, goal)

    best = known or line(ALL_CARDS)
    tried = needed
    while best and (extras := [card for card in _played(best) if not card.bit & tried]):
        dropped = extras[-1].bit
        tried |= dropped
        kept = sum(card.bit for card in _played(best) if not (waits[card.bit] | card.bit) & dropped)
        if (shorter := line(kept)) and _cost(shorter) <= _cost(best):
            best, tried = shorter, needed
    return min(filter(None, [line(needed), best]), key=_cost, default=None)


def _played(moves: list[Move]) -> list[Card]:
    return [move.card for move in moves if move.card]


def _cost(moves: list[Move]) -> int:
    return len(moves) + _TURNS_PER_CARD * len(_played(moves))
