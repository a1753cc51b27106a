"""Questions that a teacher sets, and the handout."""

import dataclasses
import html
import itertools
import pickle
import random
import re

import pytest

from osmosis_widget import LESSONS, Game, OsmosisError, Question, Quiz, hint, players
from osmosis_widget.analysis.hints.guesses import filled
from osmosis_widget.analysis.hints.harmless import choice_at
from osmosis_widget.engine.game import game_at
from osmosis_widget.teaching.answer_keys import KINDS, SEEDED_KINDS
from osmosis_widget.teaching.handout import handout_html
from osmosis_widget.teaching.questions import mark, question_key
from osmosis_widget.teaching.seeded_questions import question
from tests.support import PRESETS, draw_on_choice, endgame, face_down

NINES = Game.from_position(
    ["7H 2H", "7S"], ["4C 9S", "KD 9H", "5D"], "2S 8S 3H", rules="draw-three"
)
TIE = Game.from_position(
    ["7H", "7C"],
    ["7S", "7D"],
    "AS 2S 3S 4S 5S 6S 8S 9S TS JS QS KS AD 2D 3D 4D 5D 6D 8D 9D TD JD QD KD",
    rest="foundations",
)
SEEDED = [question(3, number, SEEDED_KINDS) for number in range(8)]


@pytest.mark.parametrize(
    ("position", "kind", "card", "answer", "words"),
    [
        (NINES, "playable", None, ("9H", "3H"), "9♥ can go to row 1"),
        (NINES, "why-not", "9♠", ("The row directly above lacks its rank.",), "no 9 yet"),
        (NINES, "why-not", "5D", ("Its suit has no row yet.",), "only a 7 can start"),
        (NINES, "why-not", "2S", ("Another card lies on top of it.",), "lies under 3♥"),
        (NINES, "first", "9S", ("9H",), "Play 9♥ first"),
        (NINES, "first", None, ("9H",), "Play 9♥ first"),
        (LESSONS[8].position, "suit", None, ("7D",), "100% with 7♦ and 0% with 7♠"),
        (LESSONS[11].position, "choice", None, ("7D",), "7♦ is best"),
        (draw_on_choice(), "choice", None, ("draw",), "Drawing on is best"),
    ],
)
def test_the_engine_supplies_the_answer_and_the_reason(position, kind, card, answer, words):
    asked = Question(position, kind, card)
    assert (asked.answer, words in asked.explanation) == (answer, True)
    assert mark(0, asked, answer).correct
    assert pickle.loads(pickle.dumps(asked)) == asked


def test_a_reason_that_could_be_argued_for_is_not_offered():
    assert "lacks its rank" not in "".join(Question(NINES, "why-not", "5D").choices)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((endgame(reserves=["2C"], stock="2D"), "playable"), "None of the top cards"),
        ((endgame(), "choice"), "is won"),
        ((NINES, "playable", "9H"), "takes no card"),
        ((NINES, "why-not"), "Say which card.*'5D'"),
        ((NINES, "why-not", "9H"), "9♥ can go to row 1"),
        ((NINES, "why-not", "7H"), "already in row 1"),
        ((NINES, "why-not", "8S"), "two reasons"),
        ((NINES, "why-not", "4C"), "not in sight"),
        ((NINES, "first", "5D"), "No single card"),
        ((LESSONS[4].position, "first", "QC"), "No single card"),
        ((LESSONS[0].position, "first"), "No card in sight"),
        ((NINES, "suit"), "no choice of suit"),
        ((NINES, "choice"), "no real choice.*playing 9♥"),
        ((TIE, "suit"), "No option is clearly best.*100% with 7. and 100% with 7."),
        ((TIE, "choice"), "No option is clearly best"),
        ((NINES, "whynot"), "Did you mean 'why-not'"),
        ((NINES, "first", "9X"), "card"),
        (("7H", "first"), "A Game is needed"),
        ((NINES, "playable", None, 3), "must be text"),
        ((NINES, "playable", None, " "), "is empty"),
        ((NINES, "playable", None, "x" * 2001), "at most 2000"),
    ],
)
def test_a_question_with_no_clear_answer_is_refused_with_the_reason(arguments, words):
    with pytest.raises(OsmosisError, match=words):
        Question(*arguments)


def test_a_question_stays_as_it_was_made_and_can_be_reworded():
    game = NINES.copy()
    asked = Question(game, "first", "9S")
    game.play("9H")
    asked.position.play("9H")
    reworded = dataclasses.replace(asked, text="x" * 2000)
    assert (asked.position.state, question_key(reworded)) == (NINES.state, question_key(asked))
    assert "xxx…" in html.unescape(reworded.to_svg())


def test_a_changed_question_gets_its_own_usual_wording_but_keeps_a_teachers():
    usual, own = Question(NINES, "first", "9S"), Question(NINES, "first", "9S", "Mine")
    assert dataclasses.replace(usual, kind="why-not").text == Question(NINES, "why-not", "9S").text
    assert dataclasses.replace(own, kind="why-not").text == "Mine"


def test_questions_in_the_place_of_the_seed_are_pointed_to_their_keyword():
    with pytest.raises(OsmosisError, match="questions="):
        Quiz([Question(NINES, "playable")])


def test_a_questions_key_is_the_same_for_ever():
    assert question_key(Question(NINES, "first", "9S")) == "0fc361511af9"
    assert len({question_key(Question(NINES, "why-not", card)) for card in ("9S", "5D")}) == 2


def real_choices(rules):
    """Games that stand at a real choice, as a careful player meets them."""
    for seed in itertools.count(1):
        game = Game(seed, rules)
        while game.status == "playing":
            if choice_at(game.view):
                yield game
            game.play(players.careful(game.view))


def outcome(state, kind):
    """All that a question on this position tells, or the reason why it is refused."""
    try:
        asked = Question(game_at(state), kind)
    except OsmosisError as error:
        return str(error)
    return question_key(asked), asked.to_svg(), handout_html([asked], True)


@pytest.mark.parametrize("rules", PRESETS)
def test_nothing_about_a_question_depends_on_where_hidden_cards_lie(rules):
    shuffle = random.Random(rules).sample
    for game in itertools.islice(real_choices(rules), 3):
        view = game.view
        other = filled(view, shuffle(list(view.unseen), len(view.unseen)))
        for kind in KINDS if game.status == other.status else ():
            assert outcome(game.state, kind) == outcome(other, kind)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_answer_to_a_choice_is_what_a_hint_rates_best(rules):
    asked = 0
    for game in itertools.islice(real_choices(rules), 500):
        try:
            (answer,) = Question(game, "choice").answer
        except OsmosisError as error:
            assert re.search("clearly best|could not decide", str(error))
            continue
        advice, asked = hint(game), asked + 1
        if answer == "draw":
            assert advice.move == "draw"
        else:
            assert advice.options[answer] == max(advice.options.values())
        if asked == 2:
            break
    assert asked


def test_a_handout_has_every_question_and_no_answer_or_hidden_card():
    handout, key = handout_html(SEEDED, False), handout_html(SEEDED, True)
    assert handout.isascii() and not re.search("<script|<link|src=|href=|url\\(", key)
    pairs = zip(SEEDED, handout.split("<section>")[1:], key.split("<section>")[1:], strict=True)
    for asked, *pages in pairs:
        blank, answered = map(html.unescape, pages)
        question_itself = asked.text[: asked.text.index("?") + 1]
        assert question_itself in blank and question_itself in answered
        assert "Click" not in blank + answered + asked.to_svg()
        assert asked.explanation in answered and asked.explanation not in blank
        assert "%" not in blank and "r='8'" not in blank
        assert re.findall("data-mark='(..)'", blank) == ([asked.card] if asked.card else [])
        assert not set(re.findall("data-card='(..)'", answered)) & set(face_down(asked.state))


@pytest.mark.parametrize(
    ("reserves", "kind", "card"), [(["9S", "9H"], "first", "9S"), (["9H"], "playable", None)]
)
def test_a_lone_box_would_give_the_answer_away_so_there_is_a_line_to_write_on(reserves, kind, card):
    page = handout_html([Question(Game.from_position(["7H", "7S"], reserves), kind, card)], False)
    assert "<li>" not in page and "Answer: ___" in page
    assert handout_html([Question(NINES, kind, card)], False).count("<li>") >= 3


@pytest.mark.parametrize("kind", ["suit", "choice"])
def test_each_picture_of_a_choice_shows_the_unseen_cards_once(kind):
    asked = Question(LESSONS[11].position, kind)
    quiz = Quiz(questions=asked)
    for picture in (asked.to_svg(), quiz.to_svg(), quiz.to_html()):
        assert picture.count("data-unseen='") == 6 and "have not seen" not in picture
    assert "Unseen: diamonds jack; spades 3," in quiz._repr_mimebundle_()[0]["text/plain"]


def test_a_handout_keeps_a_teachers_words_as_text_and_says_what_a_player_would_remember():
    text = "<script>alert('&amp;')</script>"
    last_pass = draw_on_choice()
    last_pass.play(["draw"] * 23, "redeal draw")
    questions = [Question(game, "suit", text=text) for game in (LESSONS[11].position, last_pass)]
    page = handout_html(questions, False)
    assert "<script>" not in page + questions[0].to_svg()
    assert html.unescape(page).count(text) == 2
    assert ", ".join(re.findall("data-unseen='(.*?)'", page)) == "3 S, 4 S, 8 S, 9 S, 11 D, 12 S"
    assert "The stock, from the top: 7♦ A♦ 2♦ 3♦" in html.unescape(page)
