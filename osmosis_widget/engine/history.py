"""`History`: a deal and the moves made in it, with a cursor for undo and redo."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Move
from .errors import IllegalMoveError
from .language import in_english
from .state import State


class History(NamedTuple):
    """A starting position, the `length` moves made from it, and how many of them are in force.

    The moves after `cursor` have been undone. A history never changes, so it can be read and kept
    without a lock or a copy.
    """

    seed: int | None
    start: State
    #: Each move with the position after it. Histories share this list, which only ever grows,
    #: and each reads no further than its own `length`.
    entries: list[tuple[Move, State]]
    length: int
    cursor: int

    @staticmethod
    def starting_at(start: State, seed: int | None = None) -> History:
        return History(seed, start, [], 0, 0)

    @property
    def state(self) -> State:
        """The position at the cursor."""
        return self.entries[self.cursor - 1][1] if self.cursor else self.start

    @property
    def states(self) -> list[State]:
        """The positions from the start up to the cursor."""
        return [self.start, *(state for _, state in self.entries[: self.cursor])]

    @property
    def moves(self) -> list[Move]:
        """The moves up to the cursor."""
        return [move for move, _ in self.entries[: self.cursor]]

    @property
    def line(self) -> list[Move]:
        """All the moves, undone ones included."""
        return [move for move, _ in self.entries[: self.length]]

    @property
    def end(self) -> State:
        """The position after all the moves, undone ones included."""
        return self.at(self.length).state

    def at(self, cursor: int) -> History:
        """The same moves, with the cursor here."""
        return History(self.seed, self.start, self.entries, self.length, cursor)

    def after(self, moves: Sequence[Move]) -> History:
        """With these moves played at the cursor, and without any undone ones."""
        return self.after_move(moves[0]) if len(moves) == 1 else self._after_each(moves)

    @in_english  # An error in a list of moves is a programmer's.
    def _after_each(self, moves: Sequence[Move]) -> History:
        history = self
        for number, move in enumerate(moves, 1):
            try:
                history = history.after_move(move)
            except IllegalMoveError as error:
                place = f"Move {number} of {len(moves)} ({move})"
                raise IllegalMoveError(f"{place}: {error}", error.reason) from None
        return history

    def after_move(self, move: Move) -> History:
        """With one move played at the cursor, and without any undone ones."""
        seed, start, entries, _, cursor = self
        entry = (move, (entries[cursor - 1][1] if cursor else start).after(move))
        if len(entries) == cursor:
            entries.append(entry)
        if entries[cursor] != entry:
            # Another history has gone on differently from here, so this one needs its own list.
            entries = [*entries[:cursor], entry]
        return History(seed, start, entries, cursor + 1, cursor + 1)

    def shared_length(self, other: History) -> int:
        """How many first moves the two lines have in common, if they are of the same deal."""
        most = min(self.length, other.length)
        if self.entries is other.entries:
            return most
        return next((n for n in range(most) if self.entries[n][0] is not other.entries[n][0]), most)

    def extends(self, other: History) -> bool:
        """Whether this holds the other's deal and all of its moves, and perhaps more."""
        return self.start == other.start and self.shared_length(other) == other.length

    def is_like(self, other: History) -> bool:
        """Whether the two have the same deal, moves and cursor."""
        figures = (self.seed, self.length, self.cursor)
        return figures == (other.seed, other.length, other.cursor) and self.extends(other)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        # Replaying is quicker than unpickling every position, and far smaller.
        return replayed, (self.start, self.seed, self.line, self.cursor)


def replayed(start: State, seed: int | None, moves: Sequence[Move], cursor: int) -> History:
    """The history that these moves make. Pickles of games call this by name."""
    return History.starting_at(start, seed).after(moves).at(cursor)
