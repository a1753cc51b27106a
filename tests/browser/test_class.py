"""The class assignment from the pupils' first click to the teacher's marks, and the handout."""

import io
import shutil
from contextlib import contextmanager
from pathlib import Path

import openpyxl
from PIL import Image, ImageStat
from playwright.sync_api import expect

from osmosis_widget import LESSONS, Quiz
from osmosis_widget.teaching.questions import possible_answers
from tests.browser.hosts import PANEL, Table
from tests.marking.files import notebook, zipped
from tests.support import greedy_game

EXAMPLES = Path(__file__).parents[2] / "examples"
QUESTIONS = Quiz(4021, 4, ["playable", "why-not", "first", "suit"]).questions
ANSWER = "I bet $1 and lost $2"
EDIT = f"""([old, replacement]) => {{
    for (const cell of {PANEL}.content.model.sharedModel.cells)
        if (cell.source.includes(old)) cell.setSource(cell.source.replace(old, replacement));
}}"""


@contextmanager
def run_all(lab, name, *edits):
    """Opens and runs a notebook, and saves it afterwards."""
    with lab.another_notebook(name) as panel:
        lab.wait_for_kernel()
        for edit in edits:
            lab.page.evaluate(EDIT, list(edit))
        lab.command("notebook:run-all-cells")
        yield panel
        lab.command("docmanager:save")


def answer(table, number, rightly):
    asked = QUESTIONS[number]
    expect(table.root).to_contain_text(f"Question {number + 1} of 10")
    wrong = [each for each in possible_answers(asked) if each not in asked.answer][:1]
    find = table.button if asked.choices else table.option if asked.options else table.card
    for each in asked.answer if rightly else wrong:
        find(each).click()
    if asked.kind == "playable":
        table.button("Check answer").click()
    expect(table.sentence).to_contain_text("Right." if rightly else "Not quite.")
    table.button("Next").click()


def take_assignment(lab, panel):
    lessons, table, quiz = (Table(panel.locator(".osmosis").nth(n)) for n in range(3))
    for lesson in LESSONS[:2]:
        expect(lessons.root.get_by_text(lesson.title, exact=True)).to_be_visible()
        if lesson is LESSONS[1]:
            lessons.button("Hint").click()
        for move in lesson.solution:
            lessons.click(move)
        lessons.button("Next").click()
    for number, rightly in enumerate([True, True, False, True]):
        answer(quiz, number, rightly)
    *moves, last = map(str, greedy_game(5367).moves)
    lab.python(f"table.game.new_deal(5367); table.game.play({moves})")
    table.click(last)
    expect(panel).to_contain_text(
        f"Lessons completed: 2 of {len(LESSONS)}. Questions answered: 4 of 10, with 3 right. "
        "Games finished: 1."
    )
    panel.locator("em", has_text="Double-click here").dblclick()
    panel.locator(".cm-content", has_text="Double-click here").click()
    lab.page.keyboard.press("ControlOrMeta+a")
    lab.page.keyboard.type(ANSWER)
    assert ANSWER in lab.cell_sources()


def test_a_pupil_takes_the_assignment_and_the_shipped_notebook_marks_it(lab):
    desk, hand_ins = lab.folder / "class/pupil-1", lab.folder / "class/hand-ins"
    desk.mkdir(parents=True)
    hand_ins.mkdir()
    shutil.copy(EXAMPLES / "class.ipynb", desk)
    shutil.copy(EXAMPLES / "marking.ipynb", desk.parent)
    with run_all(lab, "class/pupil-1/class.ipynb", ("range(1, 201)", "range(1, 11)")) as panel:
        take_assignment(lab, panel)

    files = {f"pupil-1/{path.name}": path.read_bytes() for path in desk.glob("class*")}
    (hand_ins / "download.zip").write_bytes(zipped(files | {"=1+1/class.ipynb": notebook()}))
    fewer_deals = ("tournament(folder)", "tournament(folder, range(10))")
    with run_all(lab, "class/marking.ipynb", fewer_deals) as panel:
        marks, hard, written, ranking = (panel.locator(".dataframe tbody").nth(n) for n in range(4))
        expect(ranking.locator("tr")).to_contain_text(["pupil-1", "does not define mine"])
        expect(marks.locator("tr").first).to_contain_text("No journal was found.")
        expect(hard.locator("tr").first.locator("td").first).to_have_text("3")
        expect(written).to_contain_text(ANSWER)

    sheet = openpyxl.load_workbook(desk.parent / "marks.xlsx").active
    assert [row[:8] for row in sheet.values][1:] == [
        ("=1+1", *[None] * 7),
        ("pupil-1", 2, 1, 4, 3, 1, 1, ANSWER),
    ]


def test_a_handout_is_black_on_white_and_keeps_each_question_whole(browser):
    with browser.new_page() as page:
        page.emulate_media(media="print")
        page.set_content(Quiz(questions=QUESTIONS).to_html())
        question = page.locator("section").nth(1)
        expect(question).to_have_css("break-inside", "avoid")
        expect(question.locator("svg > text").first).to_have_css("fill", "rgb(0, 0, 0)")
        grey = Image.open(io.BytesIO(question.locator("svg").screenshot())).convert("L")
    assert ImageStat.Stat(grey).mean[0] > 225
