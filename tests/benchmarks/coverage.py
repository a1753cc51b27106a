"""How often the interval of `compare(by="given_up")` holds the truth.

    python -m tests.benchmarks.coverage [rules] [deals]

Real players play a pool of deals. The mean difference over the pool is the truth, and samples are
drawn from the pool with replacement. Student's interval is shown in brackets.
"""

import itertools
import random
import statistics
import sys
import time

import numpy as np
from scipy import stats

from osmosis_widget import players, simulate
from osmosis_widget.analysis.simulation.mean_intervals import mean_interval
from osmosis_widget.analysis.simulation.results import given_up_of_each_deal

SIZES = (5, 10, 20, 50, 200, 500)
SAMPLES = 2000


def fewest_buried(view, cards):
    buried = [card.suit for card in view.unseen]
    return min(cards, key=lambda card: buried.count(card.suit))


def at_random(view, cards):
    return random.choice(cards)


PLAYERS = [players.greedy, *map(players.choosing, (at_random, fewest_buried)), players.careful]


def coverage(pool, size):
    """The share of samples whose interval holds the pool's mean: ours, and Student's."""
    rng, truth, ours, students = random.Random(size), statistics.fmean(pool), 0, 0
    critical = stats.t.ppf(0.975, size - 1)
    for _ in range(SAMPLES):
        sample = rng.choices(pool, k=size)
        low, high = mean_interval(sample)
        ours += low <= truth <= high
        standard_error = np.std(sample, ddof=1) / size**0.5
        students += abs(statistics.fmean(sample) - truth) <= critical * standard_error
    return ours / SAMPLES, students / SAMPLES


def main(rules="classic", deals=1000):
    figures = {}
    for player in PLAYERS:
        result = simulate(player, range(1, int(deals) + 1), rules, progress=False)
        start = time.process_time()
        figures[result.name] = list(given_up_of_each_deal(result).values())
        milliseconds = (time.process_time() - start) / result.games * 1e3
        print(
            f"{result.name}: {result.given_up:.3f} given up, {milliseconds:.0f} ms to score a game"
        )
    print(f"{'deals (target 95%)':28}", *(f"{size:>13}" for size in SIZES))
    for a, b in itertools.combinations(figures, 2):
        pool = [x - y for x, y in zip(figures[a], figures[b], strict=True)]
        shares = [coverage(pool, size) for size in SIZES]
        print(f"{f'{a} - {b}':28}", *(f"{ours:6.1%} ({t:4.0%})" for ours, t in shares))


if __name__ == "__main__":
    main(*sys.argv[1:])
