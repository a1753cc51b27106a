"""Runs as much of a pupil's notebook as their player depends on.

Everything is run up to the last statement that defines the player. What follows is mostly the
pupil's experiments, which can take any time. Of that, a statement is run only if it shares a name
with the player's code, directly or through other statements.
"""

import __future__

import ast
import builtins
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
_SIMULATIONS = {"simulate", "winnability"}
#: Any statement may use these, so they do not tie it to the player.
_EVERYONES = {*vars(builtins), "display", "players"}
#: Finds the names that a cell defines, if it cannot be parsed.
_DEFINED = re.compile(r"^(?:(?:def|class|type)\s+(\w+)|(\w+)\s*[:=])", re.MULTILINE)


class _Statement(NamedTuple):
    """A statement at the top of a cell, or a whole cell that cannot be parsed."""

    code: ast.stmt | SyntaxError
    #: The global names that it gives a value, and those that it or its functions mention.
    binds: set[str]
    uses: set[str]
    #: The names that it uses in front of a dot, as in `mine.weight = 2`.
    owners: frozenset[str] = frozenset()

    def may_change(self, player: str) -> set[str]:
        """Any name that it mentions, since `weights.append(1)` binds none, with two exceptions.

        A simulation changes only what it assigns, and playing the player does not change it.
        """
        if self.uses & _SIMULATIONS and not isinstance(self.code, ast.FunctionDef):
            return self.binds
        return self.binds | self.owners | (self.uses - {player})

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
    essential = _needed_by(name, statements, lambda statement: statement.binds)
    relevant = _needed_by(name, statements, lambda statement: statement.may_change(name))
    # As in a kernel, the notebook is the main module. A dataclass looks up its annotations there.
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])
    names["display"] = print
    for number, statement in enumerate(statements):
        if number <= defining[-1] or statement.may_change(name) & relevant or _is_import(statement):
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


def _is_import(statement: _Statement) -> bool:
    """An import is always run, because `import *` does not say which names it binds."""
    return isinstance(statement.code, ast.Import | ast.ImportFrom)


def _needed_by(
    player: str, statements: list[_Statement], changes: Callable[[_Statement], set[str]]
) -> set[str]:
    """The player, the names in the statements that change it, and so on."""
    needed = {player}
    while True:
        tied = [each for each in statements if changes(each) & needed]
        found = {name for each in tied for name in each.binds | each.uses} - _EVERYONES
        if found <= needed:
            return needed
        needed |= found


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
    dotted = (node.value for node in ast.walk(code) if isinstance(node, ast.Attribute))
    owners = uses & {node.id for node in dotted if isinstance(node, ast.Name)}
    return _Statement(code, binds, uses, frozenset(owners))
