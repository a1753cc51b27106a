"""How good, how true and how quick the hints are: `python -m tests.benchmarks.players`."""

import argparse
import math
import random
import statistics
import time
from collections import Counter
from unittest import mock

from osmosis_widget import Game, hint, players, simulate, winnability
from osmosis_widget.analysis.hints import sampling
from osmosis_widget.analysis.hints.chances import choice_chances, fair_chances
from osmosis_widget.analysis.hints.guesses import guesses
from osmosis_widget.analysis.hints.harmless import choice_at, harmless_move
from osmosis_widget.analysis.hints.margins import has_rough_chances
from osmosis_widget.engine.game import history_of
from osmosis_widget.engine.rules import PRESETS
from osmosis_widget.engine.state import State
from osmosis_widget.engine.view import View
from tests.analysis.brute_force import exact_chance, rearranged
from tests.analysis.sentences import check_game
from tests.support import greedy_game

# careful was tuned on seeds from 500,001 to 510,000 only.
FIRST_SEED = 2_000_001
GAMES = 300
#: Classic games are quick to play, but hints there work out what looking first is worth.
CLASSIC_GAMES, CLASSIC_GAMES_OF_HINTS = 10_000, 50
#: The exact reference takes seconds for ten face-down cards, and far longer for more.
MOST_UNSEEN = 10
#: The ranges of stated chance that are checked, and how many hints of each are played out.
BANDS = [(0.1, 0.4), (0.4, 0.7), (0.7, 0.9)]
REPLAYS = 600
SAMPLE_SIZES = ("_NODES_FOR_ALL_OPTIONS", "_NODES_FOR_ONE_OPTION", "_MOST_NODES")


def seeds_for(games: int) -> range:
    return range(FIRST_SEED, FIRST_SEED + games)


def percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100)[rank - 1]


def report_win_rates(preset: str, games: int) -> None:
    seeds = seeds_for(games)
    print(simulate(players.greedy, seeds, preset, progress=False))
    start = time.process_time()
    result = simulate(players.careful, seeds, preset, progress=False)
    print(result, f"({games / (time.process_time() - start):.0f} games a second)")
    print(winnability(seeds, preset, progress=False))


def report_hints(preset: str, games: int) -> None:
    """Follows the hints, and sets the chance that each states beside how its game ends."""
    seconds, harmless_seconds, stated, wins = [], [], [], 0
    for seed in seeds_for(games):
        state, chances = Game(seed, preset).state, []
        while state.status == "playing":
            view = state.view
            start = time.process_time()
            harmless_move(view)
            middle = time.process_time()
            advice = hint(view)
            seconds.append(time.process_time() - middle)
            harmless_seconds.append(middle - start)
            if advice.chances or advice.options:
                chances.append(max([*advice.chances.values(), *advice.options.values()]))
            state = state.after(advice.move)
        wins += state.status == "won"
        stated += [(chance, state.status == "won") for chance in chances]
    mean_chance, won = map(statistics.mean, zip(*stated, strict=True))
    print(
        f"{preset}: {wins} of {games} won; hints state {mean_chance:.1%}, and {won:.1%} follow; "
        f"hint p99 {percentile(seconds, 99) * 1e3:.0f} ms, slowest {max(seconds) * 1e3:.0f} ms; "
        f"harmless_move p99 {percentile(harmless_seconds, 99) * 1e3:.2f} ms"
    )


def report_calibration(preset: str, games: int) -> None:
    """Sets the chance that hints state beside the chance that following them really has.

    One game gives many like hints and only one result, so counting results needs very many games.
    Instead it picks hints at random, deals the hidden cards afresh for each, and plays on.
    """
    rng = random.Random(preset)
    stated: list[tuple[State, float]] = []
    for seed in seeds_for(games):
        state = Game(seed, preset).state
        while state.status == "playing":
            if chances := choice_chances(state.view):
                stated.append((state, max(chances.values())))
            state = state.after(players.careful(state.view))
    for low, high in BANDS:
        band = [(state, chance) for state, chance in stated if low <= chance < high]
        picked = rng.choices(band, k=REPLAYS) if band else []
        if wins := [careful_wins(rearranged(state, rng)) for state, _ in picked]:
            mean_chance = statistics.mean(chance for _, chance in picked)
            margin = 1.96 * statistics.stdev(wins) / math.sqrt(REPLAYS)
            print(
                f"{preset}: {len(band)} hints from {low:.0%} to {high:.0%} state "
                f"{mean_chance:.1%}, and {statistics.mean(wins):.1%} ± {margin:.1%} are won"
            )


def report_noise(preset: str, games: int) -> None:
    """Sets what each option seems to give up beside the same from ten times as many other guesses.

    It takes one rough choice from each game that `greedy` plays.
    """
    rng, errors = random.Random(preset), []

    def other_guesses(view):
        state = next(guesses(view))
        while True:
            yield rearranged(state, rng)

    larger = {name: 10 * getattr(sampling, name) for name in SAMPLE_SIZES}
    for seed in seeds_for(games):
        views = [state.view for state in history_of(greedy_game(seed, preset)).states]
        if rough := [view for view in views if has_rough_chances(view) and choice_at(view)]:
            view = rng.choice(rough)
            usual = given_up_by_each(view)
            with mock.patch.multiple(sampling, guesses=other_guesses, **larger):
                errors += [abs(a - b) for a, b in zip(usual, given_up_by_each(view), strict=True)]
    p95, p99 = (100 * percentile(errors, rank) for rank in (95, 99))
    print(f"{preset}: points of error in {len(errors)} options: p95 {p95:.1f}, p99 {p99:.1f}")


def given_up_by_each(view: View) -> list[float]:
    sampling.sample.cache_clear()
    sampling.wins_every_guess.cache_clear()
    chances = choice_chances(view).values()
    return [max(chances) - chance for chance in chances]


def careful_wins(state: State) -> bool:
    while state.status == "playing":
        state = state.after(players.careful(state.view))
    return state.status == "won"


def report_accuracy(games: int) -> None:
    errors = []
    for seed in seeds_for(games):
        state = Game(seed).state
        while state.status == "playing" and not choice_at(state.view):
            state = state.after(harmless_move(state.view))
        if state.status == "playing" and len(state.view.unseen) <= MOST_UNSEEN:
            for card, chance in fair_chances(state.view).items():
                errors.append(100 * abs(chance - exact_chance(state.view, card.suit)))
    print(
        f"{len(errors)} options of first choices, in points from the exact chance: mean "
        f"{statistics.mean(errors):.2f}, p95 {percentile(errors, 95):.2f}, worst {max(errors):.2f}"
    )


def report_sentences(preset: str, games: int) -> None:
    met: Counter[str] = Counter()
    for seed in seeds_for(games):
        met.update(check_game(Game(seed, preset), random.Random(seed), 0, 0.03, most_moves=1000))
    print(f"{preset}, games of {games} in which each kind of sentence was found true: {dict(met)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=["wins", "hints", "calibration", "noise", "accuracy", "sentences"]
    )
    parser.add_argument("--rules", choices=list(PRESETS))
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    only, games = arguments.only, arguments.games
    if only in (None, "accuracy"):
        report_accuracy(games or GAMES)
    # open-stock plays as classic does.
    for preset in (
        [arguments.rules] if arguments.rules else [p for p in PRESETS if p != "open-stock"]
    ):
        is_classic = preset == "classic"
        if only in (None, "wins"):
            report_win_rates(preset, games or (CLASSIC_GAMES if is_classic else GAMES))
        if only in (None, "hints"):
            report_hints(preset, games or (CLASSIC_GAMES_OF_HINTS if is_classic else GAMES))
        if only in (None, "calibration") and (preset == "three-passes" or arguments.rules):
            report_calibration(preset, games or GAMES)
        if only in (None, "noise") and not is_classic:
            report_noise(preset, games or GAMES)
        if only in (None, "sentences"):
            report_sentences(preset, games or GAMES)


if __name__ == "__main__":
    main()
