"""The link between a game, its widgets and their clients."""

import json
import re
import sys
import threading
from types import SimpleNamespace

import ipywidgets
import pytest
import traitlets

from osmosis_widget import Game, OsmosisError, OsmosisWidget
from tests.support import PRESETS, Browser, endgame, eventually, face_down, greedy_game


def test_clicks_and_scripts_play_the_same_game():
    game = Game(1)
    first, second = OsmosisWidget(game), OsmosisWidget(game)
    Browser(first).click("draw")
    game.play("KS")
    eventually(lambda: first.snapshot["moves"] == second.snapshot["moves"] == 2)
    assert game.moves == ["draw", "KS"]


def test_in_marimo_a_watched_move_waits_for_the_clients_message(monkeypatch):
    kernel = threading.current_thread()
    marimo = SimpleNamespace(running_in_notebook=lambda: threading.current_thread() is kernel)
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    browser = Browser(OsmosisWidget(seed=1))
    browser.widget.watch("draw KS", delay=0)
    # With no client, this one is played by the scheduler, which comes to it after the first.
    later = OsmosisWidget(seed=1).watch("draw KS", delay=0.01)
    eventually(lambda: later.status == "stopped")
    assert browser.widget.game.moves == []
    browser.do("sync")
    assert browser.widget.game.moves == ["draw"]


def test_a_refusal_sends_back_no_text_but_a_cards_name():
    browser = Browser(OsmosisWidget(endgame("three-passes", reserves=["KC"])))
    assert "nothing to turn" in browser.do("turn", "\ud800")
    assert browser.widget.snapshot["message"]["refused"] is None


@pytest.mark.parametrize("rules", PRESETS)
def test_a_snapshot_is_small_and_holds_no_face_down_card(rules):
    browser = Browser(OsmosisWidget(seed=10**20 - 1, rules=rules))
    game = browser.widget.game
    while game.status == "playing":
        text = json.dumps(browser.widget.snapshot, ensure_ascii=False)
        assert len(text.encode()) <= 5000
        on_table = json.dumps(browser.widget.snapshot | {"memory": None, "options": None})
        assert not [card for card in face_down(game.state) if f'"{card}"' in on_table]
        assert not [card for card in game.view.unseen if re.search(rf"\b{card}\b", text)]
        assert not [card for card in game.view.unseen if card.label in text]
        browser.click(game.legal_moves()[0])


def test_a_clients_own_quick_clicks_all_count():
    browser = Browser(OsmosisWidget(seed=1))
    revision = browser.widget.snapshot["revision"]
    for _ in range(20):
        browser.do("turn", revision=revision)
    assert browser.widget.game.cursor == 20


@pytest.mark.parametrize(
    "interfere",
    [
        lambda widget: widget.game.turn_stock(),
        lambda widget: Browser(widget).do("turn"),
        lambda widget: setattr(widget, "game", Game(2)),
    ],
    ids=["script", "other client", "other game"],
)
def test_a_click_on_a_table_that_someone_else_has_changed_is_refused(interfere):
    browser = Browser(OsmosisWidget(seed=1))
    browser.do("turn")
    revision = browser.widget.snapshot["revision"]
    interfere(browser.widget)
    cursor = browser.widget.game.cursor
    assert "had changed" in browser.do("turn", revision=revision)
    browser.do("turn")
    assert "had changed" in browser.do("turn", revision=revision)
    assert browser.widget.game.cursor == cursor + 1


def test_what_an_observer_plays_is_not_the_clients_own():
    game = Game(1)
    browser = Browser(OsmosisWidget(game))
    game.observe(lambda game: game.cursor == 1 and game.play("KS"))
    revision = browser.widget.snapshot["revision"]
    browser.do("turn", revision=revision)
    assert "had changed" in browser.do("turn", revision=revision)


def test_many_scripted_moves_are_throttled_but_the_last_is_sent():
    widget, sent, scores = OsmosisWidget(seed=1), [], []
    widget.observe(sent.append, "snapshot")
    widget.observe(lambda change: scores.append(change.new), "score")
    for move in greedy_game(1).moves:
        widget.game.play(move)
    assert (scores, widget.status) == (list(range(2, 53)), "won")
    for cursor in range(10_000):
        widget.game.goto(cursor % 100)
    eventually(lambda: widget.snapshot["moves"] == 99)
    assert len(sent) < 1000


def test_only_the_newest_widget_without_clients_is_repainted_and_closed_ones_let_go():
    game, repaints = Game(1), []
    widgets = [OsmosisWidget(game) for _ in range(200)]
    for widget in widgets:
        Browser(widget).do("goodbye")
        widget.observe(lambda change: repaints.append(change.owner), "snapshot")
    game.play("draw KS")
    assert (repaints, widgets[0].score, len(game._observers._callbacks)) == (widgets[-1:], 2, 1)
    assert Browser(widgets[0]).widget.snapshot["moves"] == 2
    for widget in widgets:
        widget.close()
    assert not game._observers._callbacks


GOOD = {"action": "turn", "value": "", "view": "a", "serial": 1, "revision": 2**40}


@pytest.mark.parametrize(
    "message",
    [None, [], "turn", {}, {"action": "turn"}]
    + [GOOD | {key: bad} for key in GOOD for bad in (None, [], {}, 1.5, True, "x" * 999, -1)]
    + [GOOD | {"action": name} for name in ("", "close", "__init__", "turn ")],
)
def test_a_malformed_message_changes_nothing(message):
    widget = OsmosisWidget(seed=1)
    before = widget.snapshot
    widget._handle_custom_msg(message, [])
    assert (widget.snapshot, widget.game.length) == (before, 0)


def test_the_browser_can_write_settings_and_nothing_else(monkeypatch):
    widget, sent = OsmosisWidget(seed=1), []
    before = widget.get_state()
    monkeypatch.setattr(widget, "send_state", lambda key: sent.append(widget.get_state(key)))
    widget.set_state(
        {"snapshot": {}, "score": 9, "game": 1, "_esm": "", "theme": "red", "four_color": True}
    )
    assert widget.get_state() == before | {"four_color": True}
    assert {"snapshot": before["snapshot"]} in sent
    assert {"theme": "auto"} in sent


def test_traits_link_and_status_is_read_only():
    widget, box = OsmosisWidget(endgame(waste="KC")), ipywidgets.Checkbox()
    ipywidgets.link((widget, "assist"), (box, "value"))
    box.value = False
    assert Browser(widget).widget.snapshot["tips"] == {}
    with pytest.raises(traitlets.TraitError):
        widget.status = "won"


@pytest.mark.parametrize("kind", ["game", "trait"])
def test_an_observers_error_is_shown_in_the_widget(kind, reported):
    browser = Browser(OsmosisWidget(endgame(waste="KC")))
    if kind == "game":
        browser.widget.game.observe(lambda game: 1 / 0)
    else:
        browser.widget.observe(lambda change: 1 / 0, "score")
    assert "ZeroDivisionError" in browser.do("play", "KC")
    assert browser.widget.status == "won"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": Game(1), "seed": 1}, "not both"),
        ({"game": 17}, "A Game is needed"),
        ({"four_colour": True}, "Did you mean 'four_color'"),
        ({"autosave": 3}, "path"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(OsmosisError, match=words):
        OsmosisWidget(**arguments)


def test_marks_last_until_the_next_deal_and_reach_the_static_picture():
    browser = Browser(OsmosisWidget(seed=1))
    browser.widget.mark("A♦", "9S", caption="<b>Look</b>")
    browser.click("draw")
    assert browser.widget.snapshot["marks"] == ["AD", "slot 1 9"]
    data, _ = browser.widget._repr_mimebundle_()
    assert re.match('<img src=".*" alt=".*&lt;b&gt;Look', data["text/html"])
    assert "data-mark='AD'" in browser.widget.to_svg()
    browser.do("new")
    assert (browser.widget.snapshot["marks"], browser.widget.snapshot["caption"]) == ([], "")
