"""What the buttons of the playing widget do."""

import re

import pytest

from osmosis_widget import Card, Game, OsmosisWidget, Rules, hint, review, solve
from osmosis_widget.analysis.hints import stops
from osmosis_widget.engine.locking import holds_lock
from osmosis_widget.session import shortcuts
from tests.support import PRESETS, Browser, endgame, eventually, greedy_game


def skip_to_a_stop(browser, action, value=""):
    """Starts a run of moves, skips its animation, and returns the options that it stops at."""
    browser.do(action, value)
    if playback := browser.widget._session.running:
        playback.hurry()
    return [option["card"] for option in browser.finish()["options"]]


def test_each_move_and_refusal_is_put_in_words():
    browser = Browser(OsmosisWidget(endgame(reserves=["KC KD"], stock="KS")))
    assert browser.do("play", "KD").startswith("K♦ has to wait")
    assert browser.do("turn") == "Drew K♠. The stock is now empty. It can be played."
    assert browser.do("undo") == "Took back a draw."
    browser.click("draw", "KS")
    assert browser.do("play", "KD") == "K♦ went to row 3. K♣ is now on top. It can be played."


@pytest.mark.parametrize("typed", ["12345", " #12345 ", "12,345", "12 345"])
def test_a_seed_is_read_as_people_type_it(typed):
    browser = Browser(OsmosisWidget(seed=1))
    browser.do("seed", typed)
    assert browser.widget.game.seed == 12345
    browser.do("rules", "draw-three")
    assert browser.widget.game.state == Game(12345, "draw-three").state


@pytest.mark.parametrize("typed", ["abc", "-1", "1.5", "1,5", "9" * 21, "²"])
def test_a_bad_seed_is_explained_and_costs_nothing(typed):
    browser = Browser(OsmosisWidget(seed=1))
    assert "whole number from 0 up" in browser.do("seed", typed)
    assert browser.widget.game.seed == 1


def test_next_card_that_fits_is_one_undo_and_one_redo():
    game = endgame(stock="KC KD KS KH")
    browser = Browser(OsmosisWidget(game))
    cursors = []
    for action in ("seek", "undo", "redo"):
        browser.do(action)
        cursors.append(game.cursor)
    assert cursors == [4, 0, 4]


def test_next_card_that_fits_asks_before_passing_a_playable_card():
    game = endgame(reserves=["AC"], stock="KC KD")
    browser = Browser(OsmosisWidget(game))
    assert (browser.do("seek")[:20], game.cursor) == ("A♣ can be played now", 0)
    browser.do("seek")
    assert game.cursor == 2


def test_play_on_stops_at_a_choice_and_is_one_undo():
    browser = Browser(OsmosisWidget(seed=8, assist=False))
    game = browser.widget.game
    browser.do("play_on")
    snapshot = browser.finish()
    assert [option["card"] for option in snapshot["options"]] == ["7C", "7H", "7S"]
    assert browser.said.endswith("which suit gets row 2?")
    at_choice = game.cursor
    browser.do("hint")
    chances = [option["chance"] for option in browser.widget.snapshot["options"]]
    assert chances == pytest.approx([66, 42, 66], abs=2)
    browser.do("option", "7S")
    browser.finish()
    cursors = [game.moves[-1]]
    for action in ("undo", "undo", "redo"):
        browser.do(action)
        cursors.append(game.cursor)
    assert cursors == ["7S", at_choice, 0, at_choice]


def test_undo_in_the_middle_of_play_on_takes_all_of_it_back():
    browser = Browser(OsmosisWidget(seed=8))
    revision = browser.widget.snapshot["revision"]
    browser.do("play_on")
    eventually(lambda: browser.widget.game.cursor > 3)
    browser.do("undo", revision=revision)
    browser.finish()
    assert browser.widget.game.cursor == 0


@pytest.mark.parametrize("rules", PRESETS)
def test_play_on_and_choices_end_every_game_and_a_classic_one_in_five_clicks(rules):
    for seed in range(1, 9 if rules == "classic" else 3):
        browser, clicks, options = Browser(OsmosisWidget(seed=seed, rules=rules)), 0, []
        while browser.widget.status == "playing":
            action = ("option", options[0]) if options else ("play_on",)
            options = skip_to_a_stop(browser, *action)
            clicks += 1
            assert clicks <= (5 if rules in ("classic", "open-stock") else 20)


def test_a_second_press_of_play_on_skips_the_animation(monkeypatch):
    monkeypatch.setattr(shortcuts, "_SHORTEST_DELAY", 3600)
    browser = Browser(OsmosisWidget(seed=8, rules="bridesmaids"))
    browser.do("play_on")
    assert browser.widget.game.cursor == 1
    browser.do("play_on")
    browser.finish()
    assert browser.widget.game.score > 5


def test_play_on_is_one_undo_however_many_options_it_takes():
    browser = Browser(OsmosisWidget(seed=8, rules="bridesmaids"))
    game = browser.widget.game
    skip_to_a_stop(browser, "play_on")
    moves = game.moves
    assert any(row.options for row in review(game).choices)
    browser.do("undo")
    assert game.cursor == 0
    browser.do("redo")
    assert game.moves == moves


def test_play_on_estimates_without_the_lock(monkeypatch):
    is_locked, best_option = [], stops.best_option
    monkeypatch.setattr(
        stops, "best_option", lambda view: is_locked.append(holds_lock()) or best_option(view)
    )
    skip_to_a_stop(Browser(OsmosisWidget(seed=8, rules="draw-three")), "play_on")
    assert is_locked and not any(is_locked)


def test_draw_on_is_an_option_that_holds_and_is_one_undo():
    browser = Browser(OsmosisWidget(seed=814004217, rules="three-passes", assist=False))
    game = browser.widget.game
    assert skip_to_a_stop(browser, "play_on") == ["QD", "QS", "draw"]
    at_stop = game.cursor
    assert (skip_to_a_stop(browser, "play_on"), game.cursor) == (["QD", "QS", "draw"], at_stop)
    assert browser.do("hint").startswith("Draw on.")
    assert all(option["chance"] for option in browser.widget.snapshot["options"])
    assert skip_to_a_stop(browser, "option", "draw") == ["QD", "QS"]
    assert browser.said.endswith("which suit gets row 3?")
    automatic = browser.widget._session.attempt.notes.automatic
    assert [move for move in range(game.cursor) if not automatic >> move & 1] == [at_stop]
    assert browser.do("option", "draw") == "That is not one of the options now."
    browser.do("undo")
    assert game.cursor == at_stop


def test_an_answer_is_not_met_with_a_question_that_does_not_matter():
    browser = Browser(OsmosisWidget(seed=500008, rules="draw-three"))
    assert "7D" in skip_to_a_stop(browser, "play_on")
    browser.do("option", "7D")
    assert browser.finish()["options"] == []
    assert hint(browser.widget.game).options and "Your choice" not in browser.said


def test_a_hint_at_a_choice_gives_one_reason_and_marks_its_cards():
    browser = Browser(OsmosisWidget(seed=8))
    skip_to_a_stop(browser, "play_on")
    assert browser.do("hint") == (
        "Give row 2 to spades with 7♠. With hearts in row 2, 5♠ would wait for the buried 5♥."
    )
    assert browser.widget.snapshot["marks"] == ["stock", "slot 2 7", "5S", "slot 2 5"]
    assert browser.widget.snapshot["mentions"] == ["5S", "slot 2 5"]


@pytest.mark.parametrize("rules", PRESETS)
def test_the_unseen_line_waits_until_it_can_tell_what_is_buried(rules):
    game = Game(1, rules)
    browser = Browser(OsmosisWidget(game))
    while None in game.view.stock:
        assert browser.refresh()["memory"]["unseen"] is None
        game.turn_stock()
    unseen = browser.refresh()["memory"]["unseen"]
    if rules in ("peek", "bridesmaids"):
        assert unseen is None
    else:
        assert sum(map(len, unseen.values())) == 12


def press_each_remedy(seed, rules):
    """Reviews the game that first legal moves lose, and returns the remedies that it offers."""
    game = greedy_game(seed, rules)
    if game.status == "won" or not solve(game.start).winnable:
        return None
    browser = Browser(OsmosisWidget(game))
    named = Card(re.search(r"(\S+) instead would have won", browser.do("review"))[1])
    offered = [option["card"] for option in browser.widget.snapshot["options"] if option["remedy"]]
    assert offered[0] == named
    for remedy in offered:
        before = game.cursor
        browser.do("option", remedy)
        browser.widget._session.playback.hurry()
        assert game.cursor > before and solve(game).winnable
        assert remedy in ("wait", game.moves[-1])
        game.restore(greedy_game(seed, rules))
        browser.do("review")
    browser.widget.close()
    return offered


def test_a_review_offers_the_remedy_that_it_names():
    remedies = {
        seed: found for seed in range(1, 81) if (found := press_each_remedy(seed, "classic"))
    }
    assert len(remedies) >= 10
    assert remedies[8] == ["7C", "wait"]


@pytest.mark.parametrize("rules", PRESETS[1:])
def test_a_review_offers_its_remedy_under_other_rules(rules):
    remedies = [press_each_remedy(seed, rules) for seed in range(5, 10)]
    assert any(remedies)


def test_a_perfect_memory_is_shown_only_with_assist():
    game = endgame("draw-three", stock="AC 2C 3C 4C 5C")
    game.play("draw 3C")
    browser = Browser(OsmosisWidget(game))
    assert browser.widget.snapshot["memory"] == {
        "unseen": None,
        "passes": [{"label": "Next pass", "packets": ["AC 2C ?", "?"]}],
    }
    browser.widget.assist = False
    assert browser.refresh()["memory"] is None


def test_a_finished_game_has_its_choices_on_the_timeline():
    browser = Browser(OsmosisWidget(greedy_game(8)))
    eventually(lambda: browser.refresh()["poll"] is None)
    first = review(browser.widget.game).choices[0]
    assert browser.widget.snapshot["session"]["choices"][0] == first.move
    assert "7♥ was played" in browser.do("goto", str(first.move))
    options = browser.widget.snapshot["options"]
    assert [option["card"] for option in options if option["played"]] == ["7H"]


def test_copied_code_rebuilds_the_game_and_ends_on_a_table():
    browser, names = Browser(OsmosisWidget(greedy_game(1, Rules(redeals=1)))), {}
    *setup, last = browser.ask("copy")["code"].splitlines()
    exec("\n".join(setup), names)
    assert eval(last, names).game.to_json() == browser.widget.game.to_json()


def test_an_open_stock_announces_each_new_card_and_a_restore_is_no_undo():
    game = Game(1, "open-stock")
    browser, earlier = Browser(OsmosisWidget(game, assist=False)), game.copy()
    assert browser.do("turn") == "Drew K♠. 9♦ is now on top of the stock."
    game.restore(earlier)
    assert browser.do("sync").startswith("The base card is 2♠")


@pytest.mark.parametrize("typed", ["classic", "peek", "1e3"])
def test_errors_on_the_table_speak_no_python(typed):
    assert not set(Browser(OsmosisWidget(seed=1)).do("seed", typed)) & set("=()_")


def test_ticking_winnable_deals_only_replaces_just_an_untouched_unwinnable_deal():
    begun = Game(2)
    begun.turn_stock()
    games = [Game(2), Game(1), begun]
    for game in games:
        OsmosisWidget(game).set_state({"winnable_only": True})
    assert solve(games[0]).winnable
    assert [game.seed for game in games[1:]] == [1, 2]


def test_the_tally_counts_a_deal_once():
    widget = OsmosisWidget(seed=1)
    game, tallies = widget.game, []

    def play(seed):
        game.new_deal(seed)
        game.play(greedy_game(seed).moves)
        tallies.append(widget.tally)

    play(1)
    game.undo()
    game.redo()
    play(1)
    game.new_deal(9)
    play(5367)
    play(2)
    play(130)
    game.new_deal(3)
    game.turn_stock()
    tallies.append(widget.tally)
    play(4197)
    assert tallies == [(1, 1, 1), (1, 1, 1), (2, 2, 2), (3, 2, 0), (4, 3, 1), (5, 3, 1), (6, 4, 1)]


def test_winnable_deals_only():
    browser = Browser(OsmosisWidget(rules="draw-three", winnable_only=True))
    for _ in range(12):
        assert solve(browser.widget.game).winnable
        browser.do("new")


def test_a_hint_is_marked_until_the_next_move():
    browser = Browser(OsmosisWidget(seed=1))
    browser.do("hint")
    assert browser.widget.snapshot["marks"] == ["stock"]
    browser.click("draw")
    assert browser.widget.snapshot["marks"] == []


def test_from_a_loss_back_to_the_mistake_and_on_to_a_win():
    piles = ["5D 5C", "7C", "7D"]
    stock = [rank + suit for rank in "A234689TJQK" for suit in "CD"]
    game = Game.from_position(["7H", "7S"], piles, stock=stock, rest="foundations")
    browser = Browser(OsmosisWidget(game))
    assert "hidden cards: yes" in browser.do("check")
    browser.click("draw", "7D")
    assert "hidden cards: no" in browser.do("check")
    while game.status == "playing":
        game.play(game.legal_moves()[0])
    assert browser.refresh()["controls"]["review"]
    assert "Move 2" in browser.do("review")
    said = browser.said
    assert browser.do("review") == said
    snapshot = browser.widget.snapshot
    assert (game.cursor, snapshot["marks"], snapshot["message"]["blamed"]) == (1, [], "7D")
    assert snapshot["reserves"][0] == ["5D", "5C"]
    assert [step["card"] for step in snapshot["message"]["chain"]] == ["5D", "5C", "5D"]
    browser.do("show")
    browser.do("step")
    assert not browser.widget.snapshot["peek"]
    while game.status == "playing":
        browser.do("step")
    assert (game.status, browser.widget.tally) == ("won", (1, 0, 0))
