import pytest

from osmosis_widget import Game
from osmosis_widget.analysis.hints.shortcuts import finishing_moves, is_formality, turns_to_next_fit
from tests.support import ALL_RULES, endgame


def test_turning_goes_through_a_redeal_to_the_next_fit():
    game = endgame(waste="KS KC", stock="KD")
    assert turns_to_next_fit(game.state) == ["draw", "redeal", "draw"]


def test_turning_in_vain_spends_no_redeal():
    game = endgame("three-passes", reserves=["KS"], waste="KC", stock="KD")
    assert turns_to_next_fit(game.state) == ["draw"]


def test_finish_is_not_offered_while_a_hidden_card_could_spoil_it():
    safe, doomed = (endgame(reserves=piles) for piles in (["AC 5C", "5D 2C"], ["5D 5C", "AC 2C"]))
    assert finishing_moves(safe.state)
    assert not finishing_moves(doomed.state)
    assert not is_formality(safe.view)
    safe.play("2C")
    assert is_formality(safe.view)


@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_whenever_finish_is_offered_it_wins(rules):
    for seed in range(12):
        game = Game(seed, rules)
        while game.status == "playing" and not is_formality(game.view):
            game.play(game.legal_moves()[0])
        assert game.status != "won"
        if game.status == "playing":
            game.play(finishing_moves(game.state))
            assert game.status == "won"
