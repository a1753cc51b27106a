"""Runs as much of a pupil's notebook as their player depends on.

Everything is run up to the last statement that defines the player. What follows is mostly the
pupil's experiments, which can take any time. Of that, only the statements are run that can change
something that the player uses.
"""

import __future__

import ast
import re
import symtable
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from ..engine.errors import OsmosisError

#: The line that starts a cell such as `%%time`, or `%time` in front of a line. The rest is Python.
#: Other cells, such as `%%writefile` and `%%timeit`, define nothing in the notebook.
_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|%time +")
_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, *_IMPORTS)
#: Finds the names that a cell defines, if it cannot be parsed.
_DEFINED = re.compile(r"^(?:(?:def|class|type)\s+(\w+)|(\w+)\s*[:=])", re.MULTILINE)


class _Statement(NamedTuple):
    """A statement at the top of a cell, or a whole cell that cannot be parsed."""

    code: ast.stmt | SyntaxError
    #: The global names that it gives a value, and those that it or its functions mention.
    binds: set[str]
    uses: set[str]
    #: The names that its functions declare `global`.
    declares: frozenset[str] = frozenset()

    def run(self, names: dict[str, Any]) -> None:
        if isinstance(self.code, SyntaxError):
            raise self.code
        # From Python 3.14 on, an annotation may name a class that was never imported.
        flags = __future__.annotations.compiler_flag
        exec(compile(ast.Module([self.code], []), "its cell", "exec", flags), names)


def load_player(sources: list[str], name: str) -> Any:
    """The player that these code cells define. An error that it does not depend on is ignored."""
    statements = [statement for source in sources for statement in _statements_of(source)]
    defining = [number for number, statement in enumerate(statements) if name in statement.binds]
    if not defining:
        raise OsmosisError(f"It does not define {name}.")
    changes = _changes_by(statements, name)
    essential = _needed_by({name}, statements, lambda statement: statement.binds)
    relevant = _needed_by({name}, statements, changes)
    # As in a kernel, the notebook is the main module. A dataclass looks up its annotations there.
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])
    names["display"] = print
    for number, statement in enumerate(statements):
        is_definition = isinstance(statement.code, _DEFINITIONS)
        if number <= defining[-1] or is_definition or changes(statement) & relevant:
            try:
                statement.run(names)
            except (Exception, SystemExit) as error:
                # It may have worked for the pupil, so going on could give different play.
                is_missed = is_about_python(error) and statement.binds & essential
                if number == defining[-1] or (is_missed and not _is_redone(number, statements)):
                    raise
    return names[name]


def is_about_python(error: BaseException) -> bool:
    """Whether another Python, or one with other libraries, might not raise this error."""
    if isinstance(error, AttributeError):
        owner = error.obj.__name__ if isinstance(error.obj, ModuleType) else "osmosis_widget"
        return not owner.startswith("osmosis_widget")
    return isinstance(error, SyntaxError | ImportError)


def _is_redone(number: int, statements: list[_Statement]) -> bool:
    """Whether later statements define again all that this one does."""
    later = statements[number + 1 :]
    return statements[number].binds <= {name for statement in later for name in statement.binds}


def _needed_by(
    names: set[str], statements: list[_Statement], changes: Callable[[_Statement], set[str]]
) -> set[str]:
    """These names, the names used by the statements that change them, and so on."""
    needed = set(names)
    while (
        more := {name for each in statements if changes(each) & needed for name in each.uses}
        - needed
    ):
        needed |= more
    return needed


def _changes_by(statements: list[_Statement], player: str) -> Callable[[_Statement], set[str]]:
    """A function that gives the names whose values a statement may change."""
    definitions = [each for each in statements if isinstance(each.code, _DEFINITIONS)]
    own = {
        name for each in statements if not isinstance(each.code, _IMPORTS) for name in each.binds
    }
    variables = {name for each in statements if each not in definitions for name in each.binds}
    # Playing the player is an experiment, and not a change.
    helpers = [each for each in definitions if player not in each.binds | each.uses]

    def changes(statement: _Statement) -> set[str]:
        if isinstance(statement.code, (*_DEFINITIONS, SyntaxError)):
            return statement.binds
        # Any use of a variable may change it, also from within a function that is called.
        reached = _needed_by(statement.uses, helpers, lambda helper: helper.binds)
        called = [each for each in definitions if each.binds & (reached - {player})]
        declared = {name for each in called for name in each.declares}
        owners = {
            node.value.id
            for node in ast.walk(statement.code)
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
        }
        # Of an imported module, such as `random`, only a seed is taken for a change.
        changed = owners if ".seed(" in ast.unparse(statement.code) else owners & own
        return statement.binds | declared | ((reached & variables) - {player}) | changed

    return changes


def _statements_of(cell: str) -> Iterator[_Statement]:
    """IPython's own lines, such as `!ls` and `help?`, become calls, which fail when run here."""
    try:
        python = TransformerManager().transform_cell(_MAGIC.sub("", cell))  # type: ignore[no-untyped-call]
        yield from [_described(code) for code in ast.parse(python, "its cell").body]
    except (SyntaxError, ValueError) as error:
        defined = {first or second for first, second in _DEFINED.findall(cell)}
        yield _Statement(SyntaxError(str(error)), defined, set())


def _described(code: ast.stmt) -> _Statement:
    top = symtable.symtable(ast.unparse(code), "its cell", "exec")
    binds = {
        each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()
    }
    uses, tables = set(), [top]
    for table in tables:
        uses |= {each.get_name() for each in table.get_symbols() if each.is_global()}
        tables += table.get_children()
    declared = (node.names for node in ast.walk(code) if isinstance(node, ast.Global))
    return _Statement(code, binds, uses, frozenset().union(*declared))
