import re

from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.teaching.seeded_questions import question


def test_the_whole_tutorial_by_clicks(lab):
    table = lab.show("tutorial = Tutorial(); tutorial")
    for number, lesson in enumerate(LESSONS):
        if number:
            table.button("Next").click()
        expect(table.root.get_by_text(lesson.title, exact=True)).to_be_visible()
        for move in lesson.solution:
            table.click(move)
        expect(table.sentence).to_contain_text("Well done!")
    expect(table.root).to_contain_text(f"{len(LESSONS)} of {len(LESSONS)} done")
    assert lab.value("tutorial.completed") == list(range(len(LESSONS)))


def test_a_teachers_words_stay_text(lab):
    table = lab.show(
        "x = '<img src=x><b>bold</b>'\n"
        "t = Tutorial([Lesson(x, x, Game(1), 'KS', [x])]); t.mark('AD', caption=x); t"
    )
    table.button("Hint").click()
    expect(table.root.get_by_text("<img src=x><b>bold</b>")).to_have_count(4)
    expect(table.root.locator("img")).to_have_count(0)


def test_the_quiz_by_clicks(lab):
    table = lab.show("quiz = Quiz(seed=3); quiz")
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
        lab.page.mouse.down(click_count=2)
        lab.page.mouse.up(click_count=2)
    assert lab.value("[result.correct for result in quiz.results]") == [True] * 3


def test_a_question_on_suits_is_answered_by_its_options(lab):
    table = lab.show("quiz = Quiz(seed=1, kinds=['suit']); quiz")
    expect(table.root.get_by_role("img", name="Unseen")).to_be_visible()
    expect(table.options.get_by_text("%")).to_have_count(0)
    table.options.first.click()
    expect(table.options.first).to_have_accessible_name(re.compile(r"\d% to win, played"))
    assert lab.value("len(quiz.results)") == 1
