"""How much work a search may do before it gives up."""

import numbers
import time

from ...engine.checks import quoted, whole_number
from ...engine.errors import OsmosisError

DEFAULT_NODES = 1_000_000
MOST_NODES = 10**12


class OutOfBudget(Exception):
    """Raised to end a search whose budget is spent. It never means that the game is lost."""


class Budget:
    """How many positions a search may still visit and, optionally, until what time."""

    def __init__(self, max_nodes: int, max_seconds: float | None = None) -> None:
        self.nodes_left = whole_number(max_nodes, "max_nodes", 0, MOST_NODES)
        self._deadline = None if max_seconds is None else time.monotonic() + _seconds(max_seconds)

    @property
    def spent(self) -> bool:
        """Whether the positions or the time have run out."""
        return self.nodes_left <= 0 or self.late

    @property
    def late(self) -> bool:
        """Whether the time has run out."""
        return self._deadline is not None and time.monotonic() >= self._deadline


def _seconds(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not value >= 0:
        raise OsmosisError(f"max_seconds must be None or a number from 0 up, not {quoted(value)}.")
    return float(min(value, 10**9))
