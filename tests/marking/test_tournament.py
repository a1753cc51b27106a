"""The tournament: finding each pupil's chooser, playing it, and stopping it."""

import select
import socket
import subprocess
import sys
import textwrap

import pytest

from osmosis_widget import OsmosisError, marking, players, simulate
from osmosis_widget.marking import entry
from osmosis_widget.marking.pupil_code import load_player
from tests.marking.files import notebook, zipped

SEEDS = range(1, 21)
CHOOSER = "from osmosis_widget import *\n@players.choosing\ndef mine(view, cards):\n    {}"


@pytest.fixture(autouse=True)
def main_module_is_put_back(monkeypatch):
    """Loading a player replaces it, which is meant for an entry's own process."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


def test_the_tournament_ranks_choosers_and_reports_broken_entries(tmp_path, monkeypatch):
    better = notebook(
        "%matplotlib inline\nraise KeyError('not needed')",
        CHOOSER.format("return cards[9]"),
        CHOOSER.format("print('♥'); return min(cards, key=lambda card: buried(view, card))"),
        "def buried(view, card): return sum(c.suit == card.suit for c in view.unseen)\ninput()",
    )
    entries = {
        "a-worse": CHOOSER.format("return cards[0]"),
        "exits": CHOOSER.format("import os; os._exit(0)"),
        "stalls": "def mine(view): return view.legal_moves()[-1]",
        "unnamed": "def yours(view): pass",
    }
    files = {f"{name}.ipynb": notebook(source) for name, source in entries.items()}
    (tmp_path / "all.zip").write_bytes(zipped(files | {"better": better, "wrong.ipynb": b"[1]"}))
    # As on Windows, where a process cannot print a suit's symbol.
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    better, worse, *broken = marking.tournament(tmp_path / "all.zip", SEEDS)
    assert [row[:2] for row in (better, worse)] == [("better", 1), ("a-worse.ipynb", 2)]
    expected = simulate(players.choosing(lambda view, cards: cards[0]), SEEDS)
    assert (worse.given_up, worse.wins) == (round(100 * expected.given_up, 2), expected.wins)
    assert worse.low < worse.given_up < worse.high
    causes = [
        "ended its",
        "only turned",
        "define mine",
        "not a notebook",
    ]
    for row, cause in zip(broken, causes, strict=True):
        assert (row.rank, cause in row.problem) == (None, True), row


WEIGHED = CHOOSER.format("return cards[WEIGHT]")
FIRST = CHOOSER.format("return cards[0]")
DATACLASS = """from dataclasses import dataclass
from typing import ClassVar
@dataclass
class Rule:
    shared: ClassVar[int] = 1
    weight: int = 1"""


@pytest.mark.parametrize(
    "cells",
    [
        [f"{FIRST}\ndisplay(compare(simulate(mine, seeds), rival))"],
        [f"%%time\n{FIRST}\n%time result = simulate(mine, range(5))\nprint(result)\nsimulate?"],
        ["display(unknown)\nWEIGHT = 0", WEIGHED],
        [WEIGHED, "WEIGHT: int = 0\nresult = simulate(mine, range(10**6))", "not Python!"],
        [FIRST.replace("mine", "first"), "mine: object = first"],
        [f"{WEIGHED}\nWEIGHT = int('0')"],
        [f"WEIGHT = 1\n{WEIGHED}\nWEIGHT -= 1\nprint(simulate(mine, range(10**6)))"],
        [WEIGHED, "STEP = len([])", "%time WEIGHT = 2 * STEP", "while True: pass"],
        [f"W = [1]\n{CHOOSER.format('return cards[W[0]]')}\nfor n in [0]:\n    W[n] = 0"],
        [CHOOSER.format("return cards[W[0]]"), "W = [1]\ndef set_up(): W.insert(0, 0)\nset_up()"],
        [CHOOSER.format("return cards[Rule.n]"), "class Rule: n = 1\nRule.n = 0"],
        [f"if True:\n{textwrap.indent(FIRST, '  ')}", "simulate(players.careful, range(10**6))"],
        ["import no_such_library", FIRST.replace("(view, cards)", "(view: Unimported, cards)")],
        [DATACLASS, "WEIGHT = Rule(0).weight", WEIGHED],
        ["WEIGHT = = 1", "WEIGHT = 0", WEIGHED],
        [WEIGHED, "def set_up():\n    global WEIGHT\n    WEIGHT = 0\nset_up()"],
        ["WEIGHT = 1", WEIGHED, "def tune():\n    global WEIGHT\n    WEIGHT = mine and 0\ntune()"],
        ["W = [1]", CHOOSER.format("return cards[W[0]]"), "def a(): W[0] = 0\ndef b(): a()\nb()"],
        [WEIGHED, "import random\nrandom.seed(31)\nWEIGHT = random.randrange(10**6) - 12874"],
        [CHOOSER.format("return cards[mine.n]"), "mine.n = 0"],
        [WEIGHED, "WEIGHT = 1", "for WEIGHT in [0]: simulate(mine, [1])"],
        ["WEIGHT = 0", WEIGHED, "def other(view): return WEIGHT\nsimulate(other, range(10**6))"],
        [
            "from osmosis_widget import Card, compare",
            CHOOSER.format("return Card(cards[0])"),
            "result = simulate(mine, range(10**6))\ncompare(result, result)",
        ],
        [FIRST, "def try_out(): return simulate(mine, range(10**6))\ntry_out()"],
        ["WEIGHT = 0", WEIGHED, "%%writefile old.py\nWEIGHT = 1", "%%timeit\nWEIGHT = 1"],
    ],
)
def test_a_chooser_is_found_among_a_pupils_experiments(cells):
    expected = simulate(players.choosing(lambda view, cards: cards[0]), [8]).game(8).moves
    assert simulate(load_player(cells, "mine"), [8]).game(8).moves == expected


def test_an_entry_that_never_ends_is_stopped(tmp_path):
    (tmp_path / "a.ipynb").write_bytes(notebook(CHOOSER.format("while True: pass")))
    assert marking.tournament(tmp_path, seconds=1)[0].problem == "It was stopped after 1 s."


@pytest.mark.parametrize(
    ("cells", "cause", "may_be_right"),
    [
        ([CHOOSER.format("return cards[9]")], "IndexError", False),
        ([CHOOSER.format("return view.best")], "AttributeError", False),
        ([CHOOSER.format("return cards[")], "SyntaxError", True),
        (["WEIGHT = 0", "WEIGHT = new syntax", WEIGHED], "SyntaxError", True),
        (["from itertools import newer", CHOOSER.format("return newer()")], "ImportError", True),
        (["import math", CHOOSER.format("return math.newer()")], "AttributeError", True),
    ],
)
def test_a_pupil_is_not_blamed_for_what_a_newer_python_may_run(
    cells, cause, may_be_right, monkeypatch
):
    monkeypatch.setattr(entry, "_SITE_PYTHON", (3, 99))
    with pytest.raises((OsmosisError, SyntaxError, ImportError)) as raised:
        simulate(load_player(cells, "mine"), [8])
    problem = entry.explain(raised.value)
    assert (cause in problem, "may be right" in problem) == (True, may_be_right)


def test_no_entry_outlives_a_marking_process_that_is_killed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        # The connection lasts as long as the entry, which is stuck where no thread of its own runs.
        stuck = f"import socket\nlink = socket.create_connection({server.getsockname()})\n"
        (tmp_path / "a.ipynb").write_bytes(notebook(f"{stuck}sum(range(10**11))", FIRST))
        script = f"from osmosis_widget import marking; marking.tournament({str(tmp_path)!r})"
        server.settimeout(60)
        with subprocess.Popen([sys.executable, "-c", script]) as marker:
            link, _ = server.accept()
            marker.kill()
    with link:
        assert select.select([link], [], [], 30)[0]
