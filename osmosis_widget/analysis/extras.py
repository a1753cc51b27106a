"""Loads the libraries of the `analysis` extra, which playing does not need, when they are used."""

import importlib
from types import ModuleType

from ..engine.errors import OsmosisError


class MissingExtraError(OsmosisError, ImportError):
    """A library of the extra is not installed."""


def from_extra(module: str, needed_by: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        library = module.partition(".")[0]
        # This project is not on PyPI, so the advice must never fetch a package of its name.
        raise MissingExtraError(
            f"{needed_by} needs {library}. In a notebook, run: %pip install {library}\n"
            'In a checkout of this project, run: pip install ".[analysis]"'
        ) from error
