"""A run through a quiz, driven as the widget drives it."""

import itertools

import pytest

from osmosis_widget import OsmosisError
from osmosis_widget.teaching.answer_keys import SEEDED_KINDS as KINDS
from osmosis_widget.teaching.question_list import SeededQuestions
from osmosis_widget.teaching.quiz_attempt import QuizAttempt


def attempt(seed, length=None, kinds=None, **resumed):
    return QuizAttempt(SeededQuestions(seed, length, kinds), **resumed)


def answer(quiz, rightly):
    asked = quiz.question
    if asked.choices:
        right = asked.choices.index(asked.answer[0])
        quiz.choose(right if rightly else (right + 1) % 4)
        return
    on_offer = asked.options or asked.state.top_cards()
    wrong = [card for card in on_offer if card not in asked.answer][:1]
    for card in asked.answer if rightly else wrong:
        quiz.click(card)
    quiz.check()


def test_each_kind_is_marked_and_the_picks_stay_until_the_final_score():
    quiz = attempt(4, 8, KINDS)
    for number, rightly in enumerate([True] * 4 + [False] * 4):
        assert (quiz.number, quiz.picked, quiz.next(), quiz.is_over) == (number, (), False, False)
        answer(quiz, rightly)
        assert quiz.verdict_text.startswith("Right." if rightly else "Not quite.")
        assert quiz.picked == (() if quiz.question.choices else quiz.answer.given)
        assert ("Final score" in quiz.verdict_text) == (number == 7)
        assert quiz.next() == (number < 7)
    assert [given.kind for given in quiz.answers] == [*KINDS, *KINDS]
    assert quiz.verdict_text.endswith("Final score: 4 of 8.")
    assert quiz.progress_text == "4 of 8 right · finished · seed 4"


def test_an_answer_cannot_be_changed():
    quiz = attempt(4, kinds=KINDS)
    for _ in KINDS:
        answer(quiz, False)
        before = quiz.answers, quiz.picked
        answer(quiz, True)
        assert (quiz.answers, quiz.picked) == before
        quiz.next()


def test_a_click_picks_a_card_and_another_drops_it():
    quiz = attempt(1)
    card = quiz.question.state.top_cards()[0]
    assert (quiz.click(card), quiz.picked) == (f"{card.label} is chosen.", (card,))
    assert (quiz.click(card), quiz.picked) == (f"{card.label} is not chosen.", ())
    assert ("Click it first" in quiz.check(), quiz.answer) == (True, None)


@pytest.mark.parametrize("kind", KINDS)
def test_a_card_that_is_not_on_offer_is_no_answer(kind):
    quiz = attempt(1, kinds=kind)
    assert quiz.click(quiz.question.state.foundations[0][0]).startswith("Choose")
    assert (quiz.answer, quiz.picked) == (None, ())


def test_a_run_is_taken_up_where_it_stood():
    quiz = attempt(4)
    for _ in range(3):
        quiz.next()
        answer(quiz, False)
    same = attempt(4, answers=quiz.answers, number=2)
    assert (same.verdict_text, same.picked) == (quiz.verdict_text, quiz.picked)
    quiz.next()
    card = quiz.question.state.top_cards()[0]
    later = attempt(4, answers=quiz.answers, picked=[str(card), "nonsense"])
    assert (later.number, later.picked) == (3, (card,))
    shorter = attempt(4, 2, answers=quiz.answers, number=3)
    assert (shorter.number, shorter.is_over, shorter.answers) == (1, True, quiz.answers[:2])


def test_the_order_in_which_kinds_are_listed_does_not_matter():
    assert (
        attempt(1, kinds=["first", "why-not", "playable"]).questions.kinds
        == attempt(1).questions.kinds
    )
    assert attempt(1, kinds="suit, first").questions.kinds == ("first", "suit")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"length": 0}, "length.*from 1"),
        ({"length": "10"}, "the text '10'"),
        ({"length": True}, "whole number"),
        ({"kinds": "suits"}, "Did you mean 'suit'"),
        ({"kinds": [["suit"]]}, "Unknown kind"),
        ({"kinds": []}, "empty"),
        ({"kinds": 3}, "must be a list"),
        ({"kinds": itertools.repeat("suit")}, "limit"),
    ],
)
def test_a_bad_length_or_kind_is_refused(arguments, words):
    with pytest.raises(OsmosisError, match=words):
        attempt(1, **arguments)
