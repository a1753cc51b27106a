"""The public `Journal`: a journal's games, lessons and answers as rows."""

from __future__ import annotations

import itertools
import warnings
from pathlib import Path

from ..engine.checks import checks_keywords, whole_number
from ..engine.english import counted
from ..engine.errors import IllegalMoveError, OsmosisError, RecordError
from ..engine.formats.files import FilePath, as_path
from ..engine.game import Game
from ..teaching.questions import Question
from .answers import AnswerRow
from .choices import ChoiceRow, choice_rows
from .contents import Contents
from .mistakes import to_practise
from .opening import game_of
from .problems import problems_in, summary_of
from .rows import GameRow, JournalRows, LessonRow
from .store import JournalStore

# Pickles of earlier releases look for the rows here.
__all__ = ["AnswerRow", "ChoiceRow", "GameRow", "Journal", "LessonRow", "open_store"]


class Journal(JournalRows):
    """One person's record of games, lessons and answers, read from the file at `path`.

    `games`, `choices`, `lessons` and `answers` are lists of rows for `pandas.DataFrame`, and are
    always up to date. A file that is not there yet is an empty journal.
    """

    @checks_keywords
    def __init__(self, path: FilePath) -> None:
        self._store = JournalStore.open(as_path(path))
        if problems := problems_in(self._store.contents, self._store.damage):
            warnings.warn(summary_of(self.path.name, problems), stacklevel=3)

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def choices(self) -> list[ChoiceRow]:
        """A row for each real choice in `games`. Working them out takes a moment for each game."""
        return choice_rows(self._contents())

    @checks_keywords
    def mistakes(self, limit: int | None = None) -> list[Question]:
        """Questions to practise: your own costly choices, worst first, then your wrong answers.

        One that you have since answered rightly is left out. `Quiz(questions=...)` asks them.
        `limit` gives only the first few, which is quicker in a long journal.
        """
        if limit is not None:
            limit = whole_number(limit, "limit, unless None for all,", 1, 10**9)
        self._store.refresh()
        return list(itertools.islice(to_practise(self._store), limit))

    @property
    def problems(self) -> list[str]:
        """A sentence for each damaged line that was skipped."""
        self._store.refresh()
        return problems_in(self._store.contents, self._store.damage)

    def game(self, i: int) -> Game:
        """The game of row `i` of `games`, with its undone moves. -1 is the latest."""
        if not (records := self._contents().rows):
            raise OsmosisError(f"{self.path.name} holds no game yet.")
        record = records[whole_number(i, "The row of a game", -len(records), len(records) - 1)]
        try:
            return game_of(record)
        except IllegalMoveError as error:
            raise RecordError(f"Game {i} of {self.path.name} is damaged. {error}") from None

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Journal, (self.path,)

    def __repr__(self) -> str:
        counts = {"game": len(self.games), "lesson": len(self.lessons), "answer": len(self.answers)}
        held = ", ".join(counted(count, noun) for noun, count in counts.items())
        return f"<Journal {self.path.name}: {held}>"

    def _contents(self) -> Contents:
        self._store.refresh()
        return self._store.contents


def open_store(journal: Journal | FilePath) -> JournalStore:
    """Open what a caller gave as `journal`."""
    return JournalStore.open(journal.path if isinstance(journal, Journal) else as_path(journal))
