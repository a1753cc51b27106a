"""The Tutorial widget: a set of lessons, taken on the real table."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any

import traitlets

from ..engine.checks import quoted, whole_number
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.formats.files import FilePath
from ..engine.language import _
from ..engine.locking import LOCK
from ..engine.phrases import sentences
from ..journal import Journal, lesson_key, open_store
from ..session.commentary.messages import Message
from ..teaching.curriculum import LESSONS
from ..teaching.goals import goal_text
from ..teaching.lesson import Lesson
from ..teaching.lesson_attempt import LessonResult
from ..teaching.questions import shortened
from .actions import Action, handles
from .board_snapshot import memory_of
from .course import Course, tie_to_journal, warn_of_repeats
from .lesson_sessions import LessonSet
from .play_actions import PlayActions
from .snapshot_types import OwnParts, Step
from .table import Layout, TableWidget, Theme, not_none

# LessonResult was released here, and pickles name it so.
__all__ = ["LessonResult", "Tutorial"]

_MOST_LESSONS = 100
_REPEATED = (
    "lessons[{first}] and lessons[{again}] have the same position and goal. Each has to be done by "
    "itself, and a journal can tell them apart only by their titles and their order."
)


class Tutorial(PlayActions, Course, TableWidget):
    """Lessons on the real table, to be taken in any order. Without `lessons`, those built in.

    Arguments
        lessons  a Lesson, or a list of them
        current  the number of the lesson to open, from 0
        journal  a file that keeps the progress, and resumes it

    The settings are those of OsmosisWidget. Left as None, `assist` is what each lesson asks for.

    To read: `lessons`, `current`, `completed`, `results`, `game`.
    """

    _keywords = ("lessons", "current", "journal")

    current = traitlets.Int(0, help="The number of the lesson on the table, from 0.")

    def __init__(
        self,
        lessons: Lesson | Iterable[Lesson] | None = None,
        *,
        current: int | None = None,
        journal: Journal | FilePath | None = None,
        assist: bool | None = None,
        four_color: bool | None = None,
        theme: Theme | None = None,
        controls: bool = True,
        disabled: bool = False,
        layout: Layout | None = None,
        **settings: Any,
    ) -> None:
        self._check_keywords(settings)
        settings = {"controls": controls, "disabled": disabled} | not_none(
            assist=assist, four_color=four_color, theme=theme, layout=layout
        )
        self._lessons = _read_lessons(LESSONS if lessons is None else lessons)
        warn_of_repeats([lesson_key(lesson) for lesson in self._lessons], _REPEATED)
        current = None if current is None else self._checked_number(current)
        store = None if journal is None else open_store(journal)
        #: Each lesson sets `assist`, until the caller or the learner has set it.
        self._has_chosen_assist = "assist" in settings
        with LOCK:
            self._set = LessonSet(self._lessons, current, store)
            settings = {"assist": self._lesson.assist, **settings}
            super().__init__(self._set.session.game, store, current=self._set.current, **settings)
            self._set.on_result = self._publish_results
            self._publish_results()
            if current is not None:
                self._set.write()
            self._files = tie_to_journal(self._session, store)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return self._lessons

    @property
    def _lesson(self) -> Lesson:
        return self._set.attempt.lesson

    @property
    def _is_whole_game(self) -> bool:
        """Such a lesson gets a real game's aids: Play on, choice buttons and the Unseen line."""
        return self._lesson.goal == "win" and self.game.start.score == 1

    def _checked_number(self, number: object) -> int:
        return whole_number(number, "The number of a lesson", 0, len(self._lessons) - 1)

    @traitlets.validate("current")
    def _check_current(self, proposal: Any) -> int:
        return self._checked_number(proposal.value)

    @traitlets.observe("current")
    def _open_lesson(self, _change: object) -> None:
        with LOCK:
            self._set.open(self.current)
            if self._repainter and not self._has_chosen_assist:
                self.assist = self._lesson.assist

    @traitlets.observe("assist")
    def _note_choice_of_assist(self, _change: object) -> None:
        if self._repainter and self.assist != self._lesson.assist:
            self._has_chosen_assist = True

    def _publish_results(self) -> None:
        self._publish("results", self._set.results)
        self._publish("completed", self._set.completed)

    def _commentary(self) -> Message:
        outcome, text = self._set.attempt.standing
        if outcome == "failed":
            return Message(sentences(text, _("Undo, or press Retry.")), "bad")
        if outcome == "done":
            is_last = len(self._set.completed) == len(self._lessons) > 1
            # Translators: every lesson in this set of lessons is now done.
            return Message(
                sentences(text, _("That completes this set.") if is_last else ""), "good"
            )
        return super()._commentary() if self.game.cursor else Message(_("Your move."))

    def _offers_choices(self) -> bool:
        return self._is_whole_game

    def _all_marks(self) -> tuple[str, ...]:
        return (*self._marks, *self._set.attempt.marks(self.game.state))

    def _shows_unseen(self) -> bool:
        return self.assist or self._is_whole_game

    def _picture_caption(self) -> str:
        lesson = self._lesson
        # Translators: the caption of a lesson's picture. Only the punctuation may need to change.
        words = _("{title}: {text}").format(title=_(lesson.title), text=_(lesson.text))
        return self._caption or shortened(sentences(words, goal_text(lesson.goal)))

    def _controls(self) -> dict[str, bool]:
        outcome, history = self._set.attempt.standing.outcome, self._session.attempt.history
        controls = {
            "retry": history.cursor > 0 or history.start != self._lesson.position.start,
            "undo": self._session.undo_stack.can_undo(history),
            "hint": outcome == "open",
            "show": True,
        }
        if self._is_whole_game:
            controls["play_on"] = controls["seek"] = self.game.status == "playing"
        if outcome == "done" and self._set.next_number() is not None:
            controls["next"] = True
        return controls

    def _own_parts(self) -> OwnParts:
        steps: list[Step] = [
            {"title": _(result.title), "done": result.completed, "current": n == self._set.current}
            for n, result in enumerate(self._set.results)
        ]
        # Translators: {done} of the {count} lessons have been completed. Keep it short.
        progress = _("{done} of {count} done")
        memory: OwnParts = {"memory": memory_of(self.game.view)} if self._is_whole_game else {}
        return {
            **memory,
            "course": {
                "title": _(self._lesson.title),
                "text": _(self._lesson.text),
                "goal": goal_text(self._lesson.goal),
                "progress": progress.format(done=len(self._set.completed), count=len(steps)),
                "steps": steps,
                "choices": [],
                "picked": None,
                "wrong": [],
            },
        }

    @handles()
    def _do_play(self, action: Action) -> None:
        try:
            super()._do_play(action)
        except IllegalMoveError:
            self._set.note_refusal(action.value)
            raise

    @handles(may_be_stale=True)
    def _do_open(self, action: Action) -> None:
        self.current = action.number("The number of a lesson", len(self._lessons) - 1)

    @handles()
    def _do_next(self, _action: Action) -> None:
        number = self._set.next_number()
        if self._set.attempt.standing.outcome == "done" and number is not None:
            self.current = number

    @handles()
    def _do_retry(self, _action: Action) -> None:
        self._set.retry()

    @handles(may_be_stale=True)
    def _do_hint(self, _action: Action) -> None:
        self._set.give_hint()

    @handles()
    def _do_show(self, _action: Action) -> None:
        self._set.show()


def _read_lessons(lessons: Lesson | Iterable[Lesson]) -> tuple[Lesson, ...]:
    run = lessons if isinstance(lessons, Iterable) else [lessons]
    given = tuple(itertools.islice(run, _MOST_LESSONS + 1))
    for lesson in given:
        if not isinstance(lesson, Lesson):
            raise OsmosisError(f"A Tutorial takes a list of Lesson objects, not {quoted(lesson)}.")
    if not 1 <= len(given) <= _MOST_LESSONS:
        got = "more" if given else "none"
        raise OsmosisError(f"A Tutorial takes 1 to {_MOST_LESSONS} lessons, but was given {got}.")
    return given
