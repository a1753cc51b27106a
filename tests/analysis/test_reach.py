import random
from collections import Counter

from osmosis_widget import Game, Rules, solve
from osmosis_widget.analysis.solver.card_goals import reach
from osmosis_widget.engine.cards import DECK
from tests.analysis.brute_force import MIXES, after, can_play, small_position


def test_agrees_with_brute_force_under_every_mix():
    rng = random.Random(3)
    answers = Counter()
    for rules in MIXES * 15:
        state = small_position(rng, rules).state
        unplayed = [card for card in DECK if not card.bit & state.foundations.played]
        cards = rng.sample(unplayed, rng.randint(1, 3))
        solution = reach(state, cards)
        assert solution.winnable is can_play(state, cards), (cards, str(state))
        if solution.winnable:
            played = after(state, solution.moves).foundations.played
            assert all(card.bit & played for card in cards)
            assert solution.moves[-1] in cards
        answers[solution.winnable, solve(state).winnable] += 1
    assert min(answers[True, True], answers[True, False], answers[False, False]) > 30


def test_plays_no_needless_card():
    game = Game.from_position(["AH", "AS"], ["2H", "9S 3H", "4H"], stock="5H 9H")
    assert reach(game.state, ["9S"]).moves == ["3H", "draw", "draw", "9H", "9S"]


def test_starts_no_needless_row():
    game = Game.from_position(["AH 9H"], ["AC", "AD", "AS", "9S"])
    assert reach(game.state, ["9S"]).moves == ["AS", "9S"]


def test_uncovers_a_waste_card_instead_of_going_round_the_stock():
    game = Game.from_position(["AH"], waste="9H 2H")
    assert reach(game.state, ["9H"]).moves == ["2H", "9H"]


def test_takes_a_card_that_only_regroups_the_packets():
    game = Game.from_position(["AH"], stock="KS QS 2H 9H JS TS", rules="draw-three")
    assert [move for move in reach(game.state, ["9H"]).moves if move.card] == ["2H", "9H"]


def test_says_why_not_starting_from_the_card_asked_for():
    game = Game.from_position(["AH", "AS"], ["9H 5H 5S"])
    assert reach(game.state, ["9S"]).text == (
        "9♠ cannot be played. 9♠ needs 9♥, which lies under 5♥, which lies under 5♠, "
        "which needs 5♥."
    )


def test_cards_already_played_take_no_moves():
    solution = reach(Game(1).state, ["2S"])
    assert (solution.winnable, solution.moves) == (True, [])


def test_out_of_budget_is_none():
    state = Game(1, Rules(draw=3, reserves=False)).state
    assert reach(state, ["7H", "9S"], max_nodes=0).winnable is None
