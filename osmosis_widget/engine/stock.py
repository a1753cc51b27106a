"""How the stock turns. `turn_stock` is the rule, and everything else here is derived from it.

The talon is the waste and the stock as one line, `waste + stock`. A draw leaves that line as it is
and only moves the boundary between the two piles. A packet is the cards that one draw turns.
"""

import functools
from typing import NamedTuple, TypeVar

from .cards import Card
from .rules import Rules
from .shuffles import reshuffled

#: A card, None for a face-down card, or a number that stands for a card.
Item = TypeVar("Item")


def turn_stock(
    stock: tuple[Item, ...], waste: tuple[Item, ...], draw: int
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """The stock and the waste after a draw or, if the stock is empty, a redeal.

    `Board.stock_move` says whether the turn is allowed. `turn_under` adds any reshuffle.
    """
    if stock:
        return stock[draw:], waste + stock[:draw]
    return waste, ()


def turn_under(
    rules: Rules, stock: tuple[Card, ...], waste: tuple[Card, ...], redeals_used: int
) -> tuple[tuple[Card, ...], tuple[Card, ...], int]:
    """The stock, the waste and the count of redeals after one turn under these rules."""
    new_stock, new_waste = turn_stock(stock, waste, rules.draw)
    if stock:
        return new_stock, new_waste, redeals_used
    if rules.reshuffle:
        new_stock = reshuffled(new_stock, redeals_used)
    return new_stock, new_waste, redeals_used + 1


def packets(stock: tuple[Item, ...], draw: int) -> list[tuple[Item, ...]]:
    """What each draw turns until this stock is empty. A packet's last card lands on top."""
    turned = []
    while stock:
        stock, packet = turn_stock(stock, (), draw)
        turned.append(packet)
    return turned


class Tops(NamedTuple):
    """The places in the talon that draws bring to the top of the waste, if no card is played."""

    this_pass: tuple[int, ...]
    #: After a redeal. Every later pass brings up the same places.
    next_pass: tuple[int, ...]


@functools.cache
def tops(talon_size: int, waste_size: int, draw: int) -> Tops:
    """The places that come up from here, in order. The waste's present top is not among them."""
    places = tuple(range(talon_size))
    this_pass, next_pass = packets(places[waste_size:], draw), packets(places, draw)
    return Tops(*(tuple(packet[-1] for packet in each) for each in (this_pass, next_pass)))


def draws_in_a_pass(talon_size: int, draw: int) -> int:
    """How many draws it takes to go through the whole talon."""
    return len(tops(talon_size, 0, draw).next_pass)
