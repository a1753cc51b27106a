"""Which files of a folder are published."""

import os
import re
from pathlib import Path

from .output import MANIFEST
from .steps import SiteError

MOST_FILES = 2000


def files_to_publish(folder: Path, output: Path) -> list[Path]:
    """The folder's files, relative to it, but for what is personal, hidden or generated."""
    if not folder.is_dir():
        raise SiteError(f"{folder} is not a folder.")
    if folder.is_relative_to(output):
        raise SiteError(f"The site cannot be built in {output}, which holds its notebooks.")
    found: list[Path] = []
    for place, folders, names in os.walk(folder):
        here = Path(place)
        folders[:] = [name for name in folders if here / name != output and is_own(here / name)]
        found += [(here / name).relative_to(folder) for name in names if is_public(here / name)]
        if len(found) > MOST_FILES:
            raise SiteError(f"{folder} holds over {MOST_FILES} files. Is it the right folder?")
    if not any(file.suffix == ".ipynb" for file in found):
        raise SiteError(f"{folder} holds no notebook.")
    return sorted(found)


def is_own(folder: Path) -> bool:
    """Whether a person made this folder, and not Jupyter, pip, npm or an earlier build."""
    if folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules"):
        return False
    return not any((folder / sign).exists() for sign in ("pyvenv.cfg", MANIFEST))


def is_public(file: Path) -> bool:
    return file.is_file() and not file.name.startswith(".") and not is_journal(file)


def is_journal(file: Path) -> bool:
    """By its name, or by its first line if it has been given another."""
    if ".jsonl" in f"{file.name} {file.resolve().name}".lower():
        return True
    with file.open("rb") as content:
        start = content.read(200).replace(b"\0", b"")  # An editor may have saved it as UTF-16.
    return re.search(rb'"journal":\s*"osmosis"', start) is not None
