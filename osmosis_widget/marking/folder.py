"""Finds the files that pupils handed in."""

from pathlib import Path

from ..engine.display.marks import printable
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath, as_path

#: Left in folders by Windows and by a Mac's zip. Names that start with a dot are skipped too.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_LONGEST_CAUSE = 300


def handed_in(folder: FilePath, notebooks: bool) -> dict[str, Path]:
    """The notebooks, or else all the other files, by their paths within the folder, in order.

    A journal is not recognised by its extension, because downloads and mail often change that.
    """
    root = as_path(folder)
    if not root.is_dir():
        raise OsmosisError(f"There is no folder {str(folder)!r}. Unzip the hand-ins into it first.")
    found = {}
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root)
        is_litter = any(part.startswith(".") or part.lower() in _LITTER for part in name.parts)
        is_notebook = ".ipynb" in path.name.lower() and path.suffix.lower() != ".jsonl"
        if not is_litter and path.is_file() and is_notebook == notebooks:
            found[printable(name.as_posix())] = path
    return found


def cause_of(error: BaseException) -> str:
    """An error as one short line for a row's `problem`."""
    is_ours = isinstance(error, OsmosisError)
    text = " ".join((str(error) if is_ours else f"{type(error).__name__}: {error}").split())
    return printable(text[:_LONGEST_CAUSE])
