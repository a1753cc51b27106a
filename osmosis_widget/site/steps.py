"""What every step of a build uses: its folders, an error, publishing and running a program."""

import hashlib
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

#: The front page, and the scripts and styles that the site adds to JupyterLite, from js/site.
STATIC = Path(__file__).with_name("static")


class SiteError(Exception):
    """The site cannot be built, and the message tells the person what to fix."""


def read_folder(folder: Path) -> dict[str, bytes]:
    """The content of each file in and under a folder, by its path from there."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def fingerprint(files: Mapping[str, bytes]) -> str:
    """Twelve characters that change whenever a file's name or content does."""
    hashes = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]


def publish(site: Path, prefix: str, files: Mapping[str, bytes]) -> str:
    """Write files to a new folder of the site, and return the folder's path from there.

    The path ends in their fingerprint, so no cache can answer with what an earlier build made.
    """
    folder = f"{prefix}-{fingerprint(files)}"
    (site / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    return folder


def run(purpose: str, *command: str | Path, cwd: Path) -> None:
    """Run a program, whose output is shown only if it fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise SiteError(f"{done.stdout}\nCould not {purpose}: see the message above.")
