"""Puzzles without end: a person's own mistakes, and then choices from fresh classic deals."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator

from ..analysis.hints.chances import choice_chances
from ..analysis.hints.harmless import fetch, harmless_move
from ..engine.cards import Move
from ..engine.foundations import ROWS
from ..engine.rules import PRESETS
from ..engine.state import State, deal
from .questions import EndlessQuizError, Question, question_from_chances

#: The score is of this many puzzles, and none of them is asked again while it counts there.
RECENT = 20
#: How much higher the chance of a win is with a fresh puzzle's answer than with any other option.
CLEAR_LEAD = 0.15


class PuzzleList:
    """The questions of `Puzzles`, each chosen when it is first asked for.

    `series` seeds the fresh ones. `mistakes` gives those of the person's own that are due now.
    """

    seed = length = None

    def __init__(
        self, series: int, mistakes: Callable[[], Iterator[Question]] = lambda: iter(())
    ) -> None:
        self.series, self._mistakes = series, mistakes
        self.chosen: dict[int, Question] = {}

    def at(self, number: int) -> Question:
        if number not in self.chosen:
            self.chosen[number] = next(self._mistakes(), None) or fresh_puzzle(self.series, number)
        return self.chosen[number]

    def prepare_after(self, number: int) -> None:
        """Work out whatever may follow this puzzle, so that `at` then finds it in a cache."""
        list(itertools.islice(self._mistakes(), 2))
        fresh_puzzle(self.series, number + 1)

    @property
    def all(self) -> tuple[Question, ...]:
        raise EndlessQuizError(
            "Puzzles have no end, so they cannot be listed. For a set of choices, use "
            "Quiz(length=10, kinds=['suit'])."
        )


@functools.lru_cache(maxsize=8)
def fresh_puzzle(series: int, number: int) -> Question:
    """A choice of suit from a new classic deal, in which one option is clearly best."""
    chance = random.Random(f"puzzle {series} {number}")
    # Taking each deal's first clear choice would favour row 2.
    rows_started = chance.choice((1, 2))
    while True:
        for state, chances in choices_in_deal(deal(chance.randrange(10**9), PRESETS["classic"])):
            best, second = sorted(chances.values(), reverse=True)[:2]
            if len(state.foundations.suits) == rows_started and best - second >= CLEAR_LEAD:
                return question_from_chances(state, "choice", chances)


def choices_in_deal(state: State) -> Iterator[tuple[State, dict[Move, float]]]:
    """Each real choice of a well-played classic game, with the chance that each option gives."""
    while state.status == "playing" and len(state.foundations.suits) < ROWS - 1:
        if move := harmless_move(state.view):
            state = state.after(move)
            continue
        chances = choice_chances(state.view)
        yield state, chances
        for move in fetch(state, max(chances, key=chances.__getitem__)):
            state = state.after(move)
