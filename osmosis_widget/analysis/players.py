"""Ready-made players. A player is any function that takes a `View` and returns a move.

greedy       takes the first legal move
careful      follows the hints
choosing(f)  makes every harmless move, and asks `f(view, cards)` at each real choice
"""

# The code is in another module so that `players.<Tab>` offers only these three names.
# Released pickles of a `choosing` player look for its class here.
from .strategies import _Choosing, careful, choosing, greedy  # noqa: F401

__all__ = ["careful", "choosing", "greedy"]
