"""Simulations and watched players take turns at the global random generators."""

import contextlib
import random
import threading
import time

import numpy as np
import pytest

from osmosis_widget import players, simulate
from osmosis_widget.analysis import shared_random
from osmosis_widget.analysis.shared_random import turn_at_random
from tests.support import eventually


def at_random(view):
    moves = view.legal_moves()
    return random.choice(moves) if np.random.random() < 0.3 else moves[0]


def rows(player=at_random):
    return simulate(player, range(1, 9), progress=False).rows


@contextlib.contextmanager
def watching(think):
    """Calls `think` again and again on another thread, as a playback does."""
    done = threading.Event()

    def watch():
        while not done.wait(0.001):
            with turn_at_random() as has_turn:
                if has_turn:
                    think()

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_a_seeded_random_player_has_its_released_rows():
    assert [row.moves for row in rows()] == [136, 113, 114, 128, 112, 107, 119, 135]


def test_both_sides_draw_what_they_would_alone_and_both_get_on():
    alone, drawn = rows(), []

    def think():
        time.sleep(0.002)
        drawn.append((random.random(), np.random.random()))

    def patient(view):
        time.sleep(0.0002)
        counts.add(len(drawn))
        return at_random(view)

    counts = set()
    random.seed(5)
    np.random.seed(5)
    with watching(think):
        assert rows(patient) == alone
    assert len(counts) > len(alone), "The watched player must move within games, too."
    own, numpys = random.Random(5), np.random.RandomState(5)
    assert drawn == [(own.random(), numpys.random()) for _ in drawn]


def test_watched_players_think_side_by_side_and_may_simulate():
    alone, found, both = rows(), [], threading.Barrier(2, timeout=60)

    def think():
        if len(found) < 2 and threading.get_ident() not in dict(found):
            both.wait()
            found.append((threading.get_ident(), rows()))

    with watching(think), watching(think):
        eventually(lambda: len(found) == 2)
    assert [simulated for _, simulated in found] == [alone, alone]


def test_a_watched_player_that_never_answers_delays_a_simulation_once(monkeypatch):
    monkeypatch.setattr(shared_random, "_SECONDS_TO_WAIT_FOR_PLAYERS", 0.01)
    began, released = threading.Event(), threading.Event()
    with watching(lambda: began.set() or released.wait(60)):
        assert began.wait(60)
        with pytest.warns(UserWarning, match="watched player has been thinking") as caught:
            assert len(rows(players.greedy)) == 8
        released.set()
    assert len(caught) == 1
