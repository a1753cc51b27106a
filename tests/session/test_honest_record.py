"""The tally and the ending give credit only for what the person did."""

import itertools
import random

import pytest

from osmosis_widget import Game, OsmosisWidget, Rules, players, solve
from osmosis_widget.engine.game import history_of
from osmosis_widget.session.attempt import GameAttempt, Notes
from osmosis_widget.session.tally import AttemptResult, standings_of
from osmosis_widget.session.undo import TableState
from tests.support import Browser, eventually, greedy_game

NOTES = {"": Notes(), "show": Notes(("show",)), "loaded": Notes(("loaded",))}


def results(text):
    """Each is like "1 won" or "2 lost show": the seed, the outcome and any help."""
    for order, each in enumerate(text.split(", ")):
        seed, outcome, help = [*each.split(), ""][:3]
        yield AttemptResult((order, ""), (Rules(), int(seed)), outcome, NOTES[help])


@pytest.mark.parametrize(
    ("games", "tally", "longest"),
    [
        ("1 won, 2 won, 3 lost", (3, 2, 0), 2),
        ("1 won, 2 won, 3 lost, 3 won", (3, 3, 1), 2),
        ("1 won, 9 lost, 9 unfinished", (2, 1, 0), 1),
        ("1 won, 2 unfinished, 2 won", (2, 2, 2), 2),
        ("1 won, 2 unfinished, 3 won", (3, 2, 1), 1),
        ("1 won, 2 unfinished", (2, 1, 0), 1),
        ("1 won, 9 unfinished", (2, 1, 1), 1),
        ("1 won, 1 lost, 1 won, 2 won", (2, 2, 2), 2),
        ("1 won, 2 unfinished show, 2 won", (2, 1, 0), 1),
        ("1 won, 2 lost loaded, 3 won loaded", (1, 1, 1), 1),
        ("1 won loaded, 1 won", (1, 0, 0), 0),
    ],
)
def test_the_tally_of_results_in_any_order_while_deal_9_is_in_play(games, tally, longest):
    for order in itertools.permutations(results(games)):
        standings = standings_of(order)
        assert (standings.tally((Rules(), 9)), standings.longest_streak) == (tally, longest)


def test_adding_a_result_to_standings_is_allowed_only_where_it_equals_adding_up_again():
    kinds = [Notes(), *NOTES.values(), Notes(taken_back=True)]
    chance, added = random.Random(1), 0

    def any_result():
        order, deal = (chance.randrange(10**6), ""), (Rules(), chance.randrange(2))
        outcome = chance.choice(["won", "lost", "unfinished"])
        return AttemptResult(order, deal, outcome, chance.choice(kinds))

    for _ in range(10_000):
        kept, new = [any_result() for _ in range(chance.randrange(4))], [any_result()]
        replaced = [any_result() for _ in range(chance.randrange(2))]
        before = standings_of(kept + replaced)
        if before.can_add(new, replaced):
            # A game that goes on keeps the stamp of its first help, which orders it no differently.
            quick, full = standings_of(new, before), standings_of(kept + new)
            assert quick._replace(revealed=None) == full._replace(revealed=None)
            added += len(replaced)
    assert added > 20


def ending(browser):
    eventually(lambda: browser.refresh()["poll"] is None)
    return browser.said


@pytest.mark.parametrize("has_journal", [False, True])
def test_a_win_after_the_review_is_not_praised_and_revives_no_streak(has_journal, tmp_path):
    browser = Browser(OsmosisWidget(seed=1, journal=tmp_path / "j" if has_journal else None))
    widget, game = browser.widget, browser.widget.game
    for seed in (1, 5367, 8):
        game.new_deal(seed)
        game.play(greedy_game(seed).moves)
    browser.do("review")
    browser.do("option", "7C")
    browser.finish()
    assert widget.tally == (3, 2, 0)
    game.play(solve(game).moves)
    assert "chose well" not in ending(browser)
    assert widget.tally == (3, 3, 1)


@pytest.mark.parametrize(
    ("actions", "verdict"),
    [
        ([], "Won, and you chose well."),
        (["hint"], "Won, with help."),
        (["check"], "Won, with help."),
        (["turn", "undo"], "Won, and the choices were good."),
    ],
)
def test_only_an_unaided_win_is_praised(actions, verdict):
    browser = Browser(OsmosisWidget(seed=1))
    for action in actions:
        browser.do(action)
    game = browser.widget.game
    while game.status == "playing":
        game.play(players.careful(game.view))
    assert ending(browser).startswith(verdict)


@pytest.mark.parametrize("has_journal", [False, True])
@pytest.mark.parametrize("first_try", ["lost", "hinted", "left"])
def test_a_deal_that_is_typed_again_is_praised_only_if_nothing_gave_it_away(
    first_try, has_journal, tmp_path
):
    browser = Browser(OsmosisWidget(seed=11, journal=tmp_path / "j" if has_journal else None))
    game = browser.widget.game
    game.play(greedy_game(11).moves if first_try == "lost" else "draw")
    assert (game.status == "lost") == (first_try == "lost")
    if first_try == "hinted":
        browser.do("hint")
    browser.do("seed", "11")
    while game.status == "playing":
        game.play(players.careful(game.view))
    praise = "you chose well" if first_try == "left" else "the choices were good"
    assert ending(browser).startswith(f"Won, and {praise}.")


@pytest.mark.parametrize(("kept", "tally"), [(60, (0, 0, 0)), (20, (0, 0, 0)), (0, (1, 1, 1))])
def test_a_win_counts_only_if_it_keeps_no_move_that_came_from_elsewhere(kept, tally):
    moves, given, widget = greedy_game(1).moves, Game(1), OsmosisWidget(seed=2)
    given.play(moves[:60])
    attempt = GameAttempt(history_of(given), Notes().with_help("loaded", 0))
    widget._session.go_to(TableState(attempt.history, attempt), undo_name="other_game")
    widget.game.goto(kept)
    for move in moves[kept:]:
        widget.game.play(move)
    assert (widget.status, widget.tally) == ("won", tally)


@pytest.mark.parametrize(
    ("win", "banner"),
    [
        (lambda browser: browser.click(*greedy_game(1).moves), "You won!"),
        (lambda browser: browser.widget.watch(players.greedy, 0).wait(60), "Game won"),
        (
            lambda browser: (browser.do("show"), browser.widget._session.playback.hurry()),
            "Game won",
        ),
        (lambda browser: browser.widget.game.restore(greedy_game(1)), "Game won"),
    ],
    ids=["clicks", "watched", "Show me", "loaded"],
)
def test_only_the_persons_own_win_says_you_won(win, banner):
    browser = Browser(OsmosisWidget(seed=1))
    win(browser)
    assert browser.refresh()["ending"] == banner


@pytest.mark.parametrize("rules", ["classic", "three-passes", "draw-three"])
def test_a_loss_says_once_that_no_card_fits(rules):
    browser = Browser(OsmosisWidget(seed=8, rules=rules))
    browser.widget.game.play(greedy_game(8, rules).moves)
    for said in (browser.do("sync"), ending(browser)):
        words = f"{browser.widget.snapshot['ending']} {said}"
        assert (words.count("fits"), "No more" in words) == (1, False)
