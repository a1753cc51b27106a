"""Plays moves one at a time on a thread of its own, so that the kernel stays free."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from typing import Literal

from ..analysis.simulation.playout import idle_limit
from ..engine.cards import Move, Typed, read_moves
from ..engine.checks import quoted
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.game import Game
from ..engine.observers import collecting_errors, report
from ..engine.state import State
from ..engine.view import View
from .messages import Message, failure

Watchable = Typed | Callable[[View], str]
_LONGEST_DELAY = 3600


class Playback:
    """What `widget.watch` returns. `status` is "playing", "paused" or "stopped"."""

    def __init__(
        self, game: Game, source: Watchable, delay: float, tell: Callable[[Message | None], None]
    ) -> None:
        if not isinstance(delay, int | float) or not 0 <= delay <= _LONGEST_DELAY:
            raise OsmosisError(
                f"delay is seconds, from 0 to {_LONGEST_DELAY}, not {quoted(delay)}."
            )
        self.status: Literal["playing", "paused", "stopped"] = "playing"
        self._game, self._start = game, game.start
        self._delay, self._tell = float(delay), tell
        self._player = source if callable(source) else None
        self._moves = deque([] if callable(source) else read_moves([source]))
        game.copy().play(self._moves)
        self._idle_turns = 0
        self._status_changed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="osmosis watch", daemon=True)

    def pause(self) -> None:
        self._become("paused")

    def resume(self) -> None:
        self._become("playing")

    def step(self) -> None:
        """Pause, and play one move."""
        self.pause()
        self._advance("paused")

    def stop(self) -> None:
        self._become("stopped")

    def wait(self, timeout: float | None = None) -> bool:
        """Block until it has stopped, or for `timeout` seconds. Says whether it has stopped."""
        self._thread.join(timeout)
        return self.status == "stopped"

    def __repr__(self) -> str:
        return f"<Playback {self.status}>"

    def _become(
        self, status: Literal["playing", "paused", "stopped"], why: Message | None = None
    ) -> None:
        with self._game.lock:
            if self.status not in (status, "stopped"):
                self.status = status
                self._status_changed.set()
                self._tell(why)

    def _run(self) -> None:
        while self.status != "stopped":
            if self._status_changed.wait(self._delay if self.status == "playing" else None):
                self._status_changed.clear()
            else:
                self._advance("playing")

    def _advance(self, while_status: str) -> None:
        state = self._game.state
        if self.status != while_status or self._stop_if_done(state):
            return
        try:
            # A player may think for long, so it is asked without the lock.
            move = Move(self._player(state.view)) if self._player else self._moves[0]
        except Exception as error:
            report(error)
            self._become("stopped", failure("The player", error))
            return
        with self._game.lock:
            if self.status == while_status and self._game.state is state:
                self._play(move)

    def _play(self, move: Move) -> None:
        try:
            with collecting_errors() as errors:
                self._game.play(move)
        except IllegalMoveError as error:
            self._become("stopped", Message(f"Stopped at the move {move}. {error}", "bad"))
            return
        if self._player:
            self._idle_turns = 0 if move.card else self._idle_turns + 1
        else:
            self._moves.popleft()
        if errors:
            self._tell(failure("An observer", errors[0]))
        self._stop_if_done(self._game.state)

    def _stop_if_done(self, state: State) -> bool:
        has_more = state.status == "playing" if self._player else bool(self._moves)
        if not has_more or self._game.start is not self._start:
            self.stop()
        elif self._idle_turns >= idle_limit(state):
            self._become("stopped", Message("Stopped: the player only turns the stock.", "bad"))
        return self.status == "stopped"
