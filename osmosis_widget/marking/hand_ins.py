"""Reads the files that pupils handed in, within limits, and tells them apart by their content."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..engine.errors import RecordError
from ..engine.formats.files import FilePath
from ..journal import is_journal
from .items import Item
from .limits import LARGEST_FILE, MOST_BYTES, MOST_FILES, size_text
from .problems import cause_of
from .pupils import Pupil, pupils_in

#: "unopened" is a folder or a zip that could have held anything.
Kind = Literal["journal", "notebook", "other", "unopened"]


class Cell(NamedTuple):
    is_code: bool
    source: str
    tags: tuple[str, ...]


class HandedFile(NamedTuple):
    #: Within the hand-ins, where a zip counts as a folder.
    path: str
    kind: Kind
    #: When it was last changed, in seconds since 1970.
    modified: float
    content: bytes = b""
    #: Why it could not be read.
    problem: str = ""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def read(self) -> bytes:
        """Raises RecordError if there is nothing to read."""
        if self.problem or not self.content:
            raise RecordError(self.problem or "The file is empty.")
        return self.content

    def cells(self) -> list[Cell]:
        """Raises RecordError if it is not a notebook."""
        if (cells := _cells_in(self.read())) is None:
            raise RecordError("It is not a notebook, or it is damaged.")
        return cells


def handed_in(hand_ins: FilePath, *kinds: Kind) -> Iterator[HandedFile]:
    """All the pupils' files of these kinds, and the folders and zips that could not be opened."""
    items = [item for pupil in pupils_in(hand_ins) for item in pupil.items]
    for item in sorted(items, key=lambda item: item.parts):
        yield from (file for file in _files_in(item) if file.kind in (*kinds, "unopened"))


def files_of(pupil: Pupil) -> list[HandedFile]:
    return [file for item in pupil.items for file in _files_in(item)]


def _files_in(item: Item) -> list[HandedFile]:
    # A folder on the disk has no limits, since it cannot be larger than it seems.
    if item.is_folder and not item.zips:
        return [file for child in item.children() for file in _files_in(child)]
    return _unpacked(item)


def _unpacked(top: Item) -> list[HandedFile]:
    """The files in a zip or a zipped folder. They are listed first: past a limit, none is read."""
    files, unopened, waiting, count, size = [], [], [top], 0, 0
    while waiting:
        if not (item := waiting.pop()).has_children:
            files.append(item)
            continue
        try:
            children = item.children()
        except Exception as error:
            unopened.append(_unopened(item, cause_of(error)))
            continue
        count += len(children)
        # A file that is too large by itself is never unpacked, and gets a sentence of its own.
        size += sum(
            each.size for each in children if not each.is_folder and each.size <= LARGEST_FILE
        )
        if count > MOST_FILES:
            return [_unopened(top, f"It holds more files than the limit of {MOST_FILES:,}.")]
        if size > MOST_BYTES:
            return [_unopened(top, f"Unpacked, it is over the limit of {size_text(MOST_BYTES)}.")]
        waiting += reversed(children)
    return [*map(_read, files), *unopened]


def _unopened(item: Item, problem: str) -> HandedFile:
    return HandedFile(item.path, "unopened", item.modified, problem=problem)


def _read(item: Item) -> HandedFile:
    try:
        content = item.read()
    except Exception as error:
        return HandedFile(item.path, _kind_by_name(item), item.modified, problem=cause_of(error))
    kind = _kind_of(content) or _kind_by_name(item)
    problem = "The zip is damaged." if kind == "unopened" else ""
    return HandedFile(item.path, kind, item.modified, content, problem)


def _kind_of(content: bytes) -> Kind | None:
    # Notebooks come first, because one may have a journal's lines in its output.
    if _cells_in(content) is not None:
        return "notebook"
    return "journal" if is_journal(content) else None


def _kind_by_name(item: Item) -> Kind:
    """What a damaged file was meant to be."""
    name = item.name.lower()
    if ".ipynb" in name and not name.endswith(".jsonl"):
        return "notebook"
    return "journal" if ".jsonl" in name else "unopened" if name.endswith(".zip") else "other"


def _cells_in(content: bytes) -> list[Cell] | None:
    try:
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell["source"]),
                tuple(cell.get("metadata", {}).get("tags", ())),
            )
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
