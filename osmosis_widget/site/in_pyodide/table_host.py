"""Stands in for a Jupyter kernel on the front page. This file runs in the browser, in Pyodide.

It makes the package's own widgets, and carries their messages to and from js/site/worker.ts.
"""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

from osmosis_widget.engine.language import ENGLISH, compiled_language, use_language
from osmosis_widget.session.scheduler import scheduler

PAGES = ("play", "lessons", "puzzles")


def stand_in_for_ipython() -> None:
    """Give ipywidgets the names that it imports from IPython, and uses only in a notebook.

    IPython itself would be 2.5 MB more to download, and takes seconds to import.
    """
    modules: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.display": {"display": None, "clear_output": None},
        "IPython.core.interactiveshell": {"InteractiveShell": None},
    }
    for name, members in modules.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)


class TableHost:
    """Shows one table at a time. `send` takes a message for the page, as JSON."""

    def __init__(self, journal: str, send: Callable[[str], None]) -> None:
        self._journal, self._send = journal, send
        self._widget: Any = None
        self._visit = 0
        host = self

        class PageComm(BaseComm):
            def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
                if msg_type == "comm_msg":
                    host.forward(self, data)

        comm.create_comm = PageComm
        stand_in_for_ipython()
        # Imported now, while the front page is being read.
        from osmosis_widget.notebook.linked_table import LinkedTable
        from osmosis_widget.notebook.puzzles import Puzzles
        from osmosis_widget.notebook.tutorial import Tutorial

        self._classes = dict(zip(PAGES, (LinkedTable, Tutorial, Puzzles), strict=True))

    def use_language(self, code: str, compiled: Any) -> None:
        """`compiled` is a JavaScript array with the bytes of a `.mo` file, or none for English."""
        catalogue = compiled.to_bytes()
        use_language(compiled_language(code, catalogue) if catalogue else ENGLISH)

    def open(self, page: str, visit: int, link: str = "") -> None:
        """Make a new table in place of the last, as running a cell again would.

        `link` is what follows the page's name in the address.
        """
        if self._widget:
            self._widget.close()
        widget = self._classes[page](journal=self._journal)
        if page == "play":
            widget.open_link(link)
        # The first snapshot should show the link's game, and its repaint may be waiting.
        scheduler.flush_throttles()
        self._widget, self._visit = widget, visit
        self._tell_page("opened", state=self._widget.get_state())

    def receive(self, data: str, visit: int) -> None:
        if visit == self._visit:
            self._widget.comm.handle_msg({"content": {"data": json.loads(data)}, "buffers": []})

    def save(self) -> None:
        """Write the journal now, and not when its writer would."""
        scheduler.flush_throttles()

    def forward(self, sender: BaseComm, data: object) -> None:
        if self._widget and sender is self._widget.comm:
            self._tell_page("widget", data=data)

    def _tell_page(self, kind: str, **fields: object) -> None:
        self._send(json.dumps({"type": kind, "visit": self._visit, **fields}))
