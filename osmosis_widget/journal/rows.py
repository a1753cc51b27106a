"""A journal's games, lessons and answers as rows."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from ..session.attempt import Outcome
from ..teaching.question_list import HasQuestions, question_list_of
from ..teaching.questions import Question
from .answers import AnswerRow, answer_row, answers_to, first_answers
from .contents import Contents
from .facts import read_time
from .game_facts import AttemptRecord
from .lessons import facts_by_lesson, result_of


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


class JournalRows:
    """The rows of a journal, wherever its facts come from."""

    @property
    def games(self) -> list[GameRow]:
        """A row for each attempt at a deal, oldest first."""
        return [row_of(record) for record in self._contents().rows]

    @property
    def lessons(self) -> list[LessonRow]:
        """A row for each lesson visited."""
        lessons = facts_by_lesson(self._contents())
        return [LessonRow(*result_of(facts), read_time(facts[-1]["when"])) for facts in lessons]

    @property
    def answers(self) -> list[AnswerRow]:
        """The first answer to each question in each quiz or round of practice, oldest first."""
        return [answer_row(fields) for fields in first_answers(self._contents())]

    def answers_to(self, quiz: HasQuestions | Iterable[Question]) -> list[AnswerRow]:
        """The first answer to each of this Quiz's questions, in its order, as in `answers`.

        A question is known by its content, so it does not matter which quiz asked it.
        """
        return answers_to(first_answers(self._contents()), question_list_of(quiz))

    def _contents(self) -> Contents:
        raise NotImplementedError


def row_of(record: AttemptRecord) -> GameRow:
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
