"""Words an error for a row's `problem`."""

import zipfile
import zlib

from ..engine.display.marks import printable
from ..engine.errors import OsmosisError

_LONGEST_CAUSE = 400


def cause_of(error: BaseException) -> str:
    """An error as one short line."""
    if isinstance(error, zipfile.BadZipFile | zlib.error):
        return "It is damaged in the zip."
    is_ours = isinstance(error, OsmosisError)
    text = " ".join((str(error) if is_ours else f"{type(error).__name__}: {error}").split())
    return printable(text[:_LONGEST_CAUSE])
