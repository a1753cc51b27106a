"""Runs all timed work: the moves of a playback, repaints, and the writing of files.

The work runs on one long-lived background thread, because a cell that sleeps blocks the kernel's
event loop. It is not a thread for each job, because a kernel opens a socket for each thread that
sends. Where threads cannot be started, as in Pyodide, the work runs on the event loop.

While one task keeps that thread for long, as a slow player does, a spare thread does any other work
that falls due. It hands back as soon as the first is free, and is kept for the next time.

An interrupt can land anywhere in a calling thread. So the state here is a few dicts, each changed
by single operations, and there is no lock that could be left held.
"""

from __future__ import annotations

import asyncio
import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..engine.locking import LOCK
from ..engine.observers import report

#: A task that is this late, or has run for this long, shows that the scheduler is held up.
_LATE_SECONDS = 0.1
#: A thread that one task has kept for this long is stuck, and a spare thread takes over.
_STUCK_SECONDS = 0.5
#: Threads never sleep for longer, because an interrupt may swallow a wake-up call.
_LONGEST_SLEEP = 1.0


class Task:
    """A function to be called later. However often it is scheduled, it is pending only once.

    If it `needs_lock`, it is put off while a cell holds the lock, so that other tasks can run.
    """

    def __init__(self, work: Callable[[], object], needs_lock: bool = True) -> None:
        self._work, self.needs_lock = work, needs_lock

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

    def __init__(
        self, work: Callable[[], object], interval: float, needs_lock: bool = True
    ) -> None:
        super().__init__(work, needs_lock)
        self._interval = interval
        self._free_at = 0.0

    def request(self) -> None:
        """Run now if the interval has passed since the last run, and otherwise when it has."""
        wait = self._free_at - time.monotonic()
        if wait <= 0 or not (self.is_pending or self.run_in(wait)):
            self.run()

    def request_later(self) -> None:
        """Run in the background within the interval. If the scheduler cannot do that, run now."""
        now = time.monotonic()
        due = scheduler.due.get(self)
        if scheduler.is_held_up():
            self.request()
        elif due is None:
            if not self.run_in(self._interval):
                self.run()
        elif now > due + _LATE_SECONDS:
            self.run()

    def run(self) -> None:
        self._free_at = time.monotonic() + self._interval
        super().run()


class Scheduler:
    """Runs each task when it is due. There is one, `scheduler`."""

    def __init__(self) -> None:
        #: The pending tasks, and the time at which each is due.
        self.due: dict[Task, float] = {}
        #: The background thread and then any spare ones, each with the queue that wakes it.
        self._workers: dict[threading.Thread, queue.SimpleQueue[None]] = {}
        #: The task that each thread is running now, and since when.
        self._running: dict[threading.Thread, tuple[Task, float]] = {}
        self._timer: asyncio.TimerHandle | None = None
        if hasattr(os, "register_at_fork"):
            # Threads end only at a fork. `Thread.is_alive` is no way to find that out: before
            # Python 3.13, an interrupt inside it makes a running thread look dead for good.
            os.register_at_fork(after_in_child=lambda: self._workers.clear())

    def works_elsewhere(self) -> bool:
        """Whether tasks go on being run while the calling thread sleeps."""
        return bool(self._workers) and threading.current_thread() not in self._workers

    def is_held_up(self) -> bool:
        """Whether a slow task, such as a player that thinks, keeps the others waiting."""
        thread = self._worker_in_charge() if self._workers else threading.current_thread()
        return thread is None or self._busy_seconds(thread) > _LATE_SECONDS

    def wake(self) -> bool:
        """Have a thread or the event loop look at what is due. Returns whether there is one."""
        worker = self._worker_in_charge()
        if worker is None and threading.current_thread() in self._workers:
            return True  # The slow task itself is asking, usually just before it ends.
        if worker and (calls := self._workers.get(worker)):
            calls.put(None)
            return True
        return self._start_worker() or self._set_loop_timer()

    def prod(self) -> None:
        """Make sure that the tasks that are due get run. Called by whatever is waiting for them."""
        if not self._workers:
            self._run_due()
        elif self.is_held_up() and self._tasks_due():
            self.wake()

    def flush_throttles(self) -> None:
        """Do the pending repaints and saves now, on this thread."""
        for task in self.due.copy():
            if isinstance(task, Throttle) and self._may_start(task):
                task.run()

    # Running tasks

    def _tasks_due(self) -> list[Task]:
        """The tasks that are due and that no thread is running, earliest first."""
        now, due = time.monotonic(), self.due.copy()
        running = [task for task, _ in self._running.copy().values()]
        ready = (task for task in due if due[task] <= now and task not in running)
        return sorted(ready, key=due.__getitem__)

    def _run_due(self) -> None:
        thread = threading.current_thread()
        for task in self._tasks_due():
            if thread in self._workers and thread is not self._worker_in_charge():
                return
            if self._may_start(task) and self.due.pop(task, None) is not None:
                try:
                    self._running[thread] = (task, time.monotonic())
                    task.run()
                finally:
                    self._running.pop(thread, None)

    def _may_start(self, task: Task) -> bool:
        """Whether a task can run without keeping the background thread waiting for the lock."""
        if not task.needs_lock or threading.current_thread() not in self._workers:
            return True
        if is_free := LOCK.acquire(timeout=_LATE_SECONDS):
            LOCK.release()
        return is_free

    def _seconds_to_next(self) -> float:
        now = time.monotonic()
        return max(min([*self.due.copy().values(), now + _LONGEST_SLEEP]) - now, 0)

    # On threads

    def _busy_seconds(self, thread: threading.Thread) -> float:
        running = self._running.get(thread)
        return time.monotonic() - running[1] if running else 0

    def _worker_in_charge(self) -> threading.Thread | None:
        """The first thread that is not stuck. It alone starts tasks."""
        for worker in self._workers.copy():
            if self._busy_seconds(worker) <= _STUCK_SECONDS:
                return worker
        return None

    def _start_worker(self) -> bool:
        calls: queue.SimpleQueue[None] = queue.SimpleQueue()
        worker = threading.Thread(target=self._serve, args=[calls], name="osmosis", daemon=True)
        try:
            worker.start()
        except RuntimeError:
            return False
        self._workers[worker] = calls
        return True

    def _serve(self, calls: queue.SimpleQueue[None]) -> None:
        thread = threading.current_thread()
        # The thread that started this one may not have got that far, or may be interrupted first.
        self._workers[thread] = calls
        while thread in self._workers:
            is_in_charge = thread is self._worker_in_charge()
            with suppress(queue.Empty):
                calls.get(timeout=self._seconds_to_next() if is_in_charge else _LONGEST_SLEEP)
                while True:
                    calls.get_nowait()
            # Nothing that a user's code raises, not even SystemExit, may end the thread.
            with suppress(BaseException):
                if thread in self._workers:
                    self._run_due()

    # On the event loop

    def _set_loop_timer(self) -> bool:
        if not (loop := running_loop()):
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


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The event loop that is running on this thread, if any."""
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


scheduler = Scheduler()
