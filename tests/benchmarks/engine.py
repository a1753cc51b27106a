"""Playing through Game, and long games: python -m tests.benchmarks.engine"""

import json
import time

from osmosis_widget import Game, OsmosisWidget
from tests.support import PRESETS, Browser, eventually, greedy_game


def best_seconds(work, repeats=7):
    """CPU time, and the least of several runs, so that other programs matter little."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def steps_per_second(rules):
    lengths = {seed: greedy_game(seed, rules).length for seed in range(1, 301)}

    def play_all():
        for seed, length in lengths.items():
            game = Game(seed, rules)
            for _ in range(length):
                game.play(game.legal_moves()[0])

    return sum(lengths.values()) / best_seconds(play_all)


def long_game(length):
    game = Game(1)
    for _ in range(length):
        game.turn_stock()
    return game


def microseconds_at(length):
    game = long_game(length)
    move_and_undo = best_seconds(lambda: [(game.turn_stock(), game.undo()) for _ in range(2000)])
    widget = OsmosisWidget(game)
    repaint = best_seconds(lambda: [widget._repaint() for _ in range(500)])
    return move_and_undo / 2000 * 1e6, repaint / 500 * 1e6


def largest_snapshot():
    """Over whole games with a hint at every choice, and their reviews."""
    sizes = []
    for rules in PRESETS:
        for seed in range(10**19, 10**19 + 20):
            widget = OsmosisWidget(seed=seed, rules=rules)
            widget.observe(lambda change: sizes.append(len(json.dumps(change.new))), "snapshot")
            browser = Browser(widget)
            for move in greedy_game(seed, rules).moves:
                browser.click(move)
                if widget.snapshot["options"]:
                    browser.do("hint")
            eventually(lambda browser=browser: browser.refresh()["poll"] is None)
            browser.do("review")
            widget.close()
    return max(sizes)


def state_after_reruns(count):
    """What a notebook that saves its widgets' state would hold."""
    game, widgets = Game(1), []
    for _ in range(count):
        widgets.append(OsmosisWidget(game))
        Browser(widgets[-1]).do("goodbye")
    states = [part.get_state() for widget in widgets for part in (widget, widget.layout)]
    return len(json.dumps(states))


def main():
    for rules in ("classic", "draw-three"):
        print(f"{rules}: {steps_per_second(rules):,.0f} steps a second (target 150,000)")
    for length in (100, 10_000):
        move, repaint = microseconds_at(length)
        print(f"at move {length:,}: move and undo {move:.1f} µs, repaint {repaint:.0f} µs")
    for length in (1000, 10_000, 100_000):
        text = long_game(length).to_json()
        seconds = best_seconds(lambda text=text: Game.from_json(text), 3)
        print(f"loading {length:,} moves: {seconds / length * 1e6:.1f} µs a move")
    print(f"largest snapshot: {largest_snapshot():,} bytes (target 5,000)")
    print(f"widget state after 30 runs of a cell: {state_after_reruns(30):,} bytes")


if __name__ == "__main__":
    main()
