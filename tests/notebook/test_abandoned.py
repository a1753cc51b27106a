"""Widgets that are closed, or left behind by a cell that was run again."""

import gc
import json
import weakref

import ipywidgets
import pytest

from osmosis_widget import Game, OsmosisWidget, Quiz, Tutorial
from osmosis_widget.notebook.host import clients, idle
from tests.support import Browser, eventually


@pytest.mark.parametrize("kind", [OsmosisWidget, Tutorial, Quiz])
def test_a_closed_widget_its_game_and_its_layout_are_freed(kind, tmp_path):
    widget = Browser(kind(journal=tmp_path / "journal")).widget
    widget._session.watch([], 100, planner=lambda state: state.legal_moves()[:1])
    kept = [weakref.ref(thing) for thing in (widget, widget.game, widget.layout)]
    widget.close()
    del widget
    eventually(lambda: gc.collect() >= 0 and not any(thing() for thing in kept))


def test_a_layout_that_was_given_stays_open():
    layout = ipywidgets.Layout()
    OsmosisWidget(layout=layout).close()
    assert layout.comm


def test_an_abandoned_widget_is_small_and_wakes_when_it_is_shown_again():
    game, browsers = Game(1), []
    for _ in range(3):
        browsers.append(Browser(OsmosisWidget(game)))
        browsers[-1].do("goodbye") if len(browsers) < 3 else game.play("draw KS")
    first, second, newest = (browser.widget for browser in browsers)
    assert len(json.dumps(first.get_state())) < 2500
    assert first.score == 2
    Browser(first)
    second._repr_mimebundle_()
    for widget in (first, second):
        assert (widget._esm, widget._css, widget.snapshot["moves"]) == (newest._esm, newest._css, 2)


def rerun(game, times):
    widgets = []
    for _ in range(times):
        widgets.append(OsmosisWidget(game))
        widgets[-1]._repr_mimebundle_()
        Browser(widgets[-1]).do("goodbye")
    return widgets


def test_hundreds_of_runs_leave_few_models_for_a_reload_to_make():
    rerun(Game(1), 300)
    assert len(ipywidgets.Widget.get_manager_state()["state"]) <= 2 * 32


@pytest.mark.parametrize("use", [lambda w: w._repr_mimebundle_(), lambda w: ipywidgets.HBox([w])])
def test_a_widget_whose_model_was_closed_can_be_shown_again(use):
    game = Game(1)
    old, *_ = rerun(game, 70)
    assert old.comm is None
    old.four_color, old.layout.width = True, "40em"
    game.play("draw")
    use(old)
    models = ipywidgets.Widget.get_manager_state()["state"]
    assert models[old.model_id]["state"]["four_color"]
    assert models[old.layout.model_id]["state"]["width"] == "40em"
    browser = Browser(old)
    browser.click("KS")
    assert browser.refresh()["moves"] == 2


def test_a_model_stays_open_while_a_box_a_link_or_a_cell_may_need_it():
    boxed, linked, not_yet_drawn, on_a_closed_page, unused = (Quiz(1) for _ in range(5))
    ipywidgets.VBox([boxed])
    ipywidgets.jslink((linked, "four_color"), (ipywidgets.Checkbox(), "value"))
    not_yet_drawn._repr_mimebundle_()
    Browser(on_a_closed_page).do("goodbye", "page")
    for _ in range(70):
        OsmosisWidget()
    for widget in (boxed, linked, not_yet_drawn, on_a_closed_page):
        assert widget.comm and not widget.snapshot
    assert unused.comm is None
    unused.close()
    assert (unused.comm, unused.layout.comm) == (None, None)


def test_a_client_that_was_removed_without_a_goodbye_is_no_longer_repainted(monkeypatch):
    monkeypatch.setattr(clients, "_SECONDS_TO_ANSWER", -1)
    gone = Browser(OsmosisWidget(seed=1))
    here = Browser(OsmosisWidget(gone.widget.game))
    here.click("draw")
    eventually(lambda: gone.widget.snapshot["moves"] == 1)
    here.do("sync")
    here.widget.game.play("KS")
    eventually(lambda: here.widget.snapshot["moves"] == 2)
    assert gone.widget.snapshot["moves"] == 1
    gone.do("seen")
    assert gone.widget.snapshot["moves"] == 2


def test_a_games_only_table_is_let_go_too(monkeypatch):
    monkeypatch.setattr(clients, "_SECONDS_TO_ANSWER", -1)
    widget = Browser(OsmosisWidget(seed=1)).widget
    widget.game.play("draw")
    eventually(lambda: widget.snapshot["moves"] == 1)
    Browser(Quiz(1))
    widget.game.play("KS")
    eventually(lambda: not widget._repainter._throttle.is_pending)
    assert widget.snapshot["moves"] == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [("seed", "when the widget is made"), ("four_colour", "'four_color'"), ("x", "nothing")],
)
def test_setting_what_the_widget_does_not_have_warns(name, words):
    with pytest.warns(UserWarning, match=words) as caught:
        setattr(OsmosisWidget(seed=1), name, 17)
    assert caught[-1].filename == __file__


def test_tables_that_no_browser_has_greeted_are_all_saved_by_nbclient():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    cells = [
        "from osmosis_widget import *; from ipywidgets import HBox",
        *(f"OsmosisWidget(seed={seed})" for seed in range(1, 21)),
        "boxed = [OsmosisWidget(seed=seed) for seed in range(21, 71)]; HBox(boxed[:25])",
        # The second move comes too soon after the first to be repainted at once.
        "for table in boxed[:25]: table.game.turn_stock(); table.game.turn_stock()",
        "never_shown = [OsmosisWidget(seed=99) for _ in range(30)]",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook)
    (saved,) = notebook.metadata.widgets.values()
    tables = [model["state"] for model in saved["state"].values() if model["state"].get("snapshot")]
    moves = {int(t["snapshot"]["session"]["seed"]): t["snapshot"]["moves"] for t in tables}
    assert moves == dict.fromkeys([*range(1, 21), 99], 0) | dict.fromkeys(range(21, 46), 2)
    assert (len(tables), {table["_esm"] for table in tables}) == (45 + 12, {idle.SCRIPT})


def test_once_there_is_a_browser_only_the_newest_tables_wait_for_it_awake():
    widgets = []
    for _ in range(20):
        widgets.append(OsmosisWidget(seed=1))
        widgets[-1]._repr_mimebundle_()
    Browser(widgets[0])
    OsmosisWidget(seed=1)
    assert [bool(widget.snapshot) for widget in widgets] == [True] + [False] * 8 + [True] * 11


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        (Tutorial, "journal"),
        (Quiz, "journal"),
        (OsmosisWidget, "journal"),
        (OsmosisWidget, "autosave"),
    ],
)
def test_running_a_cell_again_frees_its_old_widgets_and_their_games(
    kind, file, tmp_path, monkeypatch
):
    monkeypatch.setattr(idle, "_MOST_ASLEEP", 1)
    kept = []
    for _ in range(8):
        browser = Browser(kind(**{file: tmp_path / "file"}))
        browser.do("turn")
        browser.do("goodbye")
        kept += [weakref.ref(browser.widget), weakref.ref(browser.widget.game)]
    widgets, games = kept[0:8:2], kept[1:8:2]
    newest = browser.widget.game
    eventually(lambda: gc.collect() >= 0 and not any(widget() for widget in widgets))
    # A new table may go on with the very same game.
    eventually(lambda: gc.collect() >= 0 and all(game() in (None, newest) for game in games))
