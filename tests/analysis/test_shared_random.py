"""Watched players and observers do not disturb a simulation's random numbers, or deadlock it."""

import random
import threading
import time

import numpy as np
import pytest

from osmosis_widget import OsmosisWidget, players, simulate
from osmosis_widget.analysis import shared_random
from tests.support import eventually


def at_random(view):
    moves = view.legal_moves()
    return random.choice(moves) if np.random.random() < 0.3 else moves[0]


def rows(player=at_random):
    return simulate(player, range(1, 9), progress=False).rows


def test_a_seeded_random_player_has_its_released_rows():
    assert [row.moves for row in rows()] == [136, 113, 114, 128, 112, 107, 119, 135]


def unhurried(view):
    """Gives other threads every chance to come between its moves."""
    time.sleep(0.00001)
    return at_random(view)


def finishes(work):
    found = []
    threading.Thread(target=lambda: found.append(work()), daemon=True).start()
    eventually(lambda: found)
    return found[0]


def test_a_watched_player_waits_for_a_simulation_and_both_draw_what_they_would_alone():
    alone, drawn, counts = rows(), [], set()

    def watched(view):
        time.sleep(0.002)
        drawn.append((random.random(), np.random.random()))
        return players.greedy(view)

    random.seed(5)
    np.random.seed(5)
    widget = OsmosisWidget(seed=1)
    widget.game.observe(lambda game: game.cursor > 20 and game.restart())
    playback = widget.watch(watched, 0)
    eventually(lambda: drawn)
    assert rows(lambda view: counts.add(len(drawn)) or unhurried(view)) == alone
    (count,) = counts
    eventually(lambda: len(drawn) > count)
    playback.stop()
    eventually(lambda: not shared_random.thinkers)
    own, numpys = random.Random(5), np.random.RandomState(5)
    assert drawn == [(own.random(), numpys.random()) for _ in drawn]


@pytest.mark.parametrize("source", [players.greedy, ["draw"] * 30], ids=["a player", "moves"])
def test_an_observer_may_simulate_while_a_cell_simulates_a_player_that_marks(source):
    alone, table, found = rows(), OsmosisWidget(seed=1), []
    table.game.observe(lambda game: found.append(simulate(at_random, [1], progress=False).rows))
    playback = table.watch(source, 0)
    eventually(lambda: found)
    assert finishes(lambda: rows(lambda view: table.mark("stock") or unhurried(view))) == alone
    playback.stop()
    assert all(simulated == alone[:1] for simulated in found)


def test_a_watched_player_may_simulate():
    found = []
    playback = OsmosisWidget(seed=1).watch(lambda view: found.append(rows()) or "draw", 3600)
    playback.step()
    assert found == [rows()]


def test_waiting_for_a_playback_with_the_lock_held_ends_while_another_thread_simulates():
    table = OsmosisWidget(seed=1)

    def wait():
        with table.game.lock:
            return table.watch(players.greedy, 0).wait()

    with shared_random.watched_players_waiting():
        assert finishes(wait)


def test_a_watched_player_that_never_answers_only_delays_a_simulation(monkeypatch):
    monkeypatch.setattr(shared_random, "_SECONDS_TO_WAIT", 0.01)
    released = threading.Event()
    OsmosisWidget(seed=1).watch(lambda view: released.wait(60) and "draw", 0)
    eventually(lambda: shared_random.thinkers)
    with pytest.warns(UserWarning, match="watched player has been thinking"):
        assert len(rows(players.greedy)) == 8
    released.set()
