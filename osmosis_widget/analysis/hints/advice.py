"""Chooses a move from the view alone. `hints` puts the choice into words."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...engine.cards import Card, Move
from ...engine.foundations import ROWS
from ...engine.view import View
from .chances import estimate, on_the_beat, options
from .guesses import hides_reserves, hides_stock

Ground = Literal["safe", "look-first", "only", "best"]


class Advice(NamedTuple):
    move: Move
    ground: Ground
    #: The card to play next, which may take some turning to reach. None when none is in view.
    card: Card | None = None


def advise(view: View) -> Advice:
    """The advice in a game whose view does not show that it is over.

    It never goes round in circles: within two passes the stock is known and on the beat. From
    there the options and their chances stay the same, so the card aimed at is reached.
    """
    legal = view.legal_moves()
    for move in legal:
        if move.card and _is_safe(view, move.card):
            return Advice(move, "safe", move.card)
    moves = options(view)
    if len(moves) == 1:
        return _towards(view, moves[0], "only")
    if on_the_beat(view):
        # Turning is then free, and all that it shows or plays makes the choice better informed.
        if hides_stock(view) and (view.rules.draw > 1 or hides_reserves(view)):
            return Advice(legal[-1], "look-first")
        for move in moves:
            if move.card and _is_safe(view, move.card):
                return _towards(view, move, "safe")
    chances = estimate(view)
    return _towards(view, max(_by_preference(view, moves), key=chances.__getitem__), "best")


def chooses_a_row(view: View, card: Card) -> bool:
    """Whether this card gives its suit a row that another suit could have had."""
    started = view.foundations.suits
    return card.suit not in started and len(started) < ROWS - 1


def _is_safe(view: View, card: Card) -> bool:
    """Whether playing the card can never lose a game that could be won."""
    if chooses_a_row(view, card):
        return False
    talon = view.waste + view.stock
    # Taking a card regroups only the packets behind it, and the last card has none.
    return view.rules.draw == 1 or card not in talon[:-1]


def _by_preference(view: View, moves: list[Move]) -> list[Move]:
    """The order among equal chances.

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

    return sorted(moves, key=rank)


def _towards(view: View, option: Move, ground: Ground) -> Advice:
    legal = view.legal_moves()
    return Advice(option if option in legal else legal[-1], ground, option.card)
