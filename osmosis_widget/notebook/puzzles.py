"""The Puzzles widget: a quiz without end, on the choices that decide a game."""

from __future__ import annotations

from typing import Any

from ..engine.formats.files import FilePath
from ..engine.shuffles import as_seed
from ..journal import Journal, open_store, rate_in_background, saved_puzzles
from ..session.scheduler import Task
from ..teaching.puzzles import PuzzleList
from ..teaching.quiz_attempt import PuzzleAttempt
from .quiz import Quiz
from .table import Layout, Theme, not_none

#: Long enough for a puzzle to reach the screen first, where there is only one thread.
_PREPARE_SECONDS = 0.2


class Puzzles(Quiz):
    """One puzzle after another: your own mistakes first, then fresh choices that matter.

    Arguments
        journal  a file that has your mistakes, keeps your answers, and resumes the puzzles

    The settings are those of Quiz. To read: `completed`, `results`.
    """

    _keywords = ("journal",)
    _question_list: PuzzleList

    def __init__(
        self,
        journal: Journal | FilePath | None = None,
        *,
        four_color: bool | None = None,
        theme: Theme | None = None,
        controls: bool = True,
        disabled: bool = False,
        layout: Layout | None = None,
        **settings: Any,
    ) -> None:
        self._check_keywords(settings)
        settings = {"controls": controls, "disabled": disabled} | not_none(
            four_color=four_color, theme=theme, layout=layout
        )
        store = None if journal is None else open_store(journal)
        attempt = saved_puzzles(store) if store else PuzzleAttempt(PuzzleList(as_seed(None)))
        self._preparation = Task(self._prepare_next)
        self._begin(attempt, store, settings)
        if store:
            # Finding the mistakes in a game with no rating is slow, so let that be done only once.
            rate_in_background(store)

    def _update(self, sentence: str) -> None:
        super()._update(sentence)
        if not self._attempt.answer:
            self._preparation.run_in(_PREPARE_SECONDS)

    def _prepare_next(self) -> None:
        if self._is_open:
            self._question_list.prepare_after(self._attempt.number)
