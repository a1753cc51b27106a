"""Asks a player for its move, and says plainly what it did wrong if it gives none.

Simulations and watched games both ask here, so a fault is worded the same way everywhere.
"""

from collections.abc import Callable
from typing import TypeVar

from ..engine.cards import Move
from ..engine.errors import NotationError, OsmosisError
from ..engine.explanations import refusal
from ..engine.language import ENGLISH, in_language
from ..engine.view import View

Player = Callable[[View], str]
Answer = TypeVar("Answer")

MISSING_RETURN = "Is a `return` missing?"


class PlayerFault(OsmosisError):
    """A player gave no legal move. If it raised an error, that error is the `__cause__`.

    `predicate` is the message without its subject, such as "raised KeyError: 3".
    """

    def __init__(self, predicate: str) -> None:
        super().__init__(predicate)
        self.predicate = predicate

    def __str__(self) -> str:
        return f"The player {self.predicate}"


def ask_player(player: Player, view: View) -> Move:
    """The player's move, which is legal in this view. Raises PlayerFault otherwise."""
    return as_legal_move(call_player(player, view), view)


def call_player(player: Callable[[View], Answer], view: View) -> Answer:
    """Whatever the player returns. Raises PlayerFault if the player raises or exits."""
    try:
        return player(view)
    except PlayerFault:
        raise
    except (Exception, SystemExit) as error:
        raise PlayerFault(f"raised {type(error).__name__}: {error}") from error


def as_legal_move(answer: str | None, view: View) -> Move:
    """A player's answer as a move. Raises PlayerFault unless it is legal in this view."""
    if answer is None:
        raise PlayerFault(f"returned no move, only None. {MISSING_RETURN}")
    try:
        move = Move(answer)
    except NotationError as error:
        raise PlayerFault(f"returned no move: {error}") from None
    # Most moves turn the stock, and that is quicker to check than to list every legal move.
    if move is not view.stock_move() and move not in view.legal_moves():
        # The rest of the report is for a programmer, and in English.
        reason = in_language(ENGLISH, refusal, view, move)
        raise PlayerFault(f"chose an illegal move, {move}: {reason}")
    return move
