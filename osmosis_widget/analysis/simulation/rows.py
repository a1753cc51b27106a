"""The rows of a result: one for each game."""

from typing import Literal, NamedTuple

from ...engine.display.text import for_stdout

Outcome = Literal["won", "lost", "stalled", "failed", "undecided"]


class Row(NamedTuple):
    """One game. The solver plays no moves, so its rows have no `score` or `moves`."""

    seed: int
    won: bool
    outcome: Outcome
    score: int | None = None
    moves: int | None = None

    @property
    def error(self) -> str | None:
        """What the player did wrong, if the game failed."""
        return None


class _SixFields(NamedTuple):
    seed: int
    won: bool
    outcome: Outcome
    score: int | None
    moves: int | None
    error: str | None


class RowWithError(_SixFields, Row):  # type: ignore[misc]
    """A row under `on_error="lose"`, where `error` is a sixth field, and so a column in pandas.

    Without an error it equals the plain row.
    """

    __slots__ = ()

    def _as_compared(self) -> tuple[object, ...]:
        return self[:-1] if self.error is None else tuple(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and other in (tuple(self), self._as_compared())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._as_compared())

    def __repr__(self) -> str:
        return for_stdout(super().__repr__())
