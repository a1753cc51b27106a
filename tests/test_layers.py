import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "osmosis_widget"
LAYERS = ["engine", "analysis", "teaching", "notebook"]


def imports(layer):
    """Each (level, first name) that a layer imports."""
    for file in (PACKAGE / layer).glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.level, (node.module or "").split(".")[0]
            elif isinstance(node, ast.Import):
                yield from ((0, alias.name.split(".")[0]) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    others = {name for level, name in imports(layer) if level == 2 or name == "osmosis_widget"}
    assert others <= set(LAYERS[: LAYERS.index(layer)])


def test_the_engine_needs_only_the_standard_library():
    assert {name for level, name in imports("engine") if level == 0} <= sys.stdlib_module_names
