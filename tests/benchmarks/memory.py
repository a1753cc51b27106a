"""The memory that a million deals take: `python -m tests.benchmarks.memory`."""

import multiprocessing
import random

from osmosis_widget import Rules, simulate, winnability
from tests.benchmarks.solver import peak_megabytes

SEEDS = range(1, 1_000_001)


def at_random(view):
    return random.choice(view.legal_moves())


def solving():
    return winnability(SEEDS, progress=False)


def playing():
    # One pass, three at a time, is the shortest game, so that this takes minutes and not an hour.
    return simulate(at_random, SEEDS, Rules(draw=3, redeals=0), progress=False)


def measure(run) -> None:
    result = run()
    print(f"{result}: peak {peak_megabytes():.0f} MB", end=", ")
    assert len(result.rows) == len(SEEDS)
    print(f"and {peak_megabytes():.0f} MB once its rows are read (target 160)", flush=True)


def main() -> None:
    for run in (solving, playing):
        # A peak cannot be reset, so each run has a process of its own.
        process = multiprocessing.get_context("spawn").Process(target=measure, args=[run])
        process.start()
        process.join()


if __name__ == "__main__":
    main()
