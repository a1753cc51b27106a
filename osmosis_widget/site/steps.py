"""What every step of a build uses: its folders, an error, and running a program."""

import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
#: The front page, and the scripts and styles that the site adds to JupyterLite.
PAGE_SOURCES = PROJECT / "js/site"
#: The site's folder for those, and for what the front page downloads.
ASSETS = "osmosis"


class SiteError(Exception):
    """The site cannot be built, and the message tells the person what to fix."""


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
