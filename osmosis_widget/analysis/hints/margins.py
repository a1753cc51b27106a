"""How far the estimated chances can be trusted, so that nothing claims more than they support."""

from ...engine.view import View
from ..solver.talon import talon_is_free
from .chances import UNDECIDED, is_all_known
from .choices import Choice

#: Where only the order of the suits matters, chances come from thousands of layouts.
CLOSE_MARGIN = 0.01
#: Where the stock can lose the game too, they come from solving a small sample of guesses.
ROUGH_MARGIN = 0.08


def has_rough_chances(view: View) -> bool:
    """Whether the chances here come from solving a sample of guesses at the hidden cards.

    This estimates nothing. For a whole game, ask it of the first position.
    """
    return not talon_is_free(view) and not is_all_known(view)


def margin_of_error(choice: Choice, view: View) -> float:
    """How far `choice.given_up` may be from the truth. `view` is that just before `choice.move`.

    A choice was surely worse than the best only if it gave up more than this.
    """
    if is_all_known(view):
        return UNDECIDED if UNDECIDED in choice.options.values() else 0.0
    return ROUGH_MARGIN if has_rough_chances(view) else CLOSE_MARGIN
