"""Agreement with independent referees."""

import json
import os
from pathlib import Path

import pytest

from osmosis_widget import Game
from tests.support import greedy_game

PERFT = json.loads((Path(__file__).parent / "data/perft.json").read_text())
BESIDE_THE_CHECKOUT = Path(__file__).parents[3] / "shared/data/pysolfc-games.jsonl"
RECORDINGS = Path(os.environ.get("OSMOSIS_PYSOLFC_GAMES", BESIDE_THE_CHECKOUT))


def sequences(state, length):
    if length == 0:
        return 1
    return sum(sequences(state.after(move), length - 1) for move in state.legal_moves())


@pytest.mark.parametrize("case", PERFT, ids=lambda case: "{rules}-{seed}-{length}".format(**case))
def test_perft(case):
    assert sequences(Game(case["seed"], case["rules"]).state, case["length"]) == case["sequences"]


@pytest.mark.parametrize(("rules", "wins"), [("three-passes", 527), ("draw-three", 101)])
def test_first_fit_wins_as_often_as_elsewhere(rules, wins):
    assert sum(greedy_game(seed, rules).status == "won" for seed in range(1, 2001)) == wins


@pytest.mark.skipif(
    not RECORDINGS.exists(),
    reason="The PySolFC recordings are not part of the project: set OSMOSIS_PYSOLFC_GAMES.",
)
def test_recorded_pysolfc_games_replay_move_for_move():
    records = [json.loads(line) for line in RECORDINGS.read_text().splitlines()]
    assert len(records) == 300
    for record in records:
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
