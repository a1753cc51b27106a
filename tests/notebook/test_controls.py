"""What the buttons of the playing widget do."""

import pytest

from osmosis_widget import Game, OsmosisWidget, solve
from tests.support import Browser, endgame, greedy_game


def test_each_move_and_refusal_is_put_in_words():
    browser = Browser(OsmosisWidget(endgame(reserves=["KC KD"], stock="KS")))
    assert browser.do("play", "KD").startswith("K♦ has to wait")
    assert browser.do("turn") == "Drew K♠. The stock is now empty. It can be played."
    assert browser.do("undo") == "Took back a draw."
    browser.click("draw", "KS")
    assert browser.do("play", "KD") == "K♦ went to row 3. K♣ is now on top. It can be played."


def test_slips_on_new_are_undone():
    game = greedy_game(1, until=lambda game: game.score == 9)
    before, browser = game.to_json(), Browser(OsmosisWidget(game))
    assert "Undo brings back" in browser.do("new")
    browser.do("rules", "peek")
    assert game.rules.name == "peek"
    browser.do("undo")
    assert game.to_json() == before


@pytest.mark.parametrize("typed", ["12345", " #12345 ", "12,345", "12 345"])
def test_a_seed_is_read_as_people_type_it(typed):
    browser = Browser(OsmosisWidget())
    browser.do("seed", typed)
    browser.do("rules", "draw-three")
    assert browser.widget.game.state == Game(12345, "draw-three").state


@pytest.mark.parametrize("typed", ["abc", "-1", "1.5", "1,5", "9" * 21, "²"])
def test_a_bad_seed_is_explained_and_costs_nothing(typed):
    browser = Browser(OsmosisWidget(seed=1))
    assert "whole number from 0" in browser.do("seed", typed)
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


def test_finish_appears_for_a_formality_and_is_one_undo():
    browser = Browser(OsmosisWidget(seed=1))
    browser.do("finish")
    assert ("finish" in browser.widget.snapshot["controls"], browser.widget.score) == (False, 1)
    browser.widget.game = endgame(reserves=["KC"], stock="KD KS KH")
    assert browser.refresh()["controls"]["finish"]
    browser.do("finish")
    assert browser.widget.status == "won"
    browser.do("undo")
    assert browser.widget.game.cursor == 0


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
    assert (game.cursor, browser.widget.snapshot["marks"]) == (1, ["7D"])
    browser.do("show")
    while game.status == "playing":
        browser.do("step")
    assert (game.status, browser.widget.tally) == ("won", (1, 0, 0))
