"""Lets simulations and watched players take turns at the global random generators.

A simulation seeds `random` and `numpy.random` for each game, so that its rows can be repeated. A
watched player draws from the same generators on another thread, which would change those rows. So
watched players wait while a simulated game is played. Between two of its moves, the simulation
puts the notebook's own generator states back, lets them think, and then carries on with its own.

Watched players never wait for each other, and every wait between the two sides has a time limit.
"""

import os
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

#: Short, because the thread that asks a watched player may also have tables to repaint.
_SECONDS_TO_WAIT_FOR_SIMULATION = 0.1
#: A watched player may never answer, or may be waiting for the thread that is simulating.
_SECONDS_TO_WAIT_FOR_PLAYERS = 5.0
#: A simulation runs for as long as it was last kept waiting, up to this, before it waits again.
_LONGEST_SIMULATION_TURN = 1.0


class _Turns:
    """Which threads may draw random numbers now. Threads are known by their ids."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        #: Held for a whole simulated game, so that games in several threads take turns too.
        self.one_game = threading.RLock()
        self.changed = threading.Condition()
        self.simulating: int | None = None
        self.waiting: set[int] = set()
        self.thinking: set[int] = set()
        #: No watched player starts before this time, so that slow ones cannot starve a simulation.
        self.reserved_until = 0.0

    def is_reserved(self) -> bool:
        return time.monotonic() < self.reserved_until

    def let_players_think(self) -> None:
        """Admit the waiting players, unless the time is reserved, and wait until none thinks."""
        with self.changed:
            if self.waiting and not self.is_reserved():
                self.thinking |= self.waiting
                self.waiting.clear()
                self.changed.notify_all()
            if not self.thinking:
                return
            began = time.monotonic()
            in_time = self.changed.wait_for(lambda: not self.thinking, _SECONDS_TO_WAIT_FOR_PLAYERS)
            self.thinking.clear()
            now = time.monotonic()
            self.reserved_until = now + min(now - began, _LONGEST_SIMULATION_TURN)
        if not in_time:
            warnings.warn(
                f"A watched player has been thinking for {_SECONDS_TO_WAIT_FOR_PLAYERS:g} seconds, "
                "so the simulation goes on beside it. If both draw random numbers, the rows may "
                "differ from run to run.",
                stacklevel=1,
            )


_turns = _Turns()

if hasattr(os, "register_at_fork"):
    # The other threads do not exist in a child process.
    os.register_at_fork(after_in_child=_turns.reset)


@contextmanager
def turn_at_random() -> Iterator[bool]:
    """Keep simulations from drawing random numbers while a watched player's code runs.

    Yields False if a simulation did not make way in time. The caller should then try again soon.
    """
    thread = threading.get_ident()
    if thread == _turns.simulating or thread in _turns.thinking:
        yield True
        return
    try:
        with _turns.changed:
            _turns.waiting.add(thread)
            if _turns.simulating is not None or _turns.is_reserved():
                _turns.changed.wait_for(
                    lambda: thread in _turns.thinking, _SECONDS_TO_WAIT_FOR_SIMULATION
                )
            if _turns.simulating is None and not _turns.is_reserved():
                _turns.thinking.add(thread)
            _turns.waiting.discard(thread)
            has_turn = thread in _turns.thinking
        yield has_turn
    finally:
        with _turns.changed:
            _turns.waiting.discard(thread)
            _turns.thinking.discard(thread)
            _turns.changed.notify_all()


@contextmanager
def seeded_random(seed: int) -> Iterator[Callable[[], None]]:
    """Seed the generators for one simulated game, and put their states back afterwards.

    Yields a function to call between moves, which gives any waiting watched player its turn.
    """
    with _simulating():
        _turns.let_players_think()
        outside = _generator_states()

        def make_way() -> None:
            nonlocal outside
            if _turns.waiting and not _turns.is_reserved():
                inside = _generator_states()
                _set_generator_states(outside)
                _turns.let_players_think()
                outside = _generator_states()
                _set_generator_states(inside)

        try:
            _seed_generators(seed)
            yield make_way
        finally:
            _set_generator_states(outside)


@contextmanager
def _simulating() -> Iterator[None]:
    """Make watched players wait. One that is itself simulating gives up its turn meanwhile."""
    thread = threading.get_ident()
    with _turns.changed:
        own_turn = _turns.thinking & {thread}
        _turns.thinking -= own_turn
        _turns.changed.notify_all()
    with _turns.one_game:
        outer = _turns.simulating
        try:
            _turns.simulating = thread
            yield
        finally:
            with _turns.changed:
                _turns.simulating = outer
                _turns.thinking |= own_turn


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
