"""Reads the pupils' notebooks, without running them."""

import json
from pathlib import Path
from typing import NamedTuple

from ..engine.checks import checks_keywords
from ..engine.display.marks import printable
from ..engine.errors import RecordError
from ..engine.formats.files import FilePath
from .folder import cause_of, handed_in

#: What the answer cell of class.ipynb holds until the pupil writes in it.
_PROMPT = "*Double-click here, and replace this line with your answer.*"


class Cell(NamedTuple):
    is_code: bool
    source: str
    tags: tuple[str, ...]


class WrittenRow(NamedTuple):
    file: str
    answer: str = ""
    problem: str = ""


def cells_of(path: Path) -> list[Cell]:
    """Raises RecordError if the file is not a notebook."""
    try:
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell["source"]),
                tuple(cell.get("metadata", {}).get("tags", ())),
            )
            for cell in json.loads(path.read_bytes())["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RecordError("It is not a notebook, or it is damaged.") from None


@checks_keywords
def written_answers(folder: FilePath, tag: str = "answer") -> list[WrittenRow]:
    """A row for each notebook, with the text of its cells that have this tag."""
    rows = []
    for name, path in handed_in(folder, notebooks=True).items():
        try:
            texts = [printable(cell.source) for cell in cells_of(path) if tag in cell.tags]
            answer = "\n".join(texts).replace(_PROMPT, "").strip()
            missing = "The answer is empty." if texts else f"It has no cell with the tag {tag!r}."
            rows.append(WrittenRow(name, answer, "" if answer else missing))
        except (RecordError, OSError) as error:
            rows.append(WrittenRow(name, problem=cause_of(error)))
    return rows
