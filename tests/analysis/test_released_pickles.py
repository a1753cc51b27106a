"""The pickle here was written by version 0.1.0, and must never be made again."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from osmosis_widget import Game, OsmosisError, compare, players, simulate, solve, winnability

PICKLE = Path(__file__).parent / "data" / "release-0.1.0.pickle"


@pytest.fixture
def kept():
    return pickle.loads(PICKLE.read_bytes())


def test_it_loads_in_a_process_that_has_imported_nothing():
    code = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", code], input=PICKLE.read_bytes(), check=True, cwd=root)


def test_results_are_as_they_were(kept):
    today = simulate(players.greedy, range(1, 6))
    assert (kept["played"], repr(kept["played"])) == (today, repr(today))
    assert compare(kept["played"], today).difference == 0
    with pytest.raises(OsmosisError, match="does not hold the moves"):
        kept["played"].game(1)
    with pytest.raises(OsmosisError, match="does not hold the moves"):
        compare(today, kept["played"], by="given_up")
    assert kept["solved"] == winnability(range(1, 6), "draw-three")
    assert kept["solved"].game(3).status == "won"


def test_solutions_and_errors_are_as_they_were(kept):
    assert kept["win"] == solve(Game(3, "draw-three"))
    assert kept["loss"] == solve(Game(2))
    assert "gave up" in kept["undecided"].text
    assert isinstance(kept["error"], OsmosisError)
    assert kept["error"].seed == 3


def test_a_picture_is_still_one():
    released = b"cosmosis_widget.engine.picture\nSvg\n(V<svg/>\ntR."
    assert type(pickle.loads(released)) is type(Game(1).to_svg())
