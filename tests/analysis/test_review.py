import pickle
import random
from collections import Counter

import pytest

from osmosis_widget import Game, OsmosisError, Rules, hint, players, review, solve
from osmosis_widget.analysis.hints.harmless import fetch
from osmosis_widget.analysis.review import COSTLY, remedy_of
from osmosis_widget.analysis.solver.budget import DEFAULT_NODES
from tests.analysis.brute_force import MIXES, after, can_play, small_position
from tests.analysis.sentences import check_review
from tests.support import greedy_game


def played_by(player, seed, rules="classic"):
    game = Game(seed, rules)
    while game.status == "playing":
        game.play(player(game.view))
    return game


def test_agrees_with_brute_force_on_random_play():
    rng = random.Random(4)
    verdicts, sentences = Counter(), set()
    for rules in MIXES * 5:
        game = small_position(rng, rules)
        while game.status == "playing" and game.length < 12:
            game.play(rng.choice(game.legal_moves()))
        sentences |= check_review(game)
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
    assert sentences >= {"bad play", "bad luck", "wrong moment", "chain"}


def test_names_the_wrong_suit_and_the_right_one():
    game = Game.from_position(["AH", "AC"], ["5D 5S", "AS", "AD"])
    game.play("draw AD draw")
    result = review(game)
    assert result.chain == (("5D", "lies under"), ("5S", "needs"), ("5D", None))
    assert result.text.startswith(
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
    result = review(greedy_game(2))
    assert result.verdict == "never-winnable"
    assert "Q♦ lies under Q♠" in result.text
    assert result.chain[0] == ("QD", "lies under")
    assert result.summary == "This deal could never be won, however it was played."


def test_the_same_deal_lost_by_bad_play_and_by_bad_luck():
    hasty, careful = review(greedy_game(8)), review(played_by(players.careful, 8))
    assert "bad play" in hasty.summary and "bad play" in hasty.text
    assert "bad luck" in careful.summary and "bad luck" in careful.text
    early = hasty.choices[0]
    assert (early.move, early.played) == (13, "7H")
    assert early.given_up >= COSTLY
    assert [row.given_up for row in careful.choices] == [0, 0]


@pytest.mark.parametrize("rules", ["three-passes", "draw-three"])
def test_following_the_hints_is_never_bad_play(rules):
    result = review(played_by(players.careful, 8, rules))
    assert {row.given_up for row in result.choices} == {0}
    assert "bad play" not in result.summary


def test_choices_are_those_that_a_chooser_was_asked():
    for rules in ["classic", "three-passes", "peek"]:
        asked = []

        @players.choosing
        def worst(view, cards, asked=asked):
            options = hint(view).options
            asked.append((min(cards, key=options.get), options))
            return asked[-1][0]

        rows = review(played_by(worst, 8, rules)).choices
        assert asked and [(row.played, row.options) for row in rows] == asked


def test_turning_back_and_forth_is_one_choice():
    game = Game.from_position(["AH", "AC"], ["5D 5S"], stock="AS AD", redeals_used=1)
    while not hint(game).options:
        game.play(hint(game).move)
    for _ in range(100):
        game.turn_stock()
    game.play(fetch(game.state, "AD"))
    assert review(game).choices == [(game.cursor - 1, "AD", {"AS": 1, "AD": 0}, 1)]


def test_passing_every_option_for_good_is_a_choice():
    no_redeal_left = {"redeals_used": 2, "rules": "three-passes"}
    game = Game.from_position(["AH", "AC"], waste="AS", stock="AD", **no_redeal_left)
    game.play("draw draw")
    assert [(row.played, set(row.options)) for row in review(game).choices] == [
        ("draw", {"AS", "AD", "2H"})
    ]


def test_a_suit_is_not_blamed_where_it_could_win():
    assert check_review(greedy_game(839, "draw-three")) >= {"wrong moment"}
    assert check_review(greedy_game(8)) >= {"wrong suit"}


def test_a_review_outlives_changes_to_the_game_and_pickles():
    game = greedy_game(8)
    result = review(game)
    game.new_deal(1)
    assert pickle.loads(pickle.dumps(result)).choices == review(greedy_game(8)).choices


def test_a_small_budget_gives_undecided_and_never_a_wrong_answer():
    game = greedy_game(4, "bridesmaids")
    assert solve(game).winnable is False
    budgets = [*range(0, 8_000, 400), DEFAULT_NODES]
    answers = {(r.verdict, r.losing_move) for r in (review(game, nodes) for nodes in budgets)}
    assert answers == {("undecided", None), ("thrown-away", review(game).losing_move)}
    assert review(game, max_seconds=0).verdict == "undecided"


def test_needs_a_game():
    with pytest.raises(OsmosisError, match="A Game is needed"):
        review(Game(1).state)


def overlooking(share, seed):
    """A player that turns the stock instead of playing, this share of the time."""
    rng = random.Random(seed)
    return lambda view: view.legal_moves()[-1 if rng.random() < share else 0]


@pytest.mark.parametrize("stock_is_seen", [True, False])
def test_turning_past_a_harmless_card_gives_up_its_chance(stock_is_seen):
    rules = Rules(redeals=int(stock_is_seen))
    game = Game.from_position(
        ["7H", "7S", "7D", "7C"],
        ["KC"],
        waste="KH",
        stock="KS KD",
        rest="foundations",
        rules=rules,
        redeals_used=rules.redeals,
    )
    game.play("draw")
    assert [tuple(row) for row in review(game).choices] == [(0, "draw", {"KH": 1.0}, 1.0)]


def test_overlooking_cards_gives_up_far_more_than_playing_each_at_once():
    def given_up(share):
        games = [played_by(overlooking(share, seed), seed, "three-passes") for seed in (1, 2)]
        return sum(row.given_up for game in games for row in review(game).choices)

    assert given_up(0.5) > 3 * given_up(0) > 0


def test_a_game_in_which_an_option_is_played_a_pass_later_can_be_judged():
    game = played_by(overlooking(1, 0), 40, "three-passes")
    assert "9D" in game.moves
    assert sum(row.given_up for row in review(game).choices) > COSTLY


def test_a_loss_within_the_error_of_rough_chances_is_only_perhaps_bad_play():
    assert "was perhaps bad play" in review(greedy_game(51, "three-passes")).summary


@players.choosing
def counting_suits(view, cards):
    return min(cards, key=lambda card: sum(other.suit == card.suit for other in view.unseen))


def test_the_remedy_is_the_winning_option_that_looked_best():
    assert "with A♥ instead would have won" in review(played_by(counting_suits, 44)).text


def test_no_winning_option_looked_better_than_the_remedy():
    worst = players.choosing(lambda view, cards: min(cards, key=hint(view).options.get))
    had_two_remedies = 0
    for seed in range(1, 41):
        game = played_by(worst, seed)
        result = review(game)
        if result.verdict == "thrown-away":
            before = after(game.start, game.moves[: result.losing_move])
            chances = hint(before.view).options
            wins = [card for card in chances if solve(after(before, fetch(before, card))).winnable]
            assert chances[remedy_of(result)[-1]] == max(map(chances.get, wins))
            had_two_remedies += len(wins) > 1
    assert had_two_remedies
