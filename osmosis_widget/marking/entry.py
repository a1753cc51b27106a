"""Plays one tournament entry. `tournament` runs this module as a process of its own.

It reads the notebook's code, the player's name and the seeds from standard input, and writes the
Result, or the cause of a failure, to the file named on the command line.
"""

import ast
import pickle
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..analysis.simulation import simulate
from ..engine.errors import OsmosisError
from .folder import cause_of

#: IPython's own lines, such as `%time` and `!pip install`, which are not Python.
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def load_player(sources: list[str], name: str) -> Any:
    """Run the cells as far as the last one that defines the player, and return the player.

    Of later cells only the definitions are run, since the rest is the pupil's own experiments.
    An error in any cell but the player's own is ignored, as the player may not need that cell.
    """
    defines = re.compile(rf"^(def\s+{name}\b|{name}\s*=)", re.MULTILINE)
    defining = [number for number, source in enumerate(sources) if defines.search(source)]
    if not defining:
        raise OsmosisError(f"It does not define {name}.")
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, source in enumerate(sources):
        with suppress(*(() if number == defining[-1] else (Exception, SystemExit))):
            cell = ast.parse(_MAGIC.sub("", source), "its cell")
            if number > defining[-1]:
                cell.body = [part for part in cell.body if isinstance(part, _DEFINITIONS)]
            exec(compile(cell, "its cell", "exec"), names)
    return names[name]


def main() -> None:
    outcome_file = Path(sys.argv[1])
    sources, name, seeds = pickle.load(sys.stdin.buffer)
    try:
        outcome: object = simulate(load_player(sources, name), seeds, progress=False, name=name)
    except (Exception, SystemExit) as error:
        outcome = cause_of(error)
    outcome_file.write_bytes(pickle.dumps(outcome))


if __name__ == "__main__":
    main()
