"""Rates a game: what each real choice gave up, and whether the deal could have been won.

That can take a second or more, so it is done in the background, a small piece at a time.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from ..analysis.hints.margins import margin_of_error
from ..analysis.review import COSTLY, Choice, choices_in
from ..analysis.solver import solve
from ..engine.history import History
from .attempt import outcome_of
from .scheduler import Task

#: Decides all but about one deal in a thousand, within a few hundredths of a second.
_NODES_PER_DEAL = 20_000
#: The last move is painted first. A script that plays game after game has moved on by then.
_DELAY = 0.2
#: Background work runs for about this long, and then rests as long, so that clicks come first.
_SLICE_SECONDS = 0.02


class RatedChoice(NamedTuple):
    choice: Choice
    #: How far `choice.given_up` may be from the truth.
    margin: float

    @property
    def is_costly(self) -> bool:
        """Whether it was clearly worse than the best option."""
        return self.choice.given_up >= COSTLY and self.choice.given_up > self.margin


class GameRating(NamedTuple):
    choices: list[RatedChoice]
    #: Whether the deal could be won. None if the solver gave up, or the game is not over.
    winnable: bool | None


def rating_steps(history: History) -> Generator[None, None, GameRating]:
    """Work out the rating of the moves up to the cursor, yielding after each piece of the work."""
    choices = []
    for choice in choices_in(history.start, history.moves):
        view = history.at(choice.move).state.view
        choices.append(RatedChoice(choice, margin_of_error(choice, view)))
        yield
    status = history.state.status
    if status == "lost":
        return GameRating(choices, solve(history.start, _NODES_PER_DEAL).winnable)
    return GameRating(choices, True if status == "won" else None)


class BackgroundWork:
    """Runs an iterator to its end from the scheduler, in short slices and without the lock."""

    def __init__(self) -> None:
        self._steps: Iterator[None] | None = None
        self._task = Task(self._run_slice)

    @property
    def is_running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[None] | None, delay: float = 0) -> None:
        """Drop any work in hand, and take up this."""
        self._steps = steps
        if steps:
            self._task.run_in(delay)

    def _run_slice(self) -> None:
        # Another thread may start other work meanwhile.
        steps, deadline = self._steps, time.monotonic() + _SLICE_SECONDS
        is_done = True
        try:
            is_done = all(steps is self._steps and time.monotonic() < deadline for _ in steps or ())
        finally:
            if steps is self._steps and is_done:
                self._steps = None
        if steps is self._steps and steps:
            self._task.run_in(_SLICE_SECONDS)


class EndingRater:
    """Rates the game on a table once it is over, for its last sentence and its timeline."""

    def __init__(self, on_rated: Callable[[History, GameRating], None]) -> None:
        self._on_rated = on_rated
        self._work = BackgroundWork()
        #: The game that was last asked about, and its rating once that is known.
        self._history: History | None = None
        self._rated: tuple[History, GameRating] | None = None

    @property
    def is_working(self) -> bool:
        return self._work.is_running and not (self._rated and self._rated[0] is self._history)

    def rating_of(self, history: History) -> GameRating | None:
        """The rating of a game that is over, if it is ready. Asking starts the work."""
        known = self._history
        if not (known and known.length == history.length and history.extends(known)):
            known = self._history = history.at(history.length)
            is_over = outcome_of(history) != "unfinished"
            self._work.start(self._rate(known) if is_over else None, _DELAY)
        rated = self._rated
        return rated[1] if rated and rated[0] is known else None

    def choices_of(self, history: History) -> list[RatedChoice]:
        rating = self.rating_of(history)
        return rating.choices if rating else []

    def _rate(self, history: History) -> Iterator[None]:
        rating = yield from rating_steps(history)
        self._rated = history, rating
        self._on_rated(history, rating)
