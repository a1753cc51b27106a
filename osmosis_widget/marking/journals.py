"""Marks the pupils' journals, and finds the questions that the class got wrong."""

import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..engine.cards import CARDS
from ..engine.checks import checks_keywords, counted
from ..engine.errors import RecordError
from ..engine.formats.files import FilePath
from ..journal import AnswerRow, Journal
from ..teaching.question_list import HasQuestions, question_list_of
from .folder import cause_of, handed_in


class MarkRow(NamedTuple):
    """One pupil's marks. They are None, and not 0, if the file could not be read."""

    file: str
    lessons_completed: int | None = None
    #: Completed with neither a hint nor Show me.
    lessons_unaided: int | None = None
    answered: int | None = None
    right: int | None = None
    games: int | None = None
    games_won: int | None = None
    problem: str = ""


class QuestionRow(NamedTuple):
    """How the class did on one question. `question` counts from 1, as on the handout."""

    question: int
    kind: str
    answered: int
    right: int
    commonest_mistake: str
    text: str


@checks_keywords
def mark_journals(folder: FilePath, quiz: HasQuestions) -> list[MarkRow]:
    """A row for each journal. Only first answers to this quiz's questions count."""
    return [row for row, _ in _read_all(folder, quiz)]


@checks_keywords
def hard_questions(folder: FilePath, quiz: HasQuestions) -> list[QuestionRow]:
    """A row for each question, starting with the one that the largest share got wrong."""
    questions = question_list_of(quiz).all
    answers = [answer for _, own in _read_all(folder, quiz) for answer in own]
    rows = []
    for number, asked in enumerate(questions):
        given = [answer for answer in answers if answer.number == number]
        wrong = Counter(_as_text(answer.given) for answer in given if not answer.correct)
        commonest = max(wrong, key=wrong.__getitem__, default="")
        right = len(given) - wrong.total()
        rows.append(QuestionRow(number + 1, asked.kind, len(given), right, commonest, asked.text))
    return sorted(rows, key=lambda row: row.right / row.answered if row.answered else 2)


def _read_all(folder: FilePath, quiz: HasQuestions) -> Iterator[tuple[MarkRow, list[AnswerRow]]]:
    question_list_of(quiz)  # A bad argument is the caller's error, and not every pupil's.
    for name, path in handed_in(folder, notebooks=False).items():
        try:
            yield _read(name, path, quiz)
        except Exception as error:
            yield MarkRow(name, problem=cause_of(error)), []


def _read(name: str, path: Path, quiz: HasQuestions) -> tuple[MarkRow, list[AnswerRow]]:
    if not path.stat().st_size:
        raise RecordError("The file is empty.")
    # Damaged lines are reported in the row instead.
    with warnings.catch_warnings(action="ignore"):
        journal = Journal(path)
    answers, games = journal.answers_to(quiz), journal.games
    completed = [lesson for lesson in journal.lessons if lesson.completed]
    problems = journal.problems[:1] + _doubts(journal, answers, quiz)
    row = MarkRow(
        name,
        len(completed),
        sum(not lesson.shown and not lesson.hints for lesson in completed),
        len(answers),
        sum(answer.correct for answer in answers),
        len(games),
        sum(game.outcome == "won" for game in games),
        " ".join(problems),
    )
    return row, answers


def _doubts(journal: Journal, answers: list[AnswerRow], quiz: HasQuestions) -> list[str]:
    """A sentence if a low mark may come from the wrong file, or from marking the wrong quiz."""
    questions, given = question_list_of(quiz), journal.answers
    if not (given or journal.games or journal.lessons):
        return ["It has no games, lessons or answers."]
    if given and not answers:
        return [f"It has {counted(len(given), 'answer')}, but none to this quiz."]
    if questions.seed is not None and len(answers) != questions.length:
        marked = {(answer.number, answer.kind) for answer in answers}
        others = [
            answer
            for answer in given
            if answer.seed == questions.seed and (answer.number, answer.kind) not in marked
        ]
        if others:
            return [f"It also has {counted(len(others), 'answer')} with this seed but other kinds."]
    return []


def _as_text(given: tuple[str, ...]) -> str:
    return " ".join(CARDS[each].label if each in CARDS else each for each in sorted(given))
