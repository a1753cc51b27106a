"""Playback: moves that are played one at a time, with a delay between them, for someone to watch.

`widget.watch`, Play on and Show me all start one. The moves are made from the scheduler, so that
the kernel stays free. `PlaybackRunner` does the work. `Playback` is the handle that a user gets.
"""

from __future__ import annotations

import contextvars
import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from ..analysis.asking import PlayerFault
from ..analysis.shared_random import is_simulating, thinkers
from ..analysis.simulation.playout import idle_limit
from ..engine.cards import Move, Typed
from ..engine.checks import quoted
from ..engine.display.marks import printable
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.game import Game
from ..engine.language import _
from ..engine.locking import LOCK, holds_lock
from ..engine.observers import collecting_errors, report
from ..engine.state import State
from ..engine.view import View
from .commentary.messages import Message, failure
from .move_source import MoveSource, Player, Stop
from .scheduler import Task, scheduler
from .undo import UndoName

__all__ = ["Pace", "Playback", "PlaybackRunner", "Player", "Stop", "Watchable"]

#: What a user can watch: moves, or a player.
Watchable = Typed | Callable[[View], str]
Status = Literal["playing", "paused", "stopped"]
#: What sets off each move. "timer" is the scheduler. "clients" is the browser's polling, for hosts
#: that ignore what a background thread does. "held" is nothing: no page shows the game.
Pace = Literal["timer", "clients", "held"]

_LONGEST_DELAY = 3600
_LONGEST_FAULT = 400
#: A player that took longer than this is slow, and the table is repainted before it is asked again.
_SLOW_THOUGHT = 0.1
#: How long to sleep between two looks at something that another thread is doing.
_POLL_SECONDS = 0.002
#: How often a player that waits for a simulation looks whether it has ended.
_SIMULATION_POLL_SECONDS = 0.1


class PlaybackSession(Protocol):
    """What a playback needs of the session that it plays in."""

    @property
    def game(self) -> Game: ...

    @property
    def pace(self) -> Pace: ...

    def say(self, message: Message | None) -> None: ...

    def user_action(
        self, undo_name: UndoName | None, undo_group: object, author: str | None, /
    ) -> AbstractContextManager[None]: ...


class Playback:
    """The controls of the moves that `widget.watch` is playing."""

    def __init__(self, runner: PlaybackRunner) -> None:
        self._runner = runner

    @property
    def status(self) -> Status:
        """One of "playing", "paused" and "stopped"."""
        return self._runner.status

    def pause(self) -> None:
        """Make no more moves until `resume` or `step`."""
        self._runner.pause()

    def resume(self) -> None:
        """Go on after a pause."""
        self._runner.resume()

    def step(self) -> None:
        """Pause, and play one move."""
        self._runner.step()

    def stop(self) -> None:
        """Stop for good. The game stays where it is."""
        self._runner.stop()

    def wait(self, timeout: float | None = None) -> bool:
        """Block until it has stopped, or for `timeout` seconds. Returns whether it has stopped."""
        return self._runner.wait(timeout)

    def __repr__(self) -> str:
        return f"<Playback {self.status}>"


class PlaybackRunner:
    """Plays a list of moves, or a player's moves, in a session. Any thread may call it.

    With an `undo_name`, one Undo takes back all its moves. `author` is the
    client whose button started it.
    """

    def __init__(
        self,
        session: PlaybackSession,
        source: Typed | Player,
        delay: float,
        undo_name: UndoName | None = None,
        author: str | None = None,
    ) -> None:
        if not isinstance(delay, int | float) or not 0 <= delay <= _LONGEST_DELAY:
            raise OsmosisError(
                f"delay is seconds, from 0 to {_LONGEST_DELAY}, not {quoted(delay)}."
            )
        self.status: Status = "playing"
        self.undo_name, self._author = undo_name, author
        self._session, self._delay = session, float(delay)
        # Only a button's playback has a name for Undo. The others come from `widget.watch`.
        self._source = MoveSource(source, session.game, is_from_a_button=undo_name is not None)
        self._next_move_at = 0.0
        #: Moves that `step` has asked for and that have not been made yet.
        self._steps_wanted = 0
        self._turns_without_a_card = 0
        self._is_slow, self._is_hurried = True, False
        # In the caller's context, what a player prints goes to the cell that started it.
        context = contextvars.copy_context()
        self._task = Task(lambda: context.copy().run(self._on_timer))

    # What a user can ask for, through Playback or the table's buttons

    def pause(self) -> None:
        self._set_status("paused")

    def resume(self) -> None:
        self._set_status("playing")

    def stop(self) -> None:
        self._set_status("stopped")

    def step(self) -> None:
        with LOCK:
            self.pause()
            self._steps_wanted += 1
        self.play_if_due()
        while self._steps_wanted and self.status == "paused" and _scheduler_can_work():
            time.sleep(_POLL_SECONDS)
            self.play_if_due()
        if self._steps_wanted:
            self._task.run_in(_POLL_SECONDS)

    def wait(self, timeout: float | None = None) -> bool:
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while self.status != "stopped" and time.monotonic() < deadline:
            if thinkers.get(self) is threading.current_thread():
                break  # A player that waits for its own playback would wait for ever.
            scheduler.prod()
            if not _scheduler_can_work() or self._session.pace != "timer":
                self.play_if_due()
            # Go straight on only if a move is due and it is up to this thread to make it.
            if self.seconds_to_next_move != 0 or self in thinkers or _scheduler_can_work():
                time.sleep(_POLL_SECONDS)
        return self.status == "stopped"

    # What the session and its tables can ask for

    @property
    def seconds_to_next_move(self) -> float | None:
        """None unless it is playing."""
        return max(self._next_move_at - time.monotonic(), 0) if self.status == "playing" else None

    def schedule_next_move(self, seconds: float | None = None) -> None:
        """Make the next move after `seconds`, or after the usual delay. This also starts it."""
        if self.status != "playing":
            self._task.cancel()
            return
        seconds = self._delay if seconds is None else seconds
        self._next_move_at = time.monotonic() + seconds
        self._task.run_in(seconds)

    def release(self) -> None:
        """Go on after being held. If it was not held, nothing changes."""
        wait = self.seconds_to_next_move
        if wait is not None and not self._task.is_pending and self not in thinkers:
            self._task.run_in(wait)

    def queue(self, moves: Iterable[Move]) -> None:
        """Have these moves played next, before the player is asked."""
        with LOCK:
            self._source.plan(self._session.game.state, moves)

    def play_now(self) -> None:
        """Make the next move at once if it is known, or else as soon as the player has thought."""
        with LOCK:
            if self._has_move():
                self._play_next()
            else:
                self.schedule_next_move(0)

    def hurry(self) -> None:
        """Drop the delay. From now on, moves are played as soon as they are known."""
        with LOCK:
            self._delay, self._is_hurried = 0, True
            self.play_now()

    def stop_silently(self) -> None:
        """Stop with no repaint, for use in the middle of a change that is about to be shown."""
        self.status = "stopped"
        self._task.cancel()

    def play_if_due(self) -> None:
        """Play one move, if one is due."""
        # A user's player waits for a simulation to end, unless the caller has the lock: then no
        # other thread's simulated game can be under way, and waiting would never end.
        has_lock = holds_lock()
        with LOCK:
            state = self._session.game.state
            if self in thinkers or not self._wants_a_move() or self._stop_if_done(state):
                return
            if must_ask := not self._has_move():
                if is_simulating() and self.undo_name is None and not has_lock:
                    self._next_move_at = time.monotonic() + _SIMULATION_POLL_SECONDS
                    return
                thinkers[self] = threading.current_thread()
        if must_ask:
            self._ask_player(state)
        with LOCK:
            # While the player thought, someone may have paused it or changed the game.
            if self._wants_a_move() and self._has_move():
                self._play_next()

    # How it works

    def _set_status(self, status: Status, why: Message | None = None) -> None:
        with LOCK:
            if self.status not in (status, "stopped"):
                self.status, self._steps_wanted = status, 0
                self.schedule_next_move()
                self._session.say(why)

    def _on_timer(self) -> None:
        pace = self._session.pace
        if pace == "held":
            return  # The next table to show the game calls `release`.
        try:
            if pace == "timer" or self._steps_wanted:
                self.play_if_due()
        finally:
            # If no move was made, try again: soon, or now and then in case the clients have left.
            wait = 0 if self._wants_a_move() else self.seconds_to_next_move
            if wait is not None and not self._task.is_pending:
                self._task.run_in(max(wait, _POLL_SECONDS if pace == "timer" else 1))

    def _wants_a_move(self) -> bool:
        is_stepping = self.status == "paused" and self._steps_wanted > 0
        return is_stepping or self.seconds_to_next_move == 0

    def _has_move(self) -> bool:
        return self.status != "stopped" and self._source.has_move_for(self._session.game.state)

    def _ask_player(self, state: State) -> None:
        """Ask the player for its move. The lock is not held, because a player may be slow."""
        try:
            if self._is_slow:
                scheduler.flush_throttles()
            began = time.monotonic()
            self._source.ask_player(state)
            self._is_slow = time.monotonic() - began > _SLOW_THOUGHT
        except PlayerFault as fault:
            if isinstance(fault.__cause__, Exception):
                report(fault.__cause__)
            self._set_status("stopped", _fault_message(fault))
        except BaseException as error:
            self._set_status("stopped", failure("The player", error))
            raise
        finally:
            thinkers.pop(self, None)

    def _play_next(self) -> None:
        """Play the next known move or, if hurried, all of them."""
        self._play(self._source.take())
        while self._is_hurried and self._has_move():
            self._play(self._source.take())

    def _play(self, move: Move | Stop) -> None:
        if isinstance(move, Stop):
            self._set_status("stopped", move.message)
            return
        session = self._session
        self._steps_wanted = max(self._steps_wanted - 1, 0)
        self._turns_without_a_card = 0 if move.card else self._turns_without_a_card + 1
        self.schedule_next_move()
        try:
            with (
                collecting_errors() as errors,
                session.user_action(self.undo_name, self, self._author),
            ):
                session.game.play(move)
        except IllegalMoveError as error:
            stopped = _("Stopped at the move {move}.").format(move=move)
            self._set_status("stopped", Message(f"{stopped} {error}", "bad"))
            return
        if errors:
            session.say(failure("An observer", errors[0]))
        self._stop_if_done(session.game.state)

    def _stop_if_done(self, state: State) -> bool:
        """Stop if there is nothing more to play. Returns whether it is now stopped."""
        player = self._source.player
        has_more = state.status == "playing" if player else self._has_move()
        if not has_more:
            self.stop()
        elif player and self._turns_without_a_card >= idle_limit(state):
            # Translators: the player is a program that someone is watching.
            stopped = _("Stopped: the player only turns the stock.")
            self._set_status("stopped", Message(stopped, "bad"))
        return self.status == "stopped"


def _fault_message(fault: PlayerFault) -> Message:
    if fault.__cause__:
        return failure("The player", fault.__cause__)
    return Message(printable(str(fault))[:_LONGEST_FAULT], "bad")


def _scheduler_can_work() -> bool:
    """Whether the scheduler's thread can make moves while this thread sleeps."""
    return scheduler.works_elsewhere() and not holds_lock()
