"""Each rule and option, by example."""

import numpy
import pytest

from osmosis_widget import Game, IllegalMoveError, OsmosisError, Rules
from tests.support import endgame


def refusal(game, move):
    before = game.to_json()
    with pytest.raises(IllegalMoveError) as caught:
        game.play(move)
    assert game.to_json() == before
    assert not game.explain(move).legal
    assert game.explain(move).reason == caught.value.reason
    return caught.value


def test_the_first_row_takes_its_suit_in_any_order():
    game = Game.from_position(["7H"], ["2H KH"])
    game.play("KH 2H")
    assert game.state.foundations == (("7H", "KH", "2H"), (), (), ())
    assert game.score == 3


def test_the_base_rank_starts_the_next_empty_row():
    game = Game.from_position(["7H"], ["7S", "7C"])
    game.play("7C 7S")
    assert game.state.foundations == (("7H",), ("7C",), ("7S",), ())


def test_a_card_needs_its_row_started():
    error = refusal(Game.from_position(["8H 3H"], ["3S"]), "3S")
    assert error.reason == "row-not-started"
    assert str(error) == (
        "3♠ has to wait: spades have no row yet, and only an 8 can start one. Play 8♠ first."
    )


def test_a_card_needs_its_rank_in_the_row_above():
    game = Game.from_position(["7H", "7S"], ["9S", "9H"])
    assert str(refusal(game, "9S")) == "9♠ has to wait: the row above has no 9 yet. Play 9♥ first."
    game.play("9H")
    assert game.explain("9S").text == "9♠ can go to row 2, because 9♥ lies above it."


def test_only_the_row_directly_above_counts():
    assert (
        refusal(Game.from_position(["7H 9H", "7S", "7D"], ["9D"]), "9D").reason == "rank-not-above"
    )


@pytest.mark.parametrize(
    ("move", "reason"),
    [("7H", "already-played"), ("2H", "covered"), ("4H", "face-down"), ("6H", "face-down")],
)
def test_only_a_top_card_moves(move, reason):
    game = Game.from_position(["7H"], ["4H 5S"], waste="2H 3S", stock="6H")
    assert refusal(game, move).reason == reason


def test_a_reserve_card_turns_up_when_its_cover_leaves():
    game = Game.from_position(["7H"], ["4S 5H"])
    assert game.view.reserves[0] == (None, "5H")
    game.play("5H")
    assert game.view.reserves[0] == ("4S",)


def test_legal_moves_come_in_order():
    game = Game.from_position(["7H"], ["AH", "2S", "3H"], "4H", "5H", rules="open-stock")
    assert game.legal_moves() == ["AH", "3H", "4H", "5H", "draw"]


def test_drawing_three_leaves_the_last_on_top_and_turns_a_short_packet_whole():
    game = endgame("draw-three", stock="AC 2C 3C 4C")
    game.play("draw")
    assert game.legal_moves() == ["3C", "draw"]
    game.play("draw")
    assert game.state.waste == ("AC", "2C", "3C", "4C")


def test_a_redeal_keeps_the_order_and_draws_nothing():
    game = endgame(stock="AC 2C")
    assert refusal(game, "redeal").reason == "stock-not-empty"
    game.play("draw draw")
    assert refusal(game, "draw").reason == "stock-empty"
    game.turn_stock()
    assert (game.state.stock, game.state.waste) == (("AC", "2C"), ())


def test_a_redeal_needs_a_waste():
    assert refusal(endgame(reserves=["AC"]), "redeal").reason == "waste-empty"


def test_three_passes_allow_two_redeals():
    game = endgame("three-passes", stock="AC")
    game.play("draw redeal draw redeal draw")
    assert game.view.redeals_left == 0
    assert "2 redeals" in str(refusal(game, "redeal"))


def test_the_reshuffle_is_pinned_for_ever():
    game = Game(1, Rules(reshuffle=True))
    game.play(*["draw"] * 35, "redeal")
    assert " ".join(game.state.stock[:12]) == "7D TS 7S 9C 8D QH 4H 4S 3S TH 2C 6H"
    game.play(*["draw"] * 35, "redeal")
    assert " ".join(game.state.stock[:12]) == "TS 7D 8H 4H 9C 8C AS TD 2C 4D QD 3S"


def test_peek_shows_the_reserves_and_bridesmaids_has_none():
    assert Game(1, "peek").view.reserves == Game(1).state.reserves
    state = Game(1, "bridesmaids").state
    assert (state.reserves, len(state.stock)) == ((), 51)


def test_the_last_card_wins():
    game = endgame(waste="KC")
    assert (game.status, game.score) == ("playing", 51)
    game.play("KC")
    assert (game.status, game.score, game.legal_moves()) == ("won", 52, [])


def test_a_game_can_be_lost_as_dealt_and_drawing_stays_legal():
    game = Game(725, "draw-three")
    assert game.status == "lost"
    game.play("draw")


def test_a_doomed_game_is_not_lost_while_a_card_fits():
    game = endgame(reserves=["5D 5C", "KC"])
    assert game.status == "playing"
    game.play("KC")
    assert game.status == "lost"


def test_seed_one_is_the_known_deal():
    state = Game(1).state
    assert [" ".join(pile) for pile in state.reserves] == [
        "JD 5D KD AD",
        "2D 7H KC QC",
        "9H 7C 9S KH",
        "JC 5H 5S 3H",
    ]
    assert (state.foundations[0], state.stock[:3], state.stock[-1]) == (
        ("2S",),
        ("KS", "9D", "QD"),
        "6H",
    )


def test_numpy_integers_are_good_seeds():
    game = Game(numpy.int32(31999))
    assert type(game.seed) is int
    assert game.state == Game(31999).state


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Game(-1), "from 0 to 99999999999999999999"),
        (lambda: Game(10**20), "from 0 to"),
        (lambda: Game(10**5000), "huge number"),
        (lambda: Game(1.0), "whole number"),
        (lambda: Game(True), "whole number"),
        (lambda: Game("17"), "whole number"),
        (lambda: Game(rules="clasic"), "Did you mean 'classic'"),
        (lambda: Game("peek"), "write rules='peek'"),
        (lambda: Rules("peek"), "Rules.preset"),
        (lambda: Game(rules=3), "'bridesmaids'"),
        (lambda: Game(sed=1), "Did you mean 'seed'"),
        (lambda: Rules(redeal=1), "Did you mean 'redeals'"),
        (lambda: Rules(draw=2), "1 or 3"),
        (lambda: Rules(redeals=-1), "None for no limit"),
        (lambda: Rules(peek="yes"), "True or False"),
        (lambda: Rules(draw=3, open_stock=True), "needs draw=1"),
        (lambda: Rules(redeals=2, reshuffle=True), "unlimited redeals"),
    ],
)
def test_a_bad_argument_is_told_what_is_accepted(make, words):
    with pytest.raises(OsmosisError, match=words):
        make()
