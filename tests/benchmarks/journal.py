"""A journal's size and speed: python -m tests.benchmarks.journal"""

import json
import statistics
import tempfile
import time
from pathlib import Path

from osmosis_widget import OsmosisWidget
from tests.support import Browser, greedy_game

GAMES = 10_000
PLAYED = 200
SECONDS_A_MOVE = 2


def play_slowly(widget, seed):
    """As a person does: so slowly that each move is written by itself. Returns a move's cost."""
    widget.game.new_deal(seed)
    widget._journal.flush()
    moves, began = greedy_game(seed).moves, time.process_time()
    for count, move in enumerate(moves):
        widget._session.attempt.clock.advance_to(count * SECONDS_A_MOVE)
        widget.game.play(move)
        widget._journal.flush()
    return (time.process_time() - began) / len(moves)


def table_on(path):
    return Browser(OsmosisWidget(journal=path)).widget


def repeated(lines, copies):
    """The games over again, each time under other ids and seeds, which opening does not replay."""
    for copy in range(copies):
        for line in lines:
            if line.startswith('{"game"') and copy < copies - 1:
                fields = json.loads(line)
                fields["game"] = f"x{copy:02}{fields['game'][3:]}"
                fields["seed"] = str(int(fields["seed"]) + 1000 * (copy + 1))
                yield json.dumps(fields, separators=(",", ":"))
            else:
                yield line


def main(folder):
    small, large = folder / "small", folder / "large"
    widget, sizes = table_on(small), []
    for seed in range(1, PLAYED + 1):
        before = small.stat().st_size
        play_slowly(widget, seed)
        sizes.append(small.stat().st_size - before)
    widget.close()
    mean = statistics.mean(sizes)
    print(f"a game, card by card: mean {mean:,.0f} bytes, largest {max(sizes):,} (target 2,000)")

    header, *lines = small.read_text().splitlines()
    large.write_text("\n".join([header, *repeated(lines, GAMES // PLAYED), ""]))
    began = time.perf_counter()
    widget = table_on(large)
    seconds = time.perf_counter() - began
    print(
        f"a table on {widget.tally.played:,} games, {large.stat().st_size / 1e6:.0f} MB: "
        f"{seconds:.2f} s (target 1)"
    )
    tables = {"that journal": widget, "an empty one": table_on(folder / "empty")}
    costs = [[play_slowly(table, seed) for table in tables.values()] for seed in range(301, 321)]
    for name, column in zip(tables, zip(*costs, strict=True), strict=True):
        print(f"a move and its writing, in {name}: {statistics.median(column) * 1e6:.0f} µs")
    for table in tables.values():
        table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
