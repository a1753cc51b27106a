"""Is one player better than another? Taking the same deals in pairs cancels their luck."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...engine.checks import checks_keywords, quoted
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from .intervals import mcnemar, paired_low
from .plots import plot_difference
from .results import Result, each_row, interruption, rules_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: For each seed, whether it was won, or None if the solver gave up.
Wins = dict[int, bool | None]

_SIGNIFICANT = 0.05
_LEAST_P_TO_PRINT = 0.0001


@dataclass(frozen=True, repr=False)
class Comparison:
    """How `a` did against `b`. `difference` is a's win rate less b's."""

    difference: float
    #: The paired 95% interval. It leaves out zero just when `p_value` is under 0.05.
    interval: tuple[float, float]
    #: From the exact, two-sided McNemar test.
    p_value: float
    #: The seeds that one won and the other lost.
    only_a: list[int] = field(hash=False)
    only_b: list[int] = field(hash=False)
    text: str
    _label: str

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the difference and its interval against zero. Pass `ax` to show several."""
        return plot_difference(self.difference, self.interval, self._label, ax)

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        return f"<{self}>"


@checks_keywords
def compare(a: Result, b: Result) -> Comparison:
    """Compare two results on the same deals, in any order, and under the same rules."""
    names = _names(a, b)
    if a.rules != b.rules:
        raise OsmosisError(
            f"These results have different rules: {names[0]} played {rules_name(a.rules)}, and "
            f"{names[1]} played {rules_name(b.rules)}. Run both with the same rules."
        )
    wins_a, wins_b = _wins(a, names[0]), _wins(b, names[1])
    interruptions = [
        f"The run of {name} was {interruption(result)}."
        for name, result in zip(names, (a, b), strict=True)
        if result.interrupted
    ]
    if not wins_a or wins_a.keys() != wins_b.keys():
        causes = " ".join([_mismatch(wins_a, wins_b, names), *interruptions])
        raise OsmosisError(f"{causes} Run both on the same seeds.")

    deals = len(wins_a)
    pairs = Counter((won, wins_b[seed]) for seed, won in wins_a.items())
    only_a = [seed for seed, won in wins_a.items() if won and wins_b[seed] is False]
    only_b = [seed for seed, won in wins_a.items() if won is False and wins_b[seed]]
    counts = [sum(map(bool, wins.values())) for wins in (wins_a, wins_b)]
    difference = (counts[0] - counts[1]) / deals
    interval, p_value = _evidence(pairs)

    sentences = [
        _verdict(names, interval, p_value),
        f"On the same {_deals(deals)} they won {counts[0]:,} and {counts[1]:,}, a difference of "
        f"{_points(difference)} points (95% interval {_points(interval[0])} to "
        f"{_points(interval[1])}).",
        f"Only {names[0]} won {len(only_a):,}, and only {names[1]} won {len(only_b):,}.",
        *interruptions,
    ]
    label = f"{names[0]} minus {names[1]}: {_points(difference)} points, {_p(p_value)}"
    if undecided := sum(count for pair, count in pairs.items() if None in pair):
        sentences.append(f"The interval and p allow for {_deals(undecided)} left undecided.")
    if deals < max(a.games, b.games):
        sentences.append("A seed that was repeated counts once.")
    if interruptions:
        label += f" (interrupted, {_deals(deals)})"
    return Comparison(difference, interval, p_value, only_a, only_b, " ".join(sentences), label)


def _names(a: Result, b: Result) -> tuple[str, str]:
    for result in (a, b):
        if not isinstance(result, Result):
            raise OsmosisError(
                "compare needs two results, such as simulate(players.greedy, range(1, 501)), "
                f"not {quoted(result)}."
            )
    if a.name == b.name:
        return f"{a.name} (a)", f"{b.name} (b)"
    return a.name, b.name


def _wins(result: Result, name: str) -> Wins:
    """A deal that is played twice is no more evidence than if it were played once."""
    wins: Wins = {}
    for row in each_row(result):
        won = None if row.outcome == "undecided" else bool(row.won)
        if wins.setdefault(row.seed, won) != won:
            raise OsmosisError(
                f"Seed {row.seed} is repeated, and {name} both won and lost it, so it cannot be "
                "paired. Give each seed once."
            )
    return wins


def _mismatch(wins_a: Wins, wins_b: Wins, names: tuple[str, str]) -> str:
    causes = []
    for name, own, other in ((names[0], wins_a, wins_b), (names[1], wins_b, wins_a)):
        if extra := own.keys() - other.keys():
            which = f"seed {min(extra)}"
            if len(extra) > 1:
                which += f" and {len(extra) - 1:,} more"
            causes.append(f"only {name} played {which}")
    if not causes:
        return "These results have no games."
    return f"These results are on different deals: {'; '.join(causes)}."


def _evidence(pairs: Counter[tuple[bool | None, bool | None]]) -> tuple[tuple[float, float], float]:
    """An interval and a p-value that hold whichever way each undecided deal would go."""
    deals = pairs.total()
    a_surely, b_surely = pairs[True, False], pairs[False, True]
    a_at_most = a_surely + pairs[None, False] + pairs[True, None] + pairs[None, None]
    b_at_most = b_surely + pairs[False, None] + pairs[None, True] + pairs[None, None]
    interval = paired_low(a_surely, b_at_most, deals), -paired_low(b_surely, a_at_most, deals)
    if a_surely > b_at_most:
        return interval, mcnemar(a_surely, b_at_most)
    if b_surely > a_at_most:
        return interval, mcnemar(b_surely, a_at_most)
    return interval, 1.0


def _verdict(names: tuple[str, str], interval: tuple[float, float], p_value: float) -> str:
    if p_value >= _SIGNIFICANT:
        return f"These deals do not tell {names[0]} and {names[1]} apart ({_p(p_value)})."
    how = "more" if sum(interval) > 0 else "less"
    return f"{names[0]} wins {how} often than {names[1]} ({_p(p_value)})."


def _p(p_value: float) -> str:
    if p_value < _LEAST_P_TO_PRINT:
        return f"p < {_LEAST_P_TO_PRINT}"
    # Two digits would round a p-value on either side of the line to 0.05 itself.
    digits = 4 if round(p_value, 3) == _SIGNIFICANT else 2
    return f"p = {p_value:.{digits}g}"


def _points(rate: float) -> str:
    """Percentage points, to one decimal unless that would make a difference look like none."""
    points = 100 * rate
    if not points:
        return "0"
    return f"{points:+.1f}" if abs(points) >= 0.1 else f"{points:+.1g}"


def _deals(count: int) -> str:
    return "1 deal" if count == 1 else f"{count:,} deals"
