"""The link to the browser: what it may write, and keeping abandoned widgets cheap."""

from __future__ import annotations

import difflib
import warnings
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ...engine.checks import refuse_unknown_keywords
from ...engine.locking import LOCK
from ..actions import Action, read_action
from .clients import Views
from .models import close_model, held_by_models, is_jslinked, is_marimo

_STATIC = Path(__file__).parents[1] / "static"
# Text, because anywidget keeps alive every widget whose script is given as a path.
_SCRIPT, _STYLE, _SLEEPER = (
    (_STATIC / name).read_text("utf-8") for name in ("widget.js", "widget.css", "sleeper.js")
)
#: A widget that no view has greeted may be about to appear, but only the newest few.
_MOST_EXPECTED = 12
#: A reload makes every model again, and JupyterLab gives up on a table after two seconds of that.
_MOST_ASLEEP = 30

#: The widgets that carry the whole script, oldest first.
_awake: list[SyncedWidget] = []
#: Those put to sleep lately, whose models may yet be closed.
_asleep: list[SyncedWidget] = []


class SyncedWidget(anywidget.AnyWidget):
    """Sends snapshots and takes actions. The browser owns nothing but the settings."""

    _settings: ClassVar[tuple[str, ...]] = ()
    _keywords: ClassVar[tuple[str, ...]] = ()
    # ipywidgets 7 would show itself through this, without the static picture.
    _ipython_display_ = None
    _is_open = False

    _esm = traitlets.Unicode(_SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(_STYLE).tag(sync=True)
    snapshot = traitlets.Dict(read_only=True).tag(sync=True, echo_update=False)
    disabled = traitlets.Bool(False, help="Take no input, but follow Python.").tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._views = Views()
        super().__init__(**traits)
        self._own_layout = None if self.layout is traits.get("layout") else self.layout
        self._is_open = True
        _awake.append(self)
        _put_abandoned_to_sleep()
        _close_unused_models()

    @classmethod
    def _check_keywords(cls, given: dict[str, Any]) -> None:
        # traitlets only warns of a keyword that it does not know.
        refuse_unknown_keywords(given, (*cls._keywords, *cls._settings, "layout"))

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and self._is_open and not hasattr(type(self), name):
            self._warn_of(name)
        super().__setattr__(name, value)

    def _warn_of(self, name: str) -> None:
        close = difflib.get_close_matches(name, (*self._settings, "game", "layout"), 1, 0.7)
        if name in self._keywords:
            advice = f" Give {name}= when the widget is made."
        elif close:
            advice = f" Did you mean {close[0]!r}?"
        elif type(self).__module__.startswith("osmosis_widget."):
            advice = ""
        else:
            return  # A user's subclass may well keep things of its own.
        warnings.warn(f"Setting {name!r} does nothing to the table.{advice}", stacklevel=3)

    @property
    def model_id(self) -> str:
        """Whatever shows or holds a widget asks for this, so its model is opened here."""
        self._open_model()
        return str(super().model_id)

    def close(self) -> None:
        if self._is_open:
            self._open_model()
            self._is_open = False
            for widgets in (_awake, _asleep):
                if self in widgets:
                    widgets.remove(self)
            if self._own_layout:
                self._own_layout.close()
        super().close()

    def __del__(self) -> None:
        # As Python exits, the files are already written, and a frozen thread may hold the lock.
        if not self._is_open:
            super().__del__()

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
                if self._browser_may_set(name):
                    setattr(self, name, value)
            except traitlets.TraitError:
                pass
            if name in self.keys:
                self.send_state(name)

    def _browser_may_set(self, name: str) -> bool:
        """A table's own checkboxes may set some settings. A `jslink` made in Python may set any."""
        if name not in self._settings:
            return False
        is_open_to_input = not self.disabled and name not in ("controls", "disabled")
        return is_open_to_input or is_jslinked(self, name)

    def _handle_custom_msg(self, content: Any, buffers: Any) -> None:
        if action := read_action(content):
            with LOCK:
                if self._is_open:
                    self._on_action(action)
                    drop_silent_views()
        super()._handle_custom_msg(content, buffers)

    @property
    def _is_awake(self) -> bool:
        return self._esm != _SLEEPER

    def _wake(self) -> None:
        if self._is_open and not self._is_awake:
            _awake.append(self)
            if self in _asleep:
                _asleep.remove(self)
            with self.hold_sync():
                self._esm, self._css = _SCRIPT, _STYLE
                self._repaint()

    def _sleep(self) -> None:
        """Hosts send and save every widget's script, so swap it for one that asks for it back."""
        _awake.remove(self)
        _asleep.append(self)
        self._views.is_expected = False
        with self.hold_sync():
            self._esm, self._css = _SLEEPER, ""
            self.set_trait("snapshot", {})
        self._on_views_changed()

    def _close_model(self) -> None:
        close_model(self)
        if self._own_layout:
            close_model(self._own_layout)

    def _open_model(self) -> None:
        if self._is_open and self.comm is None:
            if self._own_layout:
                self._own_layout.open()
            self.open()

    def _on_action(self, action: Action) -> None:
        raise NotImplementedError

    def _on_views_changed(self) -> None:
        raise NotImplementedError

    def _repaint(self) -> None:
        raise NotImplementedError


def drop_silent_views() -> None:
    for widget in _awake.copy():
        if widget._views.drop_silent():
            widget._on_views_changed()


def _put_abandoned_to_sleep() -> None:
    for age, widget in enumerate(_awake[::-1]):
        is_old = age >= _MOST_EXPECTED
        if not widget._views and (is_old or not widget._views.is_expected):
            widget._sleep()
        elif is_old:
            # A view that is still there will answer.
            widget._repaint()


def _close_unused_models() -> None:
    # marimo opens models in a way of its own.
    if len(_asleep) > _MOST_ASLEEP and not is_marimo():
        held = set(held_by_models())
        for widget in _asleep:
            if not widget._views.may_be_in_an_output and widget not in held:
                widget._close_model()
        _asleep.clear()
