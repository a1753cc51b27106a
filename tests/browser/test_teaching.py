import re

from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.teaching.seeded_questions import question


def test_lessons_are_finished_by_clicks(plain):
    """tests/notebook/test_courses.py takes every lesson. These have cards, a choice and a game."""
    lessons = [LESSONS[number] for number in (0, 8, 10)]
    table = plain.show("tutorial = Tutorial([LESSONS[number] for number in (0, 8, 10)]); tutorial")
    for number, lesson in enumerate(lessons):
        if number:
            table.button("Next").click()
        expect(table.root.get_by_text(lesson.title, exact=True)).to_be_visible()
        # Whole games are played by clicks elsewhere, so Python makes all but the last moves.
        if scripted := " ".join(lesson.solution[:-3]):
            plain.python(f"tutorial.game.play({scripted!r})")
            plain.wait_until("tutorial.snapshot['moves'] == tutorial.game.cursor")
        for move in lesson.solution[-3:]:
            table.click(move)
        expect(table.sentence).to_contain_text("Well done!")
    expect(table.root).to_contain_text("3 of 3 done")
    assert plain.value("tutorial.completed") == [0, 1, 2]


def test_a_teachers_words_stay_text(plain):
    table = plain.show(
        "x = '<img src=x><b>bold</b>'\n"
        "t = Tutorial([Lesson(x, x, Game(1), 'KS', [x])]); t.mark('AD', caption=x); t"
    )
    table.button("Hint").click()
    expect(table.root.get_by_text("<img src=x><b>bold</b>")).to_have_count(4)
    expect(table.root.locator("img")).to_have_count(0)


def test_the_quiz_by_clicks(plain):
    table = plain.show("quiz = Quiz(seed=3); quiz")
    for number in range(3):
        expect(table.root).to_contain_text(f"Question {number + 1}")
        expect(table.root.locator("[data-playable]")).to_have_count(0)
        asked = question(3, number)
        for answer in asked.answer:
            (table.button(answer) if asked.choices else table.card(answer)).click()
        if asked.kind == "playable":
            table.button("Check answer").dblclick()
        expect(table.sentence).to_contain_text("Right.")
        table.button("Next").click()
        plain.page.mouse.down(click_count=2)
        plain.page.mouse.up(click_count=2)
    assert plain.value("[result.correct for result in quiz.results]") == [True] * 3


def test_a_wrong_pick_gets_a_cross_and_a_caption_keeps_its_lines(plain):
    table = plain.show(
        "game = Game.from_position(['7H'], ['2H', '9C', '3H'])\n"
        "quiz = Quiz(questions=[Question(game, 'playable')]); quiz.mark(caption='one\\ntwo'); quiz"
    )
    assert table.root.locator(".o-caption").inner_text() == "one\ntwo"
    table.click("2H")
    table.click("9C")
    expect(table.card("9C")).to_have_attribute("aria-pressed", "true")
    sign = "card => getComputedStyle(card, '::after').content"
    assert table.card("9C").evaluate(sign) == '"✓"'
    table.button("Check answer").click()
    expect(table.card("9C")).to_have_accessible_name("9 of clubs, reserve 2, wrong answer")
    assert [table.card(card).evaluate(sign) for card in ("2H", "9C")] == ['"✓"', '"✗"']


def test_a_question_on_suits_is_answered_by_its_options(plain):
    table = plain.show("quiz = Quiz(seed=1, kinds=['suit']); quiz")
    expect(table.root.get_by_role("img", name="Unseen")).to_be_visible()
    expect(table.options.get_by_text("%")).to_have_count(0)
    table.options.first.click()
    expect(table.options.first).to_have_accessible_name(re.compile(r"\d% to win, played"))
    assert plain.value("len(quiz.results)") == 1
