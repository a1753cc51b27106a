"""The solver's speed and memory on one core: `python -m tests.benchmarks.solver`."""

import random
import resource
import statistics
import sys
import time

from osmosis_widget import Game, Rules, solve
from tests.analysis.brute_force import after, can_play, small_position

# These seeds use the slower of the two shuffles.
FIRST_SEED = 1_000_001


def time_each(rules: str, deals: int, spelt_out: bool = False) -> tuple[list[float], int]:
    """The processor time for each deal, dealing included, and how many were undecided."""
    seconds, undecided = [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        start = time.process_time()
        solution = solve(Game(seed, rules))
        if spelt_out and solution.winnable:
            assert solution.moves
        seconds.append(time.process_time() - start)
        undecided += solution.winnable is None
    return seconds, undecided


def sweep_draw_three(deals: int = 100_000) -> None:
    """Every one of the first seeds, since it is the rare deal that takes long."""
    seconds, undecided = {}, 0
    for seed in range(1, deals + 1):
        start = time.process_time()
        solution = solve(Game(seed, "draw-three"))
        assert solution.text
        seconds[seed] = time.process_time() - start
        undecided += solution.winnable is None
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    times = ", ".join(f"seed {seed} in {seconds[seed]:.3f} s" for seed in slowest)
    print(f"draw-three, seeds 1 to {deals:,}: slowest {times} (target 0.7)")
    print(f"draw-three, seeds 1 to {deals:,}: {undecided} undecided (target 0)")


def seconds_for(work, items) -> float:
    start = time.process_time()
    for item in items:
        work(item)
    return time.process_time() - start


def against_the_engine() -> None:
    """What the solver's own model of the piles saves over making a State for each move."""
    for rules in (Rules(redeals=2), Rules(draw=3)):
        rng = random.Random(1)
        states = [small_position(rng, rules).state for _ in range(300)]
        ratio = seconds_for(can_play, states) / seconds_for(solve, states)
        print(f"{rules.name}, small endgames: searching States takes {ratio:.0f} times as long")
    states = [Game(seed).state for seed in range(1, 5001)]
    wins = [(state, solution) for state in states if (solution := solve(state)).winnable]
    bare = seconds_for(lambda win: win[1].moves, wins)
    ratio = seconds_for(lambda win: after(win[0], win[1].moves), wins) / bare
    print(f"classic, writing out a win: playing it through States takes {ratio:.1f} times as long")


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    for spelt_out, what in ((False, "verdict"), (True, "verdict and moves")):
        seconds, _ = time_each("classic", 20_000, spelt_out)
        print(f"classic, {what}: {len(seconds) / sum(seconds):,.0f} deals/s (target 5,000)")
        seconds, undecided = time_each("draw-three", 10_000, spelt_out)
        print(
            f"draw-three, {what}: mean {statistics.mean(seconds) * 1e3:.2f} ms (target 1.5), "
            f"slowest {max(seconds) * 1e3:.0f} ms, "
            f"{undecided} of {len(seconds):,} undecided (target 1 in 2,000)"
        )
    against_the_engine()
    sweep_draw_three()
    seconds, undecided = time_each("bridesmaids", 1_000)
    print(f"bridesmaids: mean {statistics.mean(seconds) * 1e3:.1f} ms, {undecided} undecided")
    # Memory grows with the positions searched, so it is greatest where the budget runs out.
    start = time.process_time()
    assert solve(Game(181, Rules(draw=3, redeals=3, reserves=False))).winnable is None
    print(f"a deal that uses the whole budget: {time.process_time() - start:.1f} s")
    print(f"peak memory: {peak_megabytes():.0f} MB (target 500)")


if __name__ == "__main__":
    main()
