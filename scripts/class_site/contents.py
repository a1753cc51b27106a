"""Which files of a folder are published."""

import os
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
    names = (file.name, file.resolve().name)
    return file.is_file() and not any(
        name.startswith(".") or ".jsonl" in name.lower() for name in names
    )
