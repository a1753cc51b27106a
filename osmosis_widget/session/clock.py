"""Times a deal, from its first move to its end."""

import time

from ..notebook.feed import Progress


class Clock:
    def __init__(self) -> None:
        self.running = False
        self._deal = 0
        self._counted = 0.0
        self._since = 0.0

    @property
    def seconds(self) -> float:
        return self._counted + (time.monotonic() - self._since if self.running else 0)

    def note(self, progress: Progress) -> None:
        self._counted = self.seconds if progress.deal == self._deal else 0.0
        self._deal, self._since = progress.deal, time.monotonic()
        self.running = progress.begun and progress.status == "playing"
