"""Says what to install when a command's extra is missing."""

import os
import shlex
import sys
from importlib.metadata import requires
from importlib.util import find_spec

#: The modules without which each command cannot run. Its extra has the command's name.
NEEDED = {
    "play": ("notebook",),
    "site": ("jupyterlite_pyodide_kernel", "jupyter_server", "mistune"),
}


def require_extra(command: str) -> None:
    """Exit with one line of advice if the command cannot run."""
    if all(map(find_spec, NEEDED[command])):
        return
    # The libraries are named, because an index could have a stranger's package under our name.
    install = [sys.executable, "-m", "pip", "install", *libraries_of(command)]
    sys.exit(f"osmosis-widget {command} needs the [{command}] extra. Run: {for_the_shell(install)}")


def libraries_of(extra: str) -> list[str]:
    requirements = (line.partition(";") for line in requires("osmosis-widget") or ())
    return [
        library.strip()
        for library, _, condition in requirements
        if condition.strip() == f"extra == '{extra}'"
    ]


def for_the_shell(command: list[str]) -> str:
    if os.name != "nt":
        return shlex.join(command)
    # Unquoted, the ">" of a version would send the output to a file.
    return " ".join(f'"{word}"' if ">" in word or " " in word else word for word in command)
