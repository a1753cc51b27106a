"""Coming back to the shipped notebooks, in a real JupyterLab."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import PANEL, Table, jupyter

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def classroom(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for name in ("play.ipynb", "learn.ipynb"):
        shutil.copy(EXAMPLES / name, folder)
    with jupyter(browser, folder) as notebook:
        notebook.page.on("dialog", lambda dialog: dialog.accept())
        yield notebook


def open_example(notebook, name):
    """As a reload does: all that was not saved is gone, and a running kernel is still there."""
    page = notebook.page
    page.goto(f"{page.url.split('/lab')[0]}/lab/tree/{name}?reset")
    page.wait_for_function(f"{PANEL}?.context?.path === '{name}'", timeout=90_000)
    notebook.wait_for_kernel()


def run_cell_by_cell(notebook, count):
    for cell in range(count):
        notebook.page.evaluate(f"({PANEL}.content).activeCellIndex = {cell}")
        notebook.command("notebook:run-cell")


def ways_back(notebook, name, cells):
    """Yields after each way of losing the page or the kernel, and running the cells again."""
    open_example(notebook, name)
    notebook.command("notebook:run-all-cells")
    yield "first run"
    open_example(notebook, name)
    expect(notebook.page.locator(".osmosis")).to_have_count(0)
    run_cell_by_cell(notebook, cells)
    yield "reload before any save"
    open_example(notebook, name)
    notebook.command("notebook:run-all-cells")
    yield "reload after running cell by cell"
    notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    yield "restart"


def test_play_picks_up_the_game(classroom):
    table = Table(classroom.page.locator(".osmosis"))
    for moves, _way in enumerate(ways_back(classroom, "play.ipynb", cells=2)):
        table.expect_moves(moves)
        table.click("draw")
        table.expect_moves(moves + 1)
    table.more("My games")
    expect(table.root).to_contain_text("unfinished", ignore_case=True)


@pytest.mark.slow
def test_learn_picks_up_the_lessons_done_and_the_moves(classroom):
    table = Table(classroom.page.locator(".osmosis").first)
    to_play, played = ["3H", "KH", "2H", "TH"], None
    for _way, card in zip(ways_back(classroom, "learn.ipynb", cells=4), to_play, strict=True):
        if played:
            expect(table.root).to_contain_text("1 of 2 done")
            table.expect_played(played)
        table.click(card)
        table.expect_played(played := card)
        if card == "3H":
            table.button("Next").click()
            expect(table.root).to_contain_text("The first row")
    expect(table.root).to_contain_text("2 of 2 done")
