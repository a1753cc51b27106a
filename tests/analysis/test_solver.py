import dataclasses
import itertools
import json
import pickle
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from osmosis_widget import Card, Game, OsmosisError, Rules, solve, winnable_seed
from osmosis_widget.engine.rules import PRESETS
from tests.analysis.brute_force import MIXES, after, can_play, random_position, small_position

REFERENCE = json.loads(Path(__file__).with_name("winnable.json").read_text())["presets"]


@pytest.mark.parametrize("preset", PRESETS)
def test_agrees_with_an_independent_solver(preset):
    seeds = range(1, REFERENCE[preset]["upto"] + 1)
    winnable = int(REFERENCE[preset]["winnable"], 16)
    wrong = [s for s in seeds if solve(Game(s, preset)).winnable is not bool(winnable >> s & 1)]
    assert wrong == []


def agrees_with_brute_force(game):
    solution = solve(game)
    assert solution.winnable is can_play(game.state), game.to_python()
    assert (after(game.state, solution.moves).status == "won") is solution.winnable
    assert solution.text.endswith(".")
    return solution.winnable


def test_agrees_with_brute_force_under_every_mix():
    rng = random.Random(1)
    answers = Counter(
        (rules.draw, rules.redeals, agrees_with_brute_force(small_position(rng, rules)))
        for rules in MIXES
        for _ in range(20)
    )
    assert len(answers) == 2 * 5 * 2, "Each draw and limit should have had wins and losses."


def test_agrees_with_brute_force_where_a_suit_must_be_chosen():
    rng = random.Random(2)
    mixes = [rules for rules in MIXES if rules.reserves and not rules.reshuffle]
    games = [random_position(rng, rules, 26, 14) for rules in mixes if rules.draw == 3]
    assert all(len(game.state.foundations.suits) == 2 for game in games)
    assert {agrees_with_brute_force(game) for game in games} == {True, False}


@pytest.mark.parametrize("rules", [*PRESETS, Rules(reshuffle=True), Rules(draw=3, redeals=1000)])
def test_a_win_comes_with_a_short_line_that_the_game_accepts(rules):
    for seed in (3, 4, 6, 11):
        game = Game(seed, rules)
        game.play(solve(game).moves)
        assert game.status == "won"
        assert game.length < 200
        assert (solve(game).winnable, solve(game).moves) == (True, [])


def test_a_cycle_is_told_in_cards():
    game = Game.from_position(["AH", "AS"], ["5H 5S"])
    assert solve(game).text == "This game cannot be won. 5♥ lies under 5♠, which needs 5♥."


def test_a_stock_that_runs_out_is_named_as_the_reason():
    game = Game.from_position(
        ["AH", "AS", "AD", "AC"], waste="5D 5C", rest="foundations", rules=Rules(redeals=0)
    )
    assert solve(game).winnable is False
    assert "no redeal" in solve(game).text


def test_every_stated_cycle_is_true_and_together_they_cover_every_order():
    cycles = 0
    for seed in range(1, 200):
        state = Game(seed).state
        if solve(state).winnable:
            continue
        orders = [o for o in itertools.permutations("CDHS") if o[0] == state.foundations.suits]
        uncovered = set(orders)
        for sentence in solve(state).text.split(". ")[1:]:
            conditions = [
                re.findall(r"(\w)\w+ ABOVE (\w)", part) for part in sentence.upper().split(" OR ")
            ]
            meant = [
                o
                for o in orders
                if any(all(o.index(a) < o.index(b) for a, b in pairs) for pairs in conditions)
            ]
            cards = [Card(label) for label in re.findall(r"\w+[♣♦♥♠]", sentence)]
            links = re.findall("needs|lies under", sentence)
            assert cards[0] == cards[-1]
            for (card, other), link in zip(itertools.pairwise(cards), links, strict=True):
                if link == "lies under":
                    [pile] = [pile for pile in state.reserves if card in pile]
                    assert pile.index(card) < pile.index(other)
                elif card.suit == other.suit:
                    assert other.rank == state.base_rank
                else:
                    assert card.rank == other.rank
                    assert all(o.index(other.suit) < o.index(card.suit) for o in meant)
            uncovered -= set(meant)
            cycles += 1
        assert not uncovered
    assert cycles > 50


@pytest.mark.parametrize("budget", [{"max_nodes": 3}, {"max_seconds": 0}])
def test_out_of_budget_is_none(budget):
    for game, winnable in ((Game(1, "bridesmaids"), True), (Game(85, Rules(3, redeals=2)), False)):
        assert solve(game).winnable is winnable
        solution = solve(game, **budget)
        assert (solution.winnable, solution.moves) == (None, [])
        assert "gave up" in solution.text


def test_a_solution_is_a_frozen_value():
    game = Game(3)
    solution = solve(game)
    game.play(solution.moves[0])
    solution.moves.clear()
    assert pickle.loads(pickle.dumps(solution)) == solve(Game(3)) != solve(game)
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.winnable = False


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve(17), "needs a Game"),
        (lambda: solve(Game(1).view), "needs a Game"),
        (lambda: solve(Game(1), max_nodes=-1), "max_nodes must be"),
        (lambda: solve(Game(1), max_seconds="1"), "max_seconds must be"),
        (lambda: solve(Game(1), max_seconds=float("nan")), "max_seconds must be"),
        (lambda: solve(Game(1), maxnodes=5), "Did you mean 'max_nodes'"),
        (lambda: winnable_seed("clasic"), "Did you mean 'classic'"),
        (lambda: winnable_seed(Rules(draw=3, redeals=0), max_seconds=0), "very rare"),
    ],
)
def test_bad_calls_name_their_cause(call, message):
    with pytest.raises(OsmosisError, match=message):
        call()


@pytest.mark.parametrize("preset", PRESETS)
def test_winnable_seeds_vary_can_be_won_and_leave_random_alone(preset):
    before = random.getstate()
    seeds = {winnable_seed(preset, max_seconds=None) for _ in range(8)}
    assert random.getstate() == before
    assert len(seeds) > 1
    assert all(solve(Game(seed, preset)).winnable for seed in seeds)


def test_analysing_a_game_loads_no_heavy_library():
    code = """
import sys
from osmosis_widget import Game, hint, review, solve
game = Game(3, "draw-three")
solve(game).moves, hint(game), review(game)
heavy = {"ipywidgets", "IPython", "joblib", "tqdm", "numpy", "pandas", "matplotlib"}
assert not heavy & set(sys.modules), heavy & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
