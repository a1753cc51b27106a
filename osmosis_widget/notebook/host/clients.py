"""Which of a widget's views are still on a page. Not every host says when one is removed."""

import time
from dataclasses import dataclass

from ..actions import Action

#: Messages that say only where a view is.
PRESENCE = ("hello", "goodbye", "hidden", "shown", "seen", "sync")

_MOST_VIEWS = 64
_MOST_ACKS = 6
_PATIENCE = 5.0


@dataclass
class _View:
    is_in_sight: bool = True
    #: When it was first sent a snapshot that it has not answered.
    asked_at: float | None = None


class Views:
    def __init__(self) -> None:
        #: Whether one may be on its way. Its greeting has to wait while a cell runs.
        self.is_expected = True
        #: Whether a cell may still show it, if only when its page is next opened.
        self.may_be_in_an_output = False
        #: The latest action of each view that has been dealt with, for the busy-kernel notice.
        self.acks: dict[str, int] = {}
        #: Whether the last was removed without a goodbye.
        self.has_fallen_silent = False
        self._views: dict[str, _View] = {}

    def __len__(self) -> int:
        return len(self._views)

    def __contains__(self, view: str) -> bool:
        return view in self._views

    @property
    def may_be_on_page(self) -> bool:
        return self.is_expected or bool(self._views)

    @property
    def may_be_in_sight(self) -> bool:
        return self.is_expected or any(view.is_in_sight for view in self._views.values())

    def hear(self, action: Action) -> None:
        view, self.has_fallen_silent = self._views.pop(action.view, None), False
        is_removed = action.name == "goodbye" and action.value != "page"
        self.may_be_in_an_output = not is_removed or bool(self._views)
        if action.name == "goodbye":
            return
        view = self._views[action.view] = view or _View()
        view.asked_at, self.is_expected = None, False
        if action.name not in ("seen", "sync"):
            view.is_in_sight = action.name != "hidden"
        if len(self._views) > _MOST_VIEWS:
            del self._views[next(iter(self._views))]
        if action.name not in PRESENCE or action.name == "sync":
            others = [ack for ack in self.acks.items() if ack[0] != action.view]
            self.acks = dict([*others[1 - _MOST_ACKS :], (action.view, action.serial)])

    def note_sent(self, in_answer_to: str | None) -> None:
        for name, view in self._views.items():
            if name != in_answer_to and view.asked_at is None:
                view.asked_at = time.monotonic()

    def drop_silent(self) -> bool:
        """Call only when messages are getting through. One that was just slow comes back."""
        long_ago = time.monotonic() - _PATIENCE
        silent = [
            name for name, view in self._views.items() if (view.asked_at or long_ago) < long_ago
        ]
        for name in silent:
            del self._views[name]
            self.has_fallen_silent = not self._views
        return bool(silent)
