"""Decides whether the wanted cards can be taken from the talon: the waste and stock as one line.

With the order of the suits fixed, playing a reserve card takes nothing away, so each is played as
soon as it can be. A position is then just the talon cards left, how many of them lie in the waste
(the cursor), and the redeals left. Cards are written as their bits.

This is the solver's own fast model of the stock. `reachable` comes from the engine, and tests check
`can_sweep` and `PacketSearch` against brute force over the engine's moves.

When drawing three, a place is "on the beat" if a fresh pass brings it to the top: every third one.
The "front" of the talon is its first cards, and the "back" is the rest.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from ...engine.board import Board
from ...engine.cards import Card
from ...engine.state import State
from ...engine.stock import tops
from .budget import Budget, OutOfBudget
from .suit_orders import Waits

PACKET = 3
#: Stands for redeals that cannot run out.
ENDLESS = 63
_LOST = -1
#: A front is a multiple of this many cards long.
_FRONT_STEP = 6
_NODES_PER_CLOCK_CHECK = 1024
#: Tracking detours (see `_barred_after`) doubles the cost of a position, so only a search that is
#: longer than this does it.
_NODES_BEFORE_DETOURS = 4000
#: A position's key is one number: barred cards, cards left, the cursor and the redeals.
_FIELD_BITS = 6
_BARRED_SHIFT = 52 + 2 * _FIELD_BITS


class Talon(NamedTuple):
    """The talon's cards, how many of them are in the waste, and the redeals left."""

    cards: tuple[int, ...]
    cursor: int
    redeals: int

    @staticmethod
    def of(state: State) -> Talon:
        cards = tuple([card.bit for card in state.waste + state.stock])
        return Talon(cards, len(state.waste), redeals_that_count(state))


def redeals_that_count(state: Board[Card | None]) -> int:
    """The redeals left, or ENDLESS if they cannot run out.

    No card that can be reached is more than one redeal away, so one for each card is enough.
    """
    left = state.redeals_left
    return ENDLESS if left is None or left >= len(state.waste) + len(state.stock) else left


def talon_is_free(state: Board[Card | None]) -> bool:
    """Whether every talon card comes up again and again, so that their order does not matter."""
    return state.rules.draw == 1 and redeals_that_count(state) == ENDLESS


def can_sweep(talon: Talon, waits: Waits, wanted: int) -> bool:
    """When drawing one: whether `wanted` can be taken. It takes each card as soon as it can.

    That is best, because a card that goes leaves the others in order, and hides none. So whoever
    has taken more can copy any later play, skipping what is gone, with the same redeals. An open
    stock adds nothing: playing its top card is the same as drawing it and playing it.
    """
    left = sum(talon.cards)
    waste, stock = list(talon.cards[: talon.cursor]), talon.cards[talon.cursor :]
    for _ in range(talon.redeals + 1):
        for card in (None, *stock):
            if card:
                waste.append(card)
            while waste and not waits[waste[-1]] & left:
                left ^= waste.pop()
        if not left & wanted:
            return True
        waste, stock = [], tuple(waste)
    return False


class PacketSearch:
    """When drawing three: a search for an order in which the `wanted` cards can be taken.

    It needs a search because taking a card regroups the packets behind it.
    """

    def __init__(
        self, cards: tuple[int, ...], waits: Waits, wanted: int, budget: Budget, hasty: bool = False
    ) -> None:
        """A `hasty` search finds its wins several times sooner, but they take more draws."""
        self._waits, self._wanted, self._budget = waits, wanted, budget
        self._choices = _deepest_first if hasty else reachable
        #: For each position decided, the place of a card whose taking wins, or _LOST.
        self._known: dict[int, int] = {}
        self._known_before_detours: dict[int, int] = {}
        self._tracks_detours = False
        self._stop_at = 0
        self._cards = cards
        self._fronts = _fronts(cards)
        self._detours: dict[tuple[int, int], int] = {}

    def wins(self, talon: Talon, most_nodes: int) -> bool:
        """Whether the wanted cards can all be taken from this position. Raises OutOfBudget.

        What was decided is kept, so asking again carries on from there.
        """
        self._stop_at = max(self._budget.nodes_left - most_nodes, 0)
        return self._wins(talon.cards, sum(talon.cards), talon.cursor, talon.redeals, 0)

    def _wins(
        self, cards: tuple[int, ...], left: int, cursor: int, redeals: int, barred: int
    ) -> bool:
        """The recursive search. `left` is the set of `cards`.

        `barred` is the cards that may not be taken yet. It is empty except when only a front of
        the talon is being searched: see `_barred_after`.
        """
        if not left & self._wanted:
            return True
        count = len(cards)
        key = _key(left, count, cursor, redeals)
        if barred:
            key |= barred << _BARRED_SHIFT
        known = self._known.get(key)
        if known is not None:
            return known != _LOST

        budget = self._budget
        if budget.nodes_left <= self._stop_at or (
            budget.nodes_left % _NODES_PER_CLOCK_CHECK == 0 and budget.late
        ):
            raise OutOfBudget
        budget.nodes_left -= 1
        if not self._tracks_detours and len(self._known) >= _NODES_BEFORE_DETOURS:
            self._start_tracking_detours()

        # The game without the back of the talon is easier. Leave out of any real win the moves
        # on the back cards, and it wins there, with the same redeals: packets at the front fall
        # as before, and a draw that ran past the front stops on its last card. So if that much
        # smaller game is lost, this one is.
        front = left & self._fronts[cards[-1]]
        size = front.bit_count()
        if cursor < size:
            front_wins = self._wins(cards[:size], front, cursor, redeals, barred & front)
        else:
            front_wins = self._wins(cards[:size], front, size, redeals, 0)
        if front_wins:
            waits, tracks_detours = self._waits, self._tracks_detours
            for place, redeals_then in self._choices(count, cursor, redeals):
                card = cards[place]
                if waits[card] & left:
                    continue
                barred_then = self._barred_after(cards, place, barred) if tracks_detours else 0
                if barred_then is not None and self._wins(
                    cards[:place] + cards[place + 1 :],
                    left ^ card,
                    place,
                    redeals_then,
                    barred_then,
                ):
                    self._known[key] = place
                    return True
        self._known[key] = _LOST
        return False

    def _start_tracking_detours(self) -> None:
        """Keeps the known losses. Wins are searched again, as a front that was won may now lose."""
        self._tracks_detours = True
        self._known_before_detours = self._known
        self._known = {key: place for key, place in self._known.items() if place == _LOST}

    def _barred_after(self, cards: tuple[int, ...], place: int, barred: int) -> int | None:
        """The cards that need a detour once this place is taken, or None if it cannot be.

        The game on the front must not forget all that the back cards do. Say C waits for a back
        card, which waits for A. Between A and C every real win makes a detour to the back, and
        from there it comes into the front only on the beat or at its last card. So from
        A on, C is barred until a card has been taken at such a place.
        """
        card, last = cards[place], cards[-1]
        if card == last:
            return 0  # From the end of the front, too, every card within reach lifts the bar.
        if place % PACKET == PACKET - 1:
            barred = 0
        elif card & barred:
            return None
        if place % PACKET == 0:
            # The cursor is left on the beat, so the next card taken would lift any bar.
            return 0
        if (card, last) not in self._detours:
            self._detours[card, last] = self._beyond_detour(card, last)
        return barred | self._detours[card, last]

    def _beyond_detour(self, card: int, last: int) -> int:
        """The cards up to `last` that wait for `card` by way of one that lies behind `last`."""
        end = self._cards.index(last) + 1
        between = sum(back for back in self._cards[end:] if self._waits[back] & card)
        return sum(front for front in self._cards[:end] if self._waits[front] & between)

    def picks(self, talon: Talon) -> Iterator[int]:
        """The cards to take, in order, from a position that `wins` has found won."""
        cards, cursor, redeals = talon
        while (left := sum(cards)) & self._wanted:
            options = dict(reachable(len(cards), cursor, redeals))
            key = _key(left, len(cards), cursor, redeals)
            cursor = self._known[key] if key in self._known else self._known_before_detours[key]
            yield cards[cursor]
            cards, redeals = cards[:cursor] + cards[cursor + 1 :], options[cursor]


@functools.lru_cache(maxsize=1)
def _fronts(cards: tuple[int, ...]) -> dict[int, int]:
    """For each card, the talon up to the last multiple of _FRONT_STEP before it."""
    return {card: sum(cards[: place - place % _FRONT_STEP]) for place, card in enumerate(cards)}


def _key(left: int, count: int, cursor: int, redeals: int) -> int:
    """One number for a position."""
    # With endless redeals, all places on the beat lead to one another.
    if redeals == ENDLESS and (cursor % PACKET == 0 or cursor == count):
        cursor = 0
    return (left << _FIELD_BITS | cursor) << _FIELD_BITS | redeals


@functools.cache
def reachable(
    count: int, cursor: int, redeals: int, draw: int = PACKET
) -> tuple[tuple[int, int], ...]:
    """The places that turning brings to the top, soonest first, each with the redeals then left.

    Only the first arrival is listed: a later one gives the same position with fewer redeals.
    """
    this_pass, next_pass = tops(count, cursor, draw)
    places = dict.fromkeys((cursor - 1, *this_pass) if cursor else this_pass, redeals)
    if redeals:
        for place in next_pass:
            places.setdefault(place, redeals if redeals == ENDLESS else redeals - 1)
    return tuple(places.items())


@functools.cache
def _deepest_first(count: int, cursor: int, redeals: int) -> tuple[tuple[int, int], ...]:
    """The `reachable` places from the back to the front, those of this pass first.

    Taking a card from the back disturbs the fewest packets, but may not be worth a redeal.
    """
    by_redeals_then_place = itemgetter(1, 0)
    return tuple(sorted(reachable(count, cursor, redeals), key=by_redeals_then_place, reverse=True))
