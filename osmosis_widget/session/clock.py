"""A stopwatch."""

import time


class Clock:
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

    def set(self, seconds: float) -> None:
        self._reading = (seconds, time.monotonic() if self.is_running else None)

    def run_if(self, should_run: bool) -> None:
        if should_run != self.is_running:
            self._reading = (self.seconds, time.monotonic() if should_run else None)


def clock_text(seconds: float) -> str:
    """'3:07'."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
