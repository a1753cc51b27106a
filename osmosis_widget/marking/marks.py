"""Marks a class, with one row for each pupil."""

from typing import NamedTuple

from ..engine.checks import checks_keywords
from ..engine.english import listed
from ..engine.formats.files import FilePath
from ..engine.language import in_english
from ..teaching.question_list import HasQuestions, question_list_of
from .hand_ins import HandedFile, files_of
from .journals import joined_journal, marks_in, times_taken
from .notebooks import latest_answer
from .pupils import Pupil, pupils_in

#: In a class, two pupils may by chance answer a question in the same instant, but not this often.
_FEWEST_SHARED = 3
#: A pupil may take the quiz again on another computer, but more often looks like a whole group.
_MOST_TAKES = 2
_MOST_NAMED, _MOST_PROBLEMS = 5, 10


class PupilRow(NamedTuple):
    """One pupil's marks. They are None, and not 0, if no journal of theirs could be read."""

    pupil: str
    lessons_completed: int | None = None
    #: Completed with neither a hint nor Show me.
    lessons_unaided: int | None = None
    answered: int | None = None
    right: int | None = None
    #: Deals, each counted once, as the pupil's own table counts them.
    games_finished: int | None = None
    games_won: int | None = None
    written_answer: str = ""
    problem: str = ""


@checks_keywords
@in_english
def mark_class(hand_ins: FilePath, quiz: HasQuestions) -> list[PupilRow]:
    """A row for each pupil in a folder or a zip, from all of their journals and notebooks.

    Only first answers to this quiz's questions count. `problem` says what is missing or damaged,
    and whose journal holds some of the same records.
    """
    question_list_of(quiz)  # A bad argument is the caller's error, and not every pupil's.
    marked = [_mark(pupil, quiz) for pupil in pupils_in(hand_ins)]
    rows = []
    for row, records in marked:
        others = [
            other.pupil for other, theirs in marked if other is not row and _share(records, theirs)
        ]
        if others:
            shared = (
                f"Some of the same records are in the journal of {_some_of(others)}, "
                "as happens when a computer or a file is shared."
            )
            row = row._replace(problem=f"{row.problem} {shared}".strip())
        rows.append(row)
    return rows


def _mark(pupil: Pupil, quiz: HasQuestions) -> tuple[PupilRow, frozenset[str]]:
    """The pupil's row, and the ids of the records in their journals."""
    files = files_of(pupil)
    journal, journal_problems = joined_journal(files)
    written_answer, notebook_problems = latest_answer(files)
    row = PupilRow(pupil.name, written_answer=written_answer)
    if journal:
        marks = marks_in(journal, quiz)
        journal_problems += marks.problems + _doubt_of_one_pupil(files, quiz)
        row = row._replace(
            lessons_completed=marks.lessons_completed,
            lessons_unaided=marks.lessons_unaided,
            answered=marks.answered,
            right=marks.right,
            games_finished=journal.games_finished,
            games_won=journal.games_won,
        )
    problems = [*_file_problems(pupil, files), *journal_problems, *notebook_problems]
    problem = " ".join(list(dict.fromkeys(problems))[:_MOST_PROBLEMS])
    return row._replace(problem=problem), journal.record_ids if journal else frozenset()


def _doubt_of_one_pupil(files: list[HandedFile], quiz: HasQuestions) -> list[str]:
    """Names alone cannot tell a group's folder from that of a pupil with several hand-ins."""
    journals = [file for file in files if file.kind == "journal"]
    if len(journals) <= _MOST_TAKES or (takes := times_taken(journals, quiz)) <= _MOST_TAKES:
        return []
    return [
        f"The quiz was taken separately in {takes} journals, and the earliest answers count. "
        "If this is the folder or zip of several pupils, mark it by itself."
    ]


def _file_problems(pupil: Pupil, files: list[HandedFile]) -> list[str]:
    """Sentences about what could not be opened, what is missing, and files that have no owner."""
    problems = [
        f"{file.name}: {file.problem}"
        for file in files
        if file.problem and file.kind in ("other", "unopened")
    ]
    kinds = {file.kind for file in files}
    missing = [kind for kind in ("journal", "notebook") if kind not in kinds]
    if missing and "unopened" not in kinds:
        others = [file.name for file in files if file.kind == "other"]
        beside = f", only {_some_of(others)}" if others and len(missing) == 2 else ""
        problems.append(f"No {' or '.join(missing)} was found{beside}.")
    if not pupil.is_named:
        paths = [item.path for item in pupil.items]
        problems.append(f"No pupil is named in {_some_of(paths)}.")
    return problems


def _share(records: frozenset[str], others: frozenset[str]) -> bool:
    """Whether two journals have too much in common for chance. A game has a random id."""
    shared = records & others
    is_enough = len(shared) >= min(_FEWEST_SHARED, len(records), len(others))
    return bool(shared) and (is_enough or any(record.startswith("game ") for record in shared))


def _some_of(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{rest} more"] if rest > 0 else names)
