"""Chooses the files of a folder that are published, and their names on the site."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from ..journal import is_journal
from .examples import EXAMPLES
from .git import ignored_in
from .notebooks import Notebook, read_notebook
from .output import MANIFEST
from .steps import SiteError

#: The examples for pupils, in the order in which the front page lists them. Others follow.
EXAMPLES_IN_ORDER = ["play.ipynb", "learn.ipynb", "class.ipynb", "script.ipynb", "odds.ipynb"]
#: It plots, and only Pyodide's own site has the libraries for that.
NEEDS_PANDAS = "odds.ipynb"
#: The marking notebook, the hand-ins that it reads and the marks that it writes.
FOR_THE_TEACHER = re.compile(
    r"marking\.ipynb|hand-ins(\.zip)?|.*my-work.*\.zip|marks\.(csv|xlsx)", re.IGNORECASE
)
MOST_FILES = 2000


@dataclass
class Contents:
    """What goes on a site."""

    #: The source of each file, by its path on the site.
    files: dict[str, Path] = field(default_factory=dict)
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    #: The reason for each file or folder that a person might have expected there.
    left_out: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add(self, name: str, source: Path) -> None:
        path = safe_path(name)
        if path in self.files:
            raise SiteError(f"{self.files[path]} and {source} would both be {path}: rename one.")
        if path != name:
            self.warnings.append(f"JupyterLite cannot open the name {name}, so it is now {path}.")
        self.files[path] = source
        if name.endswith(".ipynb"):
            notebook = read_notebook(source)
            if notebook is None:
                self.warnings.append(f"{name} cannot be read as a notebook, and may not open.")
            self.notebooks[path] = notebook or Notebook(source.stem, "")


def choose_contents(folder: Path | None, output: Path, *, self_contained: bool) -> Contents:
    """The contents of a site made from a teacher's folder or, with none, from the examples."""
    source = EXAMPLES if folder is None else folder.resolve()
    if not source.is_dir():
        raise SiteError(f"{source} is not a folder.")
    if source.is_relative_to(output):
        raise SiteError(f"The site cannot be built in {output}, which holds its notebooks.")
    contents = Contents()
    if folder is None:
        # Only notebooks, because games and marks that were saved beside them are private.
        others = sorted(file.name for file in source.glob("[!.]*.ipynb"))
        names = [name for name in dict.fromkeys(EXAMPLES_IN_ORDER + others) if name in others]
    else:
        names, contents.left_out = files_to_publish(source, output)

    for name in names:
        if FOR_THE_TEACHER.fullmatch(name):
            contents.left_out[name] = "it is for the teacher"
        elif self_contained and source == EXAMPLES and name == NEEDS_PANDAS:
            contents.left_out[name] = "it needs pandas and matplotlib"
        else:
            contents.add(name, source / name)
    if not contents.notebooks:
        reasons = "".join(f" {name} is left out: {why}." for name, why in contents.left_out.items())
        raise SiteError(f"{source} holds no notebook to publish.{reasons}")
    return contents


def files_to_publish(folder: Path, output: Path) -> tuple[list[str], dict[str, str]]:
    """The paths of a folder's public files, and the reason for each private one that is left out.

    Hidden and generated files are left out too, without a word.
    """
    found: list[str] = []
    left_out: dict[str, str] = {}
    for place, folders, names in os.walk(folder):
        here = Path(place)
        folders[:] = [name for name in folders if here / name != output and is_own(here / name)]
        names = [name for name in names if (here / name).is_file() and not name.startswith(".")]
        ignored = ignored_in(here, folders + names, top=folder)
        for name in folders + names:
            path = (here / name).relative_to(folder).as_posix()
            if name in ignored:
                left_out[path] = "git ignores it"
            elif FOR_THE_TEACHER.fullmatch(name):
                left_out[path] = "it is for the teacher"
            elif name in names and is_journal_file(here / name):
                left_out[path] = "it is a journal"
            elif name in names:
                found.append(path)
        folders[:] = [
            name for name in folders if (here / name).relative_to(folder).as_posix() not in left_out
        ]
        if len(found) > MOST_FILES:
            raise SiteError(f"{folder} holds over {MOST_FILES} files. Is it the right folder?")
    return sorted(found, key=natural_order), left_out


def natural_order(path: str) -> list[str]:
    """A key that puts "week 2" before "week 10"."""
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), part) for part in path.split("/")]


def safe_path(path: str) -> str:
    """The path with "_" for each character that JupyterLite would misread.

    It puts paths into addresses unescaped, and a notebook's folder into a line of Python.
    """
    folder, slash, name = re.sub(r"[#?%\\]", "_", path).rpartition("/")
    return re.sub(r'[:"]', "_", folder) + slash + name


def is_own(folder: Path) -> bool:
    """Whether a person made this folder, and not Jupyter, pip, npm or an earlier build."""
    if folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules"):
        return False
    return not any((folder / sign).exists() for sign in ("pyvenv.cfg", MANIFEST))


def is_journal_file(file: Path) -> bool:
    """Whether it is a journal, going by its name or, if it has been renamed, by its first line."""
    if ".jsonl" in f"{file.name} {file.resolve().name}".lower():
        return True
    with file.open("rb") as content:
        return is_journal(content.read(200))
