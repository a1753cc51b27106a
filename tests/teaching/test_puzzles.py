"""Puzzles: a person's own mistakes, and then fresh choices."""

import contextlib

import pytest

from osmosis_widget import Game, Journal, OsmosisError, OsmosisWidget, Puzzles, Question, Quiz
from osmosis_widget.analysis.hints.harmless import fetch, harmless_moves
from osmosis_widget.journal.mistakes import _question_at
from osmosis_widget.teaching import puzzles
from osmosis_widget.teaching.questions import question_key
from tests.support import Browser, answer_quiz, eventually


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def blunder(path):
    """Gives row 2 to hearts on seed 6, and returns the game as it stood before that."""
    table = OsmosisWidget(seed=6, journal=path)
    browser = Browser(table)
    browser.click(*harmless_moves(table.game.state))
    before = table.game.copy()
    browser.click(*fetch(table.game.state, "AH"))
    browser.click(*harmless_moves(table.game.state))
    table.close()
    return before


def keys_asked(widget, rights):
    keys = []
    for rightly in rights:
        keys.append(question_key(widget._attempt.question))
        answer_quiz(widget, [rightly])
    return keys


def test_fresh_puzzles_are_classic_choices_for_either_row_with_one_clear_answer():
    fresh = [puzzles.fresh_puzzle(1, number) for number in range(12)]
    assert len({asked.state for asked in fresh}) == 12
    assert {len(asked.state.foundations.suits) for asked in fresh} == {1, 2}
    for asked in fresh:
        best, second = sorted(asked.options.values(), reverse=True)[:2]
        assert (asked.state.rules.name, best - second >= 0.15) == ("classic", True)
        assert Question(asked.position, "choice") == asked


def test_games_with_no_rating_get_one_so_that_the_puzzles_open_quickly_next_time(path):
    blunder(path)
    assert '"fact":"score"' not in path.read_text()
    with contextlib.closing(Puzzles(journal=path)):
        eventually(lambda: '"fact":"score"' in path.read_text())


def test_own_mistakes_come_first_and_one_that_is_put_right_is_gone(path):
    blunder(path)
    answer_quiz(Quiz(seed=1, length=1, journal=path), [False])
    mistakes = [question_key(asked) for asked in Journal(path).mistakes()]
    assert len(mistakes) >= 2
    assert keys_asked(Puzzles(path), [True] * len(mistakes)) == mistakes
    assert Journal(path).mistakes() == []


def test_a_missed_puzzle_comes_back_once_it_has_left_the_score_of_the_last_twenty(path):
    first = keys_asked(Puzzles(path), [False, True])
    widget = Puzzles(path)
    assert widget.snapshot["course"]["progress"] == "1 of your last 2 right"
    keys = first + keys_asked(widget, [True] * 19)
    assert len(set(keys)) == 21
    assert widget.snapshot["course"]["progress"] == "20 of your last 20 right"
    assert keys_asked(widget, [True]) == keys[:1]


def test_puzzles_resume_before_and_after_an_answer(path):
    widget = Puzzles(path)
    answer_quiz(widget, [True])
    for _ in range(2):
        again = Puzzles(path)
        for part in ("course", "options", "rows"):
            assert again.snapshot[part] == widget.snapshot[part]
        assert (again.results, Browser(again).said) == (widget.results, Browser(widget).said)
        Browser(widget).do("option", widget.snapshot["options"][0]["card"])
    assert again.snapshot["course"]["title"] == "Puzzle 2"
    assert len(Journal(path).answers) == 2


def test_puzzles_from_two_computers_add_up_and_none_counts_twice(path, tmp_path):
    files = [tmp_path / "home", tmp_path / "school"]
    for file in files:
        widget = Puzzles(file)
        answer_quiz(widget, [True])
        Browser(widget).do("option", str(widget._attempt.question.answer[0]))
        widget.close()
    path.write_text("".join(file.read_text("utf-8") for file in files), "utf-8")
    assert Puzzles(path).snapshot["course"]["progress"] == "4 of your last 4 right"
    assert len(Journal(path).answers) == 4


def test_a_puzzle_never_changes_a_mark(path):
    quiz = Quiz(seed=1, length=2, journal=path)
    answer_quiz(quiz, [False, False])
    set_later = Question(blunder(path), "choice")
    marks = Journal(path).answers_to(quiz)
    assert question_key(set_later) in keys_asked(Puzzles(path), [True] * 4)
    assert Journal(path).answers_to(quiz) == marks
    assert Journal(path).answers_to([set_later]) == []
    assert Quiz(questions=set_later, journal=path).results == ()


@pytest.mark.parametrize("has_mistakes", [False, True])
def test_the_next_puzzle_is_worked_out_while_this_one_is_thought_about(
    path, has_mistakes, monkeypatch
):
    prepared = []

    def prepare_and_tell(questions, number, prepare=puzzles.PuzzleList.prepare_after):
        prepare(questions, number)
        prepared.append(questions)

    monkeypatch.setattr(puzzles.PuzzleList, "prepare_after", prepare_and_tell)
    if has_mistakes:
        blunder(path)
    caches = puzzles.fresh_puzzle, _question_at
    for cache in caches:
        cache.cache_clear()
    widget = Puzzles(path)
    eventually(lambda: widget._question_list in prepared)
    widget._preparation.run_in = lambda _seconds: None
    misses = [cache.cache_info().misses for cache in caches]
    answer_quiz(widget, [False])
    assert [cache.cache_info().misses for cache in caches] == misses


def test_puzzles_need_no_journal_and_take_a_quizs_settings():
    with contextlib.closing(Puzzles(theme="dark", four_color=True)) as widget:
        answer_quiz(widget, [True, False])
        assert isinstance(widget, Quiz) and isinstance(widget.game, Game)
        assert [row.correct for row in widget.results] == [True, False]
        assert (widget.theme, widget.four_color, widget.seed) == ("dark", True, None)
        with pytest.raises(OsmosisError, match="no end"):
            widget.to_html()
    with pytest.raises(OsmosisError, match="Unknown keyword: 'seed'"):
        Puzzles(seed=1)
