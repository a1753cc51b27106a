"""The settings that make a table smaller: `controls` and `disabled`."""

import ipywidgets
import pytest

from osmosis_widget import Journal, Move, OsmosisWidget, Quiz, Tutorial
from tests.support import Browser, eventually


@pytest.mark.parametrize("kind", [OsmosisWidget, Tutorial, Quiz])
def test_a_disabled_table_answers_every_action_and_carries_out_none(kind):
    browser = Browser(kind(disabled=True))
    widget = browser.widget
    widget.game.turn_stock()
    playback = widget._session.watch([Move("draw")], 3600)
    before = browser.refresh()
    for name in [name[4:] for name in dir(widget) if name.startswith("_do_")]:
        browser.do(name, "1")
        assert widget.snapshot["acks"][browser.view] == browser.serial
    for part in ("moves", "deal", "message", "controls"):
        assert widget.snapshot[part] == before[part]
    assert playback.status == "playing"


def test_disabled_can_be_linked_and_applies_to_that_widget_only():
    first, box = Browser(OsmosisWidget(seed=1)), ipywidgets.Checkbox(True)
    second = Browser(OsmosisWidget(first.widget.game))
    ipywidgets.link((box, "value"), (first.widget, "disabled"))
    first.click("draw")
    second.click("draw")
    eventually(lambda: first.widget.snapshot["moves"] == 1)
    box.value = False
    first.click("KS")
    assert first.widget.game.moves == ["draw", "KS"]


def test_the_browser_cannot_enable_a_table_or_change_the_settings_of_a_disabled_one():
    widget = OsmosisWidget(seed=1, controls=False, disabled=True)
    before = widget.get_state()
    widget.set_state({"disabled": False, "controls": True, "assist": False, "winnable_only": True})
    assert widget.get_state() == before
    widget.disabled = False
    widget.set_state({"controls": True, "assist": False})
    assert (widget.controls, widget.assist) == (False, False)


@pytest.mark.parametrize("link", [ipywidgets.jslink, ipywidgets.jsdlink])
def test_a_link_that_python_made_in_the_browser_is_obeyed(link):
    widget = OsmosisWidget(seed=1, controls=False, disabled=True)
    link((ipywidgets.Checkbox(True), "value"), (widget, "disabled"))
    ipywidgets.jsdlink((widget, "controls"), (ipywidgets.Checkbox(), "value"))
    widget.set_state({"controls": True, "disabled": False})
    assert (widget.controls, widget.disabled) == (False, False)


def test_a_journal_keeps_the_other_settings_but_not_these(tmp_path):
    journal = Journal(tmp_path / "journal")
    widget = OsmosisWidget(journal=journal, controls=False, assist=False, theme="dark")
    widget.disabled = True
    widget.close()
    later = OsmosisWidget(journal=journal, theme="light")
    assert (later.controls, later.disabled) == (True, False)
    assert (later.assist, later.theme) == (False, "light")
