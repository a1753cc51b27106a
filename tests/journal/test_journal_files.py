"""A journal under kills, rival kernels, editors and full disks, with real processes and files."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from osmosis_widget import Game, Journal, OsmosisWidget, Quiz, RecordError, Tutorial
from osmosis_widget.journal.file import LARGEST_JOURNAL
from tests.support import Browser, eventually, full_disk

CLEAN = (Path(__file__).parent / "data/journal-format-1.jsonl").read_text("utf-8")
LINES = CLEAN.splitlines(keepends=True)
VALUES = [json.loads(line) for line in LINES]
PRETTY = "".join(f"{json.dumps(value, indent=2)}\n" for value in VALUES)
FORMAT_2 = (Path(__file__).parent / "data/journal-format-2.jsonl").read_text("utf-8")
SORTED = [json.loads(line) for line in sorted(FORMAT_2.splitlines())]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.jsonl"


def rows(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    journal = Journal(path)
    return journal.games, journal.lessons, journal.answers


def kernel(path, code):
    start = "import sys; from osmosis_widget import *; w = OsmosisWidget(journal=sys.argv[1])\n"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", start + code, path], **pipes)


EDITS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "no last newline": str.rstrip,
    "1.0": lambda text: re.sub(r"(?<=[:,])(\d+)(?=[,}\]])", r"\1.0", text),
    "reformatted": lambda text: "".join(
        f"{json.dumps(json.loads(line), sort_keys=True)}\n" for line in text.splitlines()
    ),
    "joined to itself": lambda text: text.rstrip() + text,
    "joined with marks": lambda text: text.rstrip().encode("utf-8-sig") * 2,
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("text", [CLEAN, FORMAT_2], ids=["format 1", "format 2"])
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_journal_that_an_editor_touched_reads_and_grows_like_a_clean_one(path, text, edit):
    assert rows(path.with_name("clean"), text) == rows(path, EDITS[edit](text))
    widget = OsmosisWidget(journal=path)
    widget.game.play("draw draw")
    widget.close()
    assert Journal(shutil.copy(path, path.with_name("copy"))).game(-1).cursor == 4


@pytest.mark.parametrize("number", range(FORMAT_2.count("\n")))
@pytest.mark.filterwarnings("ignore:.*rest was read")
def test_a_damaged_fact_costs_one_row_at_most_and_is_reported_if_it_does(path, number):
    clean, lines = rows(path.with_name("clean"), FORMAT_2), FORMAT_2.splitlines()
    lines[number] = lines[number][: len(lines[number]) * 2 // 3]
    pairs = zip(clean, rows(path, "\n".join(lines) + "\n"), strict=True)
    lost = sum(row not in found for expected, found in pairs for row in expected)
    assert lost <= bool(Journal(path).problems)


@pytest.mark.parametrize("number", range(len(LINES)))
@pytest.mark.parametrize("damage", [lambda line: line[: len(line) // 2], lambda _: "\0\xff{"])
def test_a_damaged_line_is_skipped_and_reported_and_the_rest_is_read(path, number, damage):
    clean = rows(path, CLEAN)
    lines = [*LINES[:number], f"{damage(LINES[number])}\n", *LINES[number + 1 :]]
    with pytest.warns(UserWarning, match=f"Line {number + 1} was skipped"):
        read = rows(path, "".join(lines))
    pairs = zip(clean, read, strict=True)
    assert sum(row not in found for expected, found in pairs for row in expected) <= 1
    assert (
        f"Line {number + 1} was skipped" in OsmosisWidget(journal=path).snapshot["message"]["text"]
    )


@pytest.mark.parametrize("text", [CLEAN, FORMAT_2], ids=["format 1", "format 2"])
def test_a_write_may_be_cut_off_at_any_byte_and_warns_only_until_play_goes_on(tmp_path, text):
    for end in [*range(0, 45, 4), 35, 37, *range(45, len(text), 211)]:
        path = tmp_path / str(end)
        path.write_bytes(text.encode()[:end])
        widget = OsmosisWidget(seed=77, journal=path)
        widget.game.turn_stock()
        widget.close()
        assert (Journal(path).games[-1].seed, len(Journal(path).problems)) == (77, 0)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"Dear diary\n" * 99, "not an Osmosis journal"),
        (b'{"settings": {"tabSize": 2}}\n', "not an Osmosis journal"),
        (b"[1,2]\n", "not an Osmosis journal"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not an Osmosis journal"),
        (Game(1).to_json().encode(), "not an Osmosis journal"),
        (CLEAN.replace('"format": 1', '"format": 3').encode(), "newer osmosis-widget"),
        (CLEAN.replace('"format": 1', '"format": "2.1"').encode(), "must be 1 or 2"),
        (PRETTY.encode(), "pretty-printed"),
        (PRETTY.encode("utf-16"), "pretty-printed"),
        (json.dumps(VALUES).encode(), "wrapped in a JSON array"),
        (json.dumps(VALUES, indent=2).encode(), "wrapped in a JSON array"),
        (f"[\n{','.join(LINES)}]".encode(), "wrapped in a JSON array"),
        (bytes(3_000_000), "not an Osmosis journal"),
        ((LINES[0] + PRETTY.partition("}\n")[2]).encode(), "pretty-printed"),
        ("\n".join(json.dumps(value, indent=2) for value in SORTED).encode(), "pretty-printed"),
        (json.dumps(SORTED).encode(), "wrapped in a JSON array"),
        (json.dumps({"lines": SORTED}, indent="\t").encode(), "pretty-printed"),
    ],
    ids=range(17),
)
def test_a_foreign_or_newer_file_is_refused_and_never_written_to(path, content, words):
    running = Browser(OsmosisWidget(seed=1, journal=path))
    path.write_bytes(content)
    running.click("draw")
    running.widget._store.writer.flush()
    assert words in running.refresh()["notice"]
    for make in (Journal, *(lambda p, w=w: w(journal=p) for w in (OsmosisWidget, Tutorial, Quiz))):
        with pytest.raises(RecordError, match=f"mine.jsonl: .*{words}"):
            make(path)
    assert path.read_bytes() == content


def test_a_file_past_the_limit_and_a_folder_are_refused(path):
    with path.open("wb") as file:
        file.truncate(LARGEST_JOURNAL + 1)
    with pytest.raises(RecordError, match="limit of 500 MB"):
        Journal(path)
    with pytest.raises(RecordError, match="folder"):
        Journal(path.parent)


def test_the_steps_after_a_torn_record_join_no_other_game(path):
    torn = CLEAN + '{"game":"12345\n["dddd",9]\n'
    with pytest.warns(UserWarning, match="skipped"):
        assert rows(path, torn) == rows(path, CLEAN)


def test_the_quiz_marks_the_true_answer_whatever_the_file_says(path):
    path.write_text(CLEAN, "utf-8")
    marks = Quiz(7, journal=path).snapshot["marks"]
    edited = path.with_name("edited")
    edited.write_text(CLEAN.replace('"answer":["5H","2C"]', '"answer":["?"]'), "utf-8")
    assert marks and Quiz(7, journal=edited).snapshot["marks"] == marks


@pytest.mark.parametrize("field", ["given", "answer"])
def test_an_empty_answer_is_skipped(path, field):
    with pytest.warns(match="answer is missing"):
        assert not rows(path, CLEAN.replace(f'"{field}":["5H","2C"]', f'"{field}":[]'))[2]


def test_a_line_with_half_a_character_is_skipped_and_one_with_a_whole_is_read(path):
    assert rows(path, CLEAN.replace("5♥ can", r"\ud83d\ude00 can"))[2]
    with pytest.warns(match="broken character"):
        assert not rows(path, CLEAN.replace("5♥ can", r"\ud83d can"))[2]


def test_lessons_that_are_written_together_keep_the_order_of_their_visits(path):
    tutorial = Tutorial(journal=path)
    for number in (1, 2, 1):
        tutorial.current = number
    tutorial.close()
    assert Tutorial(journal=path).current == 1


def test_reading_writes_nothing(path):
    assert (Journal(path).games, path.exists()) == ([], False)


def test_a_killed_kernel_has_left_its_moves(path):
    with kernel(path, "w.game.new_deal(1)\nwhile input(): w.game.play('draw')") as process:
        for count in range(1, 4):
            print("move", file=process.stdin, flush=True)
            eventually(lambda n=count: [row.moves for row in Journal(path).games] == [n])
        process.kill()
    assert OsmosisWidget(journal=path).game.moves == ["draw"] * 3


RIVAL = """
print(flush=True)
first = int(input())
w.game.play(["2H", "3H"][first // 100])
for seed in range(first, first + 15):
    Journal(sys.argv[1]).games
    w.game.new_deal(seed)
    w.game.play("draw")
    Journal(sys.argv[1]).games
    w.game.play("draw draw")
"""


def test_two_kernels_both_keep_all_their_games_even_the_one_that_both_picked_up(path):
    widget = OsmosisWidget(Game.from_position(["7H"], ["2H", "3H"]), journal=path)
    widget.game.play("draw")
    widget.close()
    rivals = [kernel(path, RIVAL) for _ in range(2)]
    for rival in rivals:
        rival.stdout.readline()
    for rival, first in zip(rivals, (0, 100), strict=True):
        print(first, file=rival.stdin, flush=True)
    assert [rival.communicate() and rival.returncode for rival in rivals] == [0, 0]
    journal = Journal(path)
    dealt = sorted((row.seed, row.moves) for row in journal.games if row.seed is not None)
    assert dealt == [(seed, 3) for seed in (*range(15), *range(100, 115))]
    shared = [journal.game(i).moves[-1] for i, row in enumerate(journal.games) if row.seed is None]
    assert (sorted(shared), journal.problems) == (["2H", "3H"], [])


FULL_DISK = """
import os, resource, time
limit = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]) + 30, limit[1]))
for seed in 1, 2, 3:
    w.game.new_deal(seed)
    w.game.play("draw")
    w = OsmosisWidget(journal=sys.argv[1])
    assert (w.game.seed, w.game.cursor) == (seed, 1)
print(w.snapshot["notice"])
resource.setrlimit(resource.RLIMIT_FSIZE, limit)
while w.snapshot["notice"]:
    time.sleep(0.01)
os._exit(sys.stdout.flush() or 0)
"""


@pytest.mark.skipif(os.name == "nt", reason="The disk is made full by a POSIX limit.")
@pytest.mark.filterwarnings("error::UserWarning")
def test_on_a_full_disk_play_goes_on_with_a_notice_and_the_journal_catches_up(path):
    with kernel(path, FULL_DISK) as process:
        assert "Could not write to mine.jsonl" in process.communicate(timeout=120)[0]
    assert [(row.seed, row.moves) for row in Journal(path).games] == [(1, 1), (2, 1), (3, 1)]


def test_a_write_that_was_made_but_reported_as_failed_doubles_nothing(path, monkeypatch):
    widget = OsmosisWidget(seed=1, journal=path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        for move in ("draw", "KS", "draw"):
            widget.game.play(move)
            Journal(path)
    assert [row.moves for row in Journal(path).games] == [3]
