"""Ready-made players. A player is any function from a view to a move."""

from ..engine.cards import Move
from ..engine.errors import OsmosisError
from ..engine.view import View
from .hints.advice import advise
from .hints.guesses import shows_game_over

__all__ = ["careful", "greedy"]


def greedy(view: View) -> Move:
    """Takes the first legal move."""
    for move in view.legal_moves():
        return move
    raise OsmosisError("The game is over, and there is no move left to choose.")


def careful(view: View) -> Move:
    """Follows the hints."""
    nothing_to_choose = len(view.legal_moves()) <= 1 or shows_game_over(view)
    return greedy(view) if nothing_to_choose else advise(view).move
