import random

import pytest

from osmosis_widget import Game, OsmosisError, Rules
from osmosis_widget.analysis.hints.guesses import shows_game_over
from osmosis_widget.analysis.hints.harmless import (
    choice_at,
    fetch,
    harmless_move,
    is_certain_win,
    may_pass,
)
from osmosis_widget.analysis.hints.shortcuts import turns_to_next_fit
from osmosis_widget.analysis.hints.trials import Trial, orders_without_cycle
from osmosis_widget.analysis.solver.budget import Budget
from tests.analysis.brute_force import MIXES, after, can_play, next_cards, small_position
from tests.support import endgame


def played_on(state):
    for _ in range(2000):
        if not (move := harmless_move(state.view)):
            return state
        state = state.after(move)
    raise AssertionError("Going in circles.")


@pytest.mark.parametrize("rules", MIXES, ids=repr)
def test_harmless_moves_lose_no_win_and_choices_leave_none_out(rules):
    rng = random.Random(repr(rules))
    wins_kept = 0
    for _ in range(10):
        state = small_position(rng, rules).state
        while True:
            could_win, state = can_play(state), played_on(state)
            assert can_play(state) == could_win
            wins_kept += could_win
            if not (cards := choice_at(state.view)):
                break
            assert set(cards) <= next_cards(state)
            outcomes = [after(state, fetch(state, card)) for card in cards]
            if may_pass(state.view):
                outcomes.append(state.after("draw"))
            assert len(outcomes) > 1
            assert any(map(can_play, outcomes)) == could_win
            state = rng.choice(outcomes)
        assert state.status != "playing" and shows_game_over(state.view)
    assert wins_kept


@pytest.mark.parametrize("rules", ["classic", "open-stock", Rules(reshuffle=True)], ids=str)
def test_with_a_free_stock_the_only_choices_are_rows_2_and_3(rules):
    counts = set()
    for seed in range(40):
        state, rows = Game(seed, rules).state, []
        while cards := choice_at((state := played_on(state)).view):
            assert {card.rank for card in cards} == {state.base_rank}
            assert not may_pass(state.view)
            rows.append(len(state.foundations.suits) + 1)
            state = after(state, fetch(state, cards[-1]))
        assert rows in ([], [2], [3], [2, 3])
        counts.add(len(rows))
    assert {1, 2} <= counts


def test_a_certain_win_is_played_out_when_drawing_three():
    game = endgame("draw-three", reserves=["AC 5C"], stock="2C 3C 5D 4C 6C 8C", redeals_used=1)
    assert len(next_cards(game.state)) > 1
    assert played_on(game.state).status == "won"


def test_with_few_redeals_a_draw_is_harmless_only_if_it_hides_nothing_of_use():
    def view(waste):
        return Game.from_position(["7H 9H"], ["2C 7S"], waste, rules="three-passes").view

    assert (choice_at(view("9S")), may_pass(view("9S"))) == (("7S",), True)
    assert harmless_move(view("KH KS")) == "draw"


def test_fetch_turns_to_the_card_or_says_why_not():
    state = endgame("draw-three", waste="KC", stock="2C 3C 4C 5C 5D", redeals_used=1).state
    assert fetch(state, "three of clubs") == ["draw", "draw", "redeal", "draw", "3C"]
    with pytest.raises(OsmosisError, match="does not bring up 2♣"):
        fetch(state, "2C")
    with pytest.raises(OsmosisError, match="5♣ does not fit"):
        fetch(state, "5C")


def test_turning_goes_through_a_redeal_to_the_next_fit():
    game = endgame(waste="KS KC", stock="KD")
    assert turns_to_next_fit(game.state) == ["draw", "redeal", "draw"]


def test_turning_in_vain_spends_no_redeal():
    game = endgame("three-passes", reserves=["KS"], waste="KC", stock="KD")
    assert turns_to_next_fit(game.state) == ["draw"]


def greedy_wins(state):
    while state.status == "playing":
        state = state.after(state.legal_moves()[0])
    return state.status == "won"


def test_the_quick_model_of_a_certain_win_agrees_with_the_engine():
    rng, answers = random.Random(3), set()
    for rules in [Rules(draw=3, peek=True, redeals=redeals) for redeals in (None, 0, 1, 2)] * 40:
        state = small_position(rng, rules).state
        while state.status == "playing" and not state.redeals_used:
            state = state.after(state.legal_moves()[0 if len(state.foundations.suits) < 3 else -1])
            if not state.stock_move():
                break
        if state.status == "playing" and not state.view.unseen and state.foundations[2]:
            answers.add(greedy_wins(state))
            assert is_certain_win(state.view) == greedy_wins(state)
    assert answers == {True, False}


def test_the_quick_model_of_waiting_agrees_with_the_engine():
    answers = set()
    for seed in range(40):
        start = Game(seed, Rules(redeals=2)).state
        for order in orders_without_cycle(start):
            state = start
            while state.status == "playing":
                rows = order[: len(state.foundations.suits) + 1]
                suits = rows if state.redeals_used or not state.stock else order[0]
                cards = [card for card in state.playable_cards() if card.suit in suits]
                if not (move := cards[0] if cards else state.stock_move()):
                    break
                state = state.after(move)
            answers.add(state.status == "won")
            assert Trial(start, order, Budget(0)).wins_after_waiting() == (state.status == "won")
    assert answers == {True, False}
