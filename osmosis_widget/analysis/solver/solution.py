"""The solver's answer."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import dataclass

from ...engine.cards import Move
from ...engine.display.text import for_stdout


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """What `solve` found: `winnable`, the `moves` of a win, and the answer as `text`.

    `winnable` is None if the search gave up before it could tell.
    """

    winnable: bool | None
    #: Writing out the moves and the reason costs more than deciding, so it waits until asked for.
    _spell_out: Callable[[], tuple[list[Move], str]]

    @functools.cached_property
    def _details(self) -> tuple[list[Move], str]:
        return self._spell_out()

    @property
    def moves(self) -> list[Move]:
        """Moves that win, for `game.play`. Empty unless `winnable` is True."""
        return self._details[0].copy()

    @property
    def text(self) -> str:
        """The answer as a sentence, with the reason for a loss."""
        return self._details[1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.winnable, self._details) == (other.winnable, other._details)

    def __hash__(self) -> int:
        return hash((self.winnable, self.text))

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        return f"<Solution winnable={self.winnable}: {self}>"

    @staticmethod
    def of(winnable: bool | None, text: str, moves: list[Move] | None = None) -> Solution:
        """An answer that is already written out."""
        return Solution(winnable, functools.partial(_as_given, moves or [], text))


def _as_given(moves: list[Move], text: str) -> tuple[list[Move], str]:
    return moves, text
