"""The players' win rates and the time of a hint: `python -m tests.benchmarks.players`."""

import argparse
import statistics
import time

from osmosis_widget import Game, hint, players, simulate, winnability
from osmosis_widget.engine.rules import PRESETS

# careful was tuned on seeds from 500,001 to 510,000 only.
FIRST_SEED = 2_000_001
#: The number of games, and the win rate that careful should reach.
RUNS = {"classic": (10_000, 0.35), "draw-three": (1_000, 0.20)}
GAMES_OF_HINTS = 12


def report_win_rates(preset: str, n_jobs: int) -> None:
    games, target = RUNS[preset]
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    print(simulate(players.greedy, seeds, preset, n_jobs))
    print(simulate(players.careful, seeds, preset, n_jobs), f"(target {target:.0%})")
    print(winnability(seeds, preset, n_jobs), flush=True)


def report_hint_times(preset: str) -> None:
    seconds = []
    for seed in range(FIRST_SEED, FIRST_SEED + GAMES_OF_HINTS):
        game = Game(seed, preset)
        while True:
            start = time.process_time()
            advice = hint(game)
            seconds.append(time.process_time() - start)
            if advice is None:
                break
            game.play(advice.move)
    print(
        f"{preset}, {len(seconds):,} hints: 99th percentile "
        f"{statistics.quantiles(seconds, n=100)[-1] * 1e3:.0f} ms (target 200), "
        f"slowest {max(seconds) * 1e3:.0f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["hints", *RUNS])
    parser.add_argument("--n-jobs", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.only in (None, "hints"):
        for preset in PRESETS:
            report_hint_times(preset)
    for preset in RUNS:
        if arguments.only in (None, preset):
            report_win_rates(preset, arguments.n_jobs)


if __name__ == "__main__":
    main()
