"""How often each preset can be won: `python -m tests.benchmarks.odds [preset ...]`."""

import argparse

from osmosis_widget import winnability

#: The number of deals, and the widest acceptable 95% interval either side of the figure.
#: open-stock and peek only show more cards, so they have the odds of classic and draw-three.
RUNS = {
    "classic": (1_000_000, 0.001),
    "three-passes": (1_000_000, 0.001),
    "draw-three": (850_000, 0.001),
    "bridesmaids": (20_000, 0.005),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(RUNS))
    parser.add_argument("--n-jobs", type=int, default=1)
    arguments = parser.parse_args()
    for preset in arguments.presets:
        deals, target = RUNS[preset]
        result = winnability(range(1, deals + 1), preset, arguments.n_jobs)
        low, high = result.interval
        print(f"{result}: ±{(high - low) / 2:.3%} (target ±{target:.1%})", flush=True)


if __name__ == "__main__":
    main()
