"""`Result`: the games of one run of `simulate` or `winnability`, and their totals."""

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
from .given_up import given_up_by_seed
from .intervals import interval_of
from .mean_intervals import mean_interval
from .plots import plot_win_rate
from .rows import Outcome, Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_NO_MOVES_KEPT = (
    "This result does not hold the moves, which version 0.1.0 did not keep. Run simulate again."
)


class NoChoicesError(OsmosisError, AttributeError):
    """A result has no moves to judge. It is an AttributeError too, so that `hasattr` says False."""


@dataclass(frozen=True, repr=False)
class Result:
    """The games of one run, and their totals.

    `rows` has one row for each game, in the order of the seeds, for `pandas.DataFrame`.
    """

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
                return object.__getattribute__(self, name)
            return vars(self).setdefault("rows", list(self._log.rows()))

    def __dir__(self) -> set[str]:
        return {*super().__dir__(), "rows"}

    @property
    def games(self) -> int:
        """How many games were played, or deals solved."""
        log = _unread_log(self)
        return log.outcomes().total() if log else len(self.rows)

    @property
    def wins(self) -> int:
        """How many games were won, or deals found winnable."""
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
        """`wins` as a fraction of `games`."""
        return self.wins / self.games if self.games else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, widened to allow for each undecided deal going either way."""
        return interval_of(self.wins, self.undecided, self.games)

    @property
    def given_up(self) -> float:
        """The chance of a win that the player gave up at its choices, per game. Lower is better.

        It is the mean of each game's sum of `given_up` over `review(game).choices`, and is worked
        out when first read. A failed or stalled game counts only the choices that it reached.
        """
        by_seed = given_up_of_each_deal(self)
        total = math.fsum(by_seed[row.seed] for row in each_row(self))
        return total / self.games if self.games else math.nan

    @property
    def given_up_interval(self) -> tuple[float, float]:
        """The 95% interval of `given_up`. A seed that was repeated counts once."""
        figures = list(given_up_of_each_deal(self).values())
        low, high = mean_interval(figures) if figures else (0.0, math.inf)
        return max(low, 0.0), high

    def game(self, seed: int) -> Game:
        """The game of this seed, with the moves that were played.

        From `winnability` it has the moves of a win, or no moves if none was found.
        """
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
            raise OsmosisError(_NO_MOVES_KEPT)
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
    """A result whose rows stay in the log until they are read."""
    result = Result(name, rules, [], interrupted, log)
    del vars(result)["rows"]  # Left for `__getattr__` to make.
    return result


def each_row(result: Result) -> Iterable[Row]:
    """The rows, without making the list of them."""
    log = _unread_log(result)
    return log.rows() if log else result.rows


def given_up_of_each_deal(result: Result) -> dict[int, float]:
    """The chance given up in the game of each seed."""
    check_has_choices(result)
    seeds = {row.seed for row in each_row(result)}
    log = _log_of(result)
    by_seed = given_up_by_seed(log, result.rules, seeds, result.name) if log else {}
    if foreign := seeds - by_seed.keys():
        raise NoChoicesError(
            f"The row of seed {min(foreign)} was added to this result, so its moves are not here. "
            "Run simulate on all the seeds at once."
        )
    return by_seed


def check_has_choices(result: Result) -> None:
    """Raises NoChoicesError unless the result holds a player's moves."""
    first = next(iter(each_row(result)), None)
    if first and first.moves is None:
        raise NoChoicesError(
            "A result of winnability has no chance given up: the solver sees every card, and makes "
            "no choices as a player does. For the best choices, simulate players.careful."
        )
    if first and not _log_of(result):
        raise NoChoicesError(_NO_MOVES_KEPT)


def _log_of(result: Result) -> GameLog | None:
    return vars(result).get("_log")


def _unread_log(result: Result) -> GameLog | None:
    """The log, unless `rows` has been read. The user may have edited that list, so it counts."""
    return None if "rows" in vars(result) else _log_of(result)


def _solved(row: Row, rules: Rules) -> Game:
    game = Game(row.seed, rules)
    if row.won:
        # The budget does not change the search's path, so this is as quick as it was in the run.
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
