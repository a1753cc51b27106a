"""Keeps the module names of earlier releases importable, because pickles refer to classes by them.

A moved module is imported only when its old name is asked for.
"""

import importlib
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

#: Each old name within the package, and where its contents are now.
_MOVED = {
    "analysis.plans": "analysis.solver.plans",
    "analysis.playout": "analysis.simulation.playout",
    "analysis.results": "analysis.simulation.results",
    "analysis.solution": "analysis.solver.solution",
    "engine.picture": "engine.display.picture",
    "notebook.tally": "session.tally",
    "session.journal": "journal",
    "session.journal.reader": "journal.reader",
    "session.storage.journal": "journal",
    "session.storage.journal.answers": "journal.answers",
    "session.storage.journal.choices": "journal.choices",
    "session.storage.journal.reader": "journal.reader",
}


class _MovedModules(Loader):
    """An import finder and loader that fills a module of the old name from the new one."""

    def find_spec(self, name: str, *_search_paths: object) -> ModuleSpec | None:
        package, _, old_name = name.partition(".")
        if package != __package__ or old_name not in _MOVED:
            return None
        return ModuleSpec(name, self, loader_state=f".{_MOVED[old_name]}", is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        for name, value in vars(importlib.import_module(spec.loader_state, __package__)).items():
            if not name.startswith("__"):
                setattr(module, name, value)
        return module

    def exec_module(self, module: ModuleType) -> None:
        """`create_module` has left nothing to run."""


def register() -> None:
    sys.meta_path.append(_MovedModules())
