"""A journal as rows."""

from __future__ import annotations

import warnings
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ....engine.checks import checks_keywords, counted, whole_number
from ....engine.errors import IllegalMoveError, OsmosisError, RecordError
from ....engine.formats.files import FilePath, as_path
from ....engine.game import Game, game_with
from ...attempt import Outcome
from .contents import Contents
from .courses import answer_in
from .games import GameEntry
from .lines import count_moves
from .store import JournalStore


class GameRow(NamedTuple):
    when: datetime
    seed: int | None
    rules: str
    outcome: Outcome
    score: int
    moves: int
    #: In seconds.
    time: float
    help: str


class LessonRow(NamedTuple):
    title: str
    completed: bool
    mistakes: int
    hints: int
    shown: bool
    when: datetime


class AnswerRow(NamedTuple):
    seed: int
    number: int
    kind: str
    question: str
    given: tuple[str, ...]
    answer: tuple[str, ...]
    correct: bool
    explanation: str
    when: datetime


class Journal:
    """One person's record. `games`, `lessons` and `answers` are rows for `pandas.DataFrame`.

    They are always up to date. A file that is not there yet is an empty journal.
    """

    @checks_keywords
    def __init__(self, path: FilePath) -> None:
        self._store = JournalStore.open(as_path(path))
        if damage := damage_text(self._store):
            warnings.warn(damage, stacklevel=3)

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def games(self) -> list[GameRow]:
        """Every game begun, oldest first."""
        return [row_of(entry) for entry in begun_games(self._store.read())]

    @property
    def lessons(self) -> list[LessonRow]:
        """Every lesson visited."""
        lessons = self._store.read().lessons.copy().values()
        return [LessonRow(*map(fields.__getitem__, LessonRow._fields)) for fields in lessons]

    @property
    def answers(self) -> list[AnswerRow]:
        """The first answer to each question, oldest first."""
        answers = self._store.read().answers.copy().values()
        return [AnswerRow(int(row["seed"]), *answer_in(row), row["when"]) for row in answers]

    @property
    def problems(self) -> list[str]:
        """A sentence for each damaged line that was skipped."""
        return self._store.read().problems.copy()

    def game(self, i: int) -> Game:
        """The game of row `i` of `games`, with its undone moves. -1 is the latest."""
        entries = begun_games(self._store.read())
        if not entries:
            raise OsmosisError(f"{self.path.name} holds no game yet.")
        entry = entries[whole_number(i, "The row of a game", -len(entries), len(entries) - 1)]
        try:
            return game_with(entry.history())
        except IllegalMoveError as error:
            raise RecordError(f"Game {i} of {self.path.name} is damaged. {error}") from None

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Journal, (self.path,)

    def __repr__(self) -> str:
        counts = {"game": len(self.games), "lesson": len(self.lessons), "answer": len(self.answers)}
        held = ", ".join(counted(count, noun) for noun, count in counts.items())
        return f"<Journal {self.path.name}: {held}>"


def open_store(journal: Journal | FilePath) -> JournalStore:
    """What a caller gave as `journal`."""
    return JournalStore.open(journal.path if isinstance(journal, Journal) else as_path(journal))


def damage_text(store: JournalStore) -> str:
    """What a reader should know of skipped lines, or nothing."""
    if not (problems := store.last_read.problems):
        return ""
    more = f" There are {len(problems)} such places." if len(problems) > 1 else ""
    return f"{store.path.name}: {problems[0]}{more} The rest was read."


def begun_games(contents: Contents) -> list[GameEntry]:
    return [entry for entry in contents.games.copy().values() if entry.moves]


def row_of(entry: GameEntry) -> GameRow:
    return GameRow(
        entry.when,
        entry.seed,
        repr(entry.rules) if entry.rules.name == "custom" else entry.rules.name,
        entry.outcome,
        entry.score,
        entry.cursor if entry.outcome == "unfinished" else count_moves(entry.moves),
        entry.seconds,
        ", ".join(entry.help),
    )
