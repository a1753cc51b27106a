"""A lesson or a question that is listed twice has to be done twice."""

import dataclasses

import pytest

from osmosis_widget import LESSONS, Journal, Question, Quiz, Tutorial
from tests.support import answer_quiz

LESSON = LESSONS[0]
REWORDED = dataclasses.replace(LESSON, title="Reworded")


def tutorial(lessons, path):
    with pytest.warns(UserWarning, match=r"lessons\[0\] and lessons\[1\] have the same") as caught:
        made = Tutorial(lessons, journal=path)
    assert caught[0].filename == __file__
    return made


@pytest.mark.parametrize("twin", [REWORDED, LESSON])
@pytest.mark.parametrize("done", [0, 1])
def test_twin_lessons_do_not_complete_each_other(tmp_path, twin, done):
    path = tmp_path / "journal"
    table = tutorial([LESSON, twin], path)
    table.current = done
    table.game.play(LESSON.solution)
    table.current = 1 - done
    assert (table.completed, table.game.cursor) == ((done,), 0)
    assert tutorial([LESSON, twin], path).completed == (done,)
    assert sum(row.completed for row in Journal(path).lessons) == 1
    table.game.play(LESSON.solution)
    assert tutorial([LESSON, twin], path).completed == (0, 1)
    assert sum(row.completed for row in Journal(path).lessons) == 2


def test_the_credit_stays_with_its_title_when_a_twin_is_added_or_moved(tmp_path):
    path = tmp_path / "journal"
    Tutorial(REWORDED, journal=path).game.play(LESSON.solution)
    assert tutorial([LESSON, REWORDED], path).completed == (1,)
    assert tutorial([REWORDED, LESSON], path).completed == (0,)


def test_twin_questions_are_each_marked_by_their_own_answer(tmp_path):
    asked, journal = Question(LESSON.position, "playable"), Journal(tmp_path / "journal")
    twins = [asked, dataclasses.replace(asked, text="Which?")]
    with pytest.warns(UserWarning, match=r"questions\[0\] and questions\[1\] ask the same"):
        quiz = Quiz(questions=twins, journal=journal)
    answer_quiz(quiz, [True])
    assert [(row.number, row.correct) for row in journal.answers_to(quiz)] == [(0, True)]
    answer_quiz(quiz, [False])
    assert [row.correct for row in journal.answers_to(twins)] == [True, False]
