"""Chooses what a review offers in place of the move that lost a game."""

import functools

from ..engine.cards import Move
from ..engine.state import State
from .hints.chances import choice_chances
from .hints.harmless import fetch, harmless_move
from .solver.budget import Budget
from .solver.solving import solve_within


def best_looking_win(start: State, to_next_row: bool, budget: Budget, clock: Budget) -> list[Move]:
    """Moves that win from a winnable position, or [] if the budget or the clock runs out.

    Up to the first card, or with `to_next_row` up to the card that starts the next row, each real
    choice takes the option that looked best among those that win. The solver's own line may take
    one that only hindsight could justify.
    """
    state, rows = start, start.foundations.suits
    moves: list[Move] = []
    while (state.foundations.suits == rows) if to_next_row else (state.score == start.score):
        if harmless := harmless_move(state.view):
            line = [harmless]
        elif clock.late or not (line := _best_option_that_wins(state, budget)):
            return []
        moves += line
        state = functools.reduce(State.after, line, state)
    rest = solve_within(state, budget)
    return moves + rest.moves if rest.winnable else []


def _best_option_that_wins(state: State, budget: Budget) -> list[Move]:
    """The moves that take that option of a real choice, or [] if none is found."""
    chances = choice_chances(state.view)
    for option in sorted(chances, key=lambda option: -chances[option]):
        line = fetch(state, option.card) if option.card else [option]
        if solve_within(functools.reduce(State.after, line, state), budget).winnable:
            return line
    return []
