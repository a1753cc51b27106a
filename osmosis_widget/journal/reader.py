"""The public `Journal`: a journal's games, lessons and answers as rows."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..engine.checks import checks_keywords, counted, whole_number
from ..engine.errors import IllegalMoveError, OsmosisError, RecordError
from ..engine.formats.files import FilePath, as_path
from ..engine.game import Game
from ..session.attempt import Outcome
from ..teaching.question_list import HasQuestions, question_list_of
from ..teaching.questions import Question
from .answers import AnswerRow, answer_row, answers_to, first_answers
from .choices import ChoiceRow, choice_rows
from .contents import Contents
from .facts import Fields, read_time
from .game_facts import GameRecord
from .lessons import facts_by_lesson, result_of
from .mistakes import to_practise
from .opening import game_of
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


class Journal:
    """One person's record of games, lessons and answers, read from the file at `path`.

    `games`, `choices`, `lessons` and `answers` are lists of rows for `pandas.DataFrame`, and are
    always up to date. A file that is not there yet is an empty journal.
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
        """A row for each attempt at a deal, oldest first."""
        return [row_of(record) for record in self._records()]

    @property
    def choices(self) -> list[ChoiceRow]:
        """A row for each real choice in `games`. Working them out takes a moment for each game."""
        with self._contents() as contents:
            records = contents.games.records()
        return choice_rows(records)

    @property
    def lessons(self) -> list[LessonRow]:
        """A row for each lesson visited."""
        with self._contents() as contents:
            lessons = facts_by_lesson(contents)
        return [LessonRow(*result_of(facts), read_time(facts[-1]["when"])) for facts in lessons]

    @property
    def answers(self) -> list[AnswerRow]:
        """The first answer to each question in each quiz or round of practice, oldest first."""
        return [answer_row(fields) for fields in self._answers()]

    def answers_to(self, quiz: HasQuestions | Iterable[Question]) -> list[AnswerRow]:
        """The first answer to each of this Quiz's questions, in its order, as in `answers`.

        A question is known by its content, so it does not matter which quiz asked it.
        """
        return answers_to(self._answers(), question_list_of(quiz))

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
        return self._store.problems()

    def game(self, i: int) -> Game:
        """The game of row `i` of `games`, with its undone moves. -1 is the latest."""
        if not (records := self._records()):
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

    @contextmanager
    def _contents(self) -> Iterator[Contents]:
        self._store.refresh()
        with self._store.contents() as contents:
            yield contents

    def _answers(self) -> list[Fields]:
        with self._contents() as contents:
            return first_answers(contents)

    def _records(self) -> list[GameRecord]:
        with self._contents() as contents:
            return contents.games.rows()


def open_store(journal: Journal | FilePath) -> JournalStore:
    """Open what a caller gave as `journal`."""
    return JournalStore.open(journal.path if isinstance(journal, Journal) else as_path(journal))


def damage_text(store: JournalStore) -> str:
    """What a reader should know of skipped lines, or nothing."""
    if not (problems := store.problems()):
        return ""
    more = f" There are {len(problems)} such places." if len(problems) > 1 else ""
    return f"{store.path.name}: {problems[0]}{more} The rest was read."


def row_of(record: GameRecord) -> GameRow:
    rules, notes = record.rules, record.notes
    return GameRow(
        record.when,
        record.seed,
        repr(rules) if rules.name == "custom" else rules.name,
        record.outcome,
        record.score,
        record.cursor if notes.end is None else notes.end,
        record.seconds,
        ", ".join(notes.help),
    )
