"""Running the programs that a build needs, and stopping it with a reason."""

import os
import subprocess
from pathlib import Path


class SiteError(Exception):
    """The site cannot be built, for a reason that its builder can mend."""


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
