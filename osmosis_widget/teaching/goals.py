"""The goals that a lesson can set, and the solver's answers on whether they can be reached."""

import functools
from collections.abc import Iterable
from typing import Literal

from ..analysis.solver.budget import DEFAULT_NODES, Budget, OutOfBudget
from ..analysis.solver.card_goals import reach
from ..analysis.solver.plans import find_plan
from ..analysis.solver.solution import Solution
from ..analysis.solver.solving import solve
from ..analysis.solver.suit_orders import ALL_CARDS, bits_of, suit_orders
from ..engine.cards import Card, read_cards
from ..engine.errors import NotationError, OsmosisError
from ..engine.language import _
from ..engine.phrases import all_of
from ..engine.state import State

Goal = Literal["win", "keep-winnable"] | tuple[Card, ...]

#: Small enough that judging a move never makes a click feel slow.
NODES_PER_MOVE = 20_000
_GOALS = "A goal is 'win', 'keep-winnable', or the cards to play, such as '9H 9S'."


def read_goal(goal: str | Iterable[str]) -> Goal:
    name = "-".join(goal.lower().replace("_", " ").split()) if isinstance(goal, str) else None
    if name == "win":
        return "win"
    if name == "keep-winnable":
        return "keep-winnable"
    try:
        cards = tuple(dict.fromkeys(read_cards(goal)))
    except NotationError as error:
        raise NotationError(f"{_GOALS} {error}") from None
    if not cards:
        raise OsmosisError(f"The goal is empty. {_GOALS}")
    return cards


def goal_text(goal: Goal) -> str:
    if isinstance(goal, tuple):
        return _("Goal: play {cards}.").format(cards=all_of(card.label for card in goal))
    if goal == "win":
        return _("Goal: win the game.")
    return _("Goal: play a card after which the game can still be won.")


def cards_wanted(goal: Goal, state: State) -> int:
    """The cards that must still be able to reach the rows, as a sum of `Card.bit`."""
    return (bits_of(goal) if isinstance(goal, tuple) else ALL_CARDS) & ~state.foundations.played


@functools.lru_cache(maxsize=256)
def is_out_of_reach(goal: Goal, state: State, max_nodes: int = NODES_PER_MOVE) -> bool:
    """Whether the goal is proved unreachable. Far quicker than `way_to`, which finds the moves."""
    orders = suit_orders(state.foundations.suits)
    try:
        return find_plan(state, orders, cards_wanted(goal, state), Budget(max_nodes)) is None
    except OutOfBudget:
        return False


def way_to(goal: Goal, state: State, max_nodes: int = DEFAULT_NODES) -> Solution:
    """Whether the goal can be reached from here, and the moves that do it. Sees hidden cards."""
    if isinstance(goal, tuple):
        return reach(state, goal, max_nodes)
    win = solve(state, max_nodes)
    if goal == "win" or not win.moves:
        return win
    first_card = next(index for index, move in enumerate(win.moves) if move.card)
    return Solution.of(True, win.text, win.moves[: first_card + 1])
