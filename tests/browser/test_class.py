"""The class assignment from the pupils' first click to the teacher's marks, and the handout."""

import csv
import io
import shutil
from pathlib import Path

from PIL import Image, ImageStat
from playwright.sync_api import expect

from osmosis_widget import LESSONS, Quiz
from osmosis_widget.teaching.questions import possible_answers
from tests.browser.hosts import PANEL, Table, jupyter
from tests.support import greedy_game

EXAMPLES = Path(__file__).parents[2] / "examples"
QUESTIONS = Quiz(4021, 4, ["playable", "why-not", "first", "suit"]).questions
#: For each pupil: whether each lesson taken gets a hint, whether each answer is right, the deal
#: that they win, and their change to the chooser.
PUPILS = {
    "pupil-1": ([False, False], [True, True, False, True], 5367, ("max(", "min(")),
    "pupil-2": ([True], [True, False, False], None, ("max(", "max(")),
    "=1+1": ([], [False], None, ("max(cards,", "max(crads,")),
}
EDIT = f"""([old, replacement]) => {{
    for (const cell of {PANEL}.content.model.sharedModel.cells)
        if (cell.source.includes(old)) cell.setSource(cell.source.replace(old, replacement));
}}"""


def run_all(lab, name, *edits):
    lab.command("docmanager:open", path=name)
    lab.page.wait_for_function(f"name => {PANEL}?.context?.path === name", arg=name)
    lab.wait_for_kernel()
    for edit in edits:
        lab.page.evaluate(EDIT, list(edit))
    lab.command("notebook:run-all-cells")
    return lab.page.locator(f"#{lab.page.evaluate(f'{PANEL}.id')}")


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


def take_assignment(lab, folder, hints, rights, seed, change):
    fewer_deals = ("range(1, 201)", "range(1, 11)")
    panel = run_all(lab, f"{folder}/class.ipynb", change, fewer_deals)
    lessons, table, quiz = (Table(panel.locator(".osmosis").nth(n)) for n in range(3))
    for lesson, wants_hint in zip(LESSONS, hints, strict=False):
        expect(lessons.root.get_by_text(lesson.title, exact=True)).to_be_visible()
        if wants_hint:
            lessons.button("Hint").click()
        for move in lesson.solution:
            lessons.click(move)
        lessons.button("Next").click()
    for number, rightly in enumerate(rights):
        answer(quiz, number, rightly)
    if seed:
        *moves, last = map(str, greedy_game(seed).moves)
        lab.python(f"table.game.new_deal({seed}); table.game.play({moves})")
        table.click(last)
    expect(panel).to_contain_text(
        f"Lessons completed: {len(hints)} of 13. Questions answered: {len(rights)} of 10, "
        f"with {sum(rights)} right. Games finished: {int(bool(seed))}."
    )
    panel.locator("em", has_text="Double-click here").dblclick()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type(f"Bad luck, says {folder}.")
    lab.command("docmanager:save")
    lab.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    lab.page.evaluate(f"{PANEL}.dispose()")


def test_three_pupils_take_the_assignment_and_the_shipped_notebook_marks_them(browser, tmp_path):
    hand_ins = tmp_path / "hand-ins"
    hand_ins.mkdir()
    (hand_ins / "._pupil-1.jsonl").write_bytes(b"\0\5\x16\7")
    (hand_ins / "pupil-4.jsonl").write_text("my essay")
    shutil.copy(EXAMPLES / "marking.ipynb", tmp_path)
    with jupyter(browser, tmp_path, reduced_motion="reduce") as lab:
        for number, (name, work) in enumerate(PUPILS.items()):
            desk = tmp_path / f"desk-{number}"
            desk.mkdir()
            shutil.copy(EXAMPLES / "class.ipynb", desk)
            take_assignment(lab, desk.name, *work)
            shutil.copy(desk / "class-journal.jsonl", hand_ins / f"{name}.jsonl")
            shutil.copy(desk / "class.ipynb", hand_ins / f"{name}.ipynb")
        panel = run_all(
            lab, "marking.ipynb", ("tournament(folder)", "tournament(folder, range(40))")
        )
        marks, hard, written, ranking = (panel.locator(".dataframe tbody").nth(n) for n in range(4))
        expect(marks.locator("tr").last).to_contain_text("not an Osmosis journal")
        expect(hard.locator("tr").first.locator("td").first).to_have_text("3")
        expect(written).to_contain_text("Bad luck, says desk-1.")
        expect(ranking.locator("tr")).to_contain_text(["pupil-1", "pupil-2", "NameError"])

    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[:7] for row in csv.reader(file)][1:] == [
            ["'=1+1.jsonl", "0", "0", "1", "0", "0", "0"],
            ["pupil-1.jsonl", "2", "2", "4", "3", "1", "1"],
            ["pupil-2.jsonl", "1", "0", "3", "1", "0", "0"],
            ["pupil-4.jsonl", "", "", "", "", "", ""],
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
