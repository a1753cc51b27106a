"""The Lesson class: a position, a goal and a teacher's words, checked when it is made."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING

from ..engine.cards import Card, Move, Typed
from ..engine.checks import checks_keywords, quoted
from ..engine.display.marks import read_marks, read_words
from ..engine.errors import OsmosisError
from ..engine.game import Game, as_game, game_at
from ..engine.language import ENGLISH, in_language
from ..engine.state import State
from .goals import Goal, read_goal, way_to

_LONGEST_TITLE = 100
_LONGEST_TEXT = 2000
_MOST_HINTS = 20


@dataclass(frozen=True, init=False, repr=False)
class Lesson:
    """One goal on one position. A goal that cannot be reached is refused.

    `goal` is "win", "keep-winnable", or the cards to get onto the foundations. `hints` are given
    one at a time, `marks` point at cards and places, and `assist` marks what can be played.
    `success` is said when the goal is reached, and `mistake` when it no longer can be.

    The words stay as they are written, and are looked up in the current language when shown.
    To adapt a lesson, use `dataclasses.replace(lesson, title="...")`.
    """

    title: str
    text: str
    goal: Goal
    hints: tuple[str, ...]
    marks: tuple[str, ...]
    assist: bool
    success: str
    mistake: str
    _start: State = field(init=False)
    _solution: tuple[Move, ...] = field(init=False)
    if not TYPE_CHECKING:
        # Declared so that `dataclasses.replace` passes on the property of this name.
        position: InitVar[Game]

    @checks_keywords
    def __init__(
        self,
        title: str,
        text: str,
        position: Game,
        goal: str | Iterable[Card | str],
        hints: str | Iterable[str] = (),
        marks: Typed = (),
        assist: bool = True,
        success: str = "",
        mistake: str = "",
    ) -> None:
        title = read_words(title, "A lesson's title", _LONGEST_TITLE)
        if not isinstance(assist, bool):
            raise OsmosisError(f"assist must be True or False, not {quoted(assist)}.")
        start = as_game(position).state
        goal = read_goal(goal)
        vars(self).update(
            title=title,
            text=read_words(text, "A lesson's text", _LONGEST_TEXT),
            goal=goal,
            hints=_read_hints(hints),
            marks=read_marks(marks),
            assist=assist,
            success=read_words(success, "success", _LONGEST_TEXT),
            mistake=read_words(mistake, "mistake", _LONGEST_TEXT),
            _start=start,
            _solution=_solution_for(title, goal, start),
        )

    @property
    def position(self) -> Game:
        """A new game at the lesson's start. Playing it leaves the lesson as it is."""
        return game_at(self._start)

    @property
    def solution(self) -> list[Move]:
        """Moves that reach the goal."""
        return list(self._solution)

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}>"


def _read_hints(hints: str | Iterable[str]) -> tuple[str, ...]:
    is_list = isinstance(hints, Iterable) and not isinstance(hints, str)
    given = list(itertools.islice(hints, _MOST_HINTS + 1)) if is_list else [hints]
    if len(given) > _MOST_HINTS:
        raise OsmosisError(f"A lesson can have at most {_MOST_HINTS} hints.")
    return tuple(read_words(hint, "A hint", _LONGEST_TEXT) for hint in given)


def _solution_for(title: str, goal: Goal, start: State) -> tuple[Move, ...]:
    """Moves that reach the goal. Raises OsmosisError, with the reason, if none are found."""
    way = in_language(ENGLISH, way_to, goal, start)
    if way.winnable is None:
        raise OsmosisError(f"The lesson {title!r} needs a simpler position. {way.text}")
    if not way.winnable:
        raise OsmosisError(f"The goal of the lesson {title!r} cannot be reached. {way.text}")
    if not way.moves:
        raise OsmosisError(f"The lesson {title!r} leaves nothing to do. {way.text}")
    return tuple(way.moves)
