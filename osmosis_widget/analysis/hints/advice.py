"""Chooses a move from the view alone. `wording` puts the choice into words."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...engine.cards import DRAW, Card, Move
from ...engine.view import View
from .chances import best_option
from .guesses import hides_stock
from .harmless import (
    candidates,
    harmless_move,
    is_certain_win,
    is_safe,
    step_towards,
)

Basis = Literal["safe", "only", "certain-win", "look-first", "best"]


class Advice(NamedTuple):
    """A move to make, before it is put into words."""

    move: Move
    #: Why the move is advised. "best" is a real choice, and the rest are kinds of harmless move.
    basis: Basis
    #: The card to play next, which may take some turning to reach. None when none is aimed at.
    card: Card | None = None


def advise(view: View) -> Advice:
    """The advice in a game whose view does not show that it is over.

    It never goes round in circles: within two passes the stock is known and turning it is free.
    From there the options and their chances stay the same, so the card aimed at is reached.
    """
    move = harmless_move(view)
    if move is None:
        card = best_option(view).card
        return Advice(step_towards(view, card) if card else DRAW, "best", card)
    if not move.card and hides_stock(view):
        return Advice(move, "look-first")
    card = move.card or _next_card(view)
    if is_safe(view, card):
        return Advice(move, "safe", card)
    return Advice(move, "certain-win" if is_certain_win(view) else "only", card)


def _next_card(view: View) -> Card:
    """The card that harmless turns of a seen stock lead to."""
    return candidates(view)[0 if is_certain_win(view) else -1]
