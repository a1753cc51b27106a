"""Time in a session: a game's stopwatch, and the stamps that put events in order."""

import time

_latest_stamp = 0


class Clock:
    """A stopwatch, which never runs backwards."""

    def __init__(self, seconds: float = 0.0) -> None:
        #: The seconds counted, and since when it has been running. One value, for other threads.
        self._reading: tuple[float, float | None] = (seconds, None)

    @property
    def is_running(self) -> bool:
        return self._reading[1] is not None

    @property
    def seconds(self) -> float:
        counted, since = self._reading
        return counted if since is None else counted + time.monotonic() - since

    def advance_to(self, seconds: float) -> None:
        if seconds > self.seconds:
            self._reading = (seconds, time.monotonic() if self.is_running else None)

    def run_if(self, should_run: bool) -> None:
        if should_run != self.is_running:
            self._reading = (self.seconds, time.monotonic() if should_run else None)


def clock_text(seconds: float) -> str:
    """Format a time like '3:07'."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def next_stamp() -> int:
    """The time in milliseconds, raised if need be above every stamp made so far."""
    global _latest_stamp
    _latest_stamp = max(_latest_stamp + 1, time.time_ns() // 10**6)
    return _latest_stamp
