"""What the Undo and Redo buttons go back and forth between: whole things done at the table."""

from collections import deque
from typing import NamedTuple

from ..engine.history import History
from .attempt import GameAttempt

_MOST_DEEDS = 1000


class Moment(NamedTuple):
    """All that is needed to put the table back as it was."""

    history: History
    attempt: GameAttempt
    seconds: float


class UndoStep(NamedTuple):
    #: What to call it, as in "Took back Restart". A single move has no name.
    name: str
    before: Moment
    after: History
    #: Changes in a row with the same run, such as the moves of Play on, are one deed.
    run: object = None


class UndoStack:
    """A script's moves are not deeds: Undo takes them back one at a time."""

    def __init__(self) -> None:
        self._done: deque[UndoStep] = deque(maxlen=_MOST_DEEDS)
        self._undone: list[tuple[UndoStep, Moment]] = []

    @property
    def latest(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    def record(self, deed: UndoStep | None) -> None:
        """Take in a change that Undo and Redo did not make."""
        self._undone.clear()
        if deed is None:
            return
        latest = self.latest
        is_same_run = latest and deed.run is not None and latest.run == deed.run
        if latest and is_same_run and _moves_since(latest.after, deed.before.history) == 0:
            deed = deed._replace(before=self._done.pop().before)
        self._done.append(deed)

    def can_undo(self, now: History) -> bool:
        return now.cursor > 0 or any(_is_next(deed, now) for deed in reversed(self._done))

    def can_redo(self, now: History) -> bool:
        return bool(self._undone) or now.cursor < now.length

    def back(self, now: Moment) -> UndoStep | None:
        """The deed to take back, with the moment to return to as its `before`."""
        history = now.history
        # A script may have rewound past some deeds.
        while (deed := self.latest) and not _still_stands(deed, history):
            self._done.pop()
        if deed and _is_next(deed, history):
            self._done.pop()
            earlier = deed.before.history
            if earlier.start is history.start and history.extends(earlier):
                # The moves stay on the timeline, as undone ones.
                before = deed.before._replace(history=history.at(earlier.cursor))
                deed = deed._replace(before=before)
        elif history.cursor:
            deed = UndoStep("", now._replace(history=history.at(history.cursor - 1)), history)
        else:
            return None
        self._undone.append((deed, now))
        return deed

    def forward(self, now: Moment) -> tuple[UndoStep, Moment] | None:
        """The deed to do again, and the moment that it leads to."""
        history = now.history
        if self._undone:
            deed, target = self._undone.pop()
        elif history.cursor < history.length:
            target = now._replace(history=history.at(history.cursor + 1))
            deed = UndoStep("", now, target.history)
        else:
            return None
        self._done.append(UndoStep(deed.name, now, target.history))
        return deed, target


def _moves_since(then: History, now: History) -> int | None:
    """How many moves lead from one position to the other, or None if none do."""
    if then.start is not now.start or now.cursor < then.cursor:
        return None
    return now.cursor - then.cursor if now.shared_length(then) >= then.cursor else None


def _changed_the_deal(deed: UndoStep) -> bool:
    return deed.before.history.start is not deed.after.start


def _still_stands(deed: UndoStep, now: History) -> bool:
    return _changed_the_deal(deed) or _moves_since(deed.after, now) is not None


def _is_next(deed: UndoStep, now: History) -> bool:
    """Whether no move is left to take back before this deed."""
    return _moves_since(deed.after, now) == 0 or (_changed_the_deal(deed) and now.cursor == 0)
