"""Chooses a move from the view alone. `wording` puts the choice into words."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...engine.cards import DRAW, MOVES, Card, Move
from ...engine.view import View
from .chances import estimate
from .guesses import hides_reserves, hides_stock
from .play_on import (
    candidates,
    choice_at,
    chooses_a_row,
    harmless_move,
    is_certain_win,
    is_safe,
    step_towards,
)

Ground = Literal["safe", "only", "certain-win", "look-first", "best"]


class Advice(NamedTuple):
    move: Move
    #: "best" is a real choice, and the rest are harmless moves.
    ground: Ground
    #: The card to play next, which may take some turning to reach. None when none is aimed at.
    card: Card | None = None


def advise(view: View) -> Advice:
    """The advice in a game whose view does not show that it is over.

    It never goes round in circles: within two passes the stock is known and on the beat. From
    there the options and their chances stay the same, so the card aimed at is reached.
    """
    move = harmless_move(view)
    if move is None:
        chances = estimate(view)
        card = max(_by_preference(view), key=chances.__getitem__).card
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


def _by_preference(view: View) -> list[Move]:
    """The options of a real choice, in their order among equal chances.

    While reserve cards are hidden, it keeps the rows open and the packets as they are, to be
    ready for what turns up. Otherwise it takes the nearest card.
    """
    talon = view.waste + view.stock
    guessing = hides_reserves(view)

    def rank(move: Move) -> tuple[int, int]:
        if move.card is None:
            return (1 if guessing else 3), 0
        place = talon.index(move.card) if move.card in talon else len(talon)
        deepest_first = -place if guessing and view.rules.draw > 1 else 0
        return (2 if chooses_a_row(view, move.card) else 0), deepest_first

    moves = [MOVES[card] for card in choice_at(view)]
    return sorted([*moves, DRAW] if hides_stock(view) else moves, key=rank)
