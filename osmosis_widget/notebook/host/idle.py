"""Keeps idle widgets cheap. An idle widget is one that no page shows.

Running a cell again leaves its old widget alive, and hosts send and save the whole script of every
live widget. So an idle widget is given up in two steps, and both are undone if it is shown again:

1. It is put to sleep: its snapshot is emptied, and its script is swapped for a stub that asks the
   kernel to wake it.
2. Later its model in the browser is closed, unless a cell's output, a box or a link may need it.

Under nbclient there is no browser to say which widgets are shown, and their last state is what gets
saved. So until a browser has been heard from, a widget that was displayed or boxed stays awake.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from .clients import Clients
from .kernel import is_marimo
from .private_api import close_model, open_widgets, set_front_end

_STATIC = Path(__file__).parents[1] / "static"
# Text, because anywidget keeps alive every widget whose script is given as a path.
SCRIPT, STYLE, _STUB = (
    (_STATIC / name).read_text("utf-8") for name in ("widget.js", "widget.css", "sleeper.js")
)
#: How many of the newest widgets stay awake while they wait for their first client.
_MOST_EXPECTED = 12
#: After this many have fallen asleep, a sweep closes the models that nothing uses. A reload
#: rebuilds every model, and JupyterLab gives up on a table after two seconds of that.
_MOST_ASLEEP = 30


class Lifecycle:
    """Puts one widget to sleep and wakes it, and closes and reopens its model.

    `own_layout` is the widget's layout if nothing else uses it, so that it can be closed too.
    """

    def __init__(
        self,
        widget: ipywidgets.Widget,
        own_layout: ipywidgets.Layout | None,
        clients: Clients,
        repaint: Callable[[], None],
        on_clients_changed: Callable[[], None],
    ) -> None:
        self.widget, self._own_layout, self.clients = widget, own_layout, clients
        self.repaint, self.on_clients_changed = repaint, on_clients_changed
        self.is_awake = True

    def sleep(self) -> None:
        self.is_awake = self.clients.is_expected = False
        registry.awake.remove(self)
        registry.awaiting_sweep.append(self)
        with self.widget.hold_sync():
            set_front_end(self.widget, _STUB, "")
            self.widget.set_trait("snapshot", {})
        self.on_clients_changed()

    def wake(self) -> None:
        if self.is_awake:
            return
        self.is_awake = True
        registry.forget(self)
        registry.awake.append(self)
        self._open_model()
        with self.widget.hold_sync():
            set_front_end(self.widget, SCRIPT, STYLE)
            self.repaint()

    def close_model(self) -> None:
        close_model(self.widget)
        if self._own_layout:
            close_model(self._own_layout)

    def prepare_for_use(self) -> None:
        """Get ready to be displayed, or to be put in a box or a link."""
        was_closed = self.widget.comm is None
        self._open_model()
        # With a browser, the stub will ask to be woken if the widget is really shown.
        if not registry.has_browser and (was_closed or self in registry.awaiting_sweep):
            self.clients.is_expected = True
            self.wake()

    def end(self) -> None:
        """Let go of a widget that is being closed for good."""
        registry.forget(self)
        if self._own_layout:
            self._own_layout.close()

    def _open_model(self) -> None:
        """Reopen the models if they were closed."""
        if self._own_layout:
            self._own_layout.open()
        self.widget.open()


class Registry:
    """Decides which of the kernel's widgets are idle. There is one, `registry`."""

    def __init__(self) -> None:
        #: Whether any widget has had a message from a browser.
        self.has_browser = False
        #: Oldest first.
        self.awake: list[Lifecycle] = []
        #: Those put to sleep since the last sweep. One that is in use then keeps its model.
        self.awaiting_sweep: list[Lifecycle] = []

    def add(self, new: Lifecycle) -> None:
        """Take in a new widget, and make room for it by giving up idle ones."""
        self.awake.append(new)
        self._put_idle_to_sleep()
        # marimo opens models in a way of its own, so one that was closed could not be reopened.
        if len(self.awaiting_sweep) > _MOST_ASLEEP and not is_marimo():
            self._close_unused_models()

    def forget(self, lifecycle: Lifecycle) -> None:
        for group in (self.awake, self.awaiting_sweep):
            if lifecycle in group:
                group.remove(lifecycle)

    def drop_silent_clients(self) -> None:
        for lifecycle in self.awake.copy():
            if lifecycle.clients.drop_silent():
                lifecycle.on_clients_changed()

    def _put_idle_to_sleep(self) -> None:
        idle = []
        for age, lifecycle in enumerate(self.awake[::-1]):
            clients, is_old = lifecycle.clients, age >= _MOST_EXPECTED
            if not clients and (is_old or not clients.is_expected):
                idle.append(lifecycle)
            elif is_old:
                # This finds out whether its clients are still there, since they must answer.
                lifecycle.repaint()
        for lifecycle in idle if self.has_browser else _unused(idle):
            lifecycle.sleep()

    def _close_unused_models(self) -> None:
        unused, self.awaiting_sweep = _unused(self.awaiting_sweep), []
        for lifecycle in unused:
            lifecycle.close_model()


def _unused(lifecycles: list[Lifecycle]) -> list[Lifecycle]:
    """Those whose widgets are in no cell's output, box or link."""
    in_no_output = [each for each in lifecycles if not each.clients.may_be_in_an_output]
    held = _held_by_other_widgets() if in_no_output else set()
    return [each for each in in_no_output if each.widget not in held]


def _held_by_other_widgets() -> set[ipywidgets.Widget]:
    held = set()
    for holder in open_widgets():
        for value in (getattr(holder, key) for key in holder.keys):
            items = value if isinstance(value, tuple | list) else [value]
            held |= {item for item in items if isinstance(item, ipywidgets.Widget)}
    return held


registry = Registry()
