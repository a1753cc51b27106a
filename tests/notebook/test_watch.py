import pytest

from osmosis_widget import Game, OsmosisError, OsmosisWidget, players
from tests.support import Browser, greedy_game

NEVER = 3600


def test_a_player_is_watched_to_the_end():
    widget = OsmosisWidget(seed=1)
    assert widget.watch(players.greedy, delay=0).wait(20)
    assert widget.game.moves == greedy_game(1).moves


def test_pause_step_resume_and_stop():
    browser = Browser(OsmosisWidget(seed=1))
    playback = browser.widget.watch("draw KS draw draw", delay=NEVER)
    assert "pause" in browser.refresh()["controls"]
    browser.do("step")
    playback.step()
    assert (playback.status, browser.widget.game.moves) == ("paused", ["draw", "KS"])
    browser.do("resume")
    assert playback.status == "playing"
    browser.do("stop")
    playback.step()
    assert (playback.wait(20), browser.widget.game.cursor) == (True, 2)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda widget: Browser(widget).click("draw"),
        lambda widget: widget.watch("draw", delay=NEVER),
        lambda widget: setattr(widget, "game", Game(2)),
        OsmosisWidget.close,
    ],
    ids=["click", "another watch", "another game", "close"],
)
def test_watching_stops_when_something_else_takes_over(interrupt):
    widget = OsmosisWidget(seed=1)
    playback = widget.watch(players.greedy, delay=NEVER)
    interrupt(widget)
    assert playback.wait(20)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: None, "None is not a card"),
        (lambda view: "redeal", "needs an empty stock"),
        (lambda view: view.legal_moves()[-1], "only turns the stock"),
    ],
)
def test_a_faulty_player_is_stopped_and_the_widget_says_why(player, words):
    browser = Browser(OsmosisWidget(seed=1))
    assert browser.widget.watch(player, delay=0).wait(20)
    assert words in browser.refresh()["message"]["text"]


@pytest.mark.parametrize(
    "arguments", [("draw redeal",), ("draw 7X",), (3,), ("draw", -1), ("draw", float("nan"))]
)
def test_bad_moves_or_delays_are_refused_before_anything_is_played(arguments):
    widget = OsmosisWidget(seed=1)
    with pytest.raises(OsmosisError):
        widget.watch(*arguments)
    assert widget.game.length == 0
