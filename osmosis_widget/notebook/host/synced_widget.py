"""The base of all three widgets: what travels between the kernel and the browser.

The kernel sends the trait `snapshot`, which holds everything that a client draws. The browser sends
a custom message for each action, and may write a few settings. Anything else that it writes is
overwritten.
"""

from __future__ import annotations

from typing import Any

import anywidget
import traitlets

from ...engine.locking import LOCK
from ...engine.observers import report
from ...session.scheduler import scheduler
from ..actions import Action, read_action
from .attributes import CheckedAttributes
from .clients import Clients
from .idle import SCRIPT, STYLE, Lifecycle, registry
from .kernel import call_after_each_cell
from .private_api import is_set_by_jslink

#: The settings that limit what the person at the table can do.
_SET_ONLY_FROM_PYTHON = ("controls", "disabled")


class SyncedWidget(CheckedAttributes, anywidget.AnyWidget):
    """Sends snapshots and takes actions. A subclass fills in the last three methods."""

    # ipywidgets 7 would display the widget through this, and leave out the static picture.
    _ipython_display_ = None

    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)
    snapshot = traitlets.Dict(read_only=True, help="Internal: what the browser draws.").tag(
        sync=True, echo_update=False
    )
    # A page that is slow to load draws from the very first state, before any repaint.
    labels = traitlets.Dict(
        default_value={"language": "en", "messages": {}},
        read_only=True,
        help="Internal: the language, and the front end's words in it.",
    ).tag(sync=True, echo_update=False)
    disabled = traitlets.Bool(False, help="Take no input, but follow Python.").tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._clients = Clients()
        declared_class = type(self)
        super().__init__(**traits)
        # anywidget gives each instance a subclass of its own, which would leave `widget?` blank.
        type(self).__doc__ = declared_class.__doc__
        own_layout = None if self.layout is traits.get("layout") else self.layout
        self._lifecycle = Lifecycle(
            self, own_layout, self._clients, self._repaint, self._on_clients_changed
        )
        self.on_msg(SyncedWidget._on_message)
        self._is_open = True
        registry.add(self._lifecycle)
        # nbclient saves only what is sent while a cell runs, so no repaint may be left for later.
        call_after_each_cell(scheduler.flush_throttles)

    @property
    def model_id(self) -> str:
        """The id of the widget's model in the browser."""
        # Whatever displays or holds a widget asks for this, so an idle widget is made ready here.
        if self._is_open and not self._lifecycle.is_awake:
            with LOCK:
                self._lifecycle.prepare_for_use()
        return str(super().model_id)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._lifecycle.end()
        super().close()

    def __del__(self) -> None:
        # ipywidgets would close the widget here. As Python exits that could hang, since a frozen
        # thread may hold the lock, and the files are already written.
        if not self._is_open:
            super().__del__()

    def set_state(self, sync_data: Any) -> None:
        """Take the settings that the browser may change, and overwrite whatever else it wrote."""
        if not isinstance(sync_data, dict):
            return
        for name, value in sync_data.items():
            try:
                if self._browser_may_set(name):
                    setattr(self, name, value)
            except traitlets.TraitError:
                pass
            if name in self.keys:
                self.send_state(name)

    def _browser_may_set(self, name: str) -> bool:
        """The table's own checkboxes may set some settings. A `jslink` may set any."""
        if name not in self._settings:
            return False
        is_open_to_input = not self.disabled and name not in _SET_ONLY_FROM_PYTHON
        return is_open_to_input or is_set_by_jslink(self, name)

    def _on_message(self, content: object, _buffers: object) -> None:
        """Handle a custom message. It may arrive on another thread while a cell runs."""
        try:
            if action := read_action(content):
                with LOCK:
                    registry.has_browser = True
                    if self._is_open:
                        self._on_action(action)
                        registry.drop_silent_clients()
        except Exception as error:
            report(error)

    def _note_display(self) -> None:
        """Get ready for the client that displaying the widget will bring."""
        if self._is_open:
            self._clients.note_display()
            self._lifecycle.wake()
            self._on_clients_changed()

    def _on_action(self, action: Action) -> None:
        """Carry out a well-formed action. The lock is held."""
        raise NotImplementedError

    def _on_clients_changed(self) -> None:
        """Respond to a client's coming, going, or moving in or out of sight."""
        raise NotImplementedError

    def _repaint(self) -> None:
        """Set `snapshot` to what the clients should now draw."""
        raise NotImplementedError
