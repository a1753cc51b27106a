"""A journal's size and speed, in CPU time: python -m tests.benchmarks.journal

The targets: 1,000 games open in half a second and 10,000 in three, time and memory grow no faster
than the file, and a move takes under 5 ms with 10,000 games.
"""

import base64
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from osmosis_widget import Journal, OsmosisWidget
from tests.support import Browser, eventually, greedy_game

PLAYED = 50
SECONDS_A_MOVE = 2
RELEASE = Path(__file__).parents[1] / "release/31b3ac1.json"

#: Run in a process of its own, as a new kernel would be.
OPEN = """
import psutil, sys, time
from osmosis_widget import OsmosisWidget
from tests.support import Browser
OsmosisWidget().close()
before = psutil.Process().memory_info().rss
began = time.process_time()
browser = Browser(OsmosisWidget(journal=sys.argv[1]))
opened = time.process_time()
megabytes = (psutil.Process().memory_info().rss - before) / 1e6
browser.ask("games")
listed = time.process_time()
print(
    f"{browser.widget.tally.played:,} games: a table opens in {opened - began:.2f} s "
    f"and {megabytes:.0f} MB, My games in {listed - opened:.2f} s"
)
"""


def play_slowly(widget, seed):
    """As a person does: so slowly that each move is written by itself. Returns each one's cost."""
    widget.game.new_deal(seed)
    store, costs = widget._store, []
    for count, move in enumerate(greedy_game(seed).moves):
        widget._session.attempt.clock.advance_to(count * SECONDS_A_MOVE)
        began = time.process_time()
        widget.game.play(move)
        store.writer.flush()
        costs.append(time.process_time() - began)
    return costs


def write_copies(path, text, copies):
    """The games over again, each time under other ids and seeds, which opening does not replay."""
    header, body = text.split("\n", 1)
    parts = re.split(
        r'(?:(?<=\[")|(?<="id":")|(?<="after":")|(?<="game":")|(?<="of":"))[\w-]{3}(?=[\w-]{5})',
        body,
    )
    with path.open("w", encoding="utf-8") as file:
        print(header, file=file)
        for copy in range(copies - 1, 0, -1):
            mark = base64.urlsafe_b64encode((copy << 6).to_bytes(3)).decode()[:3]
            other = re.sub(r'"seed":"\d+', rf"\g<0>{copy:05}", mark.join(parts))
            file.write(
                re.sub(
                    r'"(begun|played|changed|stamp)":\d{4}',
                    rf'"\1":{max(1700 - copy, 1000)}',
                    other,
                )
            )
        file.write(body)


def measure_opening(name, path):
    print(f"{name}, {path.stat().st_size / 1e6:.0f} MB, ", end="", flush=True)
    subprocess.run([sys.executable, "-c", OPEN, path], check=True)


def seconds_until_written(widget, path):
    """What a kill can cost."""
    size, began = path.stat().st_size, time.perf_counter()
    widget.game.turn_stock()
    eventually(lambda: path.stat().st_size > size)
    return time.perf_counter() - began


def main(folder):
    small, large = folder / "small", folder / "large"
    browser, sizes = Browser(OsmosisWidget(journal=small)), []
    for seed in range(1, PLAYED + 1):
        before = small.stat().st_size
        play_slowly(browser.widget, seed)
        eventually(lambda: browser.refresh()["poll"] is None)
        sizes.append(Journal(small).path.stat().st_size - before)
    browser.widget.close()
    print(f"a game, card by card: mean {statistics.mean(sizes):,.0f} bytes, largest {max(sizes):,}")

    # The released journal has two finished games, and then an unfinished one.
    text = json.loads(RELEASE.read_text())["journal"]["text"]
    finished = text[: text.rindex('{"game"', 0, text.index('"seed":"4"'))]
    write_copies(large, finished, 500)
    measure_opening("format 1", large)
    for games in (1000, 10_000):
        write_copies(large, small.read_text("utf-8"), games // PLAYED)
        measure_opening("format 2", large)

    paths = {"that journal": large, "an empty one": folder / "empty"}
    tables = [Browser(OsmosisWidget(journal=path)).widget for path in paths.values()]
    for name, table in zip(paths, tables, strict=True):
        games = [play_slowly(table, seed) for seed in range(301, 311)]
        every = [cost for costs in games for cost in costs]
        mean, slow = statistics.mean(every), statistics.quantiles(every, n=100)[-1]
        ends = statistics.median(cost for costs in games for cost in (costs[0], costs[-1]))
        print(
            f"a move and its writing, in {name}: {mean * 1000:.1f} ms on average, "
            f"{slow * 1000:.1f} ms at the 99th percentile, "
            f"and {ends * 1000:.1f} ms for a game's first or last"
        )
    tables[0].game.new_deal(1)
    waits = [seconds_until_written(tables[0], large) for _ in range(10)]
    print(f"from a move to its line in the file: at most {max(waits):.2f} s")
    for table in tables:
        table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
