"""Coming back to the shipped play.ipynb, in a real Jupyter."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hosts import PANEL, Notebook, Table, notebook_7_page


def ways_back(notebook):
    """Yields after each way of losing the page or the kernel."""
    yield "first run"
    notebook.page.reload()
    notebook.wait_for_kernel()
    expect(notebook.page.locator(".osmosis")).to_have_count(0)
    yield "reload before any save"
    notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    yield "restart"


def test_play_picks_up_the_game(shared_lab):
    (folder := shared_lab.folder / "coming-back").mkdir()
    shutil.copy(Path(__file__).parents[2] / "examples/play.ipynb", folder)
    with notebook_7_page(shared_lab, "coming-back/play.ipynb") as page:
        notebook, table = Notebook(page), Table(page.locator(".osmosis").first)
        for moves, _way in enumerate(ways_back(notebook)):
            notebook.command("notebook:run-all-cells")
            table.expect_moves(moves)
            table.click("draw")
            table.expect_moves(moves + 1)
        table.more("My games")
        expect(table.root).to_contain_text("unfinished", ignore_case=True)
        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
