"""How far the estimated chances can be trusted, so that nothing claims more than they support."""

from ...engine.view import View
from ..solver.talon import talon_is_free
from .chances import UNDECIDED, is_all_known
from .choices import Choice
from .guesses import hides_reserves

#: Where only the order of the suits matters, chances come from thousands of layouts.
CLOSE_MARGIN = 0.01
#: Where the stock can lose the game too, they come from solving a small sample of guesses.
ROUGH_MARGIN = 0.08
#: With every reserve card in sight, the whole chance rests on a few guesses at the stock.
ROUGHEST_MARGIN = 0.2


def has_rough_chances(view: View) -> bool:
    """Whether the chances here come from solving a sample of guesses at the hidden cards.

    This estimates nothing. For a whole game, ask it of the first position.
    """
    return not talon_is_free(view) and not is_all_known(view)


def margin_at(view: View) -> float:
    """How far the gap between two estimated chances may be from the truth.

    The margins cover at least 95% of the errors that `tests/benchmarks/players.py` finds.
    """
    if is_all_known(view):
        return 0.0
    if not has_rough_chances(view):
        return CLOSE_MARGIN
    return ROUGH_MARGIN if hides_reserves(view) else ROUGHEST_MARGIN


def margin_of_error(choice: Choice, view: View) -> float:
    """How far `choice.given_up` may be from the truth. `view` is that just before `choice.move`.

    A choice counts as worse than the best only if it gave up more than this.
    """
    is_undecided = is_all_known(view) and UNDECIDED in choice.options.values()
    return UNDECIDED if is_undecided else margin_at(view)
