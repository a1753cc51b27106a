import copy
import pickle

import pytest

from osmosis_widget import Card, Game, IllegalMoveError, Move, NotationError


@pytest.mark.parametrize(
    "text",
    [
        *("TH", "th", "10H", "h10", "10♥", "♥10", "10♡", "10♥\ufe0f", "10❤\ufe0f", "１０Ｈ"),
        *(" 10 ♥ ", "ten of hearts", "Ten Of Hearts", "hearts 10", "10 of heart", "ten\xa0hearts"),
        "\ufeff10h.",
    ],
)
def test_a_card_reads_however_it_is_typed(text):
    assert Card(text) is Card("TH")
    assert Move(text).card is Card("TH")


@pytest.mark.parametrize(
    "text", ["", "1H", "11H", "7", "7X", "aces", "draw", "7H 8H", 7, None, b"7H"]
)
def test_what_is_not_one_card_is_told_how_to_write_one(text):
    with pytest.raises(NotationError, match="like 7H"):
        Card(text)


def test_values_behave_as_their_text():
    card = Card("q♠")
    assert (str(card), card, hash(card), card.rank, card.suit) == ("QS", "QS", hash("QS"), 12, "S")
    assert Move("DRAW").card is None
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    with pytest.raises(AttributeError):
        card.rank = 1


@pytest.mark.parametrize(
    "moves",
    [
        ["2h 10h draw"],
        ["two of hearts, ten of hearts; Draw"],
        ["♥2\r\n♥ 10\n\ndraw\n"],
        ["['2H', 'TH', 'draw']"],
        [["2H", "TH"], "draw"],
    ],
)
def test_several_moves_read_with_any_separator(moves):
    game = Game.from_position(["7H"], ["TH 2H"])
    game.play(*moves)
    assert game.moves == ["2H", "TH", "draw"]


@pytest.mark.parametrize(
    ("moves", "error", "words"),
    [
        (("draw draw", "7X draw"), NotationError, "Move 3: '7X'"),
        (("draw", "seven of cups"), NotationError, "Move 2: 'seven of cups'"),
        (("draw", None), NotationError, "Move 2: None"),
        (("draw redeal draw",), IllegalMoveError, r"Move 2 of 3 \(redeal\)"),
        (("draw " * 300_000,), NotationError, "limit"),
    ],
    ids=range(5),
)
def test_an_error_names_the_move_and_its_place_and_nothing_is_played(moves, error, words):
    game = Game(1)
    with pytest.raises(error, match=words):
        game.play(*moves)
    assert game.length == 0
