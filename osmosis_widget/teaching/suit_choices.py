"""Finds classic positions in which one suit is clearly the best for row 2.

A seed must give the same quiz for ever, so they are chosen by facts about the cards alone, and
not by the hints' play or estimates, which may improve.
"""

from collections.abc import Callable

from ..analysis.solver.suit_orders import bits_of, dig, needs_under, suit_orders
from ..engine.cards import Card
from ..engine.rules import PRESETS
from ..engine.state import State, deal

#: How many layouts of the unseen cards are tried, and in how many more of them the best suit
#: must win than any other. The small first sample only saves time.
_SAMPLES = ((20, 4), (300, 60))


def clear_choice(chance: Callable[[], float]) -> State:
    """Deal until a position has a clear best suit. `chance` gives random numbers from 0 to 1."""
    while True:
        state = _at_first_choice(deal(int(chance() * 10**9), PRESETS["classic"]))
        cards = (*state.top_cards(), *state.waste, *state.stock)
        suits = {card.suit for card in cards if card.rank == state.base_rank}
        if len(suits) > 1 and all(
            _lead(state, suits, layouts, chance) >= lead for layouts, lead in _SAMPLES
        ):
            return state


def _at_first_choice(state: State) -> State:
    """The position once the whole stock has been turned, with cards played to row 1 only."""
    first_suit = state.foundations.suits
    while True:
        if fitting := [card for card in state.top_cards() if card.suit == first_suit]:
            state = state.after(fitting[0])
        elif state.stock:
            state = state.after("draw")
        else:
            return state


def _lead(state: State, suits: set[str], layouts: int, chance: Callable[[], float]) -> int:
    """In how many more random layouts the best suit wins than any other, at the least.

    The best suit is tried with one fixed choice for row 3, and its rivals with whichever choice
    wins each layout. Real play lies between the two, so the true lead is no smaller.
    """
    unseen = list(state.view.unseen)
    orders = [order for order in suit_orders(state.foundations.suits) if order[1] in suits]
    blind, foreseen = dict.fromkeys(orders, 0), dict.fromkeys(suits, 0)
    for _ in range(layouts):
        hidden = iter(sorted(unseen, key=lambda _: chance()))
        reserves = [[next(hidden) for _ in pile[:-1]] + [*pile[-1:]] for pile in state.reserves]
        winning = [order for order in orders if _can_be_dug_out(reserves, order, state.base_rank)]
        for order in winning:
            blind[order] += 1
        for suit in {order[1] for order in winning}:
            foreseen[suit] += 1
    best = max(orders, key=blind.__getitem__)
    return blind[best] - max(foreseen[suit] for suit in suits - {best[1]})


def _can_be_dug_out(reserves: list[list[Card]], order: str, base_rank: int) -> bool:
    """Whether every reserve card can be played. In the classic game, that means a win."""
    _, buried = dig(reserves, sum(map(bits_of, reserves)), needs_under(order, base_rank))
    return not buried
