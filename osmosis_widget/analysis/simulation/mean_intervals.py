"""The interval and the test for a mean of the chance given up, or of differences in it.

Most games give up nothing and a few give up a lot. A small sample often lacks those few, so it
understates both the mean and the spread, and Student's interval misses far too often. This is a
score interval instead, like Wilson's: it keeps every mean that the sample does not refute, and
judges each by the variance that the games would have if that mean were true. That variance is
estimated from the skew of the sample. In large samples the result is Student's interval.

tests/benchmarks/coverage.py measures how often it holds the true mean.
"""

import functools
import math
from collections.abc import Sequence

#: The skew is estimated with one imagined game that lies this far beyond the mean, on the side
#: being tested. It is a typical costly choice, and keeps equal values from proving equal players.
_IMAGINED_GAME = 0.2
#: Beyond this, Student's distribution hardly changes.
_MOST_DEGREES = 1000
_HALVINGS = 50


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """The 95% interval for the mean, from one value or more."""
    mean, count = _mean(values), len(values)
    scale = _critical_t(count) ** 2 / count

    def reach(direction: float) -> float:
        # Solves distance² = scale * (variance + growth * distance).
        variance, growth = _variance_model(values, direction)
        half = scale * growth / 2
        return half + math.sqrt(half**2 + scale * variance)

    # In the long run a player cannot give up more than the whole chance of a win.
    limit = max(abs(mean), 1.0)
    return max(mean - reach(-1), -limit), min(mean + reach(1), limit)


def p_value_of_zero(values: Sequence[float]) -> float:
    """The two-sided p-value of "the mean is 0". It is under 0.05 just when the interval omits 0."""
    mean, count = _mean(values), len(values)
    variance, growth = _variance_model(values, -math.copysign(1, mean))
    standard_error = math.sqrt((variance + growth * abs(mean)) / count)
    return student_tails(abs(mean) / standard_error, count) if standard_error else 1.0


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def _variance_model(values: Sequence[float], direction: float) -> tuple[float, float]:
    """The sample's variance, and how fast it would grow as the true mean lay further that way.

    Giving more weight to the values on one side moves the mean, and changes the variance at the
    rate of the third moment over the second. A variance that would shrink is left as it is.
    """
    mean = _mean(values)
    squares = math.fsum((value - mean) ** 2 for value in values)
    cubes = direction * math.fsum((value - mean) ** 3 for value in values)
    growth = (cubes + _IMAGINED_GAME**3) / (squares + _IMAGINED_GAME**2)
    return squares / max(len(values) - 1, 1), max(growth, 0.0)


def student_tails(t: float, degrees: int) -> float:
    """The chance that Student's t is further than this from 0 (Abramowitz and Stegun, 26.7.3-4)."""
    degrees = min(degrees, _MOST_DEGREES)
    angle = math.atan(t / math.sqrt(degrees))
    is_odd = degrees % 2
    term, series = math.cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, degrees - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = math.sin(angle) * series
    return max(1 - ((angle + within) * 2 / math.pi if is_odd else within), 0.0)


@functools.lru_cache(maxsize=64)
def _critical_t(degrees: int) -> float:
    low, high = 1.0, 13.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if student_tails(middle, degrees) > 0.05 else (low, middle)
    return high
