"""Keeps the global random generators to a simulation, so that its rows can be repeated.

A simulation seeds `random` and `numpy.random` for each game. Anything else that drew from them
during that game would change it, so there are two rules:

- A simulated game holds the shared lock. That keeps out observers, and other simulated games.
- Watched players think without the lock, so they wait until the simulation has ended.
"""

import random
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.locking import LOCK

#: A watched player that is already thinking may never answer, so the wait for it has a limit.
_SECONDS_TO_WAIT = 5.0

#: The thread of each watched player that is thinking now, by its playback.
thinkers: dict[object, threading.Thread] = {}
_simulations: set[object] = set()


def is_simulating() -> bool:
    """Whether a simulation is running on any thread."""
    return bool(_simulations)


@contextmanager
def watched_players_waiting() -> Iterator[None]:
    """Let the watched players finish the moves that they are thinking about, and start no more."""
    simulation, deadline = object(), time.monotonic() + _SECONDS_TO_WAIT
    try:
        with LOCK:
            _simulations.add(simulation)
        while set(thinkers.copy().values()) - {threading.current_thread()}:
            if time.monotonic() > deadline:
                warnings.warn(
                    f"A watched player has been thinking for {_SECONDS_TO_WAIT:g} seconds, so the "
                    "simulation goes on beside it. If both draw random numbers, the rows may "
                    "differ from run to run.",
                    stacklevel=1,
                )
                break
            time.sleep(0.002)
        yield
    finally:
        _simulations.discard(simulation)


@contextmanager
def seeded_random(seed: int) -> Iterator[None]:
    """Seed the generators for one simulated game, and put their states back afterwards.

    The caller holds the lock. If it were taken here, an interrupt could leave it held.
    """
    outside = _generator_states()
    try:
        _seed_generators(seed)
        yield
    finally:
        _set_generator_states(outside)


def _seed_generators(seed: int) -> None:
    # Not the seed itself, or the player's random numbers would be those that dealt the cards.
    random.seed(f"player {seed}")
    numpy_seed = random.getrandbits(32)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(numpy_seed)


def _generator_states() -> tuple[Any, Any]:
    """The state of `random`, and that of `numpy.random` if NumPy has been imported."""
    numpy = sys.modules.get("numpy")
    return random.getstate(), numpy and numpy.random.get_state()


def _set_generator_states(states: tuple[Any, Any]) -> None:
    random.setstate(states[0])
    if states[1]:
        sys.modules["numpy"].random.set_state(states[1])
