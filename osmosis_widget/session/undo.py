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

_MOST_STEPS = 1000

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


class UndoStep(NamedTuple):
    """One thing that one press of Undo takes back."""

    name: UndoName
    before: TableState
    after: History
    #: Consecutive changes with the same group, such as the moves of Play on, become one step.
    group: object = None


class UndoStack:
    """The steps that can be undone and redone.

    A script's moves are not recorded as steps. Undo takes them back one at a time, until it comes
    to the position that the latest step led to.
    """

    def __init__(self) -> None:
        self._done: deque[UndoStep] = deque(maxlen=_MOST_STEPS)
        #: Each undone step, with the state that Redo returns to.
        self._undone: list[tuple[UndoStep, TableState]] = []

    @property
    def latest(self) -> UndoStep | None:
        return self._done[-1] if self._done else None

    def forget_redo(self) -> None:
        """Note a change that is not a step, such as a script's move. Redo no longer applies."""
        self._undone.clear()

    def record(self, step: UndoStep) -> None:
        self.forget_redo()
        latest = self.latest
        is_same_group = latest and step.group is not None and latest.group == step.group
        if latest and is_same_group and _moves_between(latest.after, step.before.history) == 0:
            step = step._replace(before=self._done.pop().before)
        self._done.append(step)

    def copy(self, twin_of: Callable[[GameAttempt], GameAttempt]) -> UndoStack:
        """The same steps for another session, which has a twin of each attempt."""

        def state_for_twin(state: TableState) -> TableState:
            return state._replace(attempt=twin_of(state.attempt))

        stack = UndoStack()
        for step in self._done:
            stack._done.append(step._replace(before=state_for_twin(step.before), group=None))
        stack._undone = [(step, state_for_twin(target)) for step, target in self._undone]
        return stack

    def can_undo(self, now: History) -> bool:
        return now.cursor > 0 or any(_is_next(step, now) for step in reversed(self._done))

    def can_redo(self, now: History) -> bool:
        return bool(self._undone) or now.cursor < now.length

    def undo(self, now: TableState) -> UndoStep | None:
        """Pop the step to take back. The caller then puts the table in the step's `before`."""
        history = now.history
        # A script may have rewound past some steps.
        while (step := self.latest) and not _still_applies(step, history):
            self._done.pop()
        if step and _is_next(step, history):
            self._done.pop()
            if _keeps_present_moves(now, step.before):
                cursor = step.before.history.cursor
                step = step._replace(before=now._replace(history=history.at(cursor)))
        elif history.cursor:
            step = UndoStep("move", now._replace(history=history.at(history.cursor - 1)), history)
        else:
            return None
        self._undone.append((step, now))
        return step

    def redo(self, now: TableState) -> tuple[UndoStep, TableState] | None:
        """Pop the step to do again, with the state that the caller then puts the table in."""
        history = now.history
        if self._undone:
            step, target = self._undone.pop()
        elif history.cursor < history.length:
            target = now._replace(history=history.at(history.cursor + 1))
            step = UndoStep("move", now, target.history)
        else:
            return None
        self._done.append(UndoStep(step.name, now, target.history))
        return step, target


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


def _changed_the_deal(step: UndoStep) -> bool:
    return step.before.history.start is not step.after.start


def _still_applies(step: UndoStep, now: History) -> bool:
    return _changed_the_deal(step) or _moves_between(step.after, now) is not None


def _is_next(step: UndoStep, now: History) -> bool:
    """Whether no move is left to take back before this step."""
    return _moves_between(step.after, now) == 0 or (_changed_the_deal(step) and now.cursor == 0)
