"""The rules for what may import what."""

import ast
import functools
import graphlib
import re
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

from osmosis_widget import journal

PACKAGE = Path(__file__).parents[1] / "osmosis_widget"
LAYERS = [
    "engine",
    "analysis",
    "teaching",
    "session",
    "journal",
    "notebook",
    "marking",
    "site",
    "command",
]
MODULES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
}
SELF = ("self", "cls", "super()")
NAMED_TUPLE_METHODS = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


@functools.cache
def nodes_of(module):
    return list(ast.walk(ast.parse(MODULES[module].read_text("utf-8"))))


def imports_of(module):
    """The full name of each thing that a module imports, as a list of its parts."""
    package = ".".join(MODULES[module].relative_to(PACKAGE.parent).parent.parts)
    for node in nodes_of(module):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def imports(layer):
    """The same for all the modules of a layer."""
    for module in MODULES:
        if module.split(".")[1:2] == [layer]:
            yield from imports_of(module)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    used = {name[1] for name in imports(layer) if name[0] == PACKAGE.name and name[1:]}
    assert layer in used
    assert used <= {"__version__", *LAYERS[: LAYERS.index(layer) + 1]}


@pytest.mark.parametrize("layer", ["engine", "teaching", "session", "journal"])
def test_plain_layers_need_little_beyond_the_standard_library(layer):
    libraries = {name[0] for name in imports(layer)} - sys.stdlib_module_names - {PACKAGE.name}
    allowed = {
        "engine": {"PIL", "polib", "resvg_py"},
        "session": {"filelock"},
        "journal": {"filelock"},
    }
    assert libraries <= allowed.get(layer, set())


def test_other_packages_use_the_journal_through_its_front_door():
    outside = [module for module in MODULES if module.split(".")[1:2] != ["journal"]]
    used = {
        ".".join(name[2:])
        for module in outside
        for name in imports_of(module)
        if name[:2] == [PACKAGE.name, "journal"]
    }
    assert "Journal" in used
    assert used <= set(journal.__all__)


def test_there_is_no_import_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = {}
    for module in MODULES:
        # `from a import b` names the module a.b if there is one, and otherwise a.
        names = [".".join(name) for name in imports_of(module)]
        graph[module] = {name if name in MODULES else name.rpartition(".")[0] for name in names}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_no_module_uses_a_private_member_of_another_modules_object():
    """Libraries' private members may be used in one module, which has tests of its own."""
    found = []
    for module, file in MODULES.items():
        nodes = nodes_of(module)
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        on_self = [node for node in attributes if ast.unparse(node.value) in SELF]
        defined = {getattr(node, "name", None) or getattr(node, "id", None) for node in nodes}
        own = defined | {node.attr for node in on_self}
        # A subclass may use what it inherits.
        bases = {ast.unparse(base) for node in nodes for base in getattr(node, "bases", ())}
        attributes = [node for node in attributes if ast.unparse(node.value) not in bases]
        found += [
            f"{file.name}, line {node.lineno}: {ast.unparse(node)}"
            for node in attributes
            if re.fullmatch(r"_[a-z]\w*", node.attr) and node.attr not in own | NAMED_TUPLE_METHODS
        ]
    assert not (uses := [use for use in found if not use.startswith("private_api.py")]), uses
