"""What a second process gains, on an idle machine: `python -m tests.benchmarks.parallel`."""

import functools
import time

from joblib.externals.loky import get_reusable_executor

from osmosis_widget import players, simulate, winnability

RUNS = {
    "simulate, careful, 4,000 games": functools.partial(simulate, players.careful, range(1, 4001)),
    "simulate, greedy, 12,000 games": functools.partial(simulate, players.greedy, range(1, 12_001)),
    "winnability, 1,000,000 deals": functools.partial(winnability, range(1, 1_000_001)),
}


def main() -> None:
    for name, run in RUNS.items():
        seconds, results = [], []
        for n_jobs in (1, 2):
            start = time.perf_counter()
            results.append(run(n_jobs=n_jobs, progress=False))
            seconds.append(time.perf_counter() - start)
        # So that each run pays for starting its workers.
        get_reusable_executor(reuse=True).shutdown()
        assert results[0] == results[1]
        print(
            f"{name}: {seconds[0]:.1f} s, then {seconds[1]:.1f} s with n_jobs=2: "
            f"{seconds[0] / seconds[1]:.2f} times as fast (target 1.6)",
            flush=True,
        )


if __name__ == "__main__":
    main()
