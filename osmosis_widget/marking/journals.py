"""Marks the pupils' journals, and finds the questions that the class got wrong."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from ..engine.cards import CARDS
from ..engine.checks import checks_keywords
from ..engine.english import counted
from ..engine.errors import RecordError
from ..engine.formats.files import FilePath
from ..engine.language import in_english
from ..journal import AnswerRow, JoinedJournal
from ..teaching.question_list import HasQuestions, question_list_of
from .hand_ins import HandedFile, files_of, handed_in
from .problems import cause_of
from .pupils import pupils_in


class MarkRow(NamedTuple):
    """One journal's marks. They are None, and not 0, if the file could not be read."""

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


class Marks(NamedTuple):
    """The marks that a journal's row and a pupil's row have in common."""

    lessons_completed: int
    lessons_unaided: int
    answered: int
    right: int
    problems: list[str]


@checks_keywords
@in_english
def mark_journals(folder: FilePath, quiz: HasQuestions) -> list[MarkRow]:
    """A row for each journal. Only first answers to this quiz's questions count."""
    question_list_of(quiz)  # A bad argument is the caller's error, and not every pupil's.
    return [_row_for(file, quiz) for file in handed_in(folder, "journal", "other")]


@checks_keywords
@in_english
def hard_questions(folder: FilePath, quiz: HasQuestions) -> list[QuestionRow]:
    """A row for each question, starting with the one that the largest share of pupils got wrong."""
    questions = question_list_of(quiz).all
    journals = (joined_journal(files_of(pupil))[0] for pupil in pupils_in(folder))
    answers = [answer for journal in journals if journal for answer in journal.answers_to(quiz)]
    rows = []
    for number, asked in enumerate(questions):
        given = [answer for answer in answers if answer.number == number]
        wrong = Counter(_as_text(answer.given) for answer in given if not answer.correct)
        commonest = max(wrong, key=wrong.__getitem__, default="")
        right = len(given) - wrong.total()
        rows.append(QuestionRow(number + 1, asked.kind, len(given), right, commonest, asked.text))
    return sorted(rows, key=lambda row: row.right / row.answered if row.answered else 2)


def joined_journal(files: list[HandedFile]) -> tuple[JoinedJournal | None, list[str]]:
    """One pupil's journals as one, and a sentence for each that could not be read."""
    journal, readable, problems = None, {}, []
    for number, file in enumerate(files):
        if file.kind == "journal":
            try:
                journal = _journal_in(file)
                # Two members of a zip can have one path.
                readable[f"{number} {file.path}"] = file.content
            except Exception as error:
                cause = cause_of(error).removeprefix(f"{file.name}: ")
                problems.append(f"{file.name}: {cause}")
    return JoinedJournal(readable) if len(readable) > 1 else journal, problems


def times_taken(journals: list[HandedFile], quiz: HasQuestions) -> int:
    """The most first answers that these journals have to one question, copies apart."""
    answers = set()
    for content in {file.content for file in journals}:
        with suppress(RecordError):
            rows = JoinedJournal({"": content}).answers_to(quiz)
            answers |= {(row.number, row.when, row.given) for row in rows}
    return max(Counter(number for number, _when, _given in answers).values(), default=0)


def marks_in(journal: JoinedJournal, quiz: HasQuestions) -> Marks:
    answers = journal.answers_to(quiz)
    completed = [lesson for lesson in journal.lessons if lesson.completed]
    damage = journal.problems[:1]
    if len(journal.problems) > 1:
        damage.append(f"There are {len(journal.problems)} such places.")
    return Marks(
        len(completed),
        sum(not lesson.shown and not lesson.hints for lesson in completed),
        len(answers),
        sum(answer.correct for answer in answers),
        damage + _doubts(journal, answers, quiz),
    )


def _journal_in(file: HandedFile) -> JoinedJournal:
    return JoinedJournal({file.name: file.read()})


def _row_for(file: HandedFile, quiz: HasQuestions) -> MarkRow:
    try:
        journal = _journal_in(file)
        marks = marks_in(journal, quiz)
    except Exception as error:
        return MarkRow(file.path, problem=cause_of(error))
    return MarkRow(
        file.path,
        marks.lessons_completed,
        marks.lessons_unaided,
        marks.answered,
        marks.right,
        len(journal.games),
        journal.games_won,
        " ".join(marks.problems),
    )


def _doubts(journal: JoinedJournal, answers: list[AnswerRow], quiz: HasQuestions) -> list[str]:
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
