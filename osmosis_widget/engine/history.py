"""A deal and the moves made in it, with a cursor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import Move
from .errors import IllegalMoveError
from .state import State


@dataclass(slots=True)
class History:
    """`states[n]` is the position after `n` moves, so any jump takes the same short time."""

    seed: int | None
    states: list[State]
    moves: list[Move]
    cursor: int = 0

    @staticmethod
    def starting_at(start: State, seed: int | None = None) -> History:
        return History(seed, [start], [])

    def play(self, moves: Sequence[Move]) -> None:
        """Play all of the moves at the cursor, dropping any undone ones, or raise and play none."""
        cursor = self.cursor
        state = self.states[cursor]
        states = []
        try:
            for move in moves:
                state = state.after(move)
                states.append(state)
        except IllegalMoveError as error:
            if len(moves) == 1:
                raise
            place = f"Move {len(states) + 1} of {len(moves)} ({move})"
            raise IllegalMoveError(f"{place}: {error}", error.reason) from None
        self.moves[cursor:] = moves
        self.states[cursor + 1 :] = states
        self.cursor = cursor + len(states)

    def copy(self) -> History:
        return History(self.seed, self.states.copy(), self.moves.copy(), self.cursor)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        # Replaying is quicker than unpickling every position, and far smaller.
        return replayed, (self.states[0], self.seed, self.moves, self.cursor)


def replayed(start: State, seed: int | None, moves: Sequence[Move], cursor: int) -> History:
    history = History.starting_at(start, seed)
    history.play(moves)
    history.cursor = cursor
    return history
