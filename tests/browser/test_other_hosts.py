"""A stand-in for Colab; and Voilà and marimo, which run where the extra `hosts` is installed."""

import re
import textwrap
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Table, free_port, serving, write_notebook

MANUAL = (Path(__file__).parents[2] / "docs/hosts.md").read_text("utf-8")
MARIMO_RECIPE = re.findall(r"## marimo.*?```py\n(.*?)```", MANUAL, re.DOTALL)[0]
MARIMO_APP = f"""
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from osmosis_widget import Game, OsmosisWidget, players
    return mo, Game, OsmosisWidget, players

@app.cell
def _(mo, OsmosisWidget):
{textwrap.indent(MARIMO_RECIPE, "    ")}
    return get_score, table

@app.cell
def _(get_score, mo):
    mo.md(f"Score in Python: {{get_score()}}.")

@app.cell
def _(mo, Game, players, table):
    def watch(_):
        rows = ["7H", "7S", "7D", "7C"]
        table.game = Game.from_position(rows, ["KC KD"], stock="KS KH", rest="foundations")
        table.watch(players.greedy, delay=0.02)

    button = mo.ui.button(label="Watch", on_click=watch)
    button
"""
# What any thread but the kernel's own sends to a widget is lost, as it is in Colab.
DROP_BACKGROUND_UPDATES = """
import threading, unittest.mock, ipykernel.comm.comm

def publish_unless_background(comm, *args, _publish=ipykernel.comm.comm.BaseComm.publish_msg, **kw):
    thread = threading.current_thread()
    if thread is threading.main_thread() or type(thread).__module__.startswith("ipykernel"):
        _publish(comm, *args, **kw)

dropping = unittest.mock.patch.object(
    ipykernel.comm.comm.BaseComm, "publish_msg", publish_unless_background
)
dropping.start()
"""


@pytest.fixture
def like_colab(lab):
    lab.python(DROP_BACKGROUND_UPDATES)
    yield lab
    lab.python("dropping.stop()")


def test_the_stand_in_drops_what_a_thread_sends(like_colab):
    like_colab.clear()
    like_colab.run("a, b = ipywidgets.Label('old a'), ipywidgets.Label('old b'); display(a, b)")
    like_colab.python(
        "thread = threading.Thread(target=setattr, args=(a, 'value', 'new a'))\n"
        "thread.start(); thread.join(); b.value = 'new b'"
    )
    expect(like_colab.page.locator(".widget-label:visible")).to_have_text(["old a", "new b"])


@pytest.mark.parametrize(
    "script",
    ["turn()", "turn(); time.sleep(0.5)"],
    ids=["a cell", "a cell that stays busy"],
)
def test_without_background_updates_a_scripts_last_move_is_shown(like_colab, script):
    table = like_colab.show("game = Game(1); OsmosisWidget(game)")
    like_colab.python("def turn():\n    for _ in range(500): game.turn_stock()")
    like_colab.run(script, cell=1)
    table.expect_moves(500)


def test_without_background_updates_playback_is_shown(like_colab):
    table = like_colab.show("w = OsmosisWidget(seed=1); w")
    like_colab.run("playback = w.watch(players.greedy, delay=0.3)", cell=1)
    table.expect_played("KS")
    table.button("Stop").click()
    like_colab.run("w.game.new_deal(5367); w.watch(players.greedy, delay=0.01)", cell=1)
    expect(table.root).to_have_attribute("data-status", "won")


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
        table.more("Show me")
        table.expect_played("JS")


def test_marimo(browser, tmp_path):
    pytest.importorskip("marimo", reason='Opt in with: pip install -e ".[hosts]"')
    (tmp_path / "app.py").write_text(MARIMO_APP, "utf-8")
    port = free_port()
    arguments = ["marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    with serving(arguments, port, tmp_path) as url, browser.new_page() as page:
        page.goto(url)
        table = play_by_mouse_and_keyboard(page)
        expect(page.get_by_text("Score in Python: 2.")).to_be_visible()
        page.evaluate("document.body.classList.add('dark')")
        expect(table.root).to_have_attribute("data-theme", "dark")
        table.more("Show me")
        table.expect_played("JS")
        expect(page.get_by_text(re.compile(r"Score in Python: ([3-9]|\d\d)\."))).to_be_visible()
        page.get_by_role("button", name="Watch", exact=True).click()
        expect(table.root).to_have_attribute("data-status", "won")
        expect(page.get_by_text("Score in Python: 52.")).to_be_visible()
