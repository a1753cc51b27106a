"""Marking a folder of hand-ins, good and bad."""

import csv
import json
import shutil
from pathlib import Path

import nbformat
import pytest

from osmosis_widget import LESSONS, OsmosisError, Quiz, Tutorial, marking
from tests.marking.files import notebook
from tests.support import Browser, answer_quiz, greedy_game

TESTS = Path(__file__).parents[1]


def test_only_first_answers_to_this_quiz_count_and_the_hardest_question_comes_first(tmp_path):
    for name, rights in {"a": [1, 0, 1], "b": [1, 0, 0], "c": [1]}.items():
        answer_quiz(Quiz(9, 3, journal=tmp_path / name), rights)
    answer_quiz(Quiz(8, journal=tmp_path / "a"), [1, 1])
    answer_quiz(Quiz(8, journal=tmp_path / "d"), [1, 1])
    answer_quiz(Quiz(questions=Quiz(9, 3).questions, journal=tmp_path / "b"), [1, 1, 1])
    marks = marking.mark_journals(tmp_path, Quiz(9, 3))
    assert [(row.file, row.answered, row.right) for row in marks] == [
        ("a", 3, 2),
        ("b", 3, 1),
        ("c", 1, 1),
        ("d", 0, 0),
    ]
    assert [row.problem for row in marks] == [
        "",
        "",
        "",
        "It has 2 answers, but none to this quiz.",
    ]
    hard = marking.hard_questions(tmp_path, Quiz(9, 3))
    assert [(row.question, row.answered, row.right) for row in hard] == [
        (2, 2, 0),
        (3, 2, 1),
        (1, 3, 3),
    ]
    assert hard[0].commonest_mistake in Quiz(9, 3).questions[1].choices


def test_marking_with_other_kinds_than_were_set_or_an_empty_journal_is_pointed_out(tmp_path):
    answer_quiz(Quiz(9, 4, ["playable", "first"], journal=tmp_path / "a.ipynb.jsonl"), [1] * 4)
    (tmp_path / "blank").write_text("\n\n")
    assert [(row.right, row.problem) for row in marking.mark_journals(tmp_path, Quiz(9, 4))] == [
        (1, "It also has 3 answers with this seed but other kinds."),
        (0, "It has no games, lessons or answers."),
    ]


def test_a_lesson_is_unaided_without_a_hint_or_show_me(tmp_path):
    for lesson, aid in [(LESSONS[0], "hint"), (LESSONS[8], "show"), (LESSONS[1], "")]:
        browser = Browser(Tutorial(lesson, journal=tmp_path / "a"))
        if aid:
            browser.do(aid)
            browser.do("retry")
        browser.widget.game.play(lesson.solution)
        # Help afterwards changes nothing.
        browser.do("retry")
        browser.do("hint")
    (row,) = marking.mark_journals(tmp_path, Quiz(9, 3))
    assert (row.lessons_completed, row.lessons_unaided) == (3, 1)


def test_a_bad_file_costs_only_its_own_row_and_nothing_is_changed(tmp_path):
    released = (TESTS / "journal/data/journal-format-1.jsonl").read_bytes()
    files = {
        "._good.jsonl": b"\0\5\x16\7Mac OS X",
        "__MACOSX/good.jsonl": b"\0",
        "binary.jsonl": bytes(range(256)),
        "empty.jsonl": b"",
        "good.jsonl": released,
        "newer.jsonl": b'{"journal": "osmosis", "format": 99}\n',
        "pupil-7/class-journal.jsonl.txt": released.replace(b"\n", b"\r\n"),
        "torn.jsonl": released.replace(b'"four_color"', b'"four'),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    rows = {row.file: row for row in marking.mark_journals(tmp_path, Quiz(7, 3))}
    assert list(rows) == list(files)[2:]
    for name, cause in {"binary": "journal", "empty": "empty", "newer": "newer"}.items():
        assert (rows[f"{name}.jsonl"].right, cause in rows[f"{name}.jsonl"].problem) == (None, True)
    assert rows["good.jsonl"][1:] == (1, 1, 1, 1, 4, 1, "")
    assert rows["pupil-7/class-journal.jsonl.txt"][1:] == rows["good.jsonl"][1:]
    assert (rows["torn.jsonl"].right, "Line 2" in rows["torn.jsonl"].problem) == (1, True)
    found = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in found} == files


def test_file_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["+1", "-2.jsonl", "007", "1E5", "=1+1", "@a", 'Zoë, "b"; =1.jsonl']
    (tmp_path / "in").mkdir()
    for name in names:
        shutil.copy(TESTS / "journal/data/journal-format-1.jsonl", tmp_path / "in" / name)
    marking.write_csv(marking.mark_journals(tmp_path / "in", Quiz(7, 1)), tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC))
    assert [row["file"] for row in rows] == [f"'{name}" for name in names[:-1]] + names[-1:]
    assert {row["right"] for row in rows} == {1}


def test_written_answers_are_read_from_tagged_cells(tmp_path):
    shutil.copy(TESTS.parent / "examples/class.ipynb", tmp_path / "a.ipynb")
    (tmp_path / "b.ipynb").write_bytes(notebook("1"))
    (tmp_path / "c.ipynb").write_text("{")
    answered = nbformat.read(tmp_path / "a.ipynb", 4)
    next(cell for cell in answered.cells if cell.metadata.get("tags")).source = "It was bad luck."
    nbformat.write(answered, tmp_path / "d.ipynb")
    a, b, c, d = marking.written_answers(tmp_path)
    assert (d.answer, d.problem) == ("It was bad luck.", "")
    assert ("empty" in a.problem, "no cell" in b.problem, "damaged" in c.problem) == (True,) * 3


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda folder: marking.mark_journals(folder / "none", Quiz(1)), "no folder"),
        (lambda folder: marking.mark_class(__file__, Quiz(1)), "not a folder or a zip"),
        (lambda folder: marking.mark_class(folder, 2024), "A Quiz is needed"),
        (lambda folder: marking.write_xlsx(3, folder / "a.xlsx"), "rows must be"),
        (lambda folder: marking.mark_journals(None, Quiz(1)), "A path"),
        (lambda folder: marking.write_csv({"file": []}, folder / "a.csv"), "rows must be"),
        (lambda folder: marking.mark_journals(folder, 2024), "A Quiz is needed"),
        (lambda folder: marking.hard_questions(folder, Quiz(1)), "Give it a length"),
        (lambda folder: marking.tournament(folder, 200), "seeds must be"),
        (lambda folder: marking.tournament(folder, [-1]), "A seed"),
        (lambda folder: marking.tournament(folder, player="a b"), "name of a function"),
    ],
)
def test_the_teachers_own_mistake_is_an_error(call, words, tmp_path):
    with pytest.raises(OsmosisError, match=words):
        call(tmp_path)


def test_the_released_assignments_raw_answer_cell_is_still_read(tmp_path):
    released = json.loads((TESTS / "release/ad321fd.json").read_bytes())["class.ipynb"]
    answered = nbformat.reads(released, 4)
    next(cell for cell in answered.cells if cell.cell_type == "raw").source = "Bad play."
    nbformat.write(answered, tmp_path / "pupil-1 - class.ipynb")
    assert marking.mark_class(tmp_path, Quiz(1))[0].written_answer == "Bad play."


def test_the_assignment_has_a_quiz_of_its_own_and_it_is_the_one_marked():
    def quiz_in(name):
        cells = json.loads((TESTS.parent / f"examples/{name}.ipynb").read_bytes())["cells"]
        lines = [line for cell in cells for line in cell["source"]]
        names = {"Quiz": Quiz, "journal": None}
        exec("".join(line for line in lines if line.startswith(("kinds =", "quiz ="))), names)
        return names["quiz"]

    assert quiz_in("class").questions == quiz_in("marking").questions
    assert quiz_in("class").seed != quiz_in("learn").seed


def test_the_assignments_last_line_counts_each_game_as_it_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = json.loads((TESTS.parent / "examples/class.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    names = {}
    for source in [*sources[:4], sources[-1]]:
        exec(source, names)
    for count, seed in enumerate((8, 2, 5367), 1):
        names["table"].game.new_deal(seed)
        names["table"].game.play(greedy_game(seed).moves)
        assert f"Games finished: {count}." in names["progress"].value
