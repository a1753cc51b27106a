"""Asks git which files it ignores."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from .steps import SiteError


def _repository_of(folder: Path) -> Path | None:
    """The top folder of the git repository that holds this one, if any does."""
    for top in (folder, *folder.parents):
        # In a submodule or a worktree, .git is a file.
        if (top / ".git").is_file() or (top / ".git/objects").is_dir():
            return top
    return None


def _is_ignored_whole(folder: Path) -> bool:
    """Whether a repository around this folder ignores it, as this project does `_site`."""
    if _repository_of(folder) in (None, folder):
        return False
    return bool(_check_ignore(folder.parent, [folder.name]))


def ignored_in(folder: Path, names: list[str], *, top: Path) -> set[str]:
    """Those of the paths, given from `folder`, that git ignores. `top` is or holds that folder.

    If `top` is in no repository, or in one that ignores all of it, its own .gitignore files still
    count, as they would after `git init`.
    """
    repository = _repository_of(folder)
    if repository and (repository.is_relative_to(top) or not _is_ignored_whole(top)):
        return _check_ignore(folder, names)
    places = (place for place in (folder, *folder.parents) if place.is_relative_to(top))
    if not any((place / ".gitignore").exists() for place in places):
        return set()
    with TemporaryDirectory() as empty:
        _git(Path(empty), "init", "--quiet", "--bare")
        return _check_ignore(folder, names, f"--git-dir={empty}", f"--work-tree={top}")


def _check_ignore(folder: Path, names: list[str], *options: str) -> set[str]:
    # With "./" in front, git does not take a leading colon for a pattern.
    asked = "".join(f"./{name}\0" for name in names)
    answer = _git(folder, *options, "check-ignore", "--stdin", "-z", given=asked)
    return {name.removeprefix("./") for name in answer.split("\0") if name}


def _git(folder: Path, *arguments: str, given: str = "") -> str:
    if not shutil.which("git"):
        raise SiteError("Install git: the build asks it which of your files to leave out.")
    done = subprocess.run(
        ["git", *arguments], cwd=folder, input=os.fsencode(given), capture_output=True
    )
    # check-ignore returns 1 when it ignores nothing.
    if done.returncode not in (0, 1):
        problem = done.stderr.decode(errors="replace")
        raise SiteError(f"{problem}\nCould not ask git what it ignores: see the message above.")
    return os.fsdecode(done.stdout)
