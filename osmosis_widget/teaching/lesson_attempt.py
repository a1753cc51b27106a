"""One learner's attempt at one lesson: how it stands, what is counted, and the help given."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..engine.cards import CARDS, Card, Move
from ..engine.explanations import explain
from ..engine.state import State
from .coaching import Standing, judge, step_text, way_back_text
from .goals import way_to
from .lesson import Lesson
from .written_text import hints_that_hold, invites, played_since

__all__ = ["LessonAttempt", "LessonResult", "Standing", "Tip"]

#: The refusals that show a rule to be misunderstood, rather than a stray click.
_RULE_MISTAKES = ("row-not-started", "rank-not-above", "covered")


class LessonResult(NamedTuple):
    title: str
    completed: bool = False
    mistakes: int = 0
    hints: int = 0
    #: Whether "Show me" was used before it was completed.
    shown: bool = False


class Tip(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()


class Played(Protocol):
    """A game's history up to its cursor."""

    @property
    def states(self) -> Sequence[State]: ...


class LessonAttempt:
    def __init__(self, lesson: Lesson, result: LessonResult | None = None) -> None:
        self.lesson = lesson
        self.result = result or LessonResult(lesson.title)
        self.standing = Standing("open")
        self._start = lesson.position.state
        self._states = [self._start]
        self._hints_given: set[int] = set()
        # Hints keep to one way while it is followed: a fresh search at each could go in circles.
        self._way: list[Move] = []
        self._places_on_way: dict[State, int] = {}
        self._keep_way(self._start, lesson.solution)

    def resume(self, history: Played) -> None:
        """Take up a game as it stands, and count nothing."""
        self._states = list(history.states)
        self.standing = judge(self.lesson, self._states) if self._is_ours() else Standing("open")

    def follow(self, history: Played) -> None:
        """Take up a change of the game, whoever made it."""
        had_failed = self.standing.outcome == "failed"
        self.resume(history)
        if self.standing.outcome == "done":
            self.result = self.result._replace(completed=True)
        elif self.standing.outcome == "failed" and not had_failed:
            self._count_mistake()

    def refused(self, card: str) -> None:
        """Note a click on a card that could not be played."""
        if self.standing.outcome != "open" or not self._is_ours():
            return
        state = self._states[-1]
        breaks_a_rule = explain(state.view, Move(card)).reason in _RULE_MISTAKES
        if breaks_a_rule and not invites(self.lesson, Card(card), state):
            self._count_mistake()

    def hint(self, state: State) -> Tip:
        """The next written hint that still holds, or else the next move of a way to the goal."""
        if self.standing.outcome != "open":
            return Tip(self.standing.text)
        if not self._is_ours():
            return Tip("This is not the lesson's position. Press Retry.")
        self.result = self.result._replace(hints=self.result.hints + 1)
        way = self._way_from(state)
        if not way:
            return Tip(way_back_text(self.lesson.goal, self._states))
        for number in hints_that_hold(self.lesson, state):
            if number not in self._hints_given:
                self._hints_given.add(number)
                return Tip(self.lesson.hints[number])
        return Tip(step_text(self.lesson, state, way), (way[0].card or "stock",))

    def show(self, state: State) -> tuple[list[Move], bool]:
        """Moves that reach the goal, and whether the table must first go back to the start."""
        if not self.result.completed:
            self.result = self.result._replace(shown=True)
        if self.standing.outcome == "open" and self._is_ours() and (way := self._way_from(state)):
            return way, False
        return self.lesson.solution, True

    def retry(self) -> None:
        """Begin again, with the written hints too. What has been counted stays."""
        self.standing, self._states = Standing("open"), [self._start]
        self._hints_given.clear()

    def marks(self, state: State) -> tuple[str, ...]:
        """A mark has done its job once its card is played, and all have at the goal."""
        if self.standing.outcome == "done" or not self._is_ours():
            return ()
        played = played_since(self._start, state)
        return tuple(
            mark for mark in self.lesson.marks if mark not in CARDS or not CARDS[mark].bit & played
        )

    def _is_ours(self) -> bool:
        """A script can put another deal on the table, and nothing done there counts."""
        return self._states[0] == self._start

    def _count_mistake(self) -> None:
        self.result = self.result._replace(mistakes=self.result.mistakes + 1)

    def _way_from(self, state: State) -> list[Move]:
        if state not in self._places_on_way:
            # The lesson's own solution is known, however long a search for it would be.
            is_start = state == self._start
            moves = self.lesson.solution if is_start else way_to(self.lesson.goal, state).moves
            if not moves:
                return []
            self._keep_way(state, moves)
        return self._way[self._places_on_way[state] :]

    def _keep_way(self, state: State, moves: list[Move]) -> None:
        self._way, self._places_on_way = moves, {}
        for place, move in enumerate(moves):
            self._places_on_way[state] = place
            state = state.after(move)
