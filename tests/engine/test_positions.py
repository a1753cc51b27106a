import pytest

from osmosis_widget import Game, OsmosisError, solve
from tests.support import endgame


def test_unnamed_cards_go_under_the_stock_in_a_fixed_order():
    game = Game.from_position("7H 10h / 7♠", ["2D 3D"], waste="KS", stock="QS")
    assert game.seed is None
    assert game.state.reserves == (("2D", "3D"), (), (), ())
    assert (game.state.stock[:3], len(game.state.stock)) == (("QS", "AC", "2C"), 46)


def test_an_endgame_starts_the_rows_that_were_not_written():
    game = Game.from_position(["7H"], waste="KC", rest="foundations")
    assert [row[0] for row in game.state.foundations] == ["7H", "7D", "7S", "7C"]
    assert game.score == 51


def test_a_position_is_undone_saved_and_solved_like_any_other():
    game = endgame("three-passes", reserves=["KC"], stock="KD KS", redeals_used=1)
    start = game.state
    game.play(solve(game).moves)
    loaded = Game.from_json(game.to_json())
    assert (loaded.status, loaded.seed) == ("won", None)
    loaded.restart()
    names = {}
    exec(loaded.to_python(), names)
    assert loaded.state == names["game"].state == start


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"foundations": []}, "Row 1 is empty"),
        ({"waste": "7H"}, "7♥ .* twice, in row 1 and in the waste"),
        ({"foundations": ["7H 8S"]}, "one suit"),
        ({"foundations": ["7H", "8S"]}, "starts with 8♠"),
        ({"foundations": ["7H", "", "7S"]}, "row 2 is empty"),
        ({"foundations": ["7H", "7S 9S"]}, "9♠ cannot be in row 2"),
        ({"foundations": ["7H"] * 5}, "at most 4 rows"),
        ({"foundations": 7}, "must be a list"),
        ({"reserves": ["AC 2C 3C 4C 5C"]}, "at most 4 cards"),
        ({"reserves": ["AC"], "rules": "bridesmaids"}, "no reserves"),
        ({"reserves": ["AC", "1C"]}, "In reserve 2: '1C'"),
        ({"stock": "7S", "rest": "foundations"}, "spades have no row"),
        ({"stock": "9H", "rest": "foundations"}, "the row above has no 9"),
        ({"rest": "waste"}, "'stock' or 'foundations'"),
        ({"redeals_used": 3, "rules": "three-passes"}, "from 0 to 2"),
        ({"reserve": ["AC"]}, "Did you mean 'reserves'"),
    ],
)
def test_a_position_that_could_not_arise_is_refused_by_cause(arguments, words):
    with pytest.raises(OsmosisError, match=words):
        Game.from_position(**{"foundations": ["7H"]} | arguments)
