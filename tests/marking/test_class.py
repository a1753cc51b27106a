"""One row for each pupil: what is counted, and what `problem` says."""

import re
import zipfile
from pathlib import Path

import pytest

from osmosis_widget import LESSONS, Journal, OsmosisError, OsmosisWidget, Quiz, Tutorial, marking
from osmosis_widget.marking import hand_ins, items, pupils
from tests.language.pseudo import in_pseudo_language
from tests.marking.files import notebook, write_files, zipped
from tests.support import Browser, answer_quiz, endgame, greedy_game

RELEASED = (Path(__file__).parents[1] / "journal/data/journal-format-1.jsonl").read_bytes()
ANSWERED = notebook(answer="Bad luck.")
WORK = {"class-journal.jsonl": RELEASED, "class.ipynb": ANSWERED}


@pytest.fixture
def journal_of(tmp_path_factory):
    """Gives the bytes of a new journal with these lessons completed and these answers."""

    def make(lessons=(), rights=()):
        path = tmp_path_factory.mktemp("journal") / "journal"
        for number in lessons:
            Tutorial(LESSONS[number], journal=path).game.play(LESSONS[number].solution)
        answer_quiz(Quiz(9, 3, journal=path), rights)
        assert len(Journal(path).answers) == len(rights)
        return path.read_bytes()

    return make


def marked(folder, files):
    rows = marking.mark_class(write_files(folder, files), Quiz(9, 3))
    return {row.pupil: row for row in rows}


def test_all_of_a_pupils_journals_are_joined_and_they_count_once(journal_of, tmp_path):
    first, again = journal_of([0], [1, 0]), journal_of([0], [0, 1, 1])
    files = {
        "a - my-work.zip": zipped({"class-journal.jsonl": first, "class.ipynb": ANSWERED}),
        "a - my-work (1).zip": zipped({"x.jsonl": first, "my-journal.jsonl": journal_of([1, 2])}),
        "a - class-journal.jsonl": again.decode().encode("utf-16"),
    }
    assert list(marked(tmp_path, files).values()) == [("a", 3, 3, 3, 2, 0, 0, "Bad luck.", "")]
    hard = marking.hard_questions(tmp_path, Quiz(9, 3))
    assert [(row.question, row.answered, row.right) for row in hard] == [
        (2, 1, 0),
        (1, 1, 1),
        (3, 1, 1),
    ]


def test_a_group_that_is_taken_for_one_pupil_is_pointed_out(journal_of, tmp_path):
    takes = [journal_of([], rights) for rights in ([1], [1, 1], [1, 1, 1])]
    # Each take is given a day of its own.
    takes = [
        re.sub(rb"\d{4}-\d\d-\d\dT", b"2026-01-0%dT" % day, take)
        for day, take in enumerate(takes, 1)
    ]
    files = {f"7A/pupil-{n}/class-journal.jsonl": take for n, take in enumerate(takes)}
    files |= {f"late/{n}.jsonl": takes[0] + b"\n" * n for n in range(3)}
    rows = marked(tmp_path, files)
    assert "taken separately in 3 journals" in rows["7A"].problem
    assert "separately" not in rows["late"].problem
    assert len(marking.mark_class(tmp_path / "7A", Quiz(9, 3))) == 3


def test_games_are_counted_as_the_pupils_table_counts_them(tmp_path):
    table = OsmosisWidget(seed=5367, journal=tmp_path / "a.jsonl")
    for seed in (5367, 8, 8, 5367):
        table.game.new_deal(seed)
        table.game.play(greedy_game(seed).moves)
    for seed in (1, 2, 3):
        table.game.new_deal(seed)
        table.game.play("draw")
    table.game = endgame(stock="KC KD")
    browser = Browser(table)
    browser.do("show")
    browser.finish()
    assert (table.game.status, table.tally.won) == ("won", 1)
    assert [row.outcome for row in Journal(tmp_path / "a.jsonl").games].count("won") == 3
    (row,) = marking.mark_class(tmp_path, Quiz(9, 3))
    assert (row.games_finished, row.games_won) == (3, 1)
    assert marking.mark_journals(tmp_path, Quiz(9, 3))[0].games_won == 1


def test_nobody_is_dropped_and_files_are_known_by_their_content(journal_of, tmp_path):
    rows = marked(
        tmp_path,
        {
            "a/notebook": ANSWERED,
            "b/journal.ipynb": journal_of([], [1]),
            "c/essay.docx": zipped({"word/document.xml": b""}),
            "d/": b"",
            "e/work": zipped(
                {"x.txt": journal_of([], [0]), "learn.ipynb": notebook(), "a.py": b"1"}
            ),
            "f/class.ipynb": ANSWERED[:-9],
            "f/class-journal.jsonl": b"",
        },
    )
    assert [(row.answered, row.written_answer, row.problem) for row in rows.values()] == [
        (None, "Bad luck.", "No journal was found."),
        (1, "", "No notebook was found."),
        (None, "", "No journal or notebook was found, only essay.docx."),
        (None, "", "No journal or notebook was found."),
        (1, "", "No notebook has an answer cell."),
        (
            None,
            "",
            "class-journal.jsonl: The file is empty. "
            "class.ipynb: It is not a notebook, or it is damaged.",
        ),
    ]
    journals = [row.file for row in marking.mark_journals(tmp_path, Quiz(9, 3)) if row.answered]
    assert journals == ["b/journal.ipynb", "e/work/x.txt"]
    assert marking.written_answers(tmp_path)[0] == ("a/notebook", "Bad luck.", "")


def test_shared_records_name_the_other_pupil_and_the_same_answers_do_not(journal_of, tmp_path):
    first = journal_of([0], [1, 1, 1])
    journals = {"a": first, "b": first + journal_of([1]), "c": journal_of([0], [1, 1, 1])}
    journals |= {"d": RELEASED, "e": RELEASED}
    rows = marked(
        tmp_path,
        {
            f"{name}.zip": zipped(WORK | {"class-journal.jsonl": journal})
            for name, journal in journals.items()
        },
    )
    for name, other in ("ab", "ba", "de", "ed"):
        assert f"same records are in the journal of {other}, as happens" in rows[name].problem
    assert (rows["b"].right, rows["c"].problem) == (3, "")


def test_the_latest_answer_is_shown_and_a_different_one_is_pointed_out(tmp_path):
    old, new = ({"class.ipynb": notebook(answer=text)} for text in ("Old.", "New."))
    files = {
        "a (1).zip": zipped(old),
        "a.zip": zipped(new, date=(2026, 2, 1, 0, 0, 0)),
        "b (1).zip": zipped(new),
        "b.zip": zipped(old),
        "c.zip": zipped({"class (my copy).ipynb": old["class.ipynb"]} | new),
        "d.zip": zipped(new | {"x.ipynb": notebook(answer=""), "y.ipynb": notebook(answer="New.")}),
    }
    rows = marked(tmp_path, files)
    assert {row.written_answer for row in rows.values()} == {"New."}
    assert "seems older, in a (1).zip/class.ipynb." in rows["a"].problem
    assert "older" not in rows["d"].problem


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else WORK)


def with_a_password():
    content = bytearray(zipped(WORK))
    content[content.index(b"PK\1\2") + 8] |= 1
    return bytes(content)


BAD_ZIPS = {
    "nested deeper than the limit of 4": lambda: nested(4),
    "more files than the limit of 1,000": lambda: zipped({f"a/{n}": b"" for n in range(1001)}),
    "Unpacked, it is over the limit": lambda: zipped({name: bytes(900_000) for name in "abc"}),
    "larger than the limit of 1 MB": lambda: zipped({"a.jsonl": bytes(3_000_000)}),
    "damaged or cut short": lambda: zipped(WORK)[:-30],
    "damaged in the zip": lambda: zipped(WORK, method=zipfile.ZIP_STORED).replace(b"5367", b"5368"),
    "password": with_a_password,
    "unusual method": lambda: zipped(WORK, method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_costs_only_its_own_row(cause, tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "LARGEST_FILE", 1_000_000)
    monkeypatch.setattr(items, "LARGEST_FILE", 1_000_000)
    monkeypatch.setattr(hand_ins, "MOST_BYTES", 2_000_000)
    path = tmp_path / "class.zip"
    path.write_bytes(zipped({"bad/work.zip": BAD_ZIPS[cause](), "good.zip": nested(3)}))
    bad, good = marking.mark_class(path, Quiz(7, 3))
    assert (bad.right, cause in bad.problem) == (None, True), bad
    assert good == ("good", 1, 1, 1, 1, 2, 1, "Bad luck.", "")
    rows = marking.mark_journals(path, Quiz(7, 3))
    assert (cause in rows[0].problem, rows[-1].right) == (True, 1)


def test_a_class_zip_that_is_damaged_or_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pupils, "MOST_CLASS_BYTES", 1000)
    for cause, content in {
        "damaged or cut short": zipped(WORK)[:-30],
        "more hand-ins than the limit of 2,000": zipped({str(n): b"" for n in range(2001)}),
        "Unpacked, it is over the limit": zipped({"a": bytes(600), "b": bytes(600)}),
    }.items():
        (tmp_path / "class.zip").write_bytes(content)
        with pytest.raises(OsmosisError, match=rf"class\.zip: .*{cause}"):
            marking.mark_class(tmp_path / "class.zip", Quiz(7, 3))


def test_marks_are_the_same_in_any_language_of_pupil_and_teacher(journal_of, tmp_path):
    def take_and_mark(folder):
        files = {"a.jsonl": journal_of([0, 1], [1, 0, 0]), "b.jsonl": RELEASED[:-3]}
        return mark(write_files(folder, files))

    def mark(folder):
        functions = marking.mark_class, marking.mark_journals, marking.hard_questions
        return [function(folder, Quiz(9, 3)) for function in functions]

    english = take_and_mark(tmp_path / "english")
    with in_pseudo_language():
        assert take_and_mark(tmp_path / "other") == mark(tmp_path / "english") == english
    assert mark(tmp_path / "other") == english
