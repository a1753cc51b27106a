"""Shows how far a long run has got, with tqdm's text bar.

tqdm's notebook bar is a widget, which would leave "model not found" in a saved notebook.
"""

import functools
import sys
import threading
from collections.abc import Generator, Iterable
from typing import Any, TypeVar

from ...engine.display.text import for_stdout

T = TypeVar("T")

_SECONDS_BEFORE_SHOWING = 1.0
_SECONDS_BETWEEN_UPDATES = 0.25


def with_progress(
    deals: Iterable[T], label: str, total: int, is_wanted: bool
) -> Generator[T, None, None]:
    """Passes the items on. A quick run shows nothing, and a longer one leaves its last bar."""
    # A notebook shows stderr in red, as it does errors. In a script, stdout may be the results.
    in_notebook = "ipykernel" in type(sys.stdout).__module__ or sys.platform == "emscripten"
    stream = sys.stdout if in_notebook else sys.stderr
    if not is_wanted or stream is None:
        yield from deals
        return
    yield from _bar_class()(
        deals,
        desc=for_stdout(label),
        total=total,
        file=stream,
        unit=" deals",
        miniters=1,
        mininterval=_SECONDS_BETWEEN_UPDATES,
        delay=_SECONDS_BEFORE_SHOWING,
    )


@functools.cache
def _bar_class() -> Any:
    """tqdm without its monitor thread and its lock between processes, which Pyodide lacks."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0

    Bar.set_lock(threading.RLock())
    return Bar
