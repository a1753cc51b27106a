import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "osmosis_widget"
LAYERS = ["engine", "analysis", "teaching", "session", "notebook"]


def imports(layer):
    """The full name of each module that a layer imports, from any of its folders."""
    for file in (PACKAGE / layer).rglob("*.py"):
        package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}".split(".") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    used = {name[1] for name in imports(layer) if name[0] == PACKAGE.name}
    assert layer in used
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


@pytest.mark.parametrize("layer", ["engine", "teaching", "session"])
def test_plain_layers_need_only_the_standard_library(layer):
    libraries = {name[0] for name in imports(layer)} - sys.stdlib_module_names - {PACKAGE.name}
    assert libraries <= ({"PIL", "resvg_py"} if layer == "engine" else set())
