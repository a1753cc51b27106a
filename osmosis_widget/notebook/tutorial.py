"""The widget for taking lessons."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from typing import Any, NamedTuple

import traitlets

from ..engine.cards import CARDS
from ..engine.checks import quoted, whole_number
from ..engine.display.marks import LONGEST_CAPTION, read_marks
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.game import Game
from ..session.messages import Message
from ..session.shortcuts import Seeker
from ..session.undo import Undoer
from ..teaching.coaching import NODES_PER_MOVE, Verdict, has_strayed, judge, next_step
from ..teaching.curriculum import LESSONS
from ..teaching.goals import goal_text, way_to
from ..teaching.lesson import Lesson
from .actions import read_index
from .course import CourseWidget
from .feed import Feed
from .snapshot import Json

_MOST_LESSONS = 100
#: A long solution is shown faster, so that none takes much over this.
_SHOW_SECONDS = 25


class LessonResult(NamedTuple):
    title: str
    completed: bool = False
    mistakes: int = 0
    hints: int = 0
    #: Whether "Show me" was used.
    shown: bool = False


class Tutorial(CourseWidget):
    """Lessons on the real table, to be taken in any order. Without `lessons`, those built in."""

    _keywords = ("lessons", "current")

    current = traitlets.Int(0, help="The number of the lesson on the table, from 0.")

    def __init__(
        self, lessons: Lesson | Iterable[Lesson] | None = None, *, current: int = 0, **settings: Any
    ) -> None:
        self._check_keywords(settings)
        self._lessons = _read_lessons(LESSONS if lessons is None else lessons)
        self.set_trait("results", tuple(LessonResult(lesson.title) for lesson in self._lessons))
        self._verdict, self._hints_given = Verdict("open"), 0
        self._undoer, self._seeker = Undoer(), Seeker()
        self._lesson = self._lessons[self._checked_number(current)]
        game = self._lesson.position
        # Before the table's own observer, so that each repaint has the verdict on its position.
        game.observe(self._judge)
        super().__init__(game, current=current, **{"assist": self._lesson.assist, **settings})

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return self._lessons

    def _checked_number(self, number: object) -> int:
        return whole_number(number, "The number of a lesson", 0, len(self._lessons) - 1)

    @traitlets.validate("current")
    def _check_current(self, proposal: Any) -> int:
        return self._checked_number(proposal.value)

    @traitlets.observe("current")
    def _open_lesson(self, _change: object = None) -> None:
        if self._feed:
            with self.game.lock:
                self._lesson = self._lessons[self.current]
                self._set_up()
                self.assist = self._lesson.assist

    def _set_up(self) -> None:
        self._do_stop()
        self._verdict, self._hints_given = Verdict("open"), 0
        self.game.restore(self._lesson.position)

    def _judge(self, game: Game) -> None:
        before = self._verdict.outcome
        # What is played after the goal takes nothing away from it.
        if game.start is not self._lesson.position.start or (before == "done" and game.cursor):
            return
        self._verdict = judge(self._lesson, game.state)
        if self._verdict.outcome == "done":
            self._record(completed=True)
        elif self._verdict.outcome == "failed" != before:
            self._count("mistakes")

    def _count(self, field: str) -> None:
        self._record(**{field: getattr(self.results[self.current], field) + 1})

    def _record(self, **changes: object) -> None:
        results = list(self.results)
        results[self.current] = results[self.current]._replace(**changes)
        completed = tuple(number for number, result in enumerate(results) if result.completed)
        self._publish(results=tuple(results), completed=completed)

    def _commentary(self, feed: Feed) -> Message:
        outcome, text = self._verdict
        if outcome == "failed":
            return Message(f"{text} Undo, or press Retry.", "bad")
        if outcome == "done":
            is_last = len(self.completed) == len(self._lessons) > 1
            return Message(f"{text} That completes this set." if is_last else text, "good")
        return super()._commentary(feed) if feed.now.cursor else Message("Your move.")

    def _all_marks(self) -> tuple[str, ...]:
        played = self.game.state.foundations.played
        was_played = self.game.start.foundations.played
        # A mark has done its job once its card is played, and all have once the goal is reached.
        wanted = [
            mark
            for mark in self._lesson.marks
            if mark not in CARDS or not CARDS[mark].bit & played & ~was_played
        ]
        return (*self._marks, *(wanted if self._verdict.outcome != "done" else ()))

    def _picture_caption(self) -> str:
        words = f"{self._lesson.title}: {self._lesson.text} {goal_text(self._lesson.goal)}"
        return self._caption or textwrap.shorten(words, LONGEST_CAPTION, placeholder="…")

    def _next_lesson(self) -> int | None:
        count = len(self._lessons)
        later = ((self.current + step) % count for step in range(1, count))
        return next((number for number in later if number not in self.completed), None)

    def _controls(self) -> dict[str, bool]:
        outcome, has_moved = self._verdict.outcome, self.game.cursor > 0
        controls = {"retry": has_moved, "undo": has_moved, "hint": outcome == "open", "show": True}
        if self._lesson.goal == "win" and self.game.start.score == 1:
            controls["seek"] = self.game.status == "playing"
        if outcome == "done" and self._next_lesson() is not None:
            controls["next"] = True
        return controls

    def _panels(self) -> Json:
        steps = [
            {"title": result.title, "done": result.completed, "current": number == self.current}
            for number, result in enumerate(self.results)
        ]
        return {
            "course": {
                "title": self._lesson.title,
                "text": self._lesson.text,
                "goal": goal_text(self._lesson.goal),
                "progress": f"{len(self.completed)} of {len(steps)} done",
                "steps": steps,
                "choices": [],
                "picked": None,
            }
        }

    def _do_play(self, card: str) -> None:
        try:
            super()._do_play(card)
        except IllegalMoveError:
            if self._verdict.outcome == "open":
                self._count("mistakes")
            raise

    def _do_open(self, value: str) -> None:
        number = self._checked_number(read_index(value))
        if number == self.current:
            self._open_lesson()
        self.current = number

    def _do_next(self, _value: str) -> None:
        if self._verdict.outcome == "done" and (number := self._next_lesson()) is not None:
            self.current = number

    def _do_retry(self, _value: str) -> None:
        self._verdict, self._hints_given, self._message = Verdict("open"), 0, None
        if self.game.start is self._lesson.position.start:
            self.game.restart()
        else:
            self._set_up()

    def _do_undo(self, _value: str) -> None:
        self._verdict = Verdict("open") if self._verdict.outcome == "done" else self._verdict
        self._undoer.undo(self.game)

    def _do_seek(self, _value: str) -> None:
        self._say(self._seeker.seek(self.game, self._undoer))

    def _do_hint(self, _value: str) -> None:
        if self._verdict.outcome != "open":
            return
        self._count("hints")
        if has_strayed(self._lesson, self.game.state):
            self._say(Message("Drawing has buried a card that you need. Undo, or press Retry."))
        elif self._hints_given < len(self._lesson.hints):
            self._say(Message(self._lesson.hints[self._hints_given]))
            self._hints_given += 1
        elif step := next_step(self._lesson, self.game.state):
            self._say(Message(step[1], marks=read_marks(step[0])))

    def _do_show(self, _value: str) -> None:
        is_open = self._verdict.outcome == "open"
        moves = way_to(self._lesson.goal, self.game.state, NODES_PER_MOVE).moves if is_open else []
        if not moves:
            self._do_retry("")
            moves = self._lesson.solution
        self._record(shown=True)
        self._watch(moves, min(0.8, _SHOW_SECONDS / len(moves)))


def _read_lessons(lessons: Lesson | Iterable[Lesson]) -> tuple[Lesson, ...]:
    given = tuple(lessons) if isinstance(lessons, Iterable) else (lessons,)
    for lesson in given:
        if not isinstance(lesson, Lesson):
            raise OsmosisError(f"A Tutorial takes a list of Lesson objects, not {quoted(lesson)}.")
    if not 1 <= len(given) <= _MOST_LESSONS:
        raise OsmosisError(f"A Tutorial takes 1 to {_MOST_LESSONS} lessons, not {len(given)}.")
    return given
