"""What depends on the kind of kernel that runs the notebook: IPython's, marimo's or neither."""

import sys
from collections.abc import Callable


def is_marimo() -> bool:
    """Whether marimo is running the notebook. It says yes only on its own thread."""
    marimo = sys.modules.get("marimo")
    return marimo is not None and bool(marimo.running_in_notebook())


def call_after_each_cell(callback: Callable[[], None]) -> None:
    """Have IPython, if it is running, call this as each cell ends. Asking again changes nothing."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and callback not in shell.events.callbacks["post_execute"]:
        shell.events.register("post_execute", callback)
