"""Lessons, quizzes and handouts in another language."""

import dataclasses
import html
import json
import pickle

import pytest

from osmosis_widget import LESSONS, Journal, Lesson, Puzzles, Question, Quiz, Tutorial, set_language
from osmosis_widget.teaching.answer_keys import SEEDED_KINDS
from osmosis_widget.teaching.lesson_attempt import LessonAttempt
from tests.language.pseudo import english_in, in_pseudo_language, pseudo
from tests.language.test_english_teaching import lesson_texts, question_texts
from tests.support import Browser, answer_quiz

WHY_NOT = Question(LESSONS[3].position, "why-not", "9S")
TEACHERS_CATALOGUE = """
msgid ""
msgstr "Language: es\\nContent-Type: text/plain; charset=UTF-8\\n"

msgid "Play 3H."
msgstr "Juega el tres de corazones."

msgid "Why?"
msgstr "¿Por qué?"

msgid "The row directly above lacks its rank."
msgstr "<Falta> su valor en la fila de arriba."
"""


@pytest.fixture
def teachers_language(tmp_path):
    (tmp_path / "es.po").write_text(TEACHERS_CATALOGUE, "utf-8")
    set_language(tmp_path / "es.po")
    yield
    set_language("en")


def test_no_sentence_is_left_in_english():
    with in_pseudo_language():
        assert english_in(*lesson_texts(), *question_texts()) == []


def test_a_lesson_and_its_copy_follow_the_language_and_stay_equal():
    lesson = LESSONS[8]
    attempt = LessonAttempt(dataclasses.replace(lesson, assist=True))
    attempt.follow([lesson.position.state, lesson.position.state.after("7S")])
    english = attempt.standing.text
    with in_pseudo_language():
        assert pseudo(lesson.mistake) in attempt.standing.text
        copy = dataclasses.replace(lesson)
    assert (attempt.standing.text, copy) == (english, lesson)


def test_a_question_follows_the_language_and_stays_equal():
    english, hashed = WHY_NOT.text, hash(WHY_NOT)
    with in_pseudo_language():
        assert english_in(WHY_NOT.text, WHY_NOT.explanation) == []
        copy = pickle.loads(pickle.dumps(dataclasses.replace(WHY_NOT)))
        assert (copy, hash(copy)) == (WHY_NOT, hashed)
    assert copy.text == english


def test_a_teachers_words_are_shown_as_their_catalogue_has_them(teachers_language):
    lesson = Lesson("Mine {too}", "", LESSONS[1].position, "KH", hints=["Play 3H."])
    browser = Browser(Tutorial(lesson))
    assert browser.widget.snapshot["course"]["title"] == "Mine {too}"
    assert browser.do("hint") == "Juega el tres de corazones."
    quiz = Quiz(questions=dataclasses.replace(WHY_NOT, text="Why?"))
    page = quiz.to_html()
    assert quiz.snapshot["course"]["text"] == "¿Por qué?"
    assert "<html lang='es'>" in page and "¿Por qué?" in html.unescape(page)
    assert "<li>&lt;Falta&gt; su valor" in page


def work_through(path):
    """The facts that a lesson and a quiz leave in a journal, without their times."""
    browser = Browser(Tutorial(current=2, journal=path))
    browser.click("3S", "KS")
    browser.do("hint")
    browser.click(*LESSONS[2].solution)
    answer_quiz(Quiz(4, 4, SEEDED_KINDS, journal=path), [False, True, True, False])
    answer_quiz(Quiz(questions=WHY_NOT, journal=path), [False])
    assert len(Journal(path).answers) == 5
    facts = map(json.loads, path.read_text("utf-8").splitlines())
    return [fact | {"when": 0, "stamp": 0} for fact in facts if "kind" in fact or "title" in fact]


def test_a_journal_is_the_same_in_every_language(tmp_path):
    with in_pseudo_language():
        translated = work_through(tmp_path / "translated")
    assert translated == work_through(tmp_path / "english")


def test_a_pupil_can_switch_in_mid_quiz_and_in_mid_lesson():
    quiz, tutorial = Browser(Quiz(questions=[WHY_NOT])), Browser(Tutorial(LESSONS[8]))
    tutorial.click("7S")
    with in_pseudo_language():
        assert quiz.said == pseudo("Choose an answer.")
        assert english_in(tutorial.said, tutorial.widget.snapshot["course"]["text"]) == []
        quiz.do("choose", "1")
    assert quiz.said.startswith("Right. 9♠ has to wait")
    assert quiz.widget.results[0].given == ("The row directly above lacks its rank.",)


def test_an_answer_given_in_english_is_shown_and_practised_in_the_new_language(tmp_path):
    path = tmp_path / "journal"
    first = Quiz(questions=WHY_NOT, journal=path)
    answer_quiz(first, [False])
    with in_pseudo_language():
        resumed, puzzles = Quiz(questions=WHY_NOT, journal=path), Puzzles(path)
        assert resumed.results == first.results
        assert puzzles.snapshot["course"]["text"] == WHY_NOT.text
        assert english_in(Browser(resumed).said, *resumed.snapshot["course"]["choices"]) == []
