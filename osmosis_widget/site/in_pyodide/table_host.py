"""Stands in for a Jupyter kernel on the front page. This file runs in the browser, in Pyodide.

It makes the package's own widgets, and carries their messages to and from js/site/worker.js.
"""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

WIDGETS = {"play": "OsmosisWidget", "lessons": "Tutorial"}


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
        import osmosis_widget

        # Imported now, while the front page is being read.
        self._classes = {page: getattr(osmosis_widget, name) for page, name in WIDGETS.items()}

    def open(self, page: str, visit: int) -> None:
        """Make a new table in place of the last, as running a cell again would."""
        if self._widget:
            self._widget.close()
        self._widget = self._classes[page](journal=self._journal)
        self._visit = visit
        self._tell_page("opened", state=self._widget.get_state())

    def receive(self, data: str, visit: int) -> None:
        if visit == self._visit:
            self._widget.comm.handle_msg({"content": {"data": json.loads(data)}, "buffers": []})

    def save(self) -> None:
        """Write the journal now, and not when its writer would."""
        from osmosis_widget.session.scheduler import scheduler

        scheduler.flush_throttles()

    def forward(self, sender: BaseComm, data: object) -> None:
        if self._widget and sender is self._widget.comm:
            self._tell_page("widget", data=data)

    def _tell_page(self, kind: str, **fields: object) -> None:
        self._send(json.dumps({"type": kind, "visit": self._visit, **fields}))
