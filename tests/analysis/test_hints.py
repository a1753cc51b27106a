import itertools
import json
import os
import random
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

from osmosis_widget import Game, OsmosisError, Rules, hint, players, solve
from osmosis_widget.analysis.hints import sampling
from osmosis_widget.analysis.hints.chances import best_option, choice_chances, fair_chances
from osmosis_widget.analysis.hints.harmless import choice_at, fetch, harmless_move
from osmosis_widget.engine.rules import PRESETS
from tests.analysis.brute_force import (
    MIXES,
    after,
    can_play,
    exact_chance,
    rearranged,
    small_position,
)
from tests.analysis.sentences import BRIEF_SENTENCES, HINT_SENTENCES, check_game, check_hint
from tests.support import greedy_game


def as_game(state):
    piles = state.foundations, state.reserves, state.waste, state.stock
    return Game.from_position(*piles, redeals_used=state.redeals_used, rules=state.rules)


def follow_hints(game):
    """Each hint, with the view that it was given for."""
    idle = 0
    while advice := hint(game):
        view = game.view
        yield view, advice
        idle = 0 if advice.move.card else idle + 1
        assert idle <= 3 * (len(view.stock + view.waste) // view.rules.draw + 2), (
            "Going in circles."
        )
        game.play(advice.move)
    assert game.status != "playing"


def views_at_choices(seed):
    state = Game(seed).state
    while state.status == "playing":
        if move := harmless_move(state.view):
            state = state.after(move)
        else:
            yield state.view
            state = after(state, fetch(state, choice_at(state.view)[0]))


@pytest.mark.parametrize("rules", [*PRESETS, Rules(reshuffle=True)])
def test_rearranging_the_unseen_cards_changes_nothing(rules):
    rng = random.Random(5)
    game = Game(4, rules)
    while game.status == "playing" and game.length < 40:
        if game.length % 7 == 0:
            advice = hint(game)
            sampling.sample.cache_clear()
            sampling.wins_every_guess.cache_clear()
            assert hint(as_game(rearranged(game.state, rng))) == advice
        game.play(players.careful(game.view))


@pytest.mark.parametrize("rules", ["three-passes", "draw-three"])
def test_the_quick_way_to_the_best_option_agrees_with_the_full_estimate(rules):
    choices = 0
    for seed in (4, 5):
        state = Game(seed, rules).state
        while state.status == "playing" and choices < 6 * (seed - 3):
            if options := choice_chances(state.view):
                assert options[best_option(state.view)] == max(options.values())
                choices += 1
            state = state.after(players.careful(state.view))
    assert choices > 10


def test_hints_end_every_small_game():
    rng = random.Random(6)
    for rules in MIXES:
        game = small_position(rng, rules)
        list(follow_hints(game))
        assert game.status != "playing"


def test_every_kind_of_sentence_is_true_of_the_cards():
    rng = random.Random(9)
    met = set()
    for rules in MIXES * 2:
        met |= check_game(small_position(rng, rules), rng)
    for rules, seed in itertools.product(["classic", "peek"], range(1, 4)):
        met |= check_game(Game(seed, rules), rng, hinted=1, looked_at=0.3)
    for seed, moves in (3, 3), (4, 35), (10, 2), (12, 51):
        game = Game(seed, "three-passes")
        while game.cursor < moves:
            game.play(players.careful(game.view))
        met |= check_hint(game.state)
    checks = [*HINT_SENTENCES.values(), *BRIEF_SENTENCES.values()]
    assert [check.__name__ for check in checks if check.__name__ not in met] == []


def test_with_nothing_hidden_hints_win_whatever_can_be_won():
    rng = random.Random(7)
    games = [small_position(rng, rules) for rules in MIXES * 10 if rules.peek or not rules.reserves]
    games = [game for game in games if not game.view.unseen and can_play(game.state)]
    assert len(games) > 50
    for game in games:
        list(follow_hints(game))
        assert game.status == "won", game.to_python()


def test_a_choice_of_suit_has_the_chance_of_each():
    game = Game.from_position(
        ["AH", "AC"], ["5D 5S", "AD", "AS"], stock="", redeals_used=1, rules=Rules(peek=True)
    )
    while not (advice := hint(game)).move.card or advice.move.card.rank != 1:
        game.play(advice.move)
    assert advice.move == "AS"
    assert advice.chances == {"AS": 1, "AD": 0}
    assert "100% with A♠, 0% with A♦" in advice.text


def test_options_are_within_a_point_of_the_fair_odds():
    fair_odds = json.loads((Path(__file__).parent / "fair_odds.json").read_text())
    errors = []
    for seed, exact in fair_odds.items():
        if len(exact) > 1:
            options = hint(next(views_at_choices(int(seed)))).options
            assert {card.suit for card in options} == set(exact)
            errors += [abs(chance - exact[card.suit]) for card, chance in options.items()]
    assert len(errors) > 1000
    assert statistics.mean(errors) < 0.003
    assert max(errors) < 0.01


def test_options_agree_with_an_exact_reference_on_other_seeds():
    views = [view for seed in range(7001, 7016) for view in views_at_choices(seed)]
    # The reference takes seconds where many cards are face down.
    views = [view for view in views if len(view.unseen) <= 9]
    assert {len(view.foundations.suits) for view in views} == {1, 2}
    for view in views:
        for card, chance in hint(view).options.items():
            assert chance == pytest.approx(exact_chance(view, card.suit), abs=0.01)


def test_the_fair_chances_never_change():
    """The quiz picks its questions by them, and a seed must ask the same ones for ever."""
    chances = fair_chances(next(views_at_choices(8)))
    assert chances == pytest.approx({"7H": 0.41959325, "7C": 0.65411706, "7S": 0.65615079})


def test_the_reason_names_what_is_buried_and_who_would_wait():
    view = next(views_at_choices(8))
    against_hearts = "With hearts in row 2, 5♠ (on 3 cards) would wait for the buried 5♥."
    assert against_hearts in hint(view).text


def test_leaving_a_card_is_shown_to_be_worth_something():
    advice = hint(greedy_game(8, until=lambda game: game.cursor == 13))
    assert "Leave 7♥ for now: it would give row 2 to hearts" in advice.text
    assert advice.chances["draw"] > advice.chances["7H"] + 0.03
    assert advice.options == {}


def test_a_hard_win_with_every_card_known_is_found():
    game = Game(523619, "bridesmaids")
    for _, advice in follow_hints(game):
        assert "out of reach" not in advice.text
    assert game.status == "won"


def test_looks_through_the_stock_before_choosing_a_suit():
    advice = hint(Game.from_position(["AH"], ["5D 9C AS"]))
    assert advice.move == "draw"
    assert "Leave" not in advice.text
    assert "97% if you draw, and the same with A♠" in advice.text


def test_a_safe_card_needs_no_chances():
    advice = hint(Game.from_position(["AH"], ["AS", "9H"]))
    assert (advice.move, advice.chances) == ("9H", {})


def test_a_lost_game_gets_a_draw_until_the_view_shows_it():
    game = Game(725, "draw-three")
    assert game.status == "lost"
    assert {advice.move for _, advice in follow_hints(game)} == {"draw"}
    assert hint(game) is None


def test_a_won_game_gets_no_hint():
    game = Game(3)
    game.play(solve(game).moves)
    assert hint(game) is None
    with pytest.raises(OsmosisError, match="over"):
        players.careful(game.view)


def test_the_state_is_refused():
    with pytest.raises(OsmosisError, match="or its view"):
        hint(Game(1).state)


def test_every_process_gives_the_same_hints():
    code = """
from osmosis_widget import Game, hint, players
for game in Game(4), Game(4, "draw-three"):
    while game.length < 30:
        if game.length % 4 == 0:
            print(ascii(hint(game)))
        game.play(players.careful(game.view))
    print(game.moves)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"%" in outputs.pop()
