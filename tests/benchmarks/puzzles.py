"""How long a person waits for the next puzzle: `python -m tests.benchmarks.puzzles`.

The journal holds games in which a coin made the choices. Times are CPU time on the thread that
takes the click, first with each puzzle prepared while the last is thought about, and then without.
"""

import random
import statistics
import time

from osmosis_widget import OsmosisWidget, Puzzles, players
from osmosis_widget.journal import mistakes
from osmosis_widget.teaching import puzzles
from tests.support import Browser, scratch_folder

GAMES = PUZZLES = 60


def play_by_coin(path) -> None:
    coin = random.Random(1)
    player = players.choosing(lambda _view, cards: coin.choice(cards))
    browser = Browser(OsmosisWidget(seed=1, journal=path))
    game = browser.widget.game
    for seed in range(GAMES):
        game.new_deal(seed)
        ahead = game.copy()
        while ahead.status == "playing":
            ahead.play(player(ahead.view))
        game.play(ahead.moves)
    browser.widget.close()


def report(path, is_prepared: bool) -> None:
    puzzles.fresh_puzzle.cache_clear()
    mistakes._question_at.cache_clear()
    began = time.thread_time()
    widget = Puzzles(path)
    opening, waits = time.thread_time() - began, []
    browser = Browser(widget)
    for _ in range(PUZZLES):
        widget._preparation.run() if is_prepared else widget._preparation.cancel()
        browser.do("option", str(widget._attempt.question.answer[0]))
        began = time.thread_time()
        browser.do("next")
        waits.append(time.thread_time() - began)
    widget.close()
    print(
        f"{'prepared' if is_prepared else 'unprepared'}: opens in {opening * 1e3:.0f} ms; Next "
        f"takes {statistics.median(waits) * 1e3:.0f} ms, and at most {max(waits) * 1e3:.0f} ms"
    )


def main() -> None:
    with scratch_folder() as folder:
        play_by_coin(folder / "games")
        for is_prepared in (True, False):
            copy = folder / f"copy-{is_prepared}"
            copy.write_bytes((folder / "games").read_bytes())
            report(copy, is_prepared)


if __name__ == "__main__":
    main()
