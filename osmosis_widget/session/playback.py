"""Plays moves one at a time from the scheduler, so that the kernel stays free."""

from __future__ import annotations

import contextvars
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from ..analysis.simulation.playout import idle_limit
from ..engine.cards import Move, Typed, read_moves
from ..engine.checks import quoted
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.locking import LOCK, holds_lock
from ..engine.observers import collecting_errors, report
from ..engine.state import State
from ..engine.view import View
from .commentary.messages import Message, failure
from .scheduler import Task, scheduler

if TYPE_CHECKING:
    from .session import Session

Watchable = Typed | Callable[[View], str]
Status = Literal["playing", "paused", "stopped"]

_LONGEST_DELAY = 3600
_SLOW_THOUGHT = 0.1
_NAP = 0.002


class Playback:
    """What `widget.watch` returns. `status` is "playing", "paused" or "stopped"."""

    def __init__(self, session: Session, source: Watchable, delay: float, deed: str | None) -> None:
        if not isinstance(delay, int | float) or not 0 <= delay <= _LONGEST_DELAY:
            raise OsmosisError(
                f"delay is seconds, from 0 to {_LONGEST_DELAY}, not {quoted(delay)}."
            )
        self.status: Status = "playing"
        self._session, self._delay = session, float(delay)
        #: What Undo calls all its moves together, if a button started it, and in which view.
        self._deed, self._author = deed, session.actor
        self._player = source if callable(source) else None
        self._moves = deque([] if callable(source) else read_moves([source]))
        session.game.copy().play(self._moves)
        self._idle_turns = self._steps_owed = 0
        self._due = 0.0
        #: The thread in which the player is thinking, and its latest answer, kept over a pause.
        self._thinker: threading.Thread | None = None
        self._answer: tuple[State, Move] | None = None
        self._is_slow = True
        # In the caller's context, what a player prints goes to the cell that started it.
        context = contextvars.copy_context()
        self._task = Task(lambda: context.copy().run(self._on_time))

    def pause(self) -> None:
        self._become("paused")

    def resume(self) -> None:
        self._become("playing")

    def step(self) -> None:
        """Pause, and play one move."""
        with LOCK:
            self.pause()
            self._steps_owed += 1
        self._advance()
        while self._steps_owed and self.status == "paused" and self._can_wait():
            time.sleep(_NAP)
            self._advance()

    def stop(self) -> None:
        self._become("stopped")

    def wait(self, timeout: float | None = None) -> bool:
        """Block until it has stopped, or for `timeout` seconds. Says whether it has stopped."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while self.status != "stopped" and time.monotonic() < deadline:
            if self._thinker is threading.current_thread():
                break
            scheduler.prod()
            if holds_lock() or not scheduler.works_elsewhere() or self._session.is_paced_by_views:
                self._advance()
            if self._time_to_next() != 0 or self._thinker or self._can_wait():
                time.sleep(_NAP)
        return self.status == "stopped"

    def __repr__(self) -> str:
        return f"<Playback {self.status}>"

    def _can_wait(self) -> bool:
        """Whether another thread can get on with it meanwhile."""
        return scheduler.works_elsewhere() and not holds_lock()

    def _time_to_next(self) -> float | None:
        return max(self._due - time.monotonic(), 0) if self.status == "playing" else None

    def _become(self, status: Status, why: Message | None = None) -> None:
        with LOCK:
            if self.status not in (status, "stopped"):
                self.status, self._steps_owed = status, 0
                self._plan_next()
                self._session.say(why)

    def _abandon(self) -> None:
        """Stop without a word, in the middle of a change that is about to be announced."""
        self.status = "stopped"
        self._task.cancel()

    def _hold_back(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds
        self._task.run_in(seconds)

    def _plan_next(self) -> None:
        if self.status == "playing":
            self._hold_back(self._delay)
        else:
            self._task.cancel()

    def _on_time(self) -> None:
        is_paced = self._session.is_paced_by_views
        try:
            if not is_paced:
                self._advance()
        finally:
            # Whatever kept it from moving, it must be asked again.
            if (wait := self._time_to_next()) is not None and not self._task.is_pending:
                self._task.run_in(max(wait, 1 if is_paced else _NAP))

    def _wants_a_move(self) -> bool:
        return self._time_to_next() == 0 or (self.status == "paused" and self._steps_owed > 0)

    def _advance(self) -> None:
        """Play one move, if one is due. Any thread may call it."""
        game = self._session.game
        with LOCK:
            state = game.state
            if self._thinker or not self._wants_a_move() or self._stop_if_done(state):
                return
            if not self._player:
                self._play_next()
                return
            must_ask = not self._answer or self._answer[0] is not state
            if must_ask:
                self._thinker = threading.current_thread()
        if must_ask:
            self._ask(self._player, state)
        with LOCK:
            if self._wants_a_move() and self._answer and self._answer[0] is game.state:
                (_, move), self._answer = self._answer, None
                self._play(move)

    def _ask(self, player: Callable[[View], str], state: State) -> None:
        """Without the lock, since a player may think for long."""
        try:
            if self._is_slow:
                scheduler.run_throttled()
            began = time.monotonic()
            self._answer = (state, Move(player(state.view)))
            self._is_slow = time.monotonic() - began > _SLOW_THOUGHT
        except BaseException as error:
            self._thinker = None
            self._become("stopped", failure("The player", error))
            if not isinstance(error, Exception):
                raise
            report(error)
        finally:
            self._thinker = None

    def _play(self, move: Move) -> None:
        session = self._session
        self._steps_owed = max(self._steps_owed - 1, 0)
        self._idle_turns = 0 if move.card else self._idle_turns + 1
        self._plan_next()
        try:
            with collecting_errors() as errors, session.user_action(self._deed, self, self._author):
                session.game.play(move)
        except IllegalMoveError as error:
            self._become("stopped", Message(f"Stopped at the move {move}. {error}", "bad"))
            return
        if errors:
            session.say(failure("An observer", errors[0]))
        self._stop_if_done(session.game.state)

    def _hurry(self) -> None:
        """Play the rest of a list at once."""
        while self.status != "stopped" and self._moves:
            self._play_next()

    def _play_next(self) -> None:
        self._play(self._moves.popleft())

    def _stop_if_done(self, state: State) -> bool:
        has_more = state.status == "playing" if self._player else bool(self._moves)
        if not has_more:
            self.stop()
        elif self._player and self._idle_turns >= idle_limit(state):
            self._become("stopped", Message("Stopped: the player only turns the stock.", "bad"))
        return self.status == "stopped"
