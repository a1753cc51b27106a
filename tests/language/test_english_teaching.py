"""The sentences of lessons, quizzes, puzzles and handouts."""

import html
import itertools
import random
import re

from osmosis_widget import LESSONS, Game, Lesson, Question, Quiz, Tutorial
from osmosis_widget.analysis.hints.harmless import choice_at
from osmosis_widget.teaching.answer_keys import SEEDED_KINDS
from osmosis_widget.teaching.lesson_attempt import LessonAttempt
from osmosis_widget.teaching.puzzles import PuzzleList, choices_in_deal
from osmosis_widget.teaching.question_list import GivenQuestions, SeededQuestions
from osmosis_widget.teaching.questions import caption_of, possible_answers, question_from_chances
from osmosis_widget.teaching.quiz_attempt import PuzzleAttempt, QuizAttempt
from tests.language.record import assert_english_is_as_recorded
from tests.support import PRESETS, Browser, draw_on_choice, greedy_game


def course_texts(widget):
    course = widget.snapshot["course"]
    yield from (course[part] for part in ("title", "text", "goal", "progress"))
    yield from (*course["choices"], *(step["title"] for step in course["steps"]))
    yield widget.snapshot["message"]["text"]
    yield widget._picture_caption()


def coaching_texts(lesson, seed):
    """What is said to a learner who moves at random, and asks for a hint before each move."""
    chance, attempt, states = random.Random(seed), LessonAttempt(lesson), [lesson.position.state]
    while len(states) < 12 and attempt.standing.outcome == "open":
        yield attempt.hint(states[-1]).text
        states.append(states[-1].after(chance.choice(states[-1].legal_moves())))
        attempt.follow(states)
    yield attempt.standing.text


def lesson_texts():
    browser = Browser(Tutorial())
    for number, lesson in enumerate(LESSONS):
        browser.do("open", str(number))
        yield from course_texts(browser.widget)
        yield from (browser.do("hint") for _ in range(len(lesson.hints) + 1))
        browser.widget.game.play(lesson.solution)
        yield browser.do("sync")
        without_words = Lesson("", "", lesson.position, lesson.goal)
        for each, seed in itertools.product((lesson, without_words), range(3)):
            yield from coaching_texts(each, seed)
    yield from coaching_texts(Lesson("", "", LESSONS[11].position, "win"), 1)
    browser.do("open", "8")
    browser.do("retry")
    yield from (browser.do(*action) for action in (["play", "7S"], ["show"]))
    browser.widget.game.new_deal(1)
    yield browser.do("hint")
    browser.widget.close()


def quiz_texts(attempt, count):
    chance = random.Random(count)
    for _ in range(count):
        asked = attempt.question
        yield from (attempt.title, asked.text, caption_of(asked), attempt.verdict_text)
        yield from (attempt.check(), attempt.click(asked.state.foundations[0][0]))
        if attempt.takes_several:
            yield from (attempt.click(asked.answer[0]) for _ in range(2))
        attempt.submit((chance.choice(possible_answers(asked)),))
        yield from (attempt.verdict_text, attempt.progress_text, attempt.draw_on())
        yield asked.explanation
        attempt.next()


def choice_questions():
    for seed in range(40):
        for state, chances in choices_in_deal(Game(seed).state):
            yield question_from_chances(state, "choice", chances)
    for rules in PRESETS:
        game = greedy_game(3, rules, lambda game: game.cursor > 40 and choice_at(game.view))
        options = [move for move in game.legal_moves() if move != "redeal"]
        for leads in ([0.5, 0.1, 0.3], [0.1, 0.5, 0.3], [0.5, 0.5, 0.5]) if options[1:] else ():
            yield question_from_chances(game.state, "choice", dict(zip(options, leads)))  # noqa: B905
    last_pass = draw_on_choice()
    yield Question(last_pass, "choice")
    last_pass.play(["draw"] * 23, "redeal draw")
    yield Question(last_pass, "suit")


def question_texts():
    seeded, choices = SeededQuestions(4, 8, SEEDED_KINDS), GivenQuestions(choice_questions())
    yield from quiz_texts(QuizAttempt(seeded), 8)
    yield from quiz_texts(QuizAttempt(SeededQuestions(4)), 3)
    yield from quiz_texts(QuizAttempt(choices), choices.length)
    yield from quiz_texts(PuzzleAttempt(PuzzleList(1)), 2)
    lone_box = Question(Game.from_position(["7H"], ["9H"]), "playable")
    quiz = Quiz(questions=[seeded.all[1], seeded.all[0], choices.all[-1], lone_box])
    yield from course_texts(quiz)
    Browser(quiz).do("choose", "1")
    yield from course_texts(quiz)
    for page in (quiz.to_html(), quiz.to_html(answers=True)):
        words = re.sub("<(style|svg).*?</\\1>|<[^>]*>", "\n", page, flags=re.DOTALL)
        yield from filter(None, html.unescape(words).split("\n"))


def test_the_english_of_lessons_and_questions_is_as_recorded():
    assert_english_is_as_recorded("teaching", [*lesson_texts(), *question_texts()])
