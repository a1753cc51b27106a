"""Calls observers after each change, and reports their errors without interrupting the game."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from traceback import print_exception

from .changes import Transition
from .errors import OsmosisError

LONGEST_CHAIN = 10_000
_collected: ContextVar[list[Exception] | None] = ContextVar("observer errors", default=None)


class Observers:
    """A list of callbacks, each of which is told of every change once, in order."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Transition], object]] = {}
        #: While callbacks are being called, the changes that they have caused.
        self._queue: deque[Transition] | None = None

    def add(self, callback: Callable[[Transition], object]) -> Callable[[], None]:
        """Add a callback, and return a function that removes it."""
        key = object()
        self._callbacks[key] = callback

        def stop() -> None:
            self._callbacks.pop(key, None)

        return stop

    def notify(self, change: Transition) -> None:
        """Call every callback. A change that one of them causes waits for this round to end."""
        if not self._callbacks:
            return
        if self._queue is not None:
            self._queue.append(change)
            return
        try:
            self._queue = queue = deque([change])
            for _ in range(LONGEST_CHAIN):
                self._call_each(queue.popleft())
                if not queue:
                    return
            report(OsmosisError(f"Observers answered each other {LONGEST_CHAIN:,} times in a row."))
        finally:
            self._queue = None

    def _call_each(self, change: Transition) -> None:
        for key, callback in list(self._callbacks.items()):
            if key in self._callbacks:
                try:
                    callback(change)
                except Exception as error:
                    report(error)


def report(error: Exception) -> None:
    """Print an error that must not interrupt the game, and add it to any list being collected."""
    print_exception(error)
    if (errors := _collected.get()) is not None:
        errors.append(error)


@contextmanager
def collecting_errors() -> Iterator[list[Exception]]:
    """Yield a list that collects the errors reported in this block.

    Hosts show nothing that is printed while a click is handled, so the table has to say it.
    """
    errors: list[Exception] = []
    token = _collected.set(errors)
    try:
        yield errors
    finally:
        _collected.reset(token)
