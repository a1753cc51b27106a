"""What a view hides, and guesses at it: whole positions that would give the same view."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

from ...engine.cards import Card
from ...engine.state import State
from ...engine.view import View
from ..solver.suit_orders import bits_of, cards_in


def hides_reserves(view: View) -> bool:
    """Whether some reserve card lies face down."""
    return any(None in pile for pile in view.reserves)


def hides_stock(view: View) -> bool:
    """Whether some stock card has never been seen. A reshuffle hides only their order."""
    return not view.redeals_used and None in view.stock


def shows_game_over(view: View) -> bool:
    """Whether the game is over wherever the hidden cards lie."""
    # The last card of the stock always comes up, so the luckiest position has one there that fits.
    fitting = view.foundations.fitting
    unseen, in_stock = (
        sorted(cards, key=lambda card: card.bit & fitting)
        for cards in (view.unseen, seen_in_stock(view))
    )
    return filled(view, unseen + in_stock).status != "playing"


def guesses(view: View) -> Iterator[State]:
    """An endless run of equally likely positions.

    It depends only on which cards are unseen, so turning seen cards does not change the advice.
    """
    unseen, in_stock = list(view.unseen), seen_in_stock(view)
    fraction = random.Random(bits_of(unseen)).random
    while True:
        yield filled(view, sorted(unseen, key=lambda _: fraction()) + in_stock)


def seen_in_stock(view: View) -> list[Card]:
    """The cards whose places a reshuffle has hidden."""
    if hides_stock(view) or None not in view.stock:
        return []
    piles = (*view.reserves, view.stock, view.waste, view.unseen)
    placed = bits_of(card for pile in piles for card in pile if card)
    return cards_in(~(placed | view.foundations.played))


def filled(view: View, cards: Sequence[Card]) -> State:
    """The position with these cards in the hidden places: first the reserves, then the stock."""
    take = iter(cards).__next__
    reserves = tuple([tuple([card or take() for card in pile]) for pile in view.reserves])
    stock = view.stock
    if stock and stock[-1] is None:
        stock = tuple([card or take() for card in stock])
    known = cast(tuple[Card, ...], stock)
    return State(view.rules, reserves, view.foundations, known, view.waste, view.redeals_used)
