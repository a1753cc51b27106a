"""The link to the browser: which traits it may write, and which views are on screen."""

from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ..engine.checks import refuse_unknown_keywords
from .actions import Action, read_action

_STATIC = Path(__file__).parent / "static"
_MOST_VIEWS = 64
_MOST_ACKS = 6


class SyncedWidget(anywidget.AnyWidget):
    """Sends snapshots and takes actions. The browser owns nothing but the settings."""

    _esm = _STATIC / "widget.js"
    _css = _STATIC / "widget.css"
    _settings: ClassVar[tuple[str, ...]] = ()
    _keywords: ClassVar[tuple[str, ...]] = ()

    snapshot = traitlets.Dict(read_only=True).tag(sync=True, echo_update=False)

    def __init__(self, **traits: Any) -> None:
        self._views: set[str] | None = None
        #: The latest action of each view that has been dealt with, for the busy-kernel notice.
        self._acks: dict[str, int] = {}
        super().__init__(**traits)
        self.on_msg(self._on_message)

    @classmethod
    def _check_keywords(cls, given: dict[str, Any]) -> None:
        # traitlets only warns of a keyword that it does not know.
        refuse_unknown_keywords(given, (*cls._keywords, *cls._settings, "layout"))

    def send_state(self, key: Any = None) -> None:
        # ipywidgets would search the snapshot for binary buffers, which is slow and finds none.
        if key == "snapshot":
            update = {"method": "update", "state": {key: self.snapshot}, "buffer_paths": []}
            self._send(update, buffers=[])
        else:
            super().send_state(key)

    def set_state(self, sync_data: Any) -> None:
        """Take valid settings from the browser, and overwrite whatever else it has changed."""
        if not isinstance(sync_data, dict):
            return
        for name, value in sync_data.items():
            try:
                if name in self._settings:
                    setattr(self, name, value)
            except traitlets.TraitError:
                pass
            if name in self.keys:
                self.send_state(name)

    def _on_message(self, _widget: object, content: object, _buffers: object) -> None:
        action = read_action(content)
        if action is None:
            return
        if action.name == "goodbye":
            if self._views:
                self._views.discard(action.view)
        elif action.name == "hello" or self._takes(action.name):
            self._note_sender(action)
            self._on_action(action)

    def _note_sender(self, action: Action) -> None:
        views = self._views or set()
        self._views = views | {action.view} if len(views) < _MOST_VIEWS else views
        others = [ack for ack in self._acks.items() if ack[0] != action.view]
        self._acks = dict([*others[1 - _MOST_ACKS :], (action.view, action.serial)])

    def _takes(self, action_name: str) -> bool:
        raise NotImplementedError

    def _on_action(self, action: Action) -> None:
        raise NotImplementedError
