"""The stack behind the Undo and Redo buttons.

`game.undo()` takes back one move. The button takes back one thing that was done at the table,
which may be a move, all the moves of Play on, a Restart or a new deal.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..engine.history import History
from .attempt import GameAttempt

_MOST_ENTRIES = 1000

#: What was done. `commentary.narration` has the sentence for taking back each.
UndoName = Literal[
    "move",
    "play_on",
    "draw_on",
    "choice",
    "seek",
    "show",
    "review",
    "timeline",
    "restart",
    "deal",
    "other_game",
    "script",
    "retry",
    "return_to_start",
]


class TableState(NamedTuple):
    """All that is needed to put the table back as it was: the moves, and whose attempt they are."""

    history: History
    attempt: GameAttempt


class UndoEntry(NamedTuple):
    """One thing that one press of Undo takes back."""

    name: UndoName
    before: TableState
    after: History
    #: Consecutive changes with the same group, such as the moves of Play on, become one entry.
    group: object = None


class UndoStack:
    """The entries that can be undone and redone.

    A script's moves are not recorded as entries. Undo takes them back one at a time, until it comes
    to the position that the latest entry led to.
    """

    def __init__(self) -> None:
        self._done: deque[UndoEntry] = deque(maxlen=_MOST_ENTRIES)
        #: Each undone entry, with the state that Redo returns to.
        self._undone: list[tuple[UndoEntry, TableState]] = []

    @property
    def latest(self) -> UndoEntry | None:
        return self._done[-1] if self._done else None

    def forget_redo(self) -> None:
        """Note a change that is not an entry, such as a script's move. Redo no longer applies."""
        self._undone.clear()

    def record(self, entry: UndoEntry) -> None:
        self.forget_redo()
        latest = self.latest
        is_same_group = latest and entry.group is not None and latest.group == entry.group
        if latest and is_same_group and _moves_between(latest.after, entry.before.history) == 0:
            entry = entry._replace(before=self._done.pop().before)
        self._done.append(entry)

    def copy(self, twin_of: Callable[[GameAttempt], GameAttempt]) -> UndoStack:
        """The same entries for another session, which has a twin of each attempt."""

        def state_for_twin(state: TableState) -> TableState:
            return state._replace(attempt=twin_of(state.attempt))

        stack = UndoStack()
        for entry in self._done:
            stack._done.append(entry._replace(before=state_for_twin(entry.before), group=None))
        stack._undone = [(entry, state_for_twin(target)) for entry, target in self._undone]
        return stack

    def can_undo(self, now: History) -> bool:
        return now.cursor > 0 or any(_is_next(entry, now) for entry in reversed(self._done))

    def can_redo(self, now: History) -> bool:
        return bool(self._undone) or now.cursor < now.length

    def undo(self, now: TableState) -> UndoEntry | None:
        """Pop the entry to take back. The caller then puts the table in the entry's `before`."""
        history = now.history
        # A script may have rewound past some entries.
        while (entry := self.latest) and not _still_applies(entry, history):
            self._done.pop()
        if entry and _is_next(entry, history):
            self._done.pop()
            if _keeps_present_moves(now, entry.before):
                cursor = entry.before.history.cursor
                entry = entry._replace(before=now._replace(history=history.at(cursor)))
        elif history.cursor:
            entry = UndoEntry("move", now._replace(history=history.at(history.cursor - 1)), history)
        else:
            return None
        self._undone.append((entry, now))
        return entry

    def redo(self, now: TableState) -> tuple[UndoEntry, TableState] | None:
        """Pop the entry to do again, with the state that the caller then puts the table in."""
        history = now.history
        if self._undone:
            entry, target = self._undone.pop()
        elif history.cursor < history.length:
            target = now._replace(history=history.at(history.cursor + 1))
            entry = UndoEntry("move", now, target.history)
        else:
            return None
        self._done.append(UndoEntry(entry.name, now, target.history))
        return entry, target


def _keeps_present_moves(now: TableState, earlier: TableState) -> bool:
    """Whether going back should leave the present moves on the timeline, as undone ones.

    Otherwise the undone moves of that time come back, in place of a short correction.
    """
    if now.attempt is not earlier.attempt:
        return False
    shared = now.history.shared_length(earlier.history)
    is_worth_keeping = not now.attempt.can_continue_as(earlier.history, shared)
    return now.history.extends(earlier.history) or (
        is_worth_keeping and shared >= earlier.history.cursor
    )


def _moves_between(then: History, now: History) -> int | None:
    """How many moves lead from one position to the other, or None if none do."""
    if then.start is not now.start or now.cursor < then.cursor:
        return None
    return now.cursor - then.cursor if now.shared_length(then) >= then.cursor else None


def _changed_the_deal(entry: UndoEntry) -> bool:
    return entry.before.history.start is not entry.after.start


def _still_applies(entry: UndoEntry, now: History) -> bool:
    return _changed_the_deal(entry) or _moves_between(entry.after, now) is not None


def _is_next(entry: UndoEntry, now: History) -> bool:
    """Whether no move is left to take back before this entry."""
    return _moves_between(entry.after, now) == 0 or (_changed_the_deal(entry) and now.cursor == 0)
