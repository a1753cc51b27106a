"""What a table says during play: its English is as recorded, and all of it can be translated."""

import random

import pytest

from osmosis_widget import Game, OsmosisWidget, Quiz, Tutorial, players
from osmosis_widget.notebook.host.idle import registry
from osmosis_widget.session import rating
from tests.language.pseudo import english_in, in_pseudo_language
from tests.language.record import assert_english_is_as_recorded
from tests.support import PRESETS, Browser, draw_on_choice, endgame, eventually, greedy_game

ACTIONS = ["turn"] * 3 + ["card"] * 4 + ["undo", "redo", "seek", "play_on", "option", "facedown"]


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(rating, "_DELAY", 0)


def words_of(snapshot):
    """All the text that a snapshot has for a person to read."""
    return [
        snapshot["message"]["text"],
        snapshot["ending"],
        snapshot["notice"],
        snapshot["pass"],
        *snapshot["rules"],
        *(each["text"] for each in (*snapshot["rows"], *snapshot["tips"].values())),
        *(each["label"] for each in (snapshot["memory"] or {"passes": []})["passes"]),
        *snapshot.get("session", {"presets": {}})["presets"].values(),
    ]


def said(browser, action, value=""):
    """What the table says once an action's moves are made, and any ending is scored."""
    with browser.widget.game.lock:
        browser.do(action, value)
        if playback := browser.widget._session.running:
            playback.hurry()
            playback.wait()
    eventually(lambda: browser.refresh()["poll"] is None)
    snapshot = browser.widget.snapshot
    labels = [each["label"] for each in (snapshot["memory"] or {"passes": []})["passes"]]
    return " ".join([browser.said, snapshot["ending"], snapshot["notice"], *labels]).strip()


def random_play(rules):
    rng, browser = random.Random(rules), Browser(OsmosisWidget(seed=3, rules=rules))
    game = browser.widget.game
    for action in rng.choices(ACTIONS, k=50):
        cards = game.state.playable_cards() or game.state.top_cards()
        options = [option["card"] for option in browser.widget.snapshot["options"]]
        if action == "card" and cards:
            yield said(browser, "play", str(cards[0]))
        elif action == "option":
            yield said(browser, action, rng.choice(options or ["wait"]))
        elif action != "play_on" or rules in ("classic", "open-stock"):
            yield said(browser, action)


def controls():
    browser = Browser(OsmosisWidget(seed=8))
    script = (
        "redo, undo, check, turn, restart, undo, seed x, seed 2, undo, goto 0, undo, show, undo"
    )
    for step in script.split(", "):
        yield said(browser, *step.split())
    browser.widget.winnable_only = True
    yield said(browser, "seed", "2")
    yield said(browser, "turn")
    yield said(browser, "check")
    browser.widget.game.new_deal(1)
    yield browser.do("turn", revision=0)
    yield said(browser, "undo")
    browser.widget.watch(lambda view: view.stock_move(), 0).wait()
    yield said(browser, "sync")
    for game in draw_on_choice(), endgame(stock="KC KD", waste="KS"):
        browser = Browser(OsmosisWidget(game))
        yield from (said(browser, action) for action in ("play_on", "seek", "seek", "undo"))


def endings():
    for seed, rules in [(1, "classic"), (2, "classic"), (8, "classic"), (8, "three-passes")]:
        browser = Browser(OsmosisWidget(seed=seed, rules=rules))
        browser.widget.game.play(greedy_game(seed, rules).moves)
        yield said(browser, "sync")
        for move in browser.widget.snapshot["session"]["choices"][:3]:
            yield said(browser, "goto", str(move))
        yield said(browser, "review")
    browser = Browser(OsmosisWidget(seed=1))
    browser.widget.watch(players.greedy, 0).wait()
    yield said(browser, "sync")
    yield said(Browser(OsmosisWidget(greedy_game(1))), "sync")


def files(folder):
    def opened(game=None, **files):
        return said(Browser(OsmosisWidget(game or Game(1), **files)), "sync")

    begun = greedy_game(2, until=lambda game: game.cursor == 3)
    first = Browser(OsmosisWidget(begun, autosave=folder / "1", journal=folder / "2"))
    yield opened(autosave=folder / "1")
    yield said(first, "sync")
    yield said(Browser(OsmosisWidget(journal=folder / "2")), "sync")
    yield opened(greedy_game(3, until=lambda game: game.cursor), autosave=folder / "1")
    browser = Browser(OsmosisWidget(begun.copy(), autosave=folder / "3"))
    browser.widget.game = Game(5)
    yield said(browser, "sync")
    Game(6).save(folder / "3")
    browser.click("draw")
    eventually(lambda: browser.refresh()["notice"])
    yield said(browser, "sync")


def everything_said(folder):
    played = [text for rules in PRESETS for text in random_play(rules)]
    return [*played, *controls(), *endings(), *files(folder)]


def test_the_english_is_as_recorded(tmp_path):
    assert_english_is_as_recorded("session", everything_said(tmp_path))


def test_no_sentence_stays_in_english(tmp_path):
    with in_pseudo_language():
        assert english_in(*everything_said(tmp_path)) == []


@pytest.mark.parametrize("action", ["sync", "hint", "review", "facedown", "check"])
def test_an_open_table_changes_its_language_at_once_and_back(action, tmp_path):
    greedy_game(2).save(tmp_path / "1")
    game = greedy_game(8, until=lambda game: game.cursor == 30)
    browser = Browser(OsmosisWidget(game, autosave=tmp_path / "1"))
    browser.do(action)
    widget, english = browser.widget, words_of(browser.widget.snapshot)
    assert widget.snapshot["notice"]
    with in_pseudo_language():
        assert english_in(*words_of(widget.snapshot)) == []
        assert widget.labels["language"] == "qps" and widget.labels["messages"]
    assert words_of(widget.snapshot) == english
    assert widget.labels == {"language": "en", "messages": {}}


@pytest.mark.parametrize("kind", [OsmosisWidget, Tutorial, Quiz])
def test_a_sleeping_table_wakes_in_the_new_language(kind, tmp_path):
    browser = Browser(kind())
    if kind is OsmosisWidget:
        Game(2).save(tmp_path / "2")
        browser = Browser(kind(greedy_game(8), autosave=tmp_path / "2"))
        assert browser.widget.snapshot["notice"]
    browser.do("facedown")
    browser.do("goodbye")
    Quiz(1)
    assert browser.widget._lifecycle not in registry.awake
    with in_pseudo_language():
        browser.do("hello")
        assert english_in(*words_of(browser.widget.snapshot)) == []
        assert browser.widget.labels["language"] == "qps"
