"""The chance of a win with each suit in the next row, if every stock card can be had at will.

That is the whole game when drawing one with unlimited redeals. It is then won unless reserve cards
wait for each other in a cycle, and which suits get rows 2 and 3 is all that a player decides.
"""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator

from ...engine.cards import DECK, Card, card_of
from ...engine.foundations import ROWS
from ...engine.view import View
from ..solver.suit_orders import ALL_CARDS, Needs, bits_of, dig, needs_under, suit_orders
from .guesses import guesses, hides_reserves, hides_stock
from .layouts import layouts

#: A multiple of 7!, so that the answer is exact for up to seven unseen cards. For more, its
#: standard error is at most 0.35 points.
_LAYOUTS = 20_160
#: Fewer while the stock is unseen: a layout costs more then, since any stock card could be buried.
_LAYOUTS_BEFORE_LOOKING = 5_040
#: To rate waiting, the harmless moves are played out in so many guesses, with fewer layouts each.
_FUTURES = 48
_LAYOUTS_PER_FUTURE = 720

Piles = tuple[tuple[Card | None, ...], ...]


def suit_chances(view: View) -> dict[str, float]:
    """For each suit without a row, the chance if it gets the next. With none left, "" has it."""
    unseen = tuple(view.unseen) if hides_reserves(view) else ()
    count = _LAYOUTS_BEFORE_LOOKING if hides_stock(view) else _LAYOUTS
    return _suit_chances(view.reserves, unseen, view.foundations.suits, view.base_rank, count)


@functools.lru_cache(maxsize=4)
def chance_after_waiting(view: View) -> float:
    """The chance if the next row is chosen only when the harmless moves have shown all they can."""
    return max(rising_chances_after_waiting(view))


def rising_chances_after_waiting(view: View) -> Iterator[float]:
    """Ever better lower bounds on `chance_after_waiting`, ending on it, for a caller in a hurry."""
    now = suit_chances(view)
    favourite = max(now, key=now.__getitem__)
    yield now[favourite]
    if len(now) == 1 or not hides_reserves(view):
        return
    started, base_rank = view.foundations.suits, view.base_rank
    needs = _needs_within(started, base_rank)
    # The gain varies far less between futures than the chance itself does.
    gain = 0.0
    for state in itertools.islice(guesses(view), _FUTURES):
        _, stuck = dig(state.reserves, sum(map(bits_of, state.reserves)), needs)
        left = [[card for card in pile if card.bit & stuck] for pile in state.reserves]
        piles = tuple((*[None] * (len(pile) - 1), *pile[-1:]) for pile in left)
        unseen = tuple(card for pile in left for card in pile[:-1])
        then = _suit_chances(piles, unseen, started, base_rank, _LAYOUTS_PER_FUTURE)
        gain += max(then.values()) - then[favourite]
        yield min(now[favourite] + gain / _FUTURES, 1.0)


@functools.lru_cache(maxsize=256)
def _suit_chances(
    piles: Piles, unseen: tuple[Card, ...], started: str, base_rank: int, count: int
) -> dict[str, float]:
    reserves = _Reserves(piles, unseen, base_rank, count if unseen else 1)
    next_suits = dict.fromkeys(order[len(started) :][:1] for order in suit_orders(started))
    return {suit: 1 - reserves.share_lost(started + suit) for suit in next_suits}


@functools.cache
def _needs_within(started: str, base_rank: int) -> Needs:
    """What cards need while no further row is started: those of other suits wait for ever."""
    needs = needs_under(suit_orders(started)[0], base_rank)
    return {card: needs[card] if card.suit in started else ALL_CARDS for card in DECK}


def _union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


class _Reserves:
    """The reserves in every layout. Places are numbered pile by pile, each from its top."""

    def __init__(self, piles: Piles, unseen: tuple[Card, ...], base_rank: int, count: int) -> None:
        self._base_rank, self._count = base_rank, count
        self._every = (1 << count) - 1
        hidden = iter(layouts(len(unseen), sum(pile.count(None) for pile in piles), count))
        #: For each place: whether it is a pile's top, and how many cards lie under it.
        self._is_top = [depth == 0 for pile in piles for depth in range(len(pile))]
        self._heights = [height for pile in piles for height in reversed(range(len(pile)))]
        #: For each card, its possible places, each with the layouts that have it there.
        self._places: dict[Card, list[tuple[int, int]]] = {}
        for place, known in enumerate(card for pile in piles for card in reversed(pile)):
            lying = [(known, self._every)] if known else zip(unseen, next(hidden), strict=True)
            for card, where in lying:
                self._places.setdefault(card, []).append((place, where))

    def share_lost(self, started: str) -> float:
        """The share of layouts lost with rows for these suits, and later rows chosen well."""
        stuck = [self._every] * len(self._heights)
        if len(started) >= ROWS - 1:
            return self._lost(suit_orders(started)[0], stuck).bit_count() / self._count
        stuck = self._dig(_needs_within(started, self._base_rank), stuck)
        one, other = suit_orders(started)
        lost_one, lost_other = self._lost(one, stuck), self._lost(other, stuck)
        # Where the order matters, layouts with the same clues must all take the same one.
        groups = [lost_one ^ lost_other]
        for clue in self._clues(one[-2:], stuck):
            groups = [part for group in groups for part in (group & clue, group & ~clue) if part]
        misjudged = sum(
            min((group & lost_one).bit_count(), (group & lost_other).bit_count())
            for group in groups
        )
        return ((lost_one & lost_other).bit_count() + misjudged) / self._count

    def _lost(self, order: str, stuck: list[int]) -> int:
        """The layouts in which some card never leaves, under this order of the suits."""
        return _union(self._dig(needs_under(order, self._base_rank), stuck))

    def _dig(self, needs: Needs, stuck: list[int]) -> list[int]:
        """For each place, the layouts in which its card never leaves. It narrows `stuck` down."""
        places = self._places
        candidates = bits_of(places)
        held_for_ever = [0] * len(stuck)
        waits_for: dict[Card, list[Card]] = {}
        for card in places:
            if needs[card] == ALL_CARDS:
                for place, where in places[card]:
                    held_for_ever[place] |= where
            elif needs[card] & candidates:
                waits_for[card] = [other for other in places if other.bit & needs[card]]
        awaited = set().union(*waits_for.values())
        while True:
            unplayed = {card: self._among(card, stuck) for card in awaited}
            held = held_for_ever.copy()
            for card, others in waits_for.items():
                waiting = 0
                for other in others:
                    waiting |= unplayed[other]
                for place, where in places[card]:
                    held[place] |= where & waiting
            for place, is_top in enumerate(self._is_top):
                if not is_top:
                    held[place] |= held[place - 1]
            if held == stuck:
                return stuck
            stuck = held

    def _among(self, card: Card, by_place: list[int]) -> int:
        """The layouts in which this card lies at some place and `by_place[place]` includes them."""
        found = 0
        for place, where in self._places.get(card, ()):
            found |= where & by_place[place]
        return found

    def _clues(self, suits: str, stuck: list[int]) -> list[int]:
        """The sets of layouts that a player can tell apart when ordering the last two suits.

        Swapping two face-down cards of one rank turns either order into the other, so such pairs
        favour neither. That leaves a first card that is buried, and a top card whose partner is.
        """
        covered = [0 if top else stuck[place - 1] for place, top in enumerate(self._is_top)]
        on_top = [here & ~under for here, under in zip(stuck, covered, strict=True)]
        clues = []
        for suit, other in itertools.permutations(suits):
            with_partner = [0] * len(stuck)
            for card, places in self._places.items():
                if card.suit == suit and (
                    buried := self._among(card_of(card.rank, other), covered)
                ):
                    for place, where in places:
                        with_partner[place] |= where & on_top[place] & buried
            clues.append(self._among(card_of(self._base_rank, suit), covered))
            clues += itertools.compress(with_partner, self._heights)
        return [clue for clue in clues if clue]
