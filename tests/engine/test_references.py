"""Agreement with independent referees."""

import json
from pathlib import Path

import pytest

from osmosis_widget import Game

DATA = Path(__file__).parent / "data"
PERFT = json.loads((DATA / "perft.json").read_text())
# Recorded from PySolFC 3.6.1, the work of Markus Oberhumer and the PySolFC developers: each deal,
# and for each move the cards that it allowed. For each of its rule sets there is a win, and seeds
# for both of its shuffles.
RECORDINGS = json.loads((DATA / "pysolfc-games.json").read_text())


def sequences(state, length):
    if length == 0:
        return 1
    return sum(sequences(state.after(move), length - 1) for move in state.legal_moves())


@pytest.mark.parametrize("case", PERFT, ids=lambda case: "{rules}-{seed}-{length}".format(**case))
def test_perft(case):
    assert sequences(Game(case["seed"], case["rules"]).state, case["length"]) == case["sequences"]


@pytest.mark.parametrize("record", RECORDINGS, ids=lambda record: "{rules}-{seed}".format(**record))
def test_a_game_recorded_from_pysolfc_replays_move_for_move(record):
    game = Game(record["seed"], record["rules"])
    assert list(map(list, game.state.reserves)) == record["reserves"]
    assert game.state.foundations[0] == (record["base"],)
    assert list(game.state.stock) == record["stock"]
    for step in record["steps"]:
        assert sorted(move for move in game.legal_moves() if move.card) == sorted(step["legal"])
        game.play(step["move"])
        if "row" in step:
            assert game.state.foundations[step["row"]][-1] == step["move"]
    assert list(map(list, game.state.foundations)) == record["foundations"]
    assert list(game.state.waste) == record["waste"]
