"""Feeds each reader of input with damaged input: python -m tests.fuzz [seconds] [reader ...]

Anything but success or one of our own errors is a fault.
"""

import contextlib
import itertools
import json
import random
import shutil
import sys
import time
import warnings
from pathlib import Path

from osmosis_widget import (
    LESSONS,
    Game,
    Journal,
    OsmosisError,
    OsmosisWidget,
    Quiz,
    Tutorial,
    hint,
    solve,
)
from osmosis_widget.engine.observers import collecting_errors
from osmosis_widget.notebook.host.clients import PRESENCE
from tests.support import ALL_RULES, DECK, PRESETS, Browser, endgame, greedy_game, scratch_folder

WORDS = [
    *DECK,
    *["draw", "redeal", "of", "ten", "hearts", "10", "0", "-1", "1e999", "NaN", "9" * 30],
    *[
        "stock",
        "row 1",
        "reserve 4",
        "slot",
        "ſtock",
        "reſerve 1",
        "null",
        "true",
        "\\u0000",
        "\\ud800",
    ],
    *" ,;/\n\t[]{}\"':\\.♥♤\ufe0f\ufeff\x00\x1c\ud800İß²٣Ⅷ",
]
ODD_VALUES = [None, True, 0, -1, 3, 1.5, float("nan"), 10**30, "", b"7H", [], {}, [[]], {"a": 1}]
RECORDS = [
    greedy_game(3, "draw-three").to_json(),
    endgame("three-passes", reserves=["KC"], stock="KD KS", redeals_used=1).to_json(),
]
JOURNALS = [
    path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("journal/data/*"))
]


def text(rng):
    return rng.choice(["", " ", " "]).join(rng.choices(WORDS, k=rng.randrange(6)))


def value(rng):
    return rng.choice([text(rng), rng.choice(ODD_VALUES), [text(rng), rng.choice(ODD_VALUES)]])


def damaged(rng, data):
    """A copy of JSON data with one part replaced or dropped."""
    if not isinstance(data, dict | list) or not data or rng.random() < 0.15:
        return value(rng)
    data = data.copy()
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if rng.random() < 0.1:
        del data[key]
    else:
        data[key] = damaged(rng, data[key])
    return data


def check_whole(game):
    assert Game.from_json(game.to_json()).state == game.state
    state = game.state
    piles = (*state.reserves, *state.foundations, state.stock, state.waste)
    assert sorted(itertools.chain(*piles)) == sorted(DECK)


def moves(rng):
    game = Game(rng.randrange(9))
    reader = rng.choice([game.play, game.explain, game.to_svg, game.view.row_for, game.goto])
    try:
        reader(value(rng))
    except OsmosisError:
        assert game.length == 0


def positions(rng):
    cards = iter(rng.sample(DECK, 52))
    pile = lambda most: " ".join(itertools.islice(cards, rng.randrange(most + 1)))  # noqa: E731
    arguments = {
        "foundations": [next(cards), *[pile(1) for _ in range(rng.randrange(2))]],
        "reserves": [pile(4) for _ in range(rng.randrange(5))],
        "waste": pile(6),
        "stock": pile(6),
        "rest": rng.choice(["stock", "stock", "foundations"]),
        "redeals_used": rng.randrange(2),
        "rules": rng.choice(ALL_RULES),
    }
    if rng.random() < 0.8:
        name = rng.choice(list(arguments))
        arguments[name] = damaged(rng, arguments[name])
    with contextlib.suppress(OsmosisError):
        game = Game.from_position(**arguments)
        check_whole(game)
        assert str(game) and game.to_svg() and solve(game, max_nodes=200).text
        assert hint(game) or game.status != "playing"


def records(rng):
    record = rng.choice(RECORDS)
    if rng.random() < 0.5:
        record = json.dumps(damaged(rng, json.loads(record)), default=repr)
    else:
        at = rng.randrange(len(record))
        record = record[:at] + text(rng) + record[at + rng.choice([0, 1, 5, 9999]) :]
    if rng.random() < 0.3:
        record = record.encode(rng.choice(["utf-8", "utf-16", "utf-32"]), "surrogatepass")
        record = record[rng.randrange(2) : len(record) - rng.randrange(2)]
    with contextlib.suppress(OsmosisError):
        check_whole(Game.from_json(record))


def journals(rng):
    lines = "".join(rng.choices(JOURNALS, k=rng.choice([1, 1, 2]))).splitlines()
    for _ in range(rng.randrange(1, 4)):
        number, way = rng.randrange(len(lines)), rng.random()
        line, at = lines[number], rng.randrange(len(lines[number]) + 1)
        if way < 0.5:
            with contextlib.suppress(ValueError):
                lines[number] = json.dumps(damaged(rng, json.loads(line)), default=repr)
        elif way < 0.8:
            lines[number] = line[:at] + text(rng) + line[at + rng.choice([0, 1, 2, 9999]) :]
        else:
            lines.insert(rng.randrange(len(lines)), lines.pop(number) if way < 0.9 else line)
    content = "\n".join(lines).encode(rng.choice(["utf-8"] * 5 + ["utf-16"]), "surrogatepass")
    with scratch_folder() as folder, warnings.catch_warnings(action="ignore"):
        path = folder / "journal"
        path.write_bytes(content)
        try:
            journal = Journal(path)
        except OsmosisError:
            assert path.read_bytes() == content
            return
        assert repr(journal) and journal.choices is not None
        for row in range(len(journal.games)):
            with contextlib.suppress(OsmosisError):
                check_whole(journal.game(row))
        press_buttons(rng, rng.choice([OsmosisWidget, Tutorial, Quiz])(journal=path), 5)
        assert path.read_bytes().startswith(content)


def messages(rng):
    with scratch_folder() as folder:
        journal = Journal(folder / "journal")
        kind, arguments = rng.choice(
            [
                (OsmosisWidget, {"seed": rng.randrange(99), "rules": rng.choice(ALL_RULES)}),
                (OsmosisWidget, {"game": greedy_game(rng.randrange(99), rng.choice(PRESETS))}),
                (Tutorial, {"current": rng.randrange(len(LESSONS))}),
                (
                    Quiz,
                    {"seed": rng.randrange(99), "length": 3, "kinds": rng.choice([None, "suit"])},
                ),
            ]
        )
        widget = kind(**arguments, journal=journal)
        press_buttons(rng, widget, 60)
        assert not journal.problems
        again = kind(journal=path_of_copy(journal), **({"length": 3} if kind is Quiz else {}))
        again.close()
        assert kind is Quiz or again.game.moves == widget.game.moves


def path_of_copy(journal):
    return shutil.copy(journal.path, journal.path.with_name("copy"))


def press_buttons(rng, widget, count):
    browser = Browser(widget)
    actions = [name.removeprefix("_do_") for name in dir(widget) if name.startswith("_do_")]
    for _ in range(count):
        games = [f"0 {record.attempt_id}" for record in widget._store.contents.records]
        options = [option["card"] for option in widget.snapshot["options"]]
        sensible = [*widget.game.legal_moves(), *options, *games, *PRESETS, *"0123", "held"]
        typed = str(rng.choice(sensible)) if rng.random() < 0.6 else text(rng)
        message = browser.message(rng.choice([*actions, *PRESENCE, "play", "turn"]), typed)
        widget._handle_custom_msg(message if rng.random() < 0.8 else damaged(rng, message), [])
        if rng.random() < 0.1:
            widget.set_state({rng.choice(widget.trait_names()): value(rng)})
        # What is sent must be fit to send, and a handler's fault would be named in it.
        assert b" raised " not in json.dumps(widget.snapshot, ensure_ascii=False).encode()
    check_whole(widget.game.copy())
    widget.close()


READERS = [moves, positions, records, journals, messages]


def run(reader, seed):
    with collecting_errors() as errors:
        reader(random.Random(seed))
    assert not errors


def main(seconds, names):
    for reader in [reader for reader in READERS if reader.__name__ in names] or READERS:
        start = seed = random.randrange(10**9)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                run(reader, seed)
            except Exception as error:
                error.add_note(f"Reproduce with run({reader.__name__}, {seed}).")
                raise
            seed += 1
        print(f"{reader.__name__}: {seed - start:,} rounds, no fault")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 60, sys.argv[2:])
