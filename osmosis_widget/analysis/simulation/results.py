"""What a run of many games came to."""

from __future__ import annotations

import math
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ...engine.checks import whole_number
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from ...engine.game import Game
from ...engine.rules import Rules
from ...engine.shuffles import HIGHEST_SEED
from ..solver.budget import MOST_NODES
from ..solver.solving import solve
from .intervals import interval_of
from .game_log import MoveLog
from .plots import plot_win_rate
from .rows import Outcome, Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Run(NamedTuple):
    """What a result knows beyond its rows."""

    deals_asked_for: int
    log: MoveLog


@dataclass(frozen=True, repr=False)
class Result:
    """`rows` has one row for each game, in the order of the seeds, for `pandas.DataFrame`."""

    name: str = field(compare=False)
    rules: Rules
    rows: list[Row] = field(hash=False)
    interrupted: bool = False
    #: Not a field, so that `dataclasses.asdict` gives plain data. Pickles from 0.1.0 lack it.
    _run: InitVar[Run | None] = None

    def __post_init__(self, _run: Run | None) -> None:
        vars(self)["_run"] = _run

    @property
    def games(self) -> int:
        return len(self.rows)

    @property
    def wins(self) -> int:
        return sum(row.won for row in self.rows)

    @property
    def undecided(self) -> int:
        """How many deals the solver gave up on."""
        return self._count("undecided")

    @property
    def stalled(self) -> int:
        """How many games were stopped, and lost, because the player only drew."""
        return self._count("stalled")

    @property
    def failed(self) -> int:
        """How many games were lost to an error or an illegal move, under `on_error="lose"`."""
        return self._count("failed")

    def _count(self, outcome: Outcome) -> int:
        return sum(row.outcome == outcome for row in self.rows)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.rows else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to allow for each undecided deal going either way."""
        return interval_of(self.wins, self.undecided, self.games)

    def game(self, seed: int) -> Game:
        """That deal with the moves that were played, or from `winnability` with a win, if any."""
        seed = whole_number(seed, "A seed", 0, HIGHEST_SEED)
        row = next((row for row in self.rows if row.seed == seed), None)
        if row is None:
            cause = f" It was {interruption(self)}." if self.interrupted else ""
            raise OsmosisError(f"Seed {seed} is not among the deals of this run.{cause}")
        if row.moves is None:
            return _solved(row, self.rules)
        run = _run_of(self)
        game = run.log.game(seed) if run else None
        if game is None:
            raise OsmosisError(
                f"This result does not hold the moves of seed {seed}, as one from version 0.1.0 "
                "does not. Run simulate again."
            )
        return game

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the win rate and its interval as the games add up. Pass `ax` to show several."""
        label = f"{self.name}, {rules_name(self.rules)}: "
        label += f"{self.win_rate:.1%}" if self.rows else "no games"
        if self.interrupted:
            label += f" ({interruption(self)})"
        return plot_win_rate(self.rows, label, ax)

    def __repr__(self) -> str:
        low, high = self.interval
        parts = [f"{self.wins:,} of {self.games:,} won"]
        if self.rows:
            parts.append(f"{self.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})")
        counts = {"undecided": self.undecided, "stalled": self.stalled, "failed": self.failed}
        parts += [f"{count:,} {word}" for word, count in counts.items() if count]
        if self.interrupted:
            parts.append(interruption(self))
        return for_stdout(f"<{self.name}, {rules_name(self.rules)}: {', '.join(parts)}>")


def _run_of(result: Result) -> Run | None:
    return vars(result).get("_run")


def _solved(row: Row, rules: Rules) -> Game:
    game = Game(row.seed, rules)
    if row.won:
        # The search takes the same way whatever its budget, so it ends as soon as it did then.
        game.play(solve(game, MOST_NODES).moves)
    return game


def interruption(result: Result) -> str:
    """'interrupted after 120 of 200 deals'."""
    run = _run_of(result)
    if run is None:
        return "interrupted"
    return f"interrupted after {result.games:,} of {run.deals_asked_for:,} deals"


def rules_name(rules: Rules) -> str:
    return repr(rules) if rules.name == "custom" else rules.name
