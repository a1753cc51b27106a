import dataclasses
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from osmosis_widget import Card, Game, OsmosisError, Rules, hint, players, solve
from osmosis_widget.analysis.hints import chances
from osmosis_widget.analysis.hints.advice import advise
from osmosis_widget.engine.rules import PRESETS
from tests.analysis.brute_force import MIXES, can_play, small_position


def rearranged(state, rng):
    """The same view over another arrangement of the unseen cards."""
    unseen = list(state.view.unseen)
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    reserves = tuple(tuple(swap.get(card, card) for card in pile) for pile in state.reserves)
    stock = tuple(swap.get(card, card) for card in state.stock)
    return dataclasses.replace(state, reserves=reserves, stock=stock)


def as_game(state):
    piles = state.foundations, state.reserves, state.waste, state.stock
    return Game.from_position(*piles, redeals_used=state.redeals_used, rules=state.rules)


def follow_hints(game, most_moves=1000):
    """Each hint with the view it was given for, checking what must hold of all hints."""
    idle = 0
    while game.length < most_moves and (advice := hint(game)):
        view = game.view
        assert advice.move == players.careful(view)
        assert not {Card(label) for label in re.findall(r"\w+[♣♦♥♠]", advice.text)} & view.unseen
        if advice.chances:
            assert set(advice.chances) - {view.stock_move()} == set(view.legal_moves()) - {
                view.stock_move()
            }
            assert advice.chances[advice.move] == max(advice.chances.values())
            assert all(f"{chance:.0%}" in advice.text for chance in advice.chances.values())
        yield view, advice
        idle = 0 if advice.move.card else idle + 1
        assert idle <= 3 * (len(view.stock + view.waste) // view.rules.draw + 2), (
            "Going in circles."
        )
        game.play(advice.move)
    assert game.length == most_moves or game.status != "playing"


@pytest.mark.parametrize("rules", [*PRESETS, Rules(reshuffle=True)])
def test_rearranging_the_unseen_cards_changes_nothing(rules):
    rng = random.Random(5)
    game = Game(4, rules)
    for _, advice in follow_hints(game, most_moves=40):
        if game.length % 4 == 0:
            chances._estimate.cache_clear()
            assert hint(as_game(rearranged(game.state, rng))) == advice


def test_hints_end_every_small_game_and_safe_cards_are_safe():
    rng = random.Random(6)
    for rules in MIXES * 3:
        game = small_position(rng, rules)
        for view, advice in follow_hints(game):
            if advice.move.card and advise(view).ground == "safe":
                assert solve(game.state.after(advice.move)).winnable is solve(game).winnable
        assert game.status != "playing"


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


def test_an_estimate_is_close_to_the_true_chance():
    game = Game(1)
    while not (advice := hint(game)).move.card or not advice.chances:
        game.play(advice.move)
    rng = random.Random(8)
    worlds = [rearranged(game.state, rng).after(advice.move) for _ in range(2000)]
    true_chance = sum(bool(solve(world).winnable) for world in worlds) / len(worlds)
    assert 0.1 < true_chance < 0.9
    assert advice.chances[advice.move] == pytest.approx(true_chance, abs=0.08)


def test_looks_through_the_stock_before_choosing_a_suit():
    advice = hint(Game.from_position(["AH"], ["5D 9C AS"]))
    assert advice.move == "draw"
    assert "Leave A♠ for now: it would give row 2 to spades" in advice.text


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
from osmosis_widget import Game, hint
for game in Game(4), Game(4, "draw-three"):
    while game.length < 30:
        advice = hint(game)
        print(ascii(advice))
        game.play(advice.move)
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
