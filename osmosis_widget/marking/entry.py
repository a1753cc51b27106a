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

from IPython.core.inputtransformer2 import TransformerManager

from ..analysis.simulation import simulate
from ..engine.errors import OsmosisError
from .folder import cause_of

#: The line that starts a cell such as `%%time`. What follows it is often plain Python.
_CELL_MAGIC = re.compile(r"\A\s*%%.*")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def load_player(sources: list[str], name: str) -> Any:
    """Run the notebook as far as the last statement that defines the player, and return the player.

    After that only definitions are run, since the rest is the pupil's own experiments. An error
    in any other statement is ignored, as the player may not need it.
    """
    defines = re.compile(rf"^(def\s+{name}\b|{name}\s*[:=])", re.MULTILINE)
    own_cell = max((n for n, source in enumerate(sources) if defines.search(source)), default=None)
    statements: list[ast.stmt] = []
    for number, source in enumerate(sources):
        with suppress(*(() if number == own_cell else (SyntaxError, ValueError))):
            statements += _statements_of(source)
    defining = [
        n for n, statement in enumerate(statements) if defines.search(ast.unparse(statement))
    ]
    if not defining:
        raise OsmosisError(f"It does not define {name}.")
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    for number, statement in enumerate(statements):
        if number <= defining[-1] or _is_definition(statement):
            with suppress(*(() if number == defining[-1] else (Exception, SystemExit))):
                exec(compile(ast.Module([statement], []), "its cell", "exec"), names)
    return names[name]


def _statements_of(cell: str) -> list[ast.stmt]:
    """IPython's own lines, such as `%time` and `help?`, become calls, which fail when run here."""
    python = TransformerManager().transform_cell(_CELL_MAGIC.sub("", cell))  # type: ignore[no-untyped-call]
    return ast.parse(python, "its cell").body


def _is_definition(statement: ast.stmt) -> bool:
    """Whether it is an import, a function, a class, or a constant such as `WEIGHT = 2`."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(part, ast.Call) for part in ast.walk(statement))
    return isinstance(statement, _DEFINITIONS)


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
