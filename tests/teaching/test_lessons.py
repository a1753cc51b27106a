import dataclasses
import itertools
from collections import Counter

import pytest

from osmosis_widget import LESSONS, Game, Lesson, OsmosisError, Question, solve
from osmosis_widget.analysis.hints.harmless import choice_at, fetch, harmless_move
from osmosis_widget.journal.lessons import lesson_key
from osmosis_widget.teaching.coaching import judge
from osmosis_widget.teaching.curriculum import REPLACED
from tests.support import endgame

BY_TITLE = {lesson.title: lesson for lesson in LESSONS}
DOOMED = endgame(reserves=["5D 5C", "AC"])


def winnable_after(game, moves):
    game.play(moves)
    return solve(game).winnable


def test_the_solver_confirms_the_choice_of_suit():
    lesson = BY_TITLE["Which suit gets the next row?"]
    assert lesson.position.state.playable_cards() == ["7S", "7D"]
    assert [winnable_after(lesson.position, card) for card in ("7S", "7D")] == [False, True]


def test_the_solver_confirms_holding_a_card_back():
    lesson = BY_TITLE["Holding a card back"]
    outcomes = [winnable_after(lesson.position, moves) for moves in ("5C", "draw draw 9H redeal")]
    assert outcomes == [False, True]


def test_the_solver_confirms_that_drawing_past_a_card_loses_the_last_pass():
    lesson = BY_TITLE["Winning and being stuck"]
    outcomes = [winnable_after(lesson.position, moves) for moves in ("draw draw", "draw 8H")]
    assert outcomes == [False, True]


def test_a_lesson_starts_where_its_game_stood_and_stays_there():
    game = Game(1)
    game.play("draw")
    lesson = Lesson("King", "Play it.", game, "K♠", hints="It is on the waste.")
    game.new_deal()
    lesson.position.play("KS")
    assert (lesson.solution, lesson.hints) == (["KS"], ("It is on the waste.",))


def test_the_built_in_lessons_keep_their_numbers_and_keys_for_ever():
    as_released = [REPLACED.get(lesson, lesson) for lesson in LESSONS[:12]]
    assert [lesson_key(lesson, lesson.title) for lesson in as_released] == [
        "e17cf023502a",
        "e013f15ebd6a",
        "b73d432a1079",
        "643661767cf3",
        "d1b4edfbf395",
        "8d14f833afe0",
        "88afafca9bf0",
        "380deb719377",
        "c09105e0ed6b",
        "bc2af2989446",
        "6b1a1fbea456",
        "a6181653ff75",
    ]


def test_a_key_tells_lessons_apart_by_position_rules_and_goal_alone():
    def key(title="T", row="7H 2H 3H", rules="classic", goal="4H 5H", text=""):
        return lesson_key(Lesson(title, text, Game.from_position([row], rules=rules), goal))

    assert key() == key("U") == key(text="Reworded.") == key(goal="5H 4H") == key(row="7H 3H 2H")
    others = [key(row="2H 7H 3H"), key(rules="open-stock"), key(goal="4H")]
    assert len({key(), *others}) == 4
    assert key() == "2996cd2a02c4"


@pytest.mark.parametrize(
    "name", ["title", "text", "position", "goal", "hints", "marks", "assist", "success", "mistake"]
)
@pytest.mark.parametrize("item", ["AC", ""])
def test_an_endless_iterable_is_refused(name, item):
    arguments = {"title": "T", "text": "", "position": DOOMED, "goal": "AC"}
    with pytest.raises(OsmosisError):
        Lesson(**arguments | {name: itertools.repeat(item)})


def test_a_card_goal_needs_no_winnable_game():
    assert Lesson("Ace", "", DOOMED, ["AC"]).solution == ["AC"]


def test_a_mistake_is_explained_in_cards_only_if_none_is_hidden():
    texts = []
    for redeals in (1, 0):
        game = endgame("draw-three", waste="4C QC 5C", stock="9D QD 9S 9C 9H", redeals_used=redeals)
        texts.append(judge(Lesson("", "", game, "9S"), [game.state, game.state.after("5C")]).text)
    assert "9♠" in texts[0]
    assert texts[1] == "Now the goal cannot be reached."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"goal": "win"}, "cannot be reached.*5♦ lies under 5♣"),
        ({"goal": "keep-winnable"}, "cannot be reached"),
        ({"goal": "5C"}, "cannot be reached.*5♦"),
        ({"goal": "7H"}, "nothing to do"),
        ({"goal": "wn"}, "'win', 'keep-winnable', or the cards"),
        ({"goal": []}, "empty"),
        ({"position": "7H"}, "A Game is needed"),
        ({"title": None}, "must be text"),
        ({"text": "x" * 2001}, "at most 2000"),
        ({"hints": [1]}, "must be text"),
        ({"hint": "x"}, "Did you mean 'hints'"),
    ],
)
def test_a_bad_lesson_is_refused_when_it_is_made(changes, words):
    with pytest.raises(OsmosisError, match=words):
        Lesson(**{"title": "T", "text": "", "position": DOOMED, "goal": "AC"} | changes)


def test_a_mistake_among_face_up_cards_is_explained_though_the_stock_is_unseen():
    game = Game.from_position(["7H"], ["7S", "7D", "5S 5D"], rules="peek")
    lesson = Lesson("", "", game, "5S")
    assert "lies under 5♦" in judge(lesson, [game.state, game.state.after("7S").after("7D")]).text


def test_in_the_whole_game_each_choice_matters_and_counting_the_unseen_cards_decides_it():
    game, choices = BY_TITLE["A whole game"].position, 0
    while game.status == "playing":
        if move := harmless_move(game.view):
            game.play(move)
            continue
        buried = Counter(card.suit for card in game.view.unseen)
        best, *others = sorted(choice_at(game.view), key=lambda card: buried[card.suit])
        assert buried[best.suit] + 2 <= buried[others[0].suit]
        assert Question(game, "choice").answer == (best,)
        assert not any(winnable_after(game.copy(), fetch(game.state, card)) for card in others)
        game.play(fetch(game.state, best))
        choices += 1
    assert (game.status, choices) == ("won", 2)


@pytest.mark.parametrize("lesson", LESSONS, ids=repr)
def test_a_ready_lesson_is_adapted_in_one_line(lesson):
    adapted = dataclasses.replace(lesson, title="x")
    assert (adapted.title, adapted.solution) == ("x", lesson.solution)
    assert dataclasses.replace(adapted, title=lesson.title) == lesson


def test_an_adapted_lesson_is_checked_again():
    assert dataclasses.replace(LESSONS[1], goal="KH").solution == ["KH"]
    with pytest.raises(OsmosisError, match="cannot be reached"):
        dataclasses.replace(LESSONS[7], position=DOOMED)
