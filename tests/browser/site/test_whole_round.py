"""Two pupils and two computers, from the first move on the site to the teacher's marks."""

import zipfile
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from osmosis_widget import LESSONS, Quiz, marking
from osmosis_widget.teaching.questions import possible_answers
from tests.browser.hosts import PANEL, Table
from tests.browser.site.visiting import (
    DESKTOP,
    PHONE,
    STARTING,
    button,
    clear_from,
    download,
    link,
    live_table,
    load,
    my_work,
    sources_in,
    stored_text,
    visitor,
    without_python,
)

#: As in class.ipynb.
QUIZ = Quiz(seed=4021, length=10, kinds=["playable", "why-not", "first", "suit"])
CELLS = f"{PANEL}.content.model.sharedModel.cells"
#: The message about clearing never arrives, as in a tab that the browser has put to sleep.
ASLEEP = """BroadcastChannel = class extends BroadcastChannel {
    constructor(name) { super(name.startsWith("osmosis") ? crypto.randomUUID() : name) }
}"""


def run_to_the_quiz(page):
    """Runs class.ipynb as far as its quiz, which it returns. The rest simulates for a while."""
    expect(button(page, "Run all")).to_be_enabled(timeout=STARTING)
    page.evaluate(
        f"""async () => {{
            const quiz = {CELLS}.findIndex(cell => cell.source.includes("Quiz("));
            ({PANEL}).content.activeCellIndex = quiz + 1;
            await jupyterapp.commands.execute("notebook:run-all-above");
        }}"""
    )
    return Table(page.locator(".osmosis").nth(2))


def answer(table, number, rightly):
    asked = QUIZ.questions[number]
    expect(table.root).to_contain_text(f"Question {number + 1} of 10")
    wrong = [each for each in possible_answers(asked) if each not in asked.answer][:1]
    find = table.button if asked.choices else table.option if asked.options else table.card
    for each in asked.answer if rightly else wrong:
        find(each).click()
    if asked.kind == "playable":
        table.button("Check answer").click()
    table.button("Next").click()
    expect(table.root).to_contain_text(f"Question {number + 2} of 10")


def write_answer(page, text):
    place = page.evaluate(f"{CELLS}.findIndex(c => c.getMetadata('tags')?.includes('answer'))")
    page.evaluate(f"{PANEL}.content.scrollToItem({place})")
    cell = page.locator(f".jp-Cell[data-windowed-list-index='{place}']")
    cell.locator(".jp-MarkdownOutput").dblclick()
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type(text)
    assert page.evaluate(f"{CELLS}[{place}].source") == text


def wait_for_text(page, path, text):
    """Jupyter's own autosave would take two minutes."""
    for _ in range(200):
        if text in stored_text(page, path):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{path} was not stored")


@pytest.mark.long
def test_work_goes_with_each_pupil_and_the_teacher_gets_a_row_for_each(browser, address, tmp_path):
    with (
        visitor(browser, address, viewport=DESKTOP) as school,
        visitor(browser, address, viewport=PHONE) as home,
    ):
        # The first pupil begins at school, on the front page and in the notebook view.
        front = school.new_page()
        front.add_init_script(ASLEEP)
        front.goto("#lessons")
        table = live_table(front)
        for move in LESSONS[0].solution:
            table.click(move)
        link(front, "Play").click()
        for count in (1, 2):
            table.click("draw")
            table.expect_moves(count)
        notebook = school.new_page()
        notebook.add_init_script(ASLEEP)
        notebook.goto("notebooks/index.html?path=class.ipynb")
        answer(run_to_the_quiz(notebook), 0, rightly=True)
        write_answer(notebook, "A first thought.")
        wait_for_text(notebook, "class.ipynb", "A first thought.")
        begun = download(notebook, "pupil-1")

        # From here on, nobody plays at school.
        without_python(front)
        without_python(notebook)
        # The tabs that are left open cannot bring the work back, even if they miss the news.
        with school.new_page() as page:
            without_python(page)
            page.goto("")
            clear_from(my_work(page))
        table.click("draw")
        expect(front.get_by_text("not keeping your progress")).to_be_visible()
        front.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        # The notebook's kernel may have found out by itself, when it looked for its journal.
        with suppress(Error):
            notebook.evaluate(f"{CELLS}[0].setSource('Typed after the clearing.')")
        expect(notebook.get_by_text("in another tab")).to_be_visible()
        expect(front.get_by_text("in another tab")).to_be_visible()
        for path in ("my-journal.jsonl", "class-journal.jsonl", "class.ipynb"):
            assert stored_text(front, path) == ""
        front.close()

        notebook.goto("notebooks/index.html?path=class.ipynb")
        answer(run_to_the_quiz(notebook), 0, rightly=False)
        write_answer(notebook, "Bad luck.")
        second = download(notebook, "pupil-2")
        notebook.close()

        # At home, the first pupil has a look at the game before loading, and ends in the lab view.
        page = home.new_page()
        page.goto("#play")
        live_table(page).expect_moves(0)
        load(page, begun)
        live_table(page).expect_moves(2)
        page.goto("lab/index.html?path=class.ipynb")
        answer(run_to_the_quiz(page), 1, rightly=True)
        assert page.evaluate(f"{CELLS}.some(cell => cell.source === 'A first thought.')")
        expect(page.get_by_text("newer version")).to_have_count(0)
        write_answer(page, "A second thought.")
        # Only typing and running are saved as they happen, and the notebook is no longer in front.
        page.evaluate(f"{PANEL}.content.model.setMetadata('title', 'As on screen')")
        page.evaluate("async () => void await jupyterapp.commands.execute('fileeditor:create-new')")
        finished = download(page, "pupil-1")

    assert "A first thought." in sources_in(begun, "class.ipynb")
    assert b"As on screen" in zipfile.Path(finished, "class.ipynb").read_bytes()
    with zipfile.ZipFile(hand_ins := tmp_path / "Maths-Osmosis-77.zip", "w") as moodle:
        for folder, file, name in [
            ("pupil-1_4101", begun, begun.name),
            ("pupil-1_4101", finished, "pupil-1 - my-work (1).zip"),
            ("pupil-2_4102", second, second.name),
        ]:
            moodle.write(file, f"{folder}_assignsubmission_file/{name}")
    rows = marking.mark_class(hand_ins, QUIZ)
    assert [row[:-1] for row in rows] == [
        ("pupil-1", 1, 1, 2, 2, 0, 0, "A second thought."),
        ("pupil-2", 0, 0, 1, 0, 0, 0, "Bad luck."),
    ]
    assert "another answer, which seems older" in rows[0].problem
    assert rows[1].problem == ""
