"""Runs all timed work: the moves of a playback, repaints, and the writing of files.

The work runs on one long-lived background thread, because a cell that sleeps blocks the kernel's
event loop. It is not a thread for each job, because a kernel opens a socket for each thread that
sends. Where threads cannot be started, as in Pyodide, the work runs on the event loop.

A slow player, or a cell that keeps the lock, holds up the other tasks. Files are then written by
the thread that makes each move: see `Throttle.request_later`.

An interrupt can land anywhere in a calling thread. So the state here is changed by single
operations, and there is no lock that could be left held.
"""

from __future__ import annotations

import asyncio
import math
import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..engine.observers import report

#: A task that is this late, or has run for this long, shows that the scheduler is held up.
_HELD_UP_SECONDS = 0.25
#: The thread never sleeps for longer, because an interrupt may swallow a wake-up call.
_LONGEST_SLEEP = 1.0


class Task:
    """A function to be called later. However often it is scheduled, it is pending only once."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work

    @property
    def is_pending(self) -> bool:
        return self in scheduler.due

    def run_in(self, seconds: float) -> bool:
        """Schedule it. Returns False if there is no thread or loop, so that only `prod` runs it."""
        scheduler.due[self] = time.monotonic() + seconds
        return scheduler.wake()

    def cancel(self) -> None:
        scheduler.due.pop(self, None)

    def run(self) -> None:
        """Run it now, on this thread. An error is reported, not raised."""
        self.cancel()
        try:
            self._work()
        except Exception as error:
            report(error)


class Throttle(Task):
    """A task that runs about once in `interval` seconds at most, and never drops the last call."""

    def __init__(self, work: Callable[[], object], interval: float) -> None:
        super().__init__(work)
        self._interval = interval
        self._free_at = 0.0

    def request(self) -> None:
        """Run now if the interval has passed since the last run, and otherwise when it has."""
        wait = self._free_at - time.monotonic()
        if wait <= 0 or not (self.is_pending or self.run_in(wait)):
            self.run()

    def request_later(self) -> None:
        """Run in the background within the interval. If the scheduler cannot do that, run now."""
        is_late = time.monotonic() > scheduler.due.get(self, math.inf) + _HELD_UP_SECONDS
        if is_late or scheduler.is_held_up or not (self.is_pending or self.run_in(self._interval)):
            self.run()

    def run(self) -> None:
        self._free_at = time.monotonic() + self._interval
        super().run()


class _Worker(threading.Thread):
    """The scheduler's thread, or an earlier one that was left with a slow player."""

    #: When it began its present work. Infinite while it sleeps.
    busy_since = math.inf


class Scheduler:
    """Runs each task when it is due. There is one, `scheduler`."""

    def __init__(self) -> None:
        #: The pending tasks, and the time at which each is due.
        self.due: dict[Task, float] = {}
        self._thread: _Worker | None = None
        self._wake_up_calls: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_held_up(self) -> bool:
        """Whether a slow task, such as a player that thinks, keeps the others waiting."""
        thread = self._thread
        return thread is not None and time.monotonic() > thread.busy_since + _HELD_UP_SECONDS

    @property
    def works_elsewhere(self) -> bool:
        """Whether tasks go on being run while the calling thread sleeps."""
        return self._thread not in (None, threading.current_thread()) and not self.is_held_up

    def wake(self) -> bool:
        """Have the thread or the event loop look at what is due. Returns whether there is one."""
        if self._thread:
            self._wake_up_calls.put(None)
            return True
        return self._start_thread() or self._set_loop_timer()

    def prod(self) -> None:
        """Run the tasks that are due, if there is no thread to. Call it while waiting for one."""
        if not self._thread:
            self._run_due()

    def flush_throttles(self) -> None:
        """Do the pending repaints and saves now, on this thread."""
        for task in self.due.copy():
            if isinstance(task, Throttle):
                task.run()

    def forget_thread(self) -> None:
        """Have the next task start a new thread. The old one ends when its present work does."""
        self._thread = None

    def _run_due(self) -> None:
        now = time.monotonic()
        for task, due in sorted(self.due.copy().items(), key=lambda item: item[1]):
            if due <= now and self.due.pop(task, None) is not None:
                task.run()

    def _seconds_to_next(self) -> float:
        now = time.monotonic()
        return max(min([*self.due.copy().values(), now + _LONGEST_SLEEP]) - now, 0)

    # On the thread

    def _start_thread(self) -> bool:
        thread: _Worker = _Worker(target=lambda: self._serve(thread), name="osmosis", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            return False
        self._thread = thread
        return True

    def _serve(self, thread: _Worker) -> None:
        # The caller that started this thread may not have got that far, or may be interrupted.
        self._thread = thread
        while self._thread is thread:
            with suppress(queue.Empty):
                self._wake_up_calls.get(timeout=self._seconds_to_next())
                while True:
                    self._wake_up_calls.get_nowait()
            thread.busy_since = time.monotonic()
            # Nothing that a user's code raises, not even SystemExit, may end the thread.
            with suppress(BaseException):
                self._run_due()
            thread.busy_since = math.inf

    # On the event loop

    def _set_loop_timer(self) -> bool:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return False
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(self._seconds_to_next(), self._run_from_loop)
        return True

    def _run_from_loop(self) -> None:
        try:
            self._run_due()
        finally:
            if self.due:
                self._set_loop_timer()


scheduler = Scheduler()
if hasattr(os, "register_at_fork"):
    # A forked process lacks the thread. `Thread.is_alive` is no way to find that out: before
    # Python 3.13, an interrupt inside it makes a running thread look dead for good.
    os.register_at_fork(after_in_child=scheduler.forget_thread)
