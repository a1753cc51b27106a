"""Where Play on stops."""

import itertools
import random

import pytest

from osmosis_widget import Game, players
from osmosis_widget.analysis.hints.chances import best_option, choice_chances
from osmosis_widget.analysis.hints.harmless import choice_at, fetch, harmless_moves
from osmosis_widget.analysis.hints.stops import stages
from osmosis_widget.engine.game import history_of
from tests.analysis.brute_force import rearranged
from tests.benchmarks.stops import play_by_stops


def play_on(game, draws_on=False):
    for moves in stages(history_of(game).states, draws_on):
        game.play(moves)


def test_the_classic_game_stops_at_every_choice_and_no_other_does():
    # In this deal the suits that can take row 2 are as good as each other.
    classic, open_stock = Game(3), Game(3, "open-stock")
    play_on(classic)
    play_on(open_stock)
    assert classic.moves == harmless_moves(classic.start)
    assert len(choice_at(classic.view)) > 1
    assert open_stock.score > classic.score


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        ("three-passes", 814004217),
        ("draw-three", 500008),
        ("bridesmaids", 588219059),
    ],
)
def test_a_game_of_many_choices_has_few_stops_and_each_matters(rules, seed):
    game, careful = Game(seed, rules), Game(seed, rules)
    gaps = play_by_stops(game, [])
    assert 1 <= len(gaps) <= 6 and min(gaps) >= 0.05
    while careful.status == "playing":
        careful.play(players.careful(careful.view))
    assert game.status == careful.status


def test_an_option_that_was_turned_down_is_not_asked_about_until_a_row_is_at_stake():
    game = Game(500008, "draw-three")
    play_on(game)
    chances = choice_chances(game.view)
    assert min(chances, key=chances.get) == "TS"
    game.play(fetch(game.state, "7D"))
    score = game.score
    play_on(game)
    assert game.score > score + 3 and len(game.state.foundations.suits) == 1
    assert "TS" in choice_at(game.view)


@pytest.mark.parametrize(("seed", "is_advised"), [(814004217, True), (2, False)])
def test_drawing_on_holds_until_something_changes(seed, is_advised):
    game = Game(seed, "three-passes")
    play_on(game)
    turned_down, cursor = set(choice_at(game.view)), game.cursor
    assert (players.careful(game.view) == "draw") == is_advised
    play_on(game, draws_on=True)
    assert game.moves[cursor:].count("draw") > 5
    assert not turned_down.intersection(game.moves)
    assert game.view.redeals_used or not turned_down.issuperset(choice_at(game.view))


@pytest.mark.parametrize(("rules", "seed"), [("three-passes", 814004217), ("draw-three", 500004)])
def test_no_hidden_card_decides_whether_it_stops_or_what_it_takes(rules, seed):
    rng, game, decisions = random.Random(2), Game(seed, rules), []
    while [] not in decisions or not any(decisions):
        game.play(harmless_moves(game.state))
        real, other = (
            [moves[0] for moves in itertools.islice(stages([state]), 2) if moves]
            for state in (game.state, rearranged(game.state, rng))
        )
        assert real == other
        decisions.append(real)
        option = best_option(game.view)
        game.play(fetch(game.state, option) if option.card else option)
