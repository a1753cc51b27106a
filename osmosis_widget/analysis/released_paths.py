"""A pickle names the module of each class, so those of version 0.1.0 still have to be found."""

import sys

from ..engine.display import picture
from . import solver
from .simulation import playout, results
from .solver import plans, solution, solving


def register() -> None:
    for module in (plans, playout, results, solution):
        name = module.__name__.rpartition(".")[2]
        sys.modules[f"{__package__}.{name}"] = module
    sys.modules["osmosis_widget.engine.picture"] = picture
    # `solver` was a module, and is now a package.
    for function in (solving._spell_out_win, solving._spell_out_loss):
        setattr(solver, function.__name__, function)
