"""Reads the pupils' written answers, without running their notebooks."""

from typing import NamedTuple

from ..engine.checks import checks_keywords
from ..engine.display.marks import printable
from ..engine.errors import RecordError
from ..engine.formats.files import FilePath
from .hand_ins import HandedFile, handed_in
from .problems import cause_of
from .pupils import COPY_MARK

_TAG = "answer"
#: What the answer cell of class.ipynb holds until the pupil writes in it.
_PROMPT = "*Double-click here, and replace this line with your answer.*"


class WrittenRow(NamedTuple):
    file: str
    answer: str = ""
    problem: str = ""


@checks_keywords
def written_answers(folder: FilePath, tag: str = _TAG) -> list[WrittenRow]:
    """A row for each notebook, with the text of its cells that have this tag."""
    rows = []
    for file in handed_in(folder, "notebook"):
        try:
            answer = _answer_in(file, tag)
        except RecordError as error:
            rows.append(WrittenRow(file.path, problem=cause_of(error)))
            continue
        if answer is None:
            rows.append(WrittenRow(file.path, problem=f"It has no cell with the tag {tag!r}."))
        else:
            rows.append(WrittenRow(file.path, answer, "" if answer else "The answer is empty."))
    return rows


def latest_answer(files: list[HandedFile]) -> tuple[str, list[str]]:
    """The answer in the latest of one pupil's notebooks that has one, and any problems."""
    notebooks = sorted((file for file in files if file.kind == "notebook"), key=_age, reverse=True)
    answers, problems = [], []
    for file in notebooks:
        try:
            if (answer := _answer_in(file, _TAG)) is not None:
                answers.append((answer, file))
        except RecordError as error:
            problems.append(f"{file.name}: {cause_of(error)}")
    if notebooks and not answers and not problems:
        return "", ["No notebook has an answer cell."]
    latest = next((answer for answer, _ in answers if answer), "")
    # Copying files can change their dates, so the teacher is told where the choice mattered.
    if others := [file.path for answer, file in answers if answer not in latest]:
        problems.append(f"There is another answer, which seems older, in {others[0]}.")
    return latest, problems


def _answer_in(file: HandedFile, tag: str) -> str | None:
    """None if no cell has the tag."""
    texts = [printable(cell.source) for cell in file.cells() if tag in cell.tags]
    return "\n".join(texts).replace(_PROMPT, "").strip() if texts else None


def _age(file: HandedFile) -> tuple[bool, int, int]:
    """Sorts the copies that the site kept first, then by date, then by a browser's number."""
    marks = list(COPY_MARK.finditer(file.path))
    number = max((int(mark["number"]) for mark in marks if mark["number"]), default=0)
    return not any(mark["kept"] for mark in marks), int(file.modified), number
