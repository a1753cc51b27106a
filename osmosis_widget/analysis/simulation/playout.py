"""Lets a player play one game to its end."""

import copy
from contextlib import suppress

from ...engine.errors import OsmosisError
from ...engine.locking import LOCK
from ...engine.rules import Rules
from ...engine.state import State, deal
from ...engine.stock import draws_in_a_pass
from ..asking import Player, PlayerFault, ask_player
from ..shared_random import seeded_random
from .game_log import MoveNumber, Played
from .rows import Outcome, Row, RowWithError

_IDLE_PASSES = 10
_LONGEST_ERROR = 300


class PlayerError(OsmosisError):
    """A player raised an error or gave no legal move, in the deal `seed`."""

    def __init__(self, message: str, seed: int | None = None) -> None:
        super().__init__(message)
        self.seed = seed


def idle_limit(state: State) -> int:
    """How many draws and redeals in a row a player may make before it counts as stalled.

    Three passes are enough to look at every card and fetch one. The rest are for players that
    choose at random.
    """
    draws = draws_in_a_pass(len(state.stock) + len(state.waste), state.rules.draw)
    return _IDLE_PASSES * (draws + 1)


def play_out(player: Player, rules: Rules, errors_lose: bool, seed: int) -> Played:
    """Play the deal of this seed. The game goes the same way whatever was played before it."""
    # A player that cannot be copied, say because it holds an open file, plays as it is.
    with suppress(Exception):
        player = copy.deepcopy(player)
    state = deal(seed, rules)
    record = MoveNumber()
    moves, idle_turns_left = 0, idle_limit(state)
    error = None
    with LOCK, seeded_random(seed):
        while (status := state.status) == "playing" and idle_turns_left:
            try:
                move = ask_player(player, state.view)
            except PlayerFault as fault:
                if not errors_lose:
                    message = f"With seed {seed}, at move {moves + 1}, the player {fault.predicate}"
                    raise PlayerError(message, seed) from fault.__cause__
                error = _shortened(str(fault))
                break
            legal = state.legal_moves()
            record.add(legal.index(move), len(legal))
            state = state.after(move)
            moves += 1
            idle_turns_left = idle_limit(state) if move.card else idle_turns_left - 1

    outcome: Outcome
    if status != "playing":
        outcome = status
    elif error:
        outcome = "failed"
    else:
        outcome = "stalled"
    row = Row(seed, outcome == "won", outcome, state.score, moves)
    return Played(RowWithError(*row, error) if errors_lose else row, record.number)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_ERROR else f"{text[:_LONGEST_ERROR]}..."
