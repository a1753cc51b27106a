"""Confidence intervals and tests for win rates."""

import math
from statistics import NormalDist

_Z_95 = 1.959964
#: Up to here whole numbers are quick, and give a p-value that is right to its last digit.
_MOST_FOR_WHOLE_NUMBERS = 2_000
_HALVINGS = 60


def interval_of(wins: int, undecided: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, with the undecided games lost at its low end and won at its high."""
    losses = games - wins - undecided
    return _wilson_low(wins, games), 1 - _wilson_low(losses, games)


def _wilson_low(count: int, games: int) -> float:
    if not count:
        return 0.0
    spread = _Z_95 * math.sqrt(count * (games - count) / games + _Z_95**2 / 4)
    return (count + _Z_95**2 / 2 - spread) / (games + _Z_95**2)


def mcnemar(only_a: int, only_b: int) -> float:
    """The exact two-sided p-value: how often a fair coin would split these deals as unevenly."""
    if abs(only_a - only_b) <= 1:
        return 1.0
    split, fewer = only_a + only_b, min(only_a, only_b)
    if split <= _MOST_FOR_WHOLE_NUMBERS:
        ways = math.comb(split, fewer)
        all_ways = 0
        for heads in range(fewer, -1, -1):
            all_ways += ways
            ways = ways * heads // (split - heads + 1)
        return 2 * all_ways / (1 << split)
    log_ways = math.lgamma(split + 1) - math.lgamma(fewer + 1) - math.lgamma(split - fewer + 1)
    chance = math.exp(log_ways - split * math.log(2))
    tail = 0.0
    for heads in range(fewer, -1, -1):
        if tail + chance == tail:
            break
        tail += chance
        chance *= heads / (split - heads + 1)
    return min(2 * tail, 1.0)


def paired_low(only_a: int, only_b: int, games: int) -> float:
    """The low end of the 95% interval for a's win rate less b's, on the same deals.

    This is Tango's score interval: the least difference that the counts do not refute. Unlike
    "mean plus or minus two standard errors", it holds when few deals, or none, were split.
    """
    lead = only_a - only_b - _continuity_correction(only_a, only_b)
    refuted, allowed = -1.0, (only_a - only_b) / games
    for _ in range(_HALVINGS):
        difference = (refuted + allowed) / 2
        if lead - games * difference > _Z_95 * _spread(only_a, only_b, games, difference):
            refuted = difference
        else:
            allowed = difference
    return allowed


def _continuity_correction(only_a: int, only_b: int) -> float:
    """The correction, at most 1, with which the score test of no difference gives McNemar's p.

    So the interval leaves out zero just when the p-value is under 0.05.
    """
    tail = mcnemar(only_a, only_b) / 2
    if not tail:
        return 0.0
    equivalent_gap = -NormalDist().inv_cdf(tail) * math.sqrt(only_a + only_b)
    return max(abs(only_a - only_b) - equivalent_gap, 0.0)


def _spread(only_a: int, only_b: int, games: int, difference: float) -> float:
    """The standard deviation of `only_a - only_b`, were this the true difference."""
    # The likeliest chance that b alone wins a deal is the root of a quadratic.
    linear = (2 * games - only_a + only_b) * difference - only_a - only_b
    constant = -only_b * difference * (1 - difference)
    discriminant = max(linear**2 - 8 * games * constant, 0.0)
    b_alone = (math.sqrt(discriminant) - linear) / (4 * games)
    return math.sqrt(max(games * (2 * b_alone + difference * (1 - difference)), 0.0))
