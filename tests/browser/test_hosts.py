"""The traps of notebook hosts, in JupyterLab and in Notebook 7."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from osmosis_widget import OsmosisWidget
from tests.browser.hosts import PANEL, Notebook, Table, notebook_7_page, write_notebook
from tests.support import greedy_game

WIDGET = "game = Game(1); w = OsmosisWidget(game); w"


@pytest.fixture(scope="module")
def notebook_7(shared_lab):
    write_notebook(shared_lab.folder / "seven.ipynb", "")
    with notebook_7_page(shared_lab, "seven.ipynb") as page:
        yield Notebook(page)


@pytest.fixture(params=["lab", "notebook_7"])
def host(request, shared_lab):
    """For keys, which the two hosts handle differently. They share the code for widgets."""
    return request.getfixturevalue(request.param)


def test_twenty_clicks_with_no_pause_make_twenty_moves(lab):
    table = lab.show(WIDGET)
    table.stock.evaluate("stock => { for (let i = 0; i < 20; i++) stock.click() }")
    table.expect_moves(20)
    table.stock.click(click_count=20)
    table.expect_moves(40)


def test_no_key_leaks_to_the_notebook(host):
    table = host.show(WIDGET)
    host.run("1", cell=1)
    for target in (table.stock, table.card("AD"), table.button("Redo"), table.root):
        target.click(position={"x": 4, "y": 4})
        for key in ("a", "b", "d", "d", "x", "m", "z", "ArrowDown", "Control+z", "Shift+Enter"):
            host.page.keyboard.press(key)
        expect(table.root.locator(":focus")).to_have_count(1)
    table.open_more()
    table.seed.press_sequentially("ddxm")
    for key in ("Escape", "d", "d"):
        host.page.keyboard.press(key)
    expect(table.root.locator(":focus")).to_have_count(1)
    expect(table.seed).to_have_value("1")
    assert host.cell_sources() == [WIDGET, "1"]


def test_the_hosts_own_chords_work_from_the_table(host):
    table = host.show(WIDGET)
    host.page.wait_for_function(f"{PANEL}.context.model.dirty")
    table.click("draw")
    host.page.keyboard.press("Control+s")
    host.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    table.stock.press("Control+Shift+C")
    expect(host.page.locator(".lm-CommandPalette-input")).to_be_focused()
    host.page.keyboard.press("Escape")
    table.expect_moves(1)


def test_ten_thousand_scripted_moves_end_on_the_final_position(lab):
    table = lab.show(WIDGET)
    lab.run("for _ in range(10_000): game.turn_stock()", cell=1)
    table.expect_moves(10_000)
    expect(table.card(lab.value("game.state.waste[-1]"))).to_be_visible()


@pytest.mark.parametrize("shown", ["w", "ipywidgets.HBox([w])"])
def test_a_loop_that_sleeps_plays_visibly_in_a_cell_that_is_run_again(lab, shown):
    table = lab.show(WIDGET)
    lab.clear()
    expect(table.root).to_have_count(0)
    lab.page.evaluate(
        """() => {
            const seen = window.seen = new Set();
            const note = () => seen.add(document.querySelector(".o-message")?.textContent);
            window.watcher?.disconnect();
            window.watcher = new MutationObserver(note);
            watcher.observe(document.body, {subtree: true, childList: true});
        }"""
    )
    lab.run(f"display({shown})\nfor _ in range(10): time.sleep(0.15); game.turn_stock()")
    table.expect_moves(10)
    assert lab.page.evaluate("seen.size") >= 6


def test_clicks_during_a_script_play_nothing_but_what_was_clicked(lab):
    table = lab.show("game = Game.from_position(['7H'], ['4H 3H 2H']); OsmosisWidget(game)")
    lab.run("for _ in range(150): game.turn_stock(); time.sleep(0.01)", cell=1, wait=False)
    expect(table.root.get_by_text("0 moves", exact=True)).to_be_hidden()
    table.card("2H").evaluate("card => { for (let i = 0; i < 5; i++) card.click() }")
    moves = lab.value("Game.from_json(game.to_json()).moves")
    assert [move for move in moves if move not in ("draw", "redeal")] in ([], ["2H"])
    assert len(moves) >= 150


def test_two_views_and_ten_widgets_stay_in_step_and_close(lab):
    lab.show("game = Game(1); ws = [OsmosisWidget(game) for _ in range(10)]; display(ws[0], *ws)")
    tables = lab.page.locator(".osmosis")
    expect(tables).to_have_count(11)
    Table(tables.first).click("draw")
    expect(tables.locator("[data-card=KS]")).to_have_count(11)
    lab.python("ws[0].close()")
    expect(tables).to_have_count(9)


def test_a_reload_shows_the_game_as_it_is_now_and_old_widgets_survive_it(notebook_7):
    notebook_7.python("game = Game(1); ws = [OsmosisWidget(game) for _ in range(45)]")
    table = notebook_7.show("OsmosisWidget(game)")
    try:
        assert notebook_7.value("sum(bool(w.snapshot) for w in ws)") <= 12
        table.click("draw")
        notebook_7.command("docmanager:save")
        notebook_7.page.reload()
        notebook_7.wait_for_kernel()
        table.click("KS")
        table.expect_moves(2)
        notebook_7.show("ws[0]").expect_moves(2)
        notebook_7.show("ipywidgets.HBox([ws[1]])").click("draw")
        table.expect_moves(3)
    finally:
        notebook_7.python("ipywidgets.Widget.close_all()")


def test_a_widget_that_was_put_to_sleep_wakes_when_it_is_shown(lab):
    first = lab.show(WIDGET)
    lab.python("old = OsmosisWidget(game); newer = [OsmosisWidget(game) for _ in range(13)]")
    assert lab.value("old.snapshot") == {}
    expect(first.root.locator(".o-felt")).to_have_css("position", "relative")
    # Inside a box, Python is not told that it is being shown.
    lab.run("ipywidgets.HBox([old])", cell=1)
    woken = Table(lab.page.locator(".osmosis").nth(1))
    woken.click("draw")
    woken.expect_moves(1)
    first.expect_moves(1)
    expect(lab.page.get_by_text("The table comes when")).to_have_count(0)


def test_a_table_that_is_put_to_sleep_while_on_screen_comes_back(lab):
    table = lab.show(WIDGET)
    table.root.evaluate("root => root.id = 'before'")
    lab.python("w._lifecycle.sleep()")
    expect(lab.page.locator("#before")).to_have_count(0)
    table.click("draw")
    table.expect_moves(1)


def test_running_the_cell_again_and_again_leaves_few_widgets_awake(lab):
    lab.python("game = Game(1); ws = []")
    for _ in range(15):
        lab.run("ws.append(OsmosisWidget(game)); ws[-1]")
    expect(lab.page.locator(".osmosis")).to_have_count(1)
    table = Table(lab.page.locator(".osmosis"))
    table.click("draw")
    table.expect_moves(1)
    assert lab.value("sum(len(w._clients) for w in ws)") == 1
    assert lab.value("sum(bool(w.snapshot) for w in ws)") <= 12


def test_a_busy_kernel_is_said_and_play_recovers(lab):
    table = lab.show(WIDGET)
    # Holding the lock keeps the click waiting on hosts that handle it on another thread, too.
    lab.run("with game.lock: print(6 * 7, flush=True); time.sleep(40)", cell=1, wait=False)
    expect(lab.page.locator(".jp-OutputArea-output").last).to_have_text("42")
    table.click("draw")
    expect(table.sentence).to_contain_text("busy or gone")
    lab.command("notebook:interrupt-kernel")
    expect(table.sentence).to_contain_text("Drew K♠")


def test_a_restarted_kernel_is_said_and_autosave_resumes(notebook_7):
    code = "from osmosis_widget import *\nOsmosisWidget(seed=1, autosave='game.json')"
    table = notebook_7.show(code)
    table.click("draw")
    table.click("KS")
    table.expect_moves(2)
    notebook_7.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook_7.wait_for_kernel()
    table.click("draw")
    expect(table.sentence).to_contain_text("run the cell again")
    notebook_7.show(code).expect_moves(2)


def test_an_untrusted_notebook_shows_pictures_also_for_widgets_that_are_gone(lab):
    learn = nbformat.read(Path(__file__).parents[2] / "examples/learn.ipynb", 4)
    data, _ = OsmosisWidget(greedy_game(5367))._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    outputs = [nbformat.v4.new_output("display_data", data)]
    learn.cells.insert(0, nbformat.v4.new_code_cell(outputs=outputs))
    nbformat.write(learn, lab.folder / "learn.ipynb")
    with lab.another_notebook("learn.ipynb") as panel:
        for words in ("won, 52 of 52", "playing, 1 of 52"):
            picture = panel.get_by_alt_text(f"Osmosis table, {words}").first
            expect(picture).to_be_visible()
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 600
        expect(panel.get_by_text("model not found")).to_have_count(0)
