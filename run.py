"""Sets up .venv on first use, then runs: python3 run.py play | site | test [arguments]."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
#: What each runs, with this clone's own folders. The person's options come later, and so win.
COMMANDS = {
    "play": ["osmosis_widget", "play", f"--folder={ROOT / 'examples'}"],
    "site": ["osmosis_widget", "site", f"--output={ROOT / '_site'}"],
    "test": ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
}


def install(extra: str) -> None:
    """Install the project with this extra, unless pyproject.toml is as it was last time."""
    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. The first time, this takes a minute or two.", flush=True)
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    # Compiling every module would double the wait, and few of them are ever imported.
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--no-compile"]
    # The pip that comes with Python may be an old one, which takes twice as long.
    for packages in (["pip>=25"], ["-e", f".[{extra}]"]):
        if subprocess.call([*pip, *packages], cwd=ROOT):
            sys.exit("The installation failed: see pip's message above.")
    stamp.write_text(wanted)


def wait_for(command: list[str]) -> int:
    """Run a program where it cannot replace this one, and return its exit status."""
    # Ctrl+C reaches both programs. The other decides whether to stop, and may need time to tidy up.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, before)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  (This is what tells someone to upgrade.)
        sys.exit(f"Python 3.11 or newer is needed, and this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit("Use: python3 run.py play | site [folder of notebooks] | test")
    name, *rest = arguments
    install(name)
    # The installation puts ROOT on the path, and -P keeps the current folder off it.
    command = [str(PYTHON), "-P", "-m", *COMMANDS[name], *rest]
    if name != "site":  # The site's arguments are paths relative to the current folder.
        os.chdir(ROOT)
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    # Modules are compiled as they are first imported, and every kernel would otherwise do it anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped.")
