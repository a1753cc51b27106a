"""Playback: moves that are played one at a time, with a delay between them, for someone to watch.

`widget.watch`, Play on and Show me all start one. The moves are made from the scheduler, so that
the kernel stays free. `PlaybackRunner` does the work. `Playback` is the handle that a user gets.
"""

from __future__ import annotations

import contextvars
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from ..analysis.asking import PlayerFault, ask_player
from ..analysis.shared_random import is_simulating, thinkers
from ..analysis.simulation.playout import idle_limit
from ..engine.cards import Move, Typed, read_moves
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
from .scheduler import Task, scheduler
from .undo import UndoName

#: What a user can watch: moves, or a player.
Watchable = Typed | Callable[[View], str]
#: Gives the next moves from a position, or none to end the playback. It may be slow.
Planner = Callable[[State], list[Move]]
Status = Literal["playing", "paused", "stopped"]
#: What sets off each move. "timer" is the scheduler. "clients" is the browser's polling, for hosts
#: that ignore what a background thread does. "held" is nothing: no page shows the game.
Pace = Literal["timer", "clients", "held"]

_LONGEST_DELAY = 3600
_LONGEST_FAULT = 400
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


def read_watchable(what: Watchable, delay: float, game: Game) -> tuple[list[Move], Planner | None]:
    """The moves or the planner for what a user asks to watch. Bad input is refused here."""
    if not isinstance(delay, int | float) or not 0 <= delay <= _LONGEST_DELAY:
        raise OsmosisError(f"delay is seconds, from 0 to {_LONGEST_DELAY}, not {quoted(delay)}.")
    if callable(what):
        return [], lambda state: [ask_player(what, state.view)]
    moves = read_moves([what])
    game.copy().play(moves)
    return moves, None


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
    """Plays `moves` in a session, and then any that `planner` gives. Any thread may call it.

    A button's playback has an `undo_name`, and one Undo takes back all its moves. `author` is the
    client whose button it was.
    """

    def __init__(
        self,
        session: PlaybackSession,
        moves: Iterable[Move],
        planner: Planner | None,
        delay: float,
        undo_name: UndoName | None,
        author: str | None,
    ) -> None:
        self.status: Status = "playing"
        self.undo_name, self._author = undo_name, author
        self._session, self._planner, self._delay = session, planner, delay
        self._has_users_player = planner is not None and undo_name is None
        #: The moves that are known but not yet played, and the position that they were chosen in.
        self._plan = (deque(moves), session.game.state)
        self._next_move_at = 0.0
        self._is_step_wanted = False
        self._turns_without_a_card = 0
        # In the caller's context, what a player prints goes to the cell that started it.
        context = contextvars.copy_context()
        self._task = Task(lambda: context.copy().run(self._on_timer))
        # An earlier player may never answer, so a new playback does not wait for its thread.
        if thinkers and scheduler.is_held_up:
            scheduler.forget_thread()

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
            self._is_step_wanted = True
        self.play_if_due()
        # The player may be thinking on another thread, which needs the lock to make its move.
        can_wait = not holds_lock() and not self._is_called_by_its_player()
        while self._is_step_wanted and self.status == "paused" and can_wait:
            time.sleep(_POLL_SECONDS)
            self.play_if_due()

    def wait(self, timeout: float | None = None) -> bool:
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        can_wait = not self._is_called_by_its_player()
        while self.status != "stopped" and time.monotonic() < deadline and can_wait:
            scheduler.prod()
            is_timed = scheduler.works_elsewhere and self._session.pace == "timer"
            is_ours_to_play = holds_lock() or not is_timed
            if is_ours_to_play and self.seconds_to_next_move == 0 and self not in thinkers:
                self.play_if_due()
            else:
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

    def play_now(self) -> None:
        """Make the next move at once if it is known, or else as soon as it has been planned."""
        with LOCK:
            if self._has_move():
                self._play_next()
            else:
                self.schedule_next_move(0)

    def hurry(self) -> None:
        """Play all the known moves at once, and the rest with no delay."""
        with LOCK:
            self._delay = 0
            while self._has_move():
                self._play_next()
            self.schedule_next_move()

    def stop_silently(self) -> None:
        """Stop with no repaint, for use in the middle of a change that is about to be shown."""
        self.status = "stopped"
        self._task.cancel()

    def play_if_due(self, by_timer: bool = False) -> None:
        """Play one move, if one is due. The timer plays only while it sets the pace."""
        # A user's player waits for a simulation to end, unless the caller has the lock: then no
        # other thread's simulated game can be under way, and waiting would never end.
        has_lock = holds_lock()
        with LOCK:
            state = self._session.game.state
            if self in thinkers or not self._wants_a_move(by_timer) or self._stop_if_done():
                return
            if must_ask := not self._has_move():
                if is_simulating() and self._has_users_player and not has_lock:
                    self._next_move_at = time.monotonic() + _SIMULATION_POLL_SECONDS
                    return
                thinkers[self] = threading.current_thread()
        if must_ask:
            self._plan_from(state)
        with LOCK:
            # While the player thought, someone may have paused it or changed the game.
            if self._wants_a_move(by_timer) and self._has_move():
                self._play_next()
            self._stop_if_done()

    # How it works

    def _set_status(self, status: Status, why: Message | None = None) -> None:
        with LOCK:
            if self.status not in (status, "stopped"):
                self.status, self._is_step_wanted = status, False
                self.schedule_next_move()
                self._session.say(why)

    def _on_timer(self) -> None:
        try:
            self.play_if_due(by_timer=True)
        finally:
            # If no move was made, try again: soon, or now and then in case the clients have left.
            # One that is held waits for the next table that shows the game to call `release`.
            wait, pace = self.seconds_to_next_move, self._session.pace
            if wait is not None and pace != "held" and not self._task.is_pending:
                self._task.run_in(max(wait, _POLL_SECONDS if pace == "timer" else 1))

    def _is_called_by_its_player(self) -> bool:
        return thinkers.get(self) is threading.current_thread()

    def _wants_a_move(self, by_timer: bool) -> bool:
        if by_timer and self._session.pace != "timer":
            return False
        is_stepping = self.status == "paused" and self._is_step_wanted
        return is_stepping or self.seconds_to_next_move == 0

    def _has_move(self) -> bool:
        """Whether a move is known. A user's player is asked again if the game has changed since."""
        moves, chosen_in = self._plan
        has_lapsed = self._has_users_player and chosen_in != self._session.game.state
        return self.status != "stopped" and bool(moves) and not has_lapsed

    def _plan_from(self, state: State) -> None:
        """Ask the planner for the next moves. The lock is not held, because it may be slow."""
        assert self._planner
        try:
            if moves := self._planner(state):
                self._plan = (deque(moves), state)
            else:
                self._planner = None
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
        session, move = self._session, self._plan[0].popleft()
        self._is_step_wanted = False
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
        self._stop_if_done()

    def _stop_if_done(self) -> bool:
        """Stop if there is nothing more to play. Returns whether it is now stopped."""
        state = self._session.game.state
        has_more = state.status == "playing" if self._planner else self._has_move()
        if not has_more:
            self.stop()
        elif self._has_users_player and self._turns_without_a_card >= idle_limit(state):
            # Translators: the player is a program that someone is watching.
            stopped = _("Stopped: the player only turns the stock.")
            self._set_status("stopped", Message(stopped, "bad"))
        return self.status == "stopped"


def _fault_message(fault: PlayerFault) -> Message:
    if fault.__cause__:
        return failure("The player", fault.__cause__)
    return Message(printable(str(fault))[:_LONGEST_FAULT], "bad")
