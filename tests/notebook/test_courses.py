"""The tutorial and the quiz, driven as the browser drives them."""

import itertools
import json

import pytest
import traitlets

from osmosis_widget import LESSONS, Game, OsmosisError, Question, Quiz, Tutorial
from osmosis_widget.teaching.seeded_questions import question
from tests.support import Browser, draw_on_choice

OPEN_SLOT_RING = "r='8'"

#: For each lesson, what a learner tends to do, and words from the answer that it should get.
TYPICAL_MISTAKES = [
    ("9C", "clubs have no row"),
    ("4S", "spades have no row"),
    ("KS", "only a 7 can start one"),
    ("3S 9S", "the row above has no 9"),
    ("QD", "the row above has no queen"),
    ("5S", "the row above has no 5"),
    ("draw 4S", "the row above has no 4"),
    ("draw draw", "no redeal is left"),
    ("7S", "5♦ needs 5♠"),
    ("5C", "9♠ can no longer come to the top"),
    ("TS", "has to wait"),
    ("7S", "a poor bet"),
    ("7S", "hold up 5 cards"),
]


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_a_lesson_is_completed_by_its_solution_and_not_by_its_typical_mistake(number):
    browser = Browser(Tutorial(current=number))
    tutorial, (mistake, answer) = browser.widget, TYPICAL_MISTAKES[number]
    browser.click(*mistake.split())
    assert answer in browser.said
    assert (tutorial.completed, tutorial.results[number].mistakes) == ((), 1)
    browser.do("retry")
    browser.click(*LESSONS[number].solution)
    assert tutorial.completed == (number,)
    assert browser.said.startswith("Well done!")


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_following_the_hints_completes_a_lesson_and_names_no_unseen_card(number):
    browser = Browser(Tutorial(current=number))
    tutorial = browser.widget
    for _ in range(400):
        if tutorial.completed:
            break
        browser.do("hint")
        snapshot = json.dumps(tutorial.snapshot, ensure_ascii=False)
        assert not [card for card in tutorial.game.view.unseen if f'"{card}"' in snapshot]
        assert not [card for card in tutorial.game.view.unseen if card.label in browser.said]
        if marks := tutorial._session.message and tutorial._session.message.marks:
            browser.click("draw" if marks[0] == "stock" else marks[0])
    assert tutorial.completed == (number,)


def test_progress_can_be_observed_and_lessons_taken_in_any_order():
    browser, seen = Browser(Tutorial(LESSONS[:3])), []
    tutorial = browser.widget
    tutorial.observe(lambda change: seen.append(change.new), "completed")
    browser.do("open", "2")
    tutorial.game.play(LESSONS[2].solution)
    browser.refresh()
    browser.do("next")
    browser.click("3H")
    assert (seen, tutorial.snapshot["course"]["progress"]) == ([(2,), (0, 2)], "2 of 3 done")


def test_show_me_starts_over_after_a_mistake_and_is_recorded():
    browser = Browser(Tutorial(LESSONS[8]))
    browser.click("7S")
    browser.do("show")
    browser.do("step")
    assert browser.widget.game.moves == ["7D"]
    assert browser.widget.results[0][1:] == (True, 1, 0, True)


def test_a_tutorial_refuses_what_it_cannot_use():
    for arguments in (
        {"lessons": []},
        {"lessons": ["x"]},
        {"current": len(LESSONS)},
        {"lesson": 1},
    ):
        with pytest.raises(OsmosisError):
            Tutorial(**arguments)
    with pytest.raises(traitlets.TraitError, match="its own game"):
        Tutorial().game = Game(1)


def answer(browser, asked, rightly):
    if asked.choices:
        right = asked.choices.index(asked.answer[0])
        browser.do("choose", str(right if rightly else (right + 1) % 4))
    else:
        wrong = [card for card in asked.state.top_cards() if card not in asked.answer][:1]
        browser.click(*(asked.answer if rightly else wrong))
        browser.do("answer")


def test_the_quiz_marks_each_kind_of_answer_and_gives_none_away():
    browser = Browser(Quiz(seed=4))
    for number in range(12):
        snapshot = browser.widget.snapshot
        assert not snapshot["tips"]
        assert OPEN_SLOT_RING not in browser.widget.to_svg()
        assert not any(row["open"] for row in snapshot["rows"])
        browser.do("next")
        answer(browser, question(4, number), rightly=number % 2 == 0)
        assert OPEN_SLOT_RING in browser.widget.to_svg()
        assert browser.said.startswith("Not quite." if number % 2 else "Right.")
        browser.do("next")
    assert [result.correct for result in browser.widget.results] == [True, False] * 6


def test_each_lesson_keeps_its_moves_and_its_undo():
    browser = Browser(Tutorial(current=1))
    browser.click("KH", "2H")
    for number in "1051":
        browser.do("open", number)
    assert browser.widget.game.moves == ["KH", "2H"]
    browser.do("retry")
    browser.do("undo")
    browser.do("undo")
    assert (browser.widget.game.moves, browser.widget.current) == (["KH"], 1)


def test_show_me_says_when_it_starts_over_and_undo_brings_the_moves_back():
    browser = Browser(Tutorial(LESSONS[8]))
    browser.click("7S")
    assert "from the start" in browser.do("show")
    browser.do("undo")
    assert browser.widget.game.moves == ["7S"]


def test_a_scripts_undo_takes_well_done_away():
    browser = Browser(Tutorial())
    browser.click("3H")
    browser.widget.game.undo()
    assert (browser.do("sync"), browser.widget.completed) == ("Your move.", (0,))


def test_a_face_down_card_gets_an_answer_and_is_no_mistake():
    browser = Browser(Tutorial())
    assert "face down" in browser.do("facedown")
    assert browser.widget.results[0].mistakes == 0


def test_lessons_set_assist_until_someone_chooses():
    left, given, changed = Tutorial(), Tutorial(assist=False), Tutorial()
    changed.assist = False
    seen = []
    for number in (1, 7, 2):
        left.current = given.current = changed.current = number
        seen.append([left.assist, given.assist, changed.assist])
    assert seen == [[True, False, False], [False] * 3, [True, False, False]]


def test_no_output_of_a_quiz_gives_its_answer_away():
    browser = Browser(Quiz(seed=1))
    data, _ = browser.widget._repr_mimebundle_()
    assert "Which of these cards can be played?" in data["text/plain"]
    assert not set(data["text/plain"]) & set("○●")
    assert "run the cell" in data["text/html"]
    assert browser.widget.snapshot["landings"] == {}


def test_a_quiz_of_suits_keeps_the_pick_and_ends_with_a_score():
    browser = Browser(Quiz(5, length=2, kinds=["suit"]))
    for _ in range(2):
        browser.do("next")
        snapshot = browser.widget.snapshot
        assert any(snapshot["memory"]["unseen"].values())
        assert {option["chance"] for option in snapshot["options"]} == {None}
        browser.do("option", snapshot["options"][0]["card"])
        picked, *others = browser.widget.snapshot["options"]
        assert picked["played"] and picked["chance"] is not None and not others[0]["played"]
    right = sum(result.correct for result in browser.widget.results)
    assert browser.said.endswith(f"Final score: {right} of 2.")
    assert browser.widget.snapshot["controls"] == {}


@pytest.mark.parametrize(
    "call",
    [
        lambda: Tutorial(itertools.cycle(LESSONS)),
        lambda: Tutorial().mark(itertools.repeat("7♥")),
        lambda: Game(1).to_svg(itertools.repeat("stock")),
        lambda: Game(1).play(itertools.repeat("7♥")),
    ],
)
def test_an_endless_iterable_is_refused(call):
    with pytest.raises(OsmosisError, match=r"limit|1 to 100"):
        call()


def test_a_whole_game_keeps_its_choice_buttons_through_hints_and_shows_the_unseen_line():
    browser = Browser(Tutorial(LESSONS[10]))
    browser.do("play_on")
    browser.finish()
    for _ in range(4):
        snapshot = browser.widget.snapshot
        assert [option["card"] for option in snapshot["options"]] == ["2C", "2D", "2S"]
        assert len(snapshot["memory"]["unseen"]["S"]) == 1
        browser.do("hint")
    assert "Choose 2♠" in browser.said


def test_a_wrong_pick_is_told_from_a_right_one_only_after_marking():
    browser = Browser(Quiz(questions=Question(LESSONS[3].position, "playable")))
    browser.click("3S", "9S")
    assert browser.widget.snapshot["course"]["wrong"] == []
    browser.do("answer")
    course = browser.widget.snapshot["course"]
    assert (course["picked"], course["wrong"]) == (["3S", "9S"], ["9S"])


def test_a_quiz_asks_exactly_the_questions_given():
    questions = [
        Question(LESSONS[3].position, "first", "9S", text="<b>¿Qué carta?</b>"),
        Question(draw_on_choice(), "choice"),
        Question(draw_on_choice(), "choice"),
    ]
    with pytest.warns(UserWarning, match="ask the same thing"):
        browser = Browser(Quiz(questions=iter(questions)))
    quiz = browser.widget
    assert (quiz.questions, quiz.seed) == (tuple(questions), None)
    assert quiz.snapshot["course"]["text"] == "<b>¿Qué carta?</b>"
    for action, value in [("play", "9H"), ("option", "draw"), ("turn", "")]:
        browser.do("next")
        assert {option["chance"] for option in quiz.snapshot["options"]} <= {None}
        browser.do(action, value)
    assert [result.given for result in quiz.results] == [("9H",), ("draw",), ("draw",)]
    assert browser.said.endswith("Final score: 3 of 3.")
    assert quiz.snapshot["course"]["progress"] == "3 of 3 right · finished"


def test_a_seeded_quiz_lists_its_questions_if_it_ends():
    assert Quiz(4, length=3).questions == tuple(question(4, number) for number in range(3))
    with pytest.raises(OsmosisError, match="Give it a length"):
        Quiz(4).to_html()
    assert not hasattr(Quiz(4), "questions")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"questions": []}, "nothing to ask"),
        ({"questions": "7H"}, "must be Question objects"),
        ({"questions": [LESSONS[0]]}, "must be Question objects"),
        ({"questions": itertools.repeat(question(1, 0))}, "limit"),
        ({"questions": [question(1, 0)], "seed": 0, "length": 1}, "leave out seed and length"),
        ({"kinds": "choice"}, "set your own"),
    ],
)
def test_a_quiz_refuses_what_it_cannot_ask(arguments, words):
    with pytest.raises(OsmosisError, match=words):
        Quiz(**arguments)
