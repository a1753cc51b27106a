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
        raise MissingExtraError(
            f"{needed_by} needs {module.partition('.')[0]}. "
            'To get it, run this in the osmosis-widget checkout: pip install ".[analysis]"'
        ) from error
