"""Estimates chances where the stock can lose the game too, by solving guesses at the hidden cards.

A chance is the chance that the reserves have no cycle, which `suit_odds` knows closely, times the
share of such guesses in which the stock then comes out. Both are worked out for one suit in the
next row at a time, since a player cannot choose that suit with hindsight.

Work is counted in positions and never in seconds, so that every machine gives the same advice.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.cards import DRAW, Move
from ...engine.foundations import ROWS
from ...engine.state import State
from ...engine.view import View
from ..solver.budget import Budget
from .guesses import guesses, hides_reserves
from .suit_odds import suit_chances
from .trials import Trial, orders_without_cycle

#: No more guesses are made once so many positions have been searched.
_NODES_FOR_ALL_OPTIONS = 6_000
_NODES_FOR_ONE_OPTION = 1_800
#: What it costs, in positions, to make a guess and to set up the search of one order of the suits.
_NODES_PER_GUESS = 15
_NODES_PER_ORDER = 20
#: Limits for a guess that is hard to solve. Such a win is not one that a player could count on.
_MOST_NODES = 30_000
_MOST_NODES_PER_SEARCH = 5_000


class Sample(NamedTuple):
    chances: dict[Move, float]
    #: The share of guesses that are still won if no row is started until the stock has been seen.
    #: It is 0 where that is not an option.
    share_won_after_waiting: float = 0.0


@functools.lru_cache(maxsize=64)
def sample(view: View, moves: tuple[Move, ...]) -> Sample:
    """The chance with each of these options, all tried on the same guesses."""
    by_suit = suit_chances(view)
    chances = dict.fromkeys(moves, 0.0)
    if not any(by_suit.values()):
        return Sample(chances)
    row = len(view.foundations.suits)
    may_wait = DRAW in moves and view.rules.draw == 1 and row < ROWS - 1 and hides_reserves(view)
    budget = Budget(_MOST_NODES)
    without_cycle: Counter[str] = Counter()
    wins: Counter[tuple[Move, str]] = Counter()
    wins_after_waiting = 0
    for state in _guesses_within(view, budget, _NODES_FOR_ALL_OPTIONS):
        orders = orders_without_cycle(state)
        won, won_after_waiting = set(), set()
        for order in orders:
            suit = order[row : row + 1]
            budget.nodes_left -= _NODES_PER_ORDER
            trial = Trial(state, order, budget)
            # When drawing one, playing a card sooner never hurts, so this win is every option's.
            is_easy_win = may_wait and trial.wins_after_waiting()
            if is_easy_win:
                won_after_waiting.add(suit)
            for move in filter(trial.allows, moves):
                if (move, suit) not in won and (
                    is_easy_win or trial.wins(move, _MOST_NODES_PER_SEARCH)
                ):
                    won.add((move, suit))
        if orders:
            without_cycle.update({order[row : row + 1] for order in orders})
            wins.update(won)
            wins_after_waiting += len(won_after_waiting)
    for (move, suit), count in wins.items():
        chances[move] = max(chances[move], by_suit[suit] * (count / without_cycle[suit]))
    return Sample(chances, wins_after_waiting and wins_after_waiting / without_cycle.total())


@functools.lru_cache(maxsize=64)
def wins_every_guess(view: View, move: Move, suit: str) -> bool:
    """Whether the stock always comes out after this option, with `suit` in the next row.

    This is several times quicker than `sample`, and usually settles a choice when drawing three.
    """
    budget = Budget(_MOST_NODES)
    has_won = False
    for state in _guesses_within(view, budget, _NODES_FOR_ONE_OPTION):
        if orders := orders_without_cycle(state, suit):
            budget.nodes_left -= _NODES_PER_ORDER
            trials = (Trial(state, order, budget) for order in orders)
            if not any(trial.wins(move, _MOST_NODES_PER_SEARCH) for trial in trials):
                return False
            has_won = True
    return has_won


def _guesses_within(view: View, budget: Budget, nodes: int) -> Iterator[State]:
    """Guesses, until they and the searches on them have used so many positions of the budget."""
    stop_at = budget.nodes_left - nodes
    for state in guesses(view):
        yield state
        budget.nodes_left -= _NODES_PER_GUESS
        if budget.nodes_left < stop_at:
            return
