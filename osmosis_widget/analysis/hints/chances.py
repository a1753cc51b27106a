"""Estimates what each option is worth, by solving many guesses at the hidden cards."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterator

from ...engine.cards import MOVES, Move
from ...engine.rules import Rules
from ...engine.state import State
from ...engine.view import View
from ..solver.budget import Budget, OutOfBudget
from ..solver.suit_orders import ALL_CARDS, bits_of, dig, needs_under, suit_orders, waits_under
from ..solver.talon import (
    ENDLESS,
    PacketSearch,
    Talon,
    can_sweep,
    reachable,
    redeals_that_count,
    talon_is_free,
)
from .guesses import guesses, hides_reserves, hides_stock

# Work is counted in positions, never in seconds, so that every machine gives the same advice.
_MOST_GUESSES = 800
_NODES_FOR_GUESSING = 6_000
#: What it costs to make a guess, and to set up the search of one order of the suits.
_NODES_PER_GUESS = 5
_NODES_PER_ORDER = 15
_MOST_NODES = 30_000
_MOST_NODES_PER_SEARCH = 5_000


def options(view: View) -> list[Move]:
    """What there is to choose between: the cards that could be played next, nearest first.

    While the stock has unseen cards nobody can aim for one, and the options are the legal moves.
    """
    if hides_stock(view):
        return view.legal_moves()
    state = next(guesses(view))
    talon = state.waste + state.stock
    places = _places(state) if talon else {}
    cards = dict.fromkeys([*view.top_cards(), *(talon[place] for place in places)])
    return [MOVES[card] for card in cards if card.bit & view.foundations.fitting]


def on_the_beat(view: View) -> bool:
    """Whether turning the stock gives up nothing, because all that it passes comes round again."""
    whole_packets = len(view.waste) % view.rules.draw == 0 or not view.stock
    return whole_packets and redeals_that_count(view) == ENDLESS


def estimate(view: View) -> dict[Move, float]:
    """For each of the `options`, the estimated chance of a win."""
    chances = _estimate(_rewound(view) if on_the_beat(view) and not hides_stock(view) else view)
    return {option: chances[option] for option in options(view)}


def _rewound(view: View) -> View:
    """The same choice with an empty waste, so that advice holds while the stock is turned."""
    state = next(guesses(view))
    stock = state.waste + state.stock
    if view.rules.draw == 1:
        stock = tuple(sorted(stock))
    return View(Rules(view.rules.draw), view.reserves, view.foundations, stock, (), 1, view.unseen)


@functools.lru_cache(maxsize=16)
def _estimate(view: View) -> dict[Move, float]:
    moves = options(view)
    row = len(view.foundations.suits)
    certain = not hides_reserves(view) and (talon_is_free(view) or not hides_stock(view))
    budget = Budget(_MOST_NODES)
    wins: Counter[tuple[Move, str]] = Counter()
    tried = 0
    for state in itertools.islice(guesses(view), 1 if certain else _MOST_GUESSES):
        # A player must choose the next row's suit without seeing the hidden cards. So wins are
        # counted for each suit apart, or putting off the choice would seem to be worth too much.
        won = {(move, order[row : row + 1]) for move, order in _wins(state, moves, budget)}
        wins.update(won)
        tried += 1
        budget.nodes_left -= _NODES_PER_GUESS
        if _MOST_NODES - budget.nodes_left > _NODES_FOR_GUESSING:
            break
    return {
        move: max((count for (other, _), count in wins.items() if other is move), default=0) / tried
        for move in moves
    }


def _wins(state: State, moves: list[Move], budget: Budget) -> Iterator[tuple[Move, str]]:
    """Each option, with each order of the suits in which it is found to win."""
    started = state.foundations.suits
    in_reserves = sum(map(bits_of, state.reserves))
    for order in suit_orders(started):
        needs = needs_under(order, state.base_rank)
        if dig(state.reserves, in_reserves, needs)[1]:
            continue
        next_suits = order[: len(started) + 1]
        fitting = [move for move in moves if not move.card or move.card.suit in next_suits]
        if talon_is_free(state) or not fitting:
            yield from ((move, order) for move in fitting)
            continue
        budget.nodes_left -= _NODES_PER_ORDER
        waits = waits_under(state.reserves, state.waste + state.stock, needs)
        talon = Talon.of(state)
        search = PacketSearch(talon.cards, waits, ALL_CARDS, budget, hasty=True)
        for move in fitting:
            after = _talon_after(state, talon, move)
            if state.rules.draw == 1:
                won = can_sweep(after, waits, ALL_CARDS)
            else:
                try:
                    won = search.wins(after, _MOST_NODES_PER_SEARCH)
                except OutOfBudget:
                    # A win that is this hard to find is not one that a player could count on.
                    won = False
            if won:
                yield move, order


def _places(state: State) -> dict[int, int]:
    count = len(state.waste) + len(state.stock)
    return dict(reachable(count, len(state.waste), redeals_that_count(state), state.rules.draw))


def _talon_after(state: State, talon: Talon, move: Move) -> Talon:
    card = move.card
    if card is None:
        return Talon.of(state.after(move))
    if card.bit not in talon.cards:
        return talon
    place = talon.cards.index(card.bit)
    return Talon(talon.cards[:place] + talon.cards[place + 1 :], place, _places(state)[place])
