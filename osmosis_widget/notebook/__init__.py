"""The widgets, and the snapshot that they send to the browser."""

import sys

from ..session import tally

# A tally pickled by version 0.1.0 names this module.
sys.modules[f"{__name__}.tally"] = tally
