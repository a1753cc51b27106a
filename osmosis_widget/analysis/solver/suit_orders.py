"""With the order of the suits fixed, what each card must wait for.

Every way of playing fits one of at most six orders, so the solver takes them one at a time.
Sets of cards are sums of `Card.bit`.
"""

import functools
import itertools
from collections.abc import Iterable, Sequence

from ...engine.cards import DECK, RANKS, Card, card_of
from ...engine.formats.notation import SUIT_LETTERS

ALL_CARDS = (1 << len(DECK)) - 1

#: For each card, the cards that the rows must hold before they take it.
Needs = dict[Card, int]
#: For each card's bit, every card that must be played first, those that cover one included.
Waits = dict[int, int]
Reserves = Sequence[Sequence[Card]]


def bits_of(cards: Iterable[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= card.bit
    return bits


def cards_in(bits: int) -> list[Card]:
    return [card for card in DECK if card.bit & bits]


@functools.cache
def suit_orders(started: str) -> tuple[str, ...]:
    """Every order of the four suits that begins with those that have a row."""
    rest = [suit for suit in SUIT_LETTERS if suit not in started]
    return tuple(started + "".join(order) for order in itertools.permutations(rest))


@functools.cache
def needs_under(order: str, base_rank: int) -> Needs:
    """A card needs its rank in each row above, and the first card of those rows and of its own."""
    needs = {}
    for row, suit in enumerate(order):
        firsts = bits_of(card_of(base_rank, started) for started in order[: row + 1])
        for rank in RANKS:
            card = card_of(rank, suit)
            above = bits_of(card_of(rank, higher) for higher in order[:row])
            needs[card] = (firsts | above) & ~card.bit
    return needs


def dig(reserves: Reserves, buried: int, needs: Needs) -> tuple[list[Card], int]:
    """The reserve cards that come free, in order, and the set of those that never do.

    `buried` is the set of all reserve cards. Stock and waste are taken to be at hand, which can
    only help, so a card that stays buried here stays buried under every rule set.
    """
    freed: list[Card] = []
    before = 0
    while buried != before:
        before = buried
        for pile in reserves:
            for card in pile[::-1]:
                if needs[card] & buried:
                    break
                if card.bit & buried:
                    buried ^= card.bit
                    freed.append(card)
    return freed, buried


def waits_under(reserves: Reserves, talon: Iterable[Card], needs: Needs) -> Waits:
    """What each unplayed card waits for. One that can never be played waits for every card."""
    in_reserves = sum(map(bits_of, reserves))
    freed, buried = dig(reserves, in_reserves, needs)
    covers = {card: cover.bit for pile in reserves for card, cover in itertools.pairwise(pile)}
    waits = {card.bit: ALL_CARDS for pile in reserves for card in pile if card.bit & buried}
    for card in (*freed, *talon):
        earlier = needs[card] | covers.get(card, 0)
        # `needs` already holds what the needed cards need. Only a reserve card can add more,
        # namely the cards that cover it.
        sources = earlier & in_reserves
        while sources:
            source = sources & -sources  # The lowest bit.
            earlier |= waits[source]
            sources ^= source
        waits[card.bit] = earlier
    return waits


def with_earlier(cards: int, waits: Waits) -> int:
    """These cards, and all that they wait for."""
    needed = cards
    for bit, earlier in waits.items():
        if bit & cards:
            needed |= earlier
    return needed
