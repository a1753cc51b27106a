"""Calls back after each change, and keeps one observer's fault from the others."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from .errors import OsmosisError

Subject = TypeVar("Subject")

LONGEST_CHAIN = 10_000
_collected: ContextVar[list[Exception] | None] = ContextVar("observer errors", default=None)


class Observers(Generic[Subject]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Subject], object]] = {}
        self._rounds_owed = 0

    def add(self, callback: Callable[[Subject], object]) -> Callable[[], None]:
        key = object()
        self._callbacks[key] = callback

        def stop() -> None:
            self._callbacks.pop(key, None)

        return stop

    def notify(self, subject: Subject) -> None:
        """Call every observer. A change made by one is announced after the current round."""
        if not self._callbacks:
            return
        if self._rounds_owed:
            self._rounds_owed += 1
            return
        try:
            self._rounds_owed = 1
            for _ in range(LONGEST_CHAIN):
                self._call_each(subject)
                self._rounds_owed -= 1
                if not self._rounds_owed:
                    return
            report(OsmosisError(f"Observers answered each other {LONGEST_CHAIN:,} times in a row."))
        finally:
            self._rounds_owed = 0

    def _call_each(self, subject: Subject) -> None:
        for key, callback in list(self._callbacks.items()):
            if key in self._callbacks:
                try:
                    callback(subject)
                except Exception as error:
                    report(error)


def report(error: Exception) -> None:
    """Show an error that must not interrupt the game."""
    traceback.print_exception(error)
    if (errors := _collected.get()) is not None:
        errors.append(error)


@contextmanager
def collecting_errors() -> Iterator[list[Exception]]:
    """Gather what is reported meanwhile: hosts show nothing that a click's handler prints."""
    errors: list[Exception] = []
    token = _collected.set(errors)
    try:
        yield errors
    finally:
        _collected.reset(token)
