"""Lets a player play a game to its end."""

import copy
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
from .results import Row

Player = Callable[[View], str]

_IDLE_PASSES = 10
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
    moves_per_pass = -(-cards // state.rules.draw) + 1
    return _IDLE_PASSES * moves_per_pass


def play_out(player: Player, rules: Rules, seed: int) -> Row:
    """One game, which goes the same way whatever games were played before it."""
    # A player that cannot be copied, say because it holds an open file, plays as it is.
    with suppress(TypeError, copy.Error):
        player = copy.deepcopy(player)
    state = deal(seed, rules)
    moves = idle = 0
    with _seeded_generators(seed):
        while (status := state.status) == "playing":
            if idle >= idle_limit(state):
                return Row(seed, False, "stalled", state.score, moves)
            moves += 1
            move = _ask(player, state, seed, moves)
            state = state.after(move)
            idle = 0 if move.card else idle + 1
    return Row(seed, status == "won", "won" if status == "won" else "lost", state.score, moves)


def _ask(player: Player, state: State, seed: int, number: int) -> Move:
    def failure(what: str) -> PlayerError:
        return PlayerError(f"With seed {seed}, at move {number}, the player {what}", seed)

    view = state.view
    try:
        answer = player(view)
    except Exception as error:
        raise failure(f"raised {type(error).__name__}: {error}") from error
    try:
        move = Move(answer)
    except NotationError as error:
        raise failure(f"returned no move: {error}") from None
    if move not in state.legal_moves():
        raise failure(f"chose an illegal move, {move}: {refusal(view, move)}")
    return move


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
