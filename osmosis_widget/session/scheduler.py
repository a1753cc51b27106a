"""Limits how often something is done, without ever dropping the last request."""

import threading
import time
from collections.abc import Callable


class Throttle:
    """Runs `task` at most once in `interval` seconds.

    A thread makes the trailing run, because a cell that sleeps blocks the kernel's event loop.
    """

    def __init__(self, task: Callable[[], None], interval: float) -> None:
        self._task = task
        self._interval = interval
        self._free_at = 0.0
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def request(self) -> None:
        """Run now if the interval has passed, and otherwise when it has."""
        if self._timer is None:
            wait = self._free_at - time.monotonic()
            if wait <= 0:
                self._run()
            else:
                self._schedule(wait)

    def request_later(self) -> None:
        """Run within the interval, but not now."""
        if self._timer is None:
            self._schedule(self._interval)

    def cancel(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None

    def _schedule(self, wait: float) -> None:
        with self._lock:
            if self._timer is None:
                self._timer = threading.Timer(wait, self._run)
                self._timer.daemon = True
                self._timer.start()

    def _run(self) -> None:
        self._free_at = time.monotonic() + self._interval
        self.cancel()
        self._task()
