"""Lets a player play a game to its end."""

import copy
import math
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ...engine.cards import Move
from ...engine.errors import NotationError, OsmosisError
from ...engine.explanations import refusal
from ...engine.rules import Rules
from ...engine.state import State, deal
from ...engine.view import View
from .game_log import Choices, Played
from .rows import Outcome, Row, RowWithError

Player = Callable[[View], str]

_IDLE_PASSES = 10
_LONGEST_ERROR = 300
#: The global generators are shared, so games in the threads of one worker take turns.
_GENERATORS = threading.RLock()


class PlayerError(OsmosisError):
    """A player raised an error or chose an illegal move, in the deal `seed`."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message)
        self.seed = seed


def idle_limit(state: State) -> int:
    """After this many draws and redeals in a row, a player counts as only drawing.

    Three passes are enough to look at every card and fetch one. The rest are for players that
    choose at random.
    """
    cards = len(state.stock) + len(state.waste)
    moves_per_pass = math.ceil(cards / state.rules.draw) + 1
    return _IDLE_PASSES * moves_per_pass


class _Mistake(Exception):
    """What the player did, as the end of a sentence: "raised KeyError: 3"."""


def play_out(player: Player, rules: Rules, errors_lose: bool, seed: int) -> Played:
    """One game, which goes the same way whatever games were played before it."""
    # A player that cannot be copied, say because it holds an open file, plays as it is.
    with suppress(Exception):
        player = copy.deepcopy(player)
    state = deal(seed, rules)
    choices = Choices()
    moves = idle = 0
    error = None
    with _seeded_generators(seed):
        while (status := state.status) == "playing" and idle < idle_limit(state):
            legal = state.legal_moves()
            try:
                move = _ask(player, state, legal)
            except _Mistake as mistake:
                if not errors_lose:
                    message = f"With seed {seed}, at move {moves + 1}, the player {mistake}"
                    raise PlayerError(message, seed) from mistake.__cause__
                error = _shortened(f"The player {mistake}")
                break
            choices.add(legal.index(move), len(legal))
            state = state.after(move)
            moves += 1
            idle = 0 if move.card else idle + 1

    outcome: Outcome
    if status != "playing":
        outcome = status
    elif error:
        outcome = "failed"
    else:
        outcome = "stalled"
    row = Row(seed, outcome == "won", outcome, state.score, moves)
    return Played(RowWithError(*row, error) if errors_lose else row, choices.number)


def _ask(player: Player, state: State, legal: list[Move]) -> Move:
    view = state.view
    try:
        answer = player(view)
    except (Exception, SystemExit) as error:
        raise _Mistake(f"raised {type(error).__name__}: {error}") from error
    try:
        move = Move(answer)
    except NotationError as error:
        raise _Mistake(f"returned no move: {error}") from None
    if move not in legal:
        raise _Mistake(f"chose an illegal move, {move}: {refusal(view, move)}")
    return move


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_ERROR else f"{text[:_LONGEST_ERROR]}..."


@contextmanager
def _seeded_generators(seed: int) -> Iterator[None]:
    """Seeds `random` and, if it is in use, `numpy.random` for one game, then puts them back."""
    with _GENERATORS:
        saved = random.getstate()
        # Not the seed itself, or the player's random numbers would be those that dealt the cards.
        random.seed(f"player {seed}")
        numpy = sys.modules.get("numpy")
        numpy_seed = random.getrandbits(32)
        if numpy:
            numpy_saved = numpy.random.get_state()
            numpy.random.seed(numpy_seed)
        try:
            yield
        finally:
            random.setstate(saved)
            if numpy:
                numpy.random.set_state(numpy_saved)
