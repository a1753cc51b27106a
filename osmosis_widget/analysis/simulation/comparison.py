"""`compare`: is one player better than another? Pairing games by deal cancels most of the luck."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...engine.checks import checks_keywords, quoted, unknown
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from .intervals import mcnemar, paired_low
from .mean_intervals import mean_interval, p_value_of_zero
from .plots import plot_difference
from .results import (
    Result,
    check_has_choices,
    each_row,
    given_up_of_each_deal,
    interruption,
    rules_name,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: For each seed, whether it was won, or None if the solver gave up.
Wins = dict[int, bool | None]

Measure = Literal["wins", "given_up"]

#: Each value of `by`, with its name on a plot.
_MEASURES = {"wins": "win rate", "given_up": "chance given up per game"}
_SIGNIFICANT = 0.05
_LEAST_P_TO_PRINT = 0.0001


@dataclass(frozen=True, repr=False)
class Comparison:
    """How `a` did against `b` on the same deals. `text` says it in words.

    `difference` is a's figure less b's: the win rate or, if `by` is "given_up", the chance given up
    per game, where a negative difference means that `a` chose better.
    """

    difference: float
    #: The paired 95% interval. It leaves out zero just when `p_value` is under 0.05.
    interval: tuple[float, float]
    #: Two-sided. For wins it is from the exact McNemar test.
    p_value: float
    #: The seeds that one won and the other lost.
    only_a: list[int] = field(hash=False)
    only_b: list[int] = field(hash=False)
    text: str
    _label: str
    by: Measure = "wins"

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the difference and its interval against zero. Pass `ax` to show several."""
        return plot_difference(self.difference, self.interval, _MEASURES[self.by], self._label, ax)

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        return f"<{self}>"


class _Finding(NamedTuple):
    """What one measure says of two results."""

    difference: float
    interval: tuple[float, float]
    p_value: float
    verdict: str
    #: The sentences that give the figures.
    details: list[str]


@checks_keywords
def compare(a: Result, b: Result, by: Measure = "wins") -> Comparison:
    """Compare two results on the same deals, in any order, and under the same rules.

    `by="given_up"` compares the chance of a win that each player gave up at its choices. That has
    far less luck in it than "wins", so it needs far fewer deals.
    """
    names = _names(a, b)
    if not isinstance(by, str) or by not in _MEASURES:
        raise OsmosisError(unknown("value of by", by, _MEASURES))
    if a.rules != b.rules:
        raise OsmosisError(
            f"These results have different rules: {names[0]} played {rules_name(a.rules)}, and "
            f"{names[1]} played {rules_name(b.rules)}. Run both with the same rules."
        )
    named = list(zip(names, (a, b), strict=True))
    wins_a, wins_b = _wins(a, names[0]), _wins(b, names[1])
    interruptions = [
        f"The run of {name} was {interruption(result)}."
        for name, result in named
        if result.interrupted
    ]
    if not wins_a or wins_a.keys() != wins_b.keys():
        causes = " ".join([_mismatch(wins_a, wins_b, names), *interruptions])
        raise OsmosisError(f"{causes} Run both on the same seeds.")

    found = _by_wins(wins_a, wins_b, names) if by == "wins" else _by_given_up(a, b, names)
    unfinished = [sentence for name, result in named for sentence in _unfinished(result, name)]
    if unfinished and by == "wins":
        unfinished.append("Such games count as losses.")
    elif unfinished:
        unfinished.append(
            "A game that stops early has fewer choices, so it can make a player look better than "
            "it is."
        )
    sentences = [*unfinished, found.verdict, *found.details, *interruptions]
    if len(wins_a) < max(a.games, b.games):
        sentences.append("A seed that was repeated counts once.")

    label = f"{names[0]} minus {names[1]}: {_points(found.difference)} points, {_p(found.p_value)}"
    if interruptions:
        label += f" (interrupted, {_deals(len(wins_a))})"
    if unfinished:
        label += f" ({a.failed + a.stalled + b.failed + b.stalled:,} unfinished)"
    only_a = [seed for seed, won in wins_a.items() if won and wins_b[seed] is False]
    only_b = [seed for seed, won in wins_a.items() if won is False and wins_b[seed]]
    text = " ".join(sentences)
    return Comparison(*found[:3], only_a, only_b, text, label, by)


def _by_wins(wins_a: Wins, wins_b: Wins, names: tuple[str, str]) -> _Finding:
    pairs = Counter((won, wins_b[seed]) for seed, won in wins_a.items())
    counts = [sum(map(bool, wins.values())) for wins in (wins_a, wins_b)]
    difference = (counts[0] - counts[1]) / len(wins_a)
    interval, p_value = _evidence(pairs)
    claim = f"wins {'more' if sum(interval) > 0 else 'less'} often"
    details = [
        f"On the same {_deals(len(wins_a))} they won {counts[0]:,} and {counts[1]:,}, "
        f"{_difference_text(difference, interval)}.",
        f"Only {names[0]} won {pairs[True, False]:,}, and only {names[1]} won "
        f"{pairs[False, True]:,}.",
    ]
    if undecided := sum(count for pair, count in pairs.items() if None in pair):
        details.append(f"The interval and p allow for {_deals(undecided)} left undecided.")
    return _Finding(difference, interval, p_value, _verdict(names, claim, p_value), details)


def _by_given_up(a: Result, b: Result, names: tuple[str, str]) -> _Finding:
    check_has_choices(b)  # Before the long work on `a`.
    of_a, of_b = given_up_of_each_deal(a), given_up_of_each_deal(b)
    deals = len(of_a)
    differences = [of_a[seed] - of_b[seed] for seed in of_a]
    difference = math.fsum(differences) / deals
    interval, p_value = mean_interval(differences), p_value_of_zero(differences)
    claim = "chooses worse" if difference > 0 else "chooses better"
    if a.failed or a.stalled or b.failed or b.stalled:
        claim = f"gives up {'more' if difference > 0 else 'less'}"
    points = [100 * math.fsum(figures.values()) / deals for figures in (of_a, of_b)]
    details = [
        f"On the same {_deals(deals)} they gave up {points[0]:.1f} and {points[1]:.1f} points of "
        f"the chance to win per game, {_difference_text(difference, interval)}."
    ]
    return _Finding(difference, interval, p_value, _verdict(names, claim, p_value), details)


def _unfinished(result: Result, name: str) -> list[str]:
    """Sentences about the games that the player did not play to their end."""
    of_all = f"of {result.games:,} game{'' if result.games == 1 else 's'} by {name}"
    sentences = []
    if result.failed:
        first = next(row for row in each_row(result) if row.outcome == "failed")
        cause = f" (seed {first.seed}: {first.error.rstrip('.')})" if first.error else ""
        sentences.append(f"{result.failed:,} {of_all} ended in an error{cause}.")
    if result.stalled:
        sentences.append(f"{result.stalled:,} {of_all} stalled, because it only turned the stock.")
    return sentences


def _names(a: Result, b: Result) -> tuple[str, str]:
    """Two different names for the results, once it is sure that they are results."""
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
    """Whether each seed was won. A deal that was played twice is still only one deal."""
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


def _verdict(names: tuple[str, str], claim: str, p_value: float) -> str:
    if p_value >= _SIGNIFICANT:
        return f"These deals do not tell {names[0]} and {names[1]} apart ({_p(p_value)})."
    return f"{names[0]} {claim} than {names[1]} ({_p(p_value)})."


def _difference_text(difference: float, interval: tuple[float, float]) -> str:
    low, high = map(_points, interval)
    return f"a difference of {_points(difference)} points (95% interval {low} to {high})"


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
