"""All timed work: on one long-lived thread, or on the event loop where there are no threads.

One thread, because a kernel opens a socket for each thread that sends. A thread at all, because a
cell that sleeps blocks the event loop. An interrupt can land anywhere in the calling thread, so the
state here is one dict, changed by single operations, and there is no lock to leave held.
"""

from __future__ import annotations

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..engine.locking import LOCK
from ..engine.observers import report

#: A task that is this late, or has run for this long, shows that the scheduler is held up.
_PATIENCE = 0.1
#: A thread that a player has kept for this long is left to it, and another takes its place.
_STUCK = 0.5
#: An interrupt may swallow a wake-up call.
_LONGEST_SLEEP = 1.0


class Task:
    """Work to be done later. However often it is asked for, it is pending only once."""

    def __init__(self, work: Callable[[], object], needs_lock: bool = True) -> None:
        self._work, self.needs_lock = work, needs_lock

    @property
    def is_pending(self) -> bool:
        return self in scheduler.due

    def run_in(self, seconds: float) -> bool:
        """Says whether there is a thread or a loop. Otherwise it waits for `run_due`."""
        scheduler.due[self] = time.monotonic() + seconds
        return scheduler.wake()

    def cancel(self) -> None:
        scheduler.due.pop(self, None)

    def run(self) -> None:
        self.cancel()
        try:
            self._work()
        except Exception as error:
            report(error)


class Throttle(Task):
    """Runs at most about once in `interval` seconds, and never drops the last request."""

    def __init__(
        self, work: Callable[[], object], interval: float, needs_lock: bool = True
    ) -> None:
        super().__init__(work, needs_lock)
        self._interval = interval
        self._free_at = 0.0

    def request(self) -> None:
        """Run now if the interval has passed, and otherwise when it has."""
        wait = self._free_at - time.monotonic()
        if wait <= 0 or not (self.is_pending or self.run_in(wait)):
            self.run()

    def request_later(self) -> None:
        """Run within the interval, and now only if nothing else would."""
        now = time.monotonic()
        due = scheduler.due.get(self)
        if scheduler.is_held_up():
            self.request()
        elif due is None:
            if not self.run_in(self._interval):
                self.run()
        elif now > due + _PATIENCE:
            self.run()
        elif due > now + self._interval:
            self.run_in(self._interval)

    def run(self) -> None:
        self._free_at = time.monotonic() + self._interval
        super().run()


class Scheduler:
    def __init__(self) -> None:
        self.due: dict[Task, float] = {}
        self._calls: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._busy_since: float | None = None

    def has_thread(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def works_elsewhere(self) -> bool:
        """Whether work goes on while the calling thread sleeps."""
        return self.has_thread() and self._thread is not threading.current_thread()

    def is_held_up(self, seconds: float = _PATIENCE) -> bool:
        """Whether a slow task, such as a player that thinks, keeps the others waiting."""
        since = self._busy_since
        return since is not None and time.monotonic() > since + seconds

    def wake(self) -> bool:
        if (self.has_thread() and not self.is_held_up(_STUCK)) or self._start_thread():
            self._calls.put(None)
            return True
        return self._arm_loop()

    def prod(self) -> None:
        """For someone who is waiting: see to it that what is due gets done."""
        if not self.has_thread():
            self.run_due()
        elif self.is_held_up(_STUCK):
            self.wake()

    def run_due(self) -> None:
        now = time.monotonic()
        for task, due in sorted(self.due.copy().items(), key=lambda item: item[1]):
            if due <= now and self._may_start(task) and self.due.pop(task, None) is not None:
                try:
                    self._busy_since = time.monotonic()
                    task.run()
                finally:
                    self._busy_since = None

    def run_throttled(self) -> None:
        """Repaint and save now, ahead of something slow."""
        for task in self.due.copy():
            if isinstance(task, Throttle) and self._may_start(task):
                task.run()

    def _may_start(self, task: Task) -> bool:
        """A cell that holds the lock for long must not keep the thread from saving."""
        if not task.needs_lock or self._thread is not threading.current_thread():
            return True
        if is_free := LOCK.acquire(timeout=_PATIENCE):
            LOCK.release()
        return is_free

    def _start_thread(self) -> bool:
        self._busy_since = None
        thread = self._thread = threading.Thread(target=self._serve, name="osmosis", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            return False
        return True

    def _serve(self) -> None:
        while self._thread is threading.current_thread():
            with suppress(queue.Empty):
                self._calls.get(timeout=self._time_to_next())
                while True:
                    self._calls.get_nowait()
            # Nothing that a user's code raises, not even SystemExit, may end the thread.
            with suppress(BaseException):
                self.run_due()

    def _arm_loop(self) -> bool:
        if not (loop := running_loop()):
            return False
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(self._time_to_next(), self._run_from_loop)
        return True

    def _run_from_loop(self) -> None:
        try:
            self.run_due()
        finally:
            if self.due:
                self._arm_loop()

    def _time_to_next(self) -> float:
        now = time.monotonic()
        return max(min([*self.due.copy().values(), now + _LONGEST_SLEEP]) - now, 0)


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


scheduler = Scheduler()
