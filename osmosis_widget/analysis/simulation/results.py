"""What a run of many games came to."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...engine.rules import Rules
from ..extras import from_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Outcome = Literal["won", "lost", "stalled", "undecided"]

_Z_95 = 1.959964
_PLOT_POINTS = 400


class Row(NamedTuple):
    """One game. The solver plays no moves, so its rows have no `score` or `moves`."""

    seed: int
    won: bool
    outcome: Outcome
    score: int | None = None
    moves: int | None = None


@dataclass(frozen=True, repr=False)
class Result:
    """`rows` has one row for each game, in the order of the seeds, for `pandas.DataFrame`."""

    name: str = field(compare=False)
    rules: Rules
    rows: list[Row] = field(hash=False)
    interrupted: bool = False

    @property
    def games(self) -> int:
        return len(self.rows)

    @property
    def wins(self) -> int:
        return sum(row.won for row in self.rows)

    @property
    def undecided(self) -> int:
        """How many deals the solver gave up on."""
        return sum(row.outcome == "undecided" for row in self.rows)

    @property
    def stalled(self) -> int:
        """How many games were stopped, and lost, because the player only drew."""
        return sum(row.outcome == "stalled" for row in self.rows)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.rows else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to allow for each undecided deal going either way."""
        return interval_of(self.wins, self.undecided, self.games)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the win rate and its interval as the games add up. Pass `ax` to compare runs."""
        if ax is None:
            ax = from_extra("matplotlib.pyplot", "plot()").subplots()[1]
        wins = [0, *itertools.accumulate(int(row.won) for row in self.rows)]
        unsure = [0, *itertools.accumulate(int(row.outcome == "undecided") for row in self.rows)]
        counts = range(self.games, 0, -(self.games // _PLOT_POINTS + 1))[::-1]
        bounds = [interval_of(wins[n], unsure[n], n) for n in counts]
        label = f"{self.name}, {self._rules_name()}: {self.win_rate:.1%}"
        [line] = ax.plot(counts, [wins[n] / n for n in counts], label=label)
        lows, highs = [low for low, _ in bounds], [high for _, high in bounds]
        ax.fill_between(counts, lows, highs, color=line.get_color(), alpha=0.2, linewidth=0)
        ax.set(xlabel="Games", ylabel="Win rate, with 95% interval", ylim=(0, 1))
        ax.yaxis.set_major_formatter(lambda rate, _: f"{rate:.0%}")
        ax.legend()
        return ax

    def _rules_name(self) -> str:
        return repr(self.rules) if self.rules.name == "custom" else self.rules.name

    def __repr__(self) -> str:
        low, high = self.interval
        parts = [f"{self.wins:,} of {self.games:,} won"]
        if self.rows:
            parts.append(f"{self.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})")
        counts = {"undecided": self.undecided, "stalled": self.stalled}
        parts += [f"{count:,} {word}" for word, count in counts.items() if count]
        parts += ["interrupted"] * self.interrupted
        return f"<{self.name}, {self._rules_name()}: {', '.join(parts)}>"


def interval_of(wins: int, undecided: int, games: int) -> tuple[float, float]:
    losses = games - wins - undecided
    return _wilson_low(wins, games), 1 - _wilson_low(losses, games)


def _wilson_low(count: int, games: int) -> float:
    if not count:
        return 0.0
    spread = _Z_95 * math.sqrt(count * (games - count) / games + _Z_95**2 / 4)
    return (count + _Z_95**2 / 2 - spread) / (games + _Z_95**2)
