"""A journal that is copied, joined, shuffled, replaced and deleted, in use and between uses."""

import itertools
import json
import linecache
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from osmosis_widget import Journal, OsmosisWidget, Quiz, Tutorial
from osmosis_widget.journal import JoinedJournal, store
from tests.support import Browser, close_tables, eventually, greedy_game

DATA = Path(__file__).parent / "data"
RELEASED = json.loads((Path(__file__).parents[1] / "release/31b3ac1.json").read_text())["journal"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.jsonl"


def read(text):
    """All that a new kernel finds in a journal with this text."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal")
        path.write_text(text, "utf-8")
        journal = Journal(path)
        found = {"games": journal.games, "lessons": journal.lessons, "answers": journal.answers}
        found["lines"] = [journal.game(i).to_json() for i in range(len(found["games"]))]
        assert journal.problems == []
        table = OsmosisWidget(journal=path)
        found |= {"tally": table.tally, "resumed": table.game.moves, "theme": table.theme}
        table.close()
        forget(path)
        return found


def forget(path):
    """End this kernel's knowledge of a journal without a last write, as a kill does."""
    if known := store._open_stores.pop(path.resolve(), None):
        with known.writer.lock:
            known.writer.followers.clear()
            known.writer._write = str


def text_of(path):
    Journal(path)
    return path.read_text("utf-8") if path.exists() else ""


def shuffled(text, seed):
    lines, rng = text.splitlines(keepends=True), random.Random(seed)
    lines += rng.sample(lines, len(lines) // 3)
    rng.shuffle(lines)
    return "".join(lines)


def play_on_a_copy(path, text, play):
    path.write_text(text, "utf-8")
    play(Browser(OsmosisWidget(journal=path)))
    return text_of(path)


def test_the_format_2_fixture_opens_whole_in_any_order():
    text = (DATA / "journal-format-2.jsonl").read_text("utf-8")
    found = read(text)
    assert [(*row[1:6], row.help) for row in found["games"]] == [
        (5367, "classic", "won", 52, 92, "hint"),
        (8, "classic", "lost", 39, greedy_game(8).length, ""),
        (8, "classic", "won", 52, found["games"][2].moves, "undo"),
        (None, "Rules(redeals=1)", "unfinished", 2, 1, ""),
        (1, "classic", "unfinished", 2, 2, "undo"),
    ]
    assert [(row.completed, row.mistakes) for row in found["lessons"]] == [(True, 1), (False, 0)]
    assert [(row.seed, row.correct) for row in found["answers"]] == [(7, True)]
    assert (found["tally"], found["resumed"]) == ((4, 2, 0), ["draw", "KS"])
    assert read(shuffled(text, 0)) == found


@pytest.mark.parametrize(
    "text",
    [RELEASED["text"], (DATA / "journal-format-1.jsonl").read_text("utf-8")],
    ids=["killed", "fixture"],
)
def test_a_format_1_journal_that_has_been_played_on_reads_the_same_in_any_order(path, text):
    later = play_on_a_copy(path, text, lambda browser: browser.click("draw"))
    found = read(later)
    assert found["games"][:-1] == read(text)["games"][:-1]
    assert '{"journal": "osmosis", "format": 2}' in later.splitlines()
    for joined in (later + text, text + later, *(shuffled(later, seed) for seed in range(3))):
        assert read(joined) == found


def test_format_1_copies_join_in_either_order_and_one_may_have_gone_on_since(path):
    new = RELEASED["text"]
    lines = new.splitlines(keepends=True)
    for number, length in enumerate((40, len(lines) // 2, len(lines) - 5)):
        old = "".join(lines[:length])
        assert read(new + old) == read(old + new) == read(new)
        converted = play_on_a_copy(
            path.with_name(str(number)), old, lambda b: setattr(b.widget, "theme", "dark")
        )
        assert (
            read(converted + new)["games"] == read(new + converted)["games"] == read(new)["games"]
        )


def test_format_1_copies_that_differ_read_in_any_order_once_both_have_been_played_on(path):
    texts = [RELEASED["text"], (DATA / "journal-format-1.jsonl").read_text("utf-8")]
    joined = "".join(
        play_on_a_copy(path.with_name(str(number)), text, lambda browser: browser.click("draw"))
        for number, text in enumerate(texts)
    )
    in_order = "".join(sorted(joined.splitlines(keepends=True)))
    assert read(in_order) == read(shuffled(joined, 1)) == read(joined)


def test_two_computers_that_go_on_differently_both_keep_their_game(path):
    start = play_on_a_copy(path, "", lambda b: (b.do("seed", "1"), b.click("draw", "draw")))
    home = play_on_a_copy(path.with_name("home"), start, lambda b: b.click("draw", "draw"))
    work = play_on_a_copy(path.with_name("work"), start, lambda b: (b.do("undo"), b.click("KS")))
    # git's union merge keeps the common lines once.
    for joined in (home + work, work + home, home + work.removeprefix(start)):
        games = [json.loads(line)["moves"] for line in read(joined)["lines"]]
        assert games == [["draw"] * 4, ["draw", "KS"]]
    assert len(read(start + work + start)["games"]) == 1


@pytest.mark.parametrize("mishap", ["older copy", "renamed", "deleted", "emptied"])
def test_what_this_kernel_wrote_is_put_back_and_the_table_says_so_once(path, mishap, monkeypatch):
    browser = Browser(OsmosisWidget(seed=1, journal=path))
    browser.click("draw")
    older = text_of(path)
    browser.widget.game.play(greedy_game(1).moves[1:])
    Tutorial(journal=path).game.play("3H")
    quiz = Browser(Quiz(7, journal=path))
    quiz.click("5H")
    quiz.do("answer")
    before = read(text_of(path))
    if mishap == "renamed":
        path.rename(path.with_name("handed in"))
    elif mishap == "deleted":
        path.unlink()
    else:
        path.write_text(older if mishap == "older copy" else "", "utf-8")
    eventually(lambda: "written to it again" in browser.refresh()["notice"])
    assert read(path.read_text("utf-8")) == before
    monkeypatch.setattr(store, "_NOTICE_SECONDS", 0)
    browser.do("new")
    eventually(lambda: not browser.refresh()["notice"])


@pytest.mark.parametrize("name", ["journal-format-1.jsonl", "journal-format-2.jsonl"])
@pytest.mark.parametrize("table", [OsmosisWidget, Tutorial])
def test_earlier_games_go_back_too_when_the_file_is_renamed_before_any_move(path, name, table):
    browser = Browser(table(journal=shutil.copy(DATA / name, path)))
    before = read(text_of(path))
    path.rename(path.with_name("renamed"))
    assert read(text_of(path)) == before
    assert "To start afresh" in browser.refresh()["notice"]


def test_an_editor_that_takes_out_damage_or_respaces_the_file_changes_no_row(path):
    clean = (DATA / "journal-format-2.jsonl").read_text("utf-8")
    path.write_text(f"{clean}damage\n", "utf-8")
    browser = Browser(OsmosisWidget(journal=path))

    def save(text):
        path.with_name("draft").write_text(text, "utf-8")
        path.with_name("draft").replace(path)

    save(clean)
    assert (text_of(path), browser.refresh()["notice"]) == (clean, "")
    save("".join(f"{json.dumps(json.loads(line))}\n" for line in clean.splitlines()))
    assert read(text_of(path)) == read(clean)


def test_once_its_last_table_has_closed_a_deleted_journal_stays_deleted(path):
    journal, tables = Journal(path), [OsmosisWidget(seed=1, journal=path), Tutorial(journal=path)]
    tables[0].game.play("draw")
    tables[0].close()
    path.unlink()
    assert len(journal.games) == 1
    tables[1].close()
    path.unlink()
    journal._store.writer.finish()
    assert (journal.games, path.exists()) == ([], False)
    assert OsmosisWidget(journal=path).tally == (0, 0, 0)


def test_a_journal_from_the_future_raises_only_its_own_stamps(path):
    year_2100 = 4_102_444_800_000
    text = (DATA / "journal-format-2.jsonl").read_text("utf-8").replace("17982", "41025")

    def play(browser):
        browser.do("seed", "3")
        browser.click("draw")
        browser.widget.theme = "dark"

    def stamps_in(text):
        return [int(stamp) for stamp in re.findall(r'(?:stamp|begun|played|changed)":(\d+)', text)]

    later, other = play_on_a_copy(path, text, play), play_on_a_copy(path.with_name("b"), "", play)
    assert (read(later)["games"][-1].seed, read(later)["resumed"]) == (3, ["draw"])
    assert min(stamps_in(later)) > year_2100 > max(stamps_in(other))


def interrupt_at(count):
    """A trace function that interrupts the journal's code at one of its lines."""
    lines = itertools.count()

    def trace(frame, event, _argument):
        file = frame.f_code.co_filename
        if Path(file).parent != Path(store.__file__).parent:
            return None
        # A real interrupt cannot skip the end of a `with` block, as one from here would.
        is_with = linecache.getline(file, frame.f_lineno).lstrip().startswith("with ")
        if event == "line" and not is_with and next(lines) == count:
            raise KeyboardInterrupt
        return trace

    return trace


def test_an_interrupt_anywhere_in_the_journals_code_spoils_no_later_move(path):
    for count in range(0, 1000, 7):
        path = path.with_name(str(count))
        widget = OsmosisWidget(seed=1, journal=path)
        try:
            sys.settrace(interrupt_at(count))
            widget.game.turn_stock()
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(None)
        widget.game.turn_stock()
        widget.game.new_deal(2)
        widget.game.turn_stock()
        widget.close()
        kept = JoinedJournal({"": path.read_bytes()})
        assert [(row.seed, row.moves) for row in kept.games] == [(1, 2), (2, 1)]
        assert (widget.tally.played, kept.problems) == (2, [])
    assert 100 < count < 990


def test_the_table_does_not_say_that_lines_are_back_before_they_are(path, monkeypatch):
    browser, append = Browser(OsmosisWidget(seed=1, journal=path)), store.append

    def append_and_lose(*arguments):
        version = append(*arguments)
        path.unlink()
        return version

    with monkeypatch.context() as patch:
        patch.setattr(store, "append", append_and_lose)
        browser.click("draw")
        Journal(path)
        assert browser.refresh()["notice"] == ""
    eventually(lambda: "written to it again" in browser.refresh()["notice"])
    assert [row.moves for row in read(path.read_text("utf-8"))["games"]] == [1]


def test_the_table_says_that_lines_are_back_however_long_that_took(path, monkeypatch):
    browser, clock = Browser(OsmosisWidget(seed=1, journal=path)), Mock()
    monkeypatch.setattr(store, "time", clock)
    clock.monotonic.return_value = 0
    browser.click("draw")
    Journal(path)
    with monkeypatch.context() as patch:
        patch.setattr(store, "append", Mock(side_effect=OSError("the disk is full")))
        path.unlink()
        eventually(lambda: "Could not write" in browser.refresh()["notice"])
        clock.monotonic.return_value = 3600
    Journal(path)
    assert "written to it again" in browser.refresh()["notice"]


@pytest.mark.parametrize("moves_before", [0, 1])
def test_lines_that_are_overwritten_before_they_are_read_back_are_written_again(
    path, monkeypatch, moves_before
):
    """In JupyterLite, another kernel can write its longer copy back at any moment."""
    theirs = play_on_a_copy(path.with_name("theirs"), "", lambda browser: browser.click("draw"))
    game = OsmosisWidget(seed=1, journal=path).game
    game.play(["draw"] * moves_before)
    before, append = text_of(path), store.append

    def append_and_lose(*arguments):
        monkeypatch.setattr(store, "append", append)
        version = append(*arguments)
        path.write_text(before + theirs, "utf-8")
        return version

    monkeypatch.setattr(store, "append", append_and_lose)
    game.play("draw")
    eventually(lambda: store.append is append)
    assert {row.seed: row.moves for row in read(text_of(path))["games"]}[1] == moves_before + 1


def test_a_torn_line_that_was_written_again_is_no_problem():
    text = (DATA / "journal-format-2.jsonl").read_text("utf-8")
    lines = text.splitlines(keepends=True)
    torn = "".join(f"{line[: len(line) // 2]}\n{line}" for line in lines[1:])
    assert read(lines[0] + torn) == read(text)


class JournalUse(RuleBasedStateMachine):
    """One person, whose file is mishandled in every way that loses no line for good."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.path = self.folder / "mine.jsonl"
        #: Earlier states of the file.
        self.copies = [""]
        #: Each finished game that has been seen, and the help and time seen for each deal.
        self.finished, self.help, self.time = set(), set(), {}
        self.browser = Browser(OsmosisWidget(seed=8, journal=self.path))

    def teardown(self):
        forget(self.path)
        close_tables()
        # The background writer may put a journal back meanwhile.
        shutil.rmtree(self.folder, ignore_errors=True)

    def replace_file(self, text):
        with store._open_stores[self.path.resolve()].writer.lock:
            self.path.write_text(text, "utf-8") if text else self.path.unlink(missing_ok=True)

    @rule(count=st.sampled_from([1, 3, 12, 200]), last=st.booleans())
    def play(self, count, last):
        game = self.browser.widget.game
        for _ in range(count):
            if game.status == "playing":
                move = game.legal_moves()[-1 if last and count < 200 else 0]
                self.browser.click(move) if count < 200 else game.play(move)

    @rule(action=st.sampled_from(["undo", "redo"]), count=st.sampled_from([1, 2, 11]))
    def undo_or_redo(self, action, count):
        for _ in range(count):
            self.browser.do(action)

    @rule(action=st.sampled_from(["restart", "hint", "check", "review", "hidden", "turn"]))
    def press(self, action):
        self.browser.do(action)

    @rule(seed=st.sampled_from(["1", "2", "8", "17"]))
    def deal(self, seed):
        self.browser.do("seed", seed)

    @rule(seconds=st.integers(1, 99))
    def think(self, seconds):
        clock = self.browser.widget._session.attempt.clock
        if clock.is_running:
            clock.advance_to(clock.seconds + seconds)

    @rule(which=st.integers(0, 3))
    def open_a_past_game(self, which):
        if games := self.browser.ask("games")["games"]["games"]:
            self.browser.do("reopen", games[which % len(games)]["id"])

    @rule(seed=st.sampled_from([None, None, 8]))
    def run_the_cell_again(self, seed):
        self.browser.do("goodbye")
        self.browser = Browser(OsmosisWidget(seed=seed, journal=self.path))

    @rule(is_killed=st.booleans())
    def restart_the_kernel(self, is_killed):
        if not is_killed:
            close_tables()
        text_of(self.path)
        forget(self.path)
        close_tables()
        self.browser = Browser(OsmosisWidget(journal=self.path))

    @rule()
    def copy_the_file(self):
        self.copies.append(text_of(self.path))

    @rule(which=st.integers(0, 9), is_first=st.booleans())
    def join_a_copy(self, which, is_first):
        copy, text = self.copies[which % len(self.copies)], text_of(self.path)
        self.replace_file(copy + text if is_first else text + copy)

    @rule(
        which=st.integers(0, 9),
        actions=st.lists(
            st.sampled_from(["undo", "hint", "turn", "restart", "finish"]), max_size=4
        ),
    )
    def play_on_another_computer_and_join_its_copy(self, which, actions):
        copy, other = (
            [text_of(self.path), *self.copies][which % len(self.copies)],
            self.folder / "other",
        )
        other.write_text(copy, "utf-8")
        browser = Browser(OsmosisWidget(journal=other))
        game = browser.widget.game
        for action in actions:
            while action == "finish" and game.status == "playing":
                game.play(game.legal_moves()[0])
            browser.do(action)
        played = text_of(other)
        forget(other)
        browser.widget.close()
        self.finished |= {row for row in read(played)["games"] if row.outcome != "unfinished"}
        self.copies.append(played)
        self.replace_file(played + text_of(self.path))

    @rule(seed=st.integers(0, 9))
    def shuffle_the_file(self, seed):
        self.replace_file(shuffled(text_of(self.path), seed))

    @rule(which=st.integers(0, 9))
    def put_back_an_older_copy(self, which):
        self.replace_file(self.copies[which % len(self.copies)])

    @rule()
    def rename_the_file_and_join_it_again(self):
        renamed = text_of(self.path)
        self.replace_file("")
        self.replace_file(text_of(self.path) + renamed)

    @invariant()
    def nothing_is_lost_and_a_new_kernel_agrees(self):
        found = read(text_of(self.path))
        assert found["games"] == Journal(self.path).games
        eventually(lambda: self.browser.widget.tally == found["tally"])
        assert " raised " not in self.browser.said

        finished = {row for row in found["games"] if row.outcome != "unfinished"}
        assert finished >= self.finished
        self.finished = finished
        # Only a row of fewer than ten moves can be taken back.
        lasting = [
            row
            for row, line in zip(found["games"], map(json.loads, found["lines"]), strict=True)
            if len(line["moves"] + line["undone"]) >= 19 or row.outcome != "unfinished"
        ]
        assert {
            (row.seed, kind) for row in found["games"] for kind in row.help.split(", ")
        } >= self.help
        self.help = {(row.seed, kind) for row in lasting for kind in row.help.split(", ") if kind}
        for seed, seconds in self.time.items():
            assert max(row.time for row in found["games"] if row.seed == seed) >= seconds
        self.time = {row.seed: row.time for row in lasting}


TestJournalUse = JournalUse.TestCase
TestJournalUse.settings = settings(
    max_examples=8,
    stateful_step_count=20,
    phases=[Phase.generate],
)
