"""The Undo button takes back the last thing done at the table."""

import pytest

from osmosis_widget import Game, OsmosisWidget
from tests.support import Browser, greedy_game


@pytest.fixture
def browser():
    return Browser(OsmosisWidget(seed=1))


def play(browser, count):
    game = browser.widget.game
    for _ in range(count):
        browser.click(game.legal_moves()[0])
    return game.seed, game.rules, game.moves


def on_table(browser):
    return play(browser, 0)


def test_restart_is_taken_back_and_then_each_thing_before_it(browser):
    first = play(browser, 14)
    browser.do("seed", "3")
    second = play(browser, 12)
    browser.do("restart")
    assert browser.do("undo").startswith("Took back Restart.")
    assert on_table(browser) == second
    for _ in range(13):
        browser.do("undo")
    assert on_table(browser) == first
    for _ in range(13):
        browser.do("redo")
    assert on_table(browser) == second


def test_a_draw_after_restart_erases_nothing(browser):
    game = play(browser, 14)
    browser.do("restart")
    assert browser.widget.snapshot["controls"]["undo"]
    browser.click("draw")
    browser.do("undo")
    browser.do("undo")
    assert on_table(browser) == game


def test_a_slip_on_the_rule_set_costs_nothing(browser):
    game = play(browser, 14)
    browser.do("rules", "bridesmaids")
    browser.click("draw")
    browser.do("rules", "classic")
    for _ in range(3):
        browser.do("undo")
    assert on_table(browser) == game


def test_a_drag_along_the_timeline_is_one_thing(browser):
    game = play(browser, 14)
    for cursor in range(13, 4, -1):
        browser.do("goto", str(cursor))
    browser.do("undo")
    assert on_table(browser) == game


def test_a_held_key_stops_at_the_start_of_a_deal(browser):
    play(browser, 3)
    browser.do("seed", "3")
    play(browser, 3)
    for _ in range(10):
        browser.do("undo", "held")
    assert (browser.widget.game.seed, browser.widget.game.cursor) == (3, 0)


def test_a_scripts_moves_go_one_at_a_time_and_its_new_deal_is_taken_back(browser):
    game, cursors = browser.widget.game, []
    game.play("draw KS draw")
    game.new_deal(2)
    for _ in range(2):
        browser.do("undo")
        cursors.append((game.seed, game.cursor))
    game.undo()
    browser.do("undo")
    assert [*cursors, game.cursor, game.length] == [(1, 3), (1, 2), 0, 3]


def test_undo_and_the_clock_outlive_the_widget(browser):
    game = play(browser, 5)
    browser.widget._session.attempt.clock.advance_to(100)
    browser.do("new")
    again = Browser(OsmosisWidget(browser.widget.game))
    assert again.widget.snapshot["session"]["seconds"] == 0
    again.do("undo")
    assert on_table(again) == game
    assert 100 <= again.widget.snapshot["session"]["seconds"] < 160


def test_the_clock_runs_only_while_a_table_is_in_sight(browser):
    browser.click("draw")
    clock, running = browser.widget._session.attempt.clock, []
    for presence in ("hidden", "sync", "shown", "goodbye", "hello"):
        browser.do(presence)
        running.append(clock.is_running)
    assert running == [False, False, True, False, True]


def test_a_win_after_show_me_is_not_counted_at_any_table_and_the_table_says_why(browser):
    other = OsmosisWidget(browser.widget.game)
    browser.do("show")
    browser.do("stop")
    other.game.restart()
    other.game.play(greedy_game(1).moves)
    assert "Show me was used" in browser.do("sync")
    assert browser.widget.tally == other.tally == (1, 0, 0)


def test_the_tally_goes_on_when_the_table_is_given_another_game(browser):
    for seed in (1, 5367):
        browser.widget.game = Game(seed)
        browser.widget.game.play(greedy_game(seed).moves)
    assert browser.widget.tally == (2, 2, 2)


def test_undoing_the_second_of_two_new_deals_does_not_speak_of_a_game():
    browser = Browser(OsmosisWidget(seed=1))
    browser.click("draw")
    browser.do("new")
    browser.do("new")
    assert browser.do("undo").startswith("Took back the new deal.")
    assert browser.do("undo").startswith("This is the game that you left.")


def test_a_seed_that_cannot_be_won_is_dealt_with_a_word_if_only_winnable_ones_were_wanted():
    browser = Browser(OsmosisWidget(seed=2, winnable_only=True))
    assert "Seed 2 cannot be won" in browser.said
    assert "won" not in browser.do("seed", "1")
    assert "Seed 2 cannot be won" in browser.do("seed", "2")
    assert browser.widget.game.state == Game(2).state
    assert "won" not in Browser(OsmosisWidget(seed=1)).do("seed", "2")


def test_an_observer_is_told_that_play_on_was_undone_and_redone(browser):
    game, changes = browser.widget.game, []
    browser.do("play_on")
    browser.finish()
    moves = game.moves
    game.observe(lambda game: changes.append((game.last_change.kind, game.last_change.moves)))
    browser.do("undo")
    browser.do("redo")
    assert changes == [("undo", moves), ("redo", moves)]
