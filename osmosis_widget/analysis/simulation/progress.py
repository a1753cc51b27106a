"""Says how far a long run has got, in a line of plain text.

A widget would leave "model not found" in a saved notebook, and needs more than Pyodide has.
"""

import importlib
import sys
import time
from typing import Any

_SECONDS_BEFORE_SHOWING = 1.0
_SECONDS_BETWEEN_UPDATES = 0.25
_BAR_LENGTH = 20


class Progress:
    """A quick run shows nothing. A longer one leaves a last line that says what it did."""

    def __init__(self, name: str, total: int) -> None:
        self._name, self._total = name, total
        self._done = 0
        self._start = time.monotonic()
        self._next_update = self._start + _SECONDS_BEFORE_SHOWING
        self._line: _NotebookLine | _TerminalLine | None = None

    def reach(self, done: int) -> None:
        self._done = done
        now = time.monotonic()
        if now < self._next_update:
            return
        self._next_update = now + _SECONDS_BETWEEN_UPDATES
        self._line = self._line or _new_line()
        bar = "#" * (_BAR_LENGTH * done // self._total)
        time_left = _duration((now - self._start) * (self._total - done) / done)
        self._line.show(f"{self._name}: [{bar:<{_BAR_LENGTH}}] {self._count()}, {time_left} left")

    def finish(self) -> None:
        if self._line:
            taken = _duration(time.monotonic() - self._start)
            ending = "" if self._done == self._total else ", then stopped"
            self._line.show(f"{self._name}: {self._count()} in {taken}{ending}", last=True)

    def _count(self) -> str:
        return f"{self._done:,} of {self._total:,} deals"


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"


class _NotebookLine:
    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, text: str, last: bool = False) -> None:
        bundle = {"text/plain": text}
        if self._handle:
            self._handle.update(bundle, raw=True)
        else:
            display = importlib.import_module("IPython.display").display
            self._handle = display(bundle, raw=True, display_id=True)


class _TerminalLine:
    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str, last: bool = False) -> None:
        if sys.stderr is None:
            return
        self._width = max(self._width, len(text))
        print(f"\r{text:<{self._width}}", end="\n" if last else "", file=sys.stderr, flush=True)


def _new_line() -> _NotebookLine | _TerminalLine:
    ipython = sys.modules.get("IPython")
    in_kernel = ipython and hasattr(ipython.get_ipython(), "kernel")
    return _NotebookLine() if in_kernel else _TerminalLine()
