"""What a run of many games came to."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING

from ...engine.checks import whole_number
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from ...engine.game import Game
from ...engine.rules import Rules
from ...engine.shuffles import HIGHEST_SEED
from ..solver.budget import MOST_NODES
from ..solver.solving import solve
from .game_log import GameLog, Played, replayed
from .intervals import interval_of
from .plots import plot_win_rate
from .rows import Outcome, Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class Result:
    """`rows` has one row for each game, in the order of the seeds, for `pandas.DataFrame`."""

    name: str = field(compare=False)
    rules: Rules
    rows: list[Row] = field(hash=False)
    interrupted: bool = False
    #: Not a field, so that `dataclasses.asdict` gives plain data. Pickles from 0.1.0 lack it.
    _log: InitVar[GameLog | None] = None

    def __post_init__(self, _log: GameLog | None) -> None:
        vars(self)["_log"] = _log

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # A list of rows is ten times the size of the log, so it is made when first read.
            if name != "rows":
                raise AttributeError(f"'Result' object has no attribute {name!r}")
            return vars(self).setdefault("rows", list(self._log.rows()))

    def __dir__(self) -> set[str]:
        return {*super().__dir__(), "rows"}

    @property
    def games(self) -> int:
        log = _unread_log(self)
        return log.outcomes().total() if log else len(self.rows)

    @property
    def wins(self) -> int:
        return self._count("won")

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
        log = _unread_log(self)
        if log:
            return log.outcomes()[outcome]
        return sum(row.outcome == outcome for row in self.rows)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to allow for each undecided deal going either way."""
        return interval_of(self.wins, self.undecided, self.games)

    def game(self, seed: int) -> Game:
        """That deal with the moves that were played, or from `winnability` with a win, if any."""
        seed = whole_number(seed, "A seed", 0, HIGHEST_SEED)
        log = _log_of(self)
        if log:
            played = log.find(seed)
        else:
            played = next((Played(row) for row in self.rows if row.seed == seed), None)
        if played is None:
            cause = f" It was {interruption(self)}." if self.interrupted else ""
            raise OsmosisError(f"Seed {seed} is not among the deals of this run.{cause}")
        if played.row.moves is None:
            return _solved(played.row, self.rules)
        if not log:
            raise OsmosisError(
                "This result does not hold the moves, which version 0.1.0 did not keep. "
                "Run simulate again."
            )
        return replayed(played, self.rules)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the win rate and its interval as the games add up. Pass `ax` to show several."""
        label = f"{self.name}, {rules_name(self.rules)}: "
        label += f"{self.win_rate:.1%}" if self.games else "no games"
        if self.interrupted:
            label += f" ({interruption(self)})"
        return plot_win_rate(each_row(self), label, ax)

    def __repr__(self) -> str:
        low, high = self.interval
        parts = [f"{self.wins:,} of {self.games:,} won"]
        if self.games:
            parts.append(f"{self.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})")
        counts = {"undecided": self.undecided, "stalled": self.stalled, "failed": self.failed}
        parts += [f"{count:,} {word}" for word, count in counts.items() if count]
        if self.interrupted:
            parts.append(interruption(self))
        return for_stdout(f"<{self.name}, {rules_name(self.rules)}: {', '.join(parts)}>")


def result_of(name: str, rules: Rules, log: GameLog, interrupted: bool) -> Result:
    result = Result(name, rules, [], interrupted, log)
    del vars(result)["rows"]  # Left for `__getattr__` to make.
    return result


def each_row(result: Result) -> Iterable[Row]:
    """The rows, without making the list of them."""
    log = _unread_log(result)
    return log.rows() if log else result.rows


def _log_of(result: Result) -> GameLog | None:
    return vars(result).get("_log")


def _unread_log(result: Result) -> GameLog | None:
    """Once the list of rows exists it is what counts, since its owner may have changed it."""
    return None if "rows" in vars(result) else _log_of(result)


def _solved(row: Row, rules: Rules) -> Game:
    game = Game(row.seed, rules)
    if row.won:
        # The search takes the same way whatever its budget, so it ends as soon as it did then.
        game.play(solve(game, MOST_NODES).moves)
    return game


def interruption(result: Result) -> str:
    """'interrupted after 120 of 200 deals'."""
    log = _log_of(result)
    if log is None:
        return "interrupted"
    return f"interrupted after {result.games:,} of {log.deals_asked_for:,} deals"


def rules_name(rules: Rules) -> str:
    return repr(rules) if rules.name == "custom" else rules.name
