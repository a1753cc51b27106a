"""Ready-made players. A player is any function from a view to a move."""

from ..engine.cards import Move
from ..engine.errors import OsmosisError
from ..engine.view import View
from .advice import advise
from .guesses import shows_game_over

__all__ = ["careful", "greedy"]


def greedy(view: View) -> Move:
    """Takes the first legal move."""
    for move in view.legal_moves():
        return move
    raise OsmosisError("The game is over, and there is no move left to choose.")


def careful(view: View) -> Move:
    """Follows the hints."""
    return greedy(view) if shows_game_over(view) else advise(view).move
