import random
from collections import Counter

import pytest

from osmosis_widget import Game, OsmosisError, review, solve
from osmosis_widget.analysis.solver.budget import DEFAULT_NODES
from tests.analysis.brute_force import MIXES, after, can_play, small_position


def played_greedily(game):
    while game.status == "playing":
        game.play(game.legal_moves()[0])
    return game


def test_agrees_with_brute_force_on_random_play():
    rng = random.Random(4)
    verdicts = Counter()
    for rules in MIXES * 8:
        game = small_position(rng, rules)
        while game.status == "playing" and game.length < 12:
            game.play(rng.choice(game.legal_moves()))
        result = review(game)
        verdicts[result.verdict] += 1
        if result.verdict == "thrown-away":
            before = after(game.start, game.moves[: result.losing_move])
            assert after(before, result.winning_moves).status == "won"
            assert not can_play(before.after(game.moves[result.losing_move]))
            assert result.text.startswith(f"Move {result.losing_move + 1},")
        elif result.verdict == "winnable":
            assert after(game.state, result.winning_moves).status == "won"
            assert result.losing_move is None
        else:
            assert not can_play(game.start)
            assert (result.losing_move, result.winning_moves) == (None, [])
    assert set(verdicts) == {"winnable", "thrown-away", "never-winnable"}


def test_names_the_wrong_suit_and_the_right_one():
    game = Game.from_position(["AH", "AC"], ["5D 5S", "AS", "AD"])
    game.play("draw AD draw")
    assert review(game).text == (
        "Move 2, giving row 3 to diamonds, lost the game. 5♦ lies under 5♠, which needs 5♦. "
        "Starting that row with A♠ instead would have won."
    )


def test_finds_the_move_in_a_long_history_and_leaves_the_game_alone():
    game = Game.from_position(["AH", "AC"], ["5D 5S", "AS", "AD"])
    for number in range(10_000):
        game.play("AD" if number == 6_789 else game.state.stock_move())
    changes = []
    game.observe(changes.append)
    assert review(game).losing_move == 6_789
    assert (game.cursor, changes) == (10_000, [])
    game.goto(6_789)
    assert review(game).verdict == "winnable"


def test_a_deal_that_could_never_be_won():
    result = review(played_greedily(Game(2)))
    assert result.verdict == "never-winnable"
    assert "Q♦ lies under Q♠" in result.text


def test_a_small_budget_gives_undecided_and_never_a_wrong_answer():
    game = played_greedily(Game(4, "bridesmaids"))
    assert solve(game).winnable is False
    budgets = [*range(0, 8_000, 400), DEFAULT_NODES]
    answers = {(r.verdict, r.losing_move) for r in (review(game, nodes) for nodes in budgets)}
    assert answers == {("undecided", None), ("thrown-away", review(game).losing_move)}
    assert review(game, max_seconds=0).verdict == "undecided"


def test_needs_a_game():
    with pytest.raises(OsmosisError, match="A Game is needed"):
        review(Game(1).state)
