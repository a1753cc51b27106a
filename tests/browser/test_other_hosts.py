"""Voilà and marimo. These run where the extra `hosts` is installed."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Table, free_port, serving, write_notebook

MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from osmosis_widget import OsmosisWidget

    table = OsmosisWidget(seed=1)
    get_score, set_score = mo.state(table.score)
    table.observe(lambda change: set_score(change.new), "score")
    table
    return get_score, mo

@app.cell
def _(get_score, mo):
    mo.md(f"Score in Python: {get_score()}")
"""


def play_by_mouse_and_keyboard(page):
    table = Table(page.locator(".osmosis"))
    expect(table.root).to_be_visible(timeout=90_000)
    table.click("draw")
    table.expect_moves(1)
    page.keyboard.press("ArrowUp")
    expect(table.card("KS")).to_be_focused()
    page.keyboard.press("Enter")
    table.expect_played("KS")
    return table


def test_voila(browser, tmp_path):
    pytest.importorskip("voila", reason='Opt in with: pip install -e ".[hosts]"')
    write_notebook(tmp_path / "app.ipynb", "from osmosis_widget import *; OsmosisWidget(seed=1)")
    port = free_port()
    arguments = ["voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with serving([*arguments, "--theme=dark"], port, tmp_path) as url, browser.new_page() as page:
        page.goto(url)
        table = play_by_mouse_and_keyboard(page)
        expect(table.root).to_have_attribute("data-theme", "dark")
        table.button("Show me").click()
        table.expect_played("JS")


def test_marimo(browser, tmp_path):
    pytest.importorskip("marimo", reason='Opt in with: pip install -e ".[hosts]"')
    (tmp_path / "app.py").write_text(MARIMO_APP)
    port = free_port()
    arguments = ["marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    with serving(arguments, port, tmp_path) as url, browser.new_page() as page:
        page.goto(url)
        table = play_by_mouse_and_keyboard(page)
        expect(page.get_by_text("Score in Python: 2")).to_be_visible()
        page.evaluate("document.body.classList.add('dark')")
        expect(table.root).to_have_attribute("data-theme", "dark")
        table.button("Show me").click()
        table.expect_played("JS")
