"""`solve` and `winnable_seed`: whether a game can be won when every card is known."""

from __future__ import annotations

import functools

from ...engine.cards import DRAW, Move
from ...engine.checks import checks_keywords, quoted
from ...engine.errors import OsmosisError
from ...engine.explanations import why_lost
from ...engine.game import Game
from ...engine.language import _, ngettext
from ...engine.rules import Rules, as_rules
from ...engine.shuffles import as_seed
from ...engine.state import State, deal
from .budget import DEFAULT_NODES, Budget, OutOfBudget
from .loss_reasons import why_not
from .plans import Plan, find_plan, moves_of
from .solution import Solution
from .suit_orders import ALL_CARDS, suit_orders

#: Enough for nearly every deal that is won easily. Past this, it is quicker to try another seed.
_NODES_PER_SEED = 2_000


@checks_keywords
def solve(
    game: Game | State, max_nodes: int = DEFAULT_NODES, max_seconds: float | None = None
) -> Solution:
    """Whether the game can be won from its position now, looking at the hidden cards.

    The answer has `.winnable`, the `.moves` of a win, and a `.text` that gives the reason for a
    loss. After `max_nodes` positions or `max_seconds` it gives up, and `.winnable` is None.
    """
    state = game.state if isinstance(game, Game) else game
    if not isinstance(state, State):
        raise OsmosisError(
            f"solve needs a Game, such as Game(seed=17), or its state, not {quoted(game)}."
        )
    return solve_within(state, Budget(max_nodes, max_seconds))


def solve_within(state: State, budget: Budget) -> Solution:
    """`solve` with a budget that several searches may share."""
    try:
        plan = find_plan(state, suit_orders(state.foundations.suits), ALL_CARDS, budget)
    except OutOfBudget:
        text = _("The search gave up before it could tell if this game can be won.")
        return Solution.of(None, text)
    if plan is None:
        return Solution(False, functools.partial(_spell_out_loss, state))
    return Solution(True, functools.partial(_spell_out_win, state, plan))


def _spell_out_win(state: State, plan: Plan) -> tuple[list[Move], str]:
    moves = moves_of(plan, state, ALL_CARDS)
    if not moves:
        return moves, _("This game is won.")
    count, first = len(moves), moves[0]
    if first.card:
        text = ngettext(
            "This game can be won in {count} move, starting with {card}.",
            "This game can be won in {count} moves, starting with {card}.",
            count,
        )
        return moves, text.format(count=count, card=first.card.label)
    if first is DRAW:
        text = ngettext(
            "This game can be won in {count} move, starting with a draw.",
            "This game can be won in {count} moves, starting with a draw.",
            count,
        )
    else:
        text = ngettext(
            "This game can be won in {count} move, starting with a redeal.",
            "This game can be won in {count} moves, starting with a redeal.",
            count,
        )
    return moves, text.format(count=count)


def _spell_out_loss(state: State) -> tuple[list[Move], str]:
    return [], _("This game cannot be won.") + " " + why_unwinnable(state)


def why_unwinnable(state: State) -> str:
    """The reason, for a position that the solver has found lost."""
    if state.status == "lost" and not any(state.reserves):
        return why_lost(state.view)
    return why_not(state, ALL_CARDS)


@checks_keywords
def winnable_seed(rules: Rules | str = "classic", max_seconds: float | None = 0.7) -> int:
    """A random seed whose deal can be won. Raises OsmosisError if none is found in time."""
    rules = as_rules(rules)
    clock = Budget(0, max_seconds)
    while True:
        seed = as_seed(None)
        if solve_within(deal(seed, rules), Budget(_NODES_PER_SEED)).winnable:
            return seed
        if clock.late:
            raise OsmosisError(
                f"No winnable deal turned up in {max_seconds:g} seconds: under {rules} they are "
                "very rare or slow to find. Allow more redeals, or a longer max_seconds."
            )
