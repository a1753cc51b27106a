"""Follows one learner through one lesson: judges each move, counts mistakes, and gives hints."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.cards import CARDS, Card, Move
from ..engine.explanations import explain
from ..engine.language import _
from ..engine.state import State
from .coaching import Standing, judge, step_text, way_back_text
from .goals import way_to
from .lesson import Lesson
from .written_text import cards_named, hints_that_apply, played_since

#: The refusals that show a rule to be misunderstood, rather than a stray click.
_RULE_MISTAKES = ("row-not-started", "rank-not-above", "covered")


class LessonResult(NamedTuple):
    """One row of `tutorial.results`."""

    title: str
    completed: bool = False
    mistakes: int = 0
    #: The hints taken, and whether "Show me" was used, before it was first completed.
    hints: int = 0
    shown: bool = False


class Tip(NamedTuple):
    """A lesson's hint, and the cards or places that it points at."""

    text: str
    marks: tuple[str, ...] = ()


class LessonAttempt:
    """A learner's progress in a lesson. It holds no game: it is told of each change to one."""

    def __init__(self, lesson: Lesson, result: LessonResult | None = None) -> None:
        self.lesson = lesson
        self.result = result or LessonResult(lesson.title)
        self._start = lesson.position.state
        self._states = [self._start]
        self._hints_given: set[int] = set()
        # The moves that hints are leading through. A new search for each hint could go in circles.
        self._way: list[Move] = []
        self._index_in_way: dict[State, int] = {}
        self._remember_way(self._start, lesson.solution)

    @property
    def standing(self) -> Standing:
        """The verdict on the latest position, in the current language."""
        return judge(self.lesson, self._states) if self._is_lessons_deal() else Standing("open")

    def resume(self, states: Sequence[State]) -> None:
        """Take up a game that was played earlier, without counting its mistakes again."""
        self._states = list(states)

    def follow(self, states: Sequence[State]) -> None:
        """Judge the game after a change, and count a new failure or the lesson's completion."""
        had_failed = self.standing.outcome == "failed"
        self.resume(states)
        if self.standing.outcome == "done":
            self.result = self.result._replace(completed=True)
        elif self.standing.outcome == "failed" and not had_failed:
            self._count_mistake()

    def refused(self, card: str) -> None:
        """Count a click that broke a rule, unless the lesson's text drew attention to the card."""
        if self.standing.outcome != "open" or not self._is_lessons_deal():
            return
        state = self._states[-1]
        breaks_a_rule = explain(state.view, Move(card)).reason in _RULE_MISTAKES
        if breaks_a_rule and Card(card) not in cards_named(self.lesson.text):
            self._count_mistake()

    def hint(self, state: State) -> Tip:
        """The next written hint that still applies, or else the next move of a way to the goal."""
        if self.standing.outcome != "open":
            return Tip(self.standing.text)
        if not self._is_lessons_deal():
            return Tip(_("This is not the lesson's position. Press Retry."))
        if not self.result.completed:
            self.result = self.result._replace(hints=self.result.hints + 1)
        way = self._way_from(state)
        if not way:
            return Tip(way_back_text(self.lesson.goal, self._states))
        for number in hints_that_apply(self.lesson, state):
            if number not in self._hints_given:
                self._hints_given.add(number)
                return Tip(_(self.lesson.hints[number]))
        return Tip(step_text(self.lesson, state, way), (way[0].card or "stock",))

    def show(self, state: State) -> tuple[list[Move], bool]:
        """Moves that reach the goal, and whether the table must first go back to the start."""
        if not self.result.completed:
            self.result = self.result._replace(shown=True)
        if (
            self.standing.outcome == "open"
            and self._is_lessons_deal()
            and (way := self._way_from(state))
        ):
            return way, False
        return self.lesson.solution, True

    def retry(self) -> None:
        """Start again, and offer the written hints again. The counts in `result` are kept."""
        self._states = [self._start]
        self._hints_given.clear()

    def marks(self, state: State) -> tuple[str, ...]:
        """The lesson's marks, without those on played cards. There are none once it is done."""
        if self.standing.outcome == "done" or not self._is_lessons_deal():
            return ()
        played = played_since(self._start, state)
        return tuple(
            mark for mark in self.lesson.marks if mark not in CARDS or not CARDS[mark].bit & played
        )

    def _is_lessons_deal(self) -> bool:
        """False if a script has put another deal on the table. Nothing done there counts."""
        return self._states[0] == self._start

    def _count_mistake(self) -> None:
        self.result = self.result._replace(mistakes=self.result.mistakes + 1)

    def _way_from(self, state: State) -> list[Move]:
        if state not in self._index_in_way:
            # The lesson's own solution is known, however long a search for it would be.
            is_start = state == self._start
            moves = self.lesson.solution if is_start else way_to(self.lesson.goal, state).moves
            if not moves:
                return []
            self._remember_way(state, moves)
        return self._way[self._index_in_way[state] :]

    def _remember_way(self, state: State, moves: list[Move]) -> None:
        self._way, self._index_in_way = moves, {}
        for index, move in enumerate(moves):
            self._index_in_way[state] = index
            state = state.after(move)
