"""Decides where Play on stops to ask, and what it plays until then.

It makes every harmless move. At a real choice it stops only if some option is clearly worse than
the best, and otherwise takes the best. Every decision is made from what a player knows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...engine.cards import DRAW, MOVES, Move
from ...engine.rules import Rules
from ...engine.state import State
from ...engine.view import View
from .chances import best_option, choice_chances, choice_options
from .guesses import hides_stock
from .harmless import choice_at, chooses_a_row, fetch, harmless_moves

#: An option whose chance of a win is this far below the best, or further, is clearly worse.
CLEAR_GAP = 0.05
#: How many earlier positions are searched for options that have been turned down before.
_MOST_POSITIONS = 300


def stops_at_every_choice(rules: Rules) -> bool:
    """The classic game has at most two real choices, and they are the whole game."""
    return rules == Rules()


def stages(positions: Sequence[State], draws_on: bool = False) -> Iterator[list[Move]]:
    """The moves of Play on from the last of a game's positions, to a stop or the game's end.

    The first list needs no estimate, so it comes at once, and may be empty. Each later one takes
    an option and goes on to the next real choice.

    With `draws_on`, the person has answered a choice with "Draw on". The first move is that draw,
    and the cards that they turned down are left alone until the stock has been seen, a row is
    started, or drawing on becomes clearly worse.
    """
    played = list(positions[-_MOST_POSITIONS:])
    rows_at_first = played[-1].foundations.suits
    turned_down = [MOVES[card] for card in choice_at(played[-1].view) if draws_on]
    moves = [DRAW] if draws_on else []
    while True:
        _extend(played, moves)
        harmless = harmless_moves(played[-1])
        _extend(played, harmless)
        yield moves + harmless
        state = played[-1]
        view = state.view
        if state.status != "playing" or stops_at_every_choice(view.rules):
            return
        if not hides_stock(view) or view.foundations.suits != rows_at_first:
            turned_down = []
        option = best_option(view)
        if option in turned_down:
            option = DRAW
        worse = _clearly_worse(view).difference(turned_down)
        # Whoever has put off starting a row has not yet said which suit should get it.
        is_row_at_stake = option.card and chooses_a_row(view, option.card)
        if worse and (is_row_at_stake or not _were_worse_before(worse, played)):
            return
        moves = fetch(state, option.card) if option.card else [DRAW]


def _extend(positions: list[State], moves: list[Move]) -> None:
    """Add the position after each move."""
    for move in moves:
        positions.append(positions[-1].after(move))


def _clearly_worse(view: View) -> set[Move]:
    chances = choice_chances(view)
    best = max(chances.values())
    return {option for option, chance in chances.items() if best - chance >= CLEAR_GAP}


def _were_worse_before(options: set[Move], positions: list[State]) -> bool:
    """Whether each was already clearly worse at an earlier choice, so that asking would nag."""
    for view in reversed(_earlier_choices(positions)):
        if options.intersection(choice_options(view)):
            options = options - _clearly_worse(view)
    return not options


def _earlier_choices(positions: list[State]) -> list[View]:
    """Each real choice since a row was last started, where it arose, except the present one."""
    now = positions[-1]
    choices: list[View] = []
    for state in positions:
        view = state.view
        if view.foundations.suits != now.foundations.suits or not choice_at(view):
            continue
        # In a seen stock, turning only carries out a choice, which stands until a card is played.
        if not choices or hides_stock(choices[-1]) or view.score != choices[-1].score:
            choices.append(view)
    return choices[:-1]
