"""An attempt at a lesson, driven as the tutorial drives it."""

import dataclasses
import random

import pytest

from osmosis_widget import LESSONS, Game, Lesson, OsmosisError, Rules, solve
from osmosis_widget.engine.game import game_at
from osmosis_widget.teaching.lesson_attempt import LessonAttempt, LessonResult
from osmosis_widget.teaching.written_text import cards_named
from tests.support import DECK, PRESETS, endgame

RULES = [*PRESETS, Rules(reshuffle=True), Rules(draw=3, redeals=1)]
NINES = Game.from_position(["7H 2H", "7S"], reserves=["4C 9S", "KD 9H", "3H", "5D"])


class Learner:
    def __init__(self, lesson, moves=""):
        self.attempt = LessonAttempt(lesson)
        self.states = [lesson.position.state]
        self.play(*moves.split())

    @property
    def state(self):
        return self.states[-1]

    def play(self, *moves):
        for move in moves:
            self.states.append(self.state.after(move))
            self.attempt.follow(self.states)

    def undo(self):
        self.states.pop()
        self.attempt.follow(self.states)

    def hint(self):
        return self.attempt.hint(self.state)

    def written_hints(self):
        texts = [self.hint().text for _ in self.attempt.lesson.hints]
        return [text for text in texts if text in self.attempt.lesson.hints]

    def follow_hints(self):
        for _ in range(2000):
            if self.attempt.standing.outcome == "done":
                return
            text, marks = self.hint()
            assert not [card for card in self.state.view.unseen if card.label in text]
            if marks:
                self.play(self.state.stock_move() if marks == ("stock",) else marks[0])
            elif self.attempt.standing.outcome == "failed" or "Undo" in text:
                self.undo()
        raise AssertionError("The hints go round in circles.")


def random_lessons(rules, count, chance):
    while count:
        game = Game(chance.randrange(10**6), rules)
        for _ in range(chance.choice([0, 30, 70])):
            if game.status == "playing":
                game.play(chance.choice(game.legal_moves()))
        goal = chance.choice(["win", "keep-winnable", *(chance.sample(DECK, n) for n in (1, 3))])
        try:
            yield Lesson("", "", game, goal)
            count -= 1
        except OsmosisError:
            continue


@pytest.mark.parametrize(
    "lesson",
    [
        *LESSONS,
        Lesson(
            "peek", "", Game.from_position(["7H 9H"], ["7S", "7D", "9S 9D"], rules="peek"), "9S"
        ),
        Lesson("105", "", Game(105), "2C"),
    ],
    ids=repr,
)
def test_following_the_hints_completes_a_lesson_without_a_mistake(lesson):
    learner = Learner(lesson)
    learner.follow_hints()
    assert (learner.attempt.result.completed, learner.attempt.result.mistakes) == (True, 0)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_following_the_hints_completes_any_lesson_even_after_straying(rules):
    chance = random.Random(str(rules))
    for number, lesson in enumerate(random_lessons(rules, 6, chance)):
        learner, strays = Learner(lesson), number % 3 == 0
        for _ in range(25 if strays else 0):
            if moves := learner.state.legal_moves():
                learner.play(chance.choice(moves))
        learner.follow_hints()
        assert strays or learner.attempt.result.mistakes == 0


def test_in_a_doomed_game_only_the_hint_tells_and_it_says_how_far_to_go_back():
    learner = Learner(Lesson("", "", LESSONS[11].position, "win"), "7S draw draw")
    assert learner.attempt.standing.outcome == "open"
    assert "Undo until 7♠ is back" in learner.hint().text


def test_a_hint_notices_that_drawing_has_buried_the_card():
    assert "buried 10♥. Undo" in Learner(LESSONS[1], "KH 2H draw").hint().text


@pytest.mark.parametrize(
    ("number", "moves", "kept"),
    [(4, "", 2), (4, "QS", 0), (3, "3S", 2), (3, "9H", 0), (1, "KH", 0), (2, "7S", 0)],
)
def test_a_written_hint_goes_when_it_is_no_longer_true(number, moves, kept):
    assert len(Learner(LESSONS[number], moves).written_hints()) == kept


@pytest.mark.parametrize(
    "hint",
    ["Play 9H.", "Try the nine of hearts.", "まず♥9を出す", "9♠ needs a 9.", "Look at reserve 2."],
)
def test_so_does_a_teachers(hint):
    lesson = Lesson("", "", NINES, "9S", hints=hint)
    assert Learner(lesson, "3H draw").written_hints() == [hint]
    assert Learner(lesson, "9H").written_hints() == []


def test_the_step_after_a_spent_hint_is_still_given():
    lesson = Lesson("", "", NINES, "9S", hints=["Why must 9♠ wait?", "First 9♥.", "Now 9♠."])
    assert Learner(lesson, "9H").written_hints() == ["Now 9♠."]


def test_ordinary_words_are_not_cards():
    assert cards_named("As ad, the 7s, 19S, BASH; 10♥ TD Ace of Spades 9♠️") == [
        "TH",
        "TD",
        "AS",
        "9S",
    ]


def test_the_mistake_of_lesson_10_is_said_only_where_it_is_true():
    lesson = LESSONS[9]
    learner, seen, said = Learner(lesson), set(), set()

    def visit():
        state, text = learner.state, learner.attempt.standing.text
        if (place := dataclasses.replace(state, redeals_used=1)) in seen:
            return
        seen.add(place)
        if learner.attempt.standing.outcome == "failed":
            said.add(lesson.mistake in text)
        if lesson.mistake in text:
            with pytest.raises(OsmosisError, match="cannot be reached"):
                Lesson("", "", game_at(state), "9S")
        for move in state.legal_moves():
            learner.play(move)
            visit()
            learner.undo()

    visit()
    assert said == {True, False}
    moves = "draw draw 9H redeal draw draw 9S QD draw redeal draw 5C QC"
    outcome, text = Learner(lesson, moves).attempt.standing
    assert (outcome, "9♠" in text) == ("failed", False)


def test_a_teachers_mistake_may_name_the_losing_card_but_not_another_failure():
    def said(mistake):
        lesson = Lesson("", "", LESSONS[8].position, "keep-winnable", mistake=mistake)
        return mistake in Learner(lesson, "7S").attempt.standing.text

    assert said("7♠ was too early: 7♦ had to go first.")
    assert said("5♠ is stuck.")
    assert not said("K♠ is stuck.")


def test_the_face_down_lesson_rewards_the_better_bet():
    game = LESSONS[11].position
    assert game.state.playable_cards() == ["7D", "7S"]
    assert sorted(card.suit for card in game.view.unseen) == list("DSSSSS")
    assert [solve(game.state.after(card)).winnable for card in ("7D", "7S")] == [True, False]
    assert LESSONS[11].mistake in Learner(LESSONS[11], "7S").attempt.standing.text


def test_well_done_outlasts_later_moves_but_not_an_undo():
    learner = Learner(
        Lesson(
            "",
            "",
            endgame(reserves=["8H"], stock="8S 8C 8D", redeals_used=1, rules=Rules(redeals=1)),
            "keep-winnable",
        ),
        "8H draw draw draw",
    )
    assert (learner.state.status, learner.attempt.standing.outcome) == ("lost", "done")
    for _ in range(4):
        learner.undo()
    assert learner.attempt.standing == ("open", "")
    assert learner.attempt.result == LessonResult("", completed=True)


def test_a_failure_counts_once_and_a_pickup_counts_nothing():
    learner = Learner(LESSONS[8], "7S draw")
    learner.attempt.follow(learner.states)
    again = LessonAttempt(LESSONS[8], learner.attempt.result)
    again.resume(learner.states)
    again.follow(learner.states)
    assert (again.standing.outcome, again.result.mistakes) == ("failed", 1)


@pytest.mark.parametrize(
    ("number", "card", "mistakes"),
    [(2, "3S", 0), (2, "KS", 1), (3, "9S", 1), (2, "7H", 0), (2, "4C", 0), (1, "6C", 1)],
)
def test_only_a_broken_rule_that_was_not_invited_is_a_mistake(number, card, mistakes):
    attempt = LessonAttempt(LESSONS[number])
    attempt.refused(card)
    assert attempt.result.mistakes == mistakes


@pytest.mark.parametrize("text", ["Try 9♠ first.", "Versuche zuerst 9♠.", "まず♠9を試して"])
def test_a_card_that_the_text_names_may_be_tried_in_any_language(text):
    attempt = LessonAttempt(Lesson("", text, NINES, "9S"))
    attempt.refused("9S")
    assert attempt.result.mistakes == 0
    attempt.refused("5D")
    assert attempt.result.mistakes == 1


def test_show_me_goes_on_from_here_if_it_can_and_says_if_it_cannot():
    learner = Learner(LESSONS[4], "QS")
    assert learner.attempt.show(learner.state) == (["QD", "QC"], False)
    learner = Learner(LESSONS[8], "7S")
    assert learner.attempt.show(learner.state) == (["7D"], True)
    assert learner.attempt.result.shown


def test_marks_go_as_their_cards_are_played_and_retry_brings_back_the_hints():
    learner = Learner(LESSONS[1])
    first = learner.hint()
    learner.play("KH")
    assert learner.attempt.marks(learner.state) == ("2H", "TH")
    learner.attempt.retry()
    assert learner.attempt.hint(LESSONS[1].position.state) == first
    assert learner.attempt.result.hints == 2


def test_nothing_counts_on_another_deal():
    attempt, other = LessonAttempt(LESSONS[0]), LESSONS[1].position.state
    attempt.follow([other])
    assert "Retry" in attempt.hint(other).text
    assert attempt.result == LessonResult(LESSONS[0].title)
