"""How often Play on stops, and what that costs: `python -m tests.benchmarks.stops`.

At each stop it takes the first option that shows the highest percentage, as a person might.
"""

import argparse
import statistics
import time

from osmosis_widget import Game, players, simulate
from osmosis_widget.analysis.hints.chances import choice_chances
from osmosis_widget.analysis.hints.harmless import fetch
from osmosis_widget.analysis.hints.stops import stages
from osmosis_widget.engine.cards import DRAW
from osmosis_widget.engine.game import history_of
from osmosis_widget.engine.rules import PRESETS
from tests.benchmarks.players import GAMES, percentile, seeds_for

#: A stop matters if its options differ by this much.
FIVE_POINTS = 0.05


def play_by_stops(game: Game, stage_seconds: list[float]) -> list[float]:
    """Plays to the end, and returns how far apart the options were at each stop."""
    gaps: list[float] = []
    option = None
    while True:
        began = time.process_time()
        for moves in stages(history_of(game).states, draws_on=option is DRAW):
            game.play(moves)
            stage_seconds.append(time.process_time() - began)
            began = time.process_time()
        if game.status != "playing":
            return gaps
        chances = choice_chances(game.view)
        gaps.append(max(chances.values()) - min(chances.values()))
        option = max(sorted(chances), key=lambda move: round(100 * chances[move]))
        if option is not DRAW:
            game.play(fetch(game.state, option))


def report(preset: str, count: int) -> None:
    seeds, seconds = seeds_for(count), []
    games = [Game(seed, preset) for seed in seeds]
    stops = [play_by_stops(game, seconds) for game in games]
    gaps = [gap for each in stops for gap in each]
    print(
        f"{preset}: {len(gaps) / count:.1f} stops a game, at most {max(map(len, stops))}; "
        f"{statistics.mean(gap >= FIVE_POINTS for gap in gaps):.0%} matter; "
        f"a stage takes {percentile(seconds, 99) * 1e3:.0f} ms at p99, {max(seconds):.2f} s at most"
    )
    won = {game.seed for game in games if game.status == "won"}
    careful = simulate(players.careful, seeds, preset, progress=False)
    careful_won = {row.seed for row in careful.rows if row.won}
    print(
        f"  of {count} deals it wins {len(won)} and careful {len(careful_won)}; "
        f"{len(won - careful_won)} and {len(careful_won - won)} that the other loses"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=list(PRESETS))
    parser.add_argument("--games", type=int, default=GAMES)
    arguments = parser.parse_args()
    for preset in [arguments.rules] if arguments.rules else PRESETS:
        report(preset, arguments.games)


if __name__ == "__main__":
    main()
