"""Estimates the chance of a win after each option, for a player who sees no hidden card."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections import Counter

from ...engine.cards import DECK, DRAW, MOVES, Card, Move
from ...engine.foundations import ROWS
from ...engine.state import State
from ...engine.view import View
from ..solver.budget import Budget, OutOfBudget
from ..solver.suit_orders import ALL_CARDS, bits_of, dig, needs_under, suit_orders, waits_under
from ..solver.talon import PacketSearch, Talon, can_sweep, reachable, talon_is_free
from .guesses import guesses, hides_reserves, hides_stock
from .play_on import candidates, choice_at, chooses_a_row, on_the_beat, reachable_cards
from .suit_odds import chance_after_waiting, suit_chances

#: The chance given to an option that the search could not decide, with every card known.
UNDECIDED = 0.5

# Work is counted in positions, never in seconds, so that every machine gives the same advice.
_MOST_GUESSES = 800
_NODES_FOR_GUESSING = 6_000
#: What it costs to make a guess, and to set up the search of one order of the suits.
_NODES_PER_GUESS = 5
_NODES_PER_ORDER = 15
_MOST_NODES = 30_000
_MOST_NODES_PER_SEARCH = 5_000
_MOST_NODES_WHEN_KNOWN = 400_000
_FIRST_SHARE = 200


def fair_chances(view: View) -> dict[Card, float]:
    """The chance with each card of a real choice or, elsewhere, each that could be played next."""
    chances = {move.card: chance for move, chance in estimate(view).items() if move.card}
    return {card: chances[card] for card in choice_at(view) or chances}


def choice_chances(view: View) -> dict[Move, float]:
    """The chance with each option of a real choice, drawing on included. Elsewhere it is empty."""
    options = [MOVES[card] for card in choice_at(view)]
    if not options:
        return {}
    chances = estimate(view)
    return {move: chances[move] for move in ([*options, DRAW] if hides_stock(view) else options)}


def estimate(view: View) -> dict[Move, float]:
    """The chance with each card that could be played next, and with a draw from an unseen stock."""
    moves = _options(view)
    if not moves or talon_is_free(view):
        return {move: _chance_by_suit(view, move.card) for move in moves}
    chances = _estimate(_settled(view))
    return {move: chances[move] for move in moves}


def is_all_known(view: View) -> bool:
    """Whether no hidden card can matter, so that a game can be worked out to its end."""
    return not hides_reserves(view) and (talon_is_free(view) or not hides_stock(view))


def _options(view: View) -> list[Move]:
    if hides_stock(view) and not talon_is_free(view):
        return view.legal_moves()
    cards = reachable_cards(view) if on_the_beat(view) else view.playable_cards() + candidates(view)
    moves = [MOVES[card] for card in dict.fromkeys(cards)]
    return [*moves, DRAW] if hides_stock(view) else moves


def _chance_by_suit(view: View, card: Card | None) -> float:
    if card and chooses_a_row(view, card):
        return suit_chances(view)[card.suit]
    return chance_after_waiting(view)


def _settled(view: View) -> View:
    """The same choice in a form that turning the stock does not change, so that advice holds."""
    if hides_stock(view):
        return view
    state = next(guesses(view))
    while not on_the_beat(view) and len(turns := view.legal_moves()) == 1 and not turns[0].card:
        state = state.after(turns[0])
        view = state.view
    if not on_the_beat(view):
        return view
    rules = dataclasses.replace(view.rules, redeals=None)
    stock = view.waste + view.stock
    return dataclasses.replace(view, rules=rules, stock=stock, waste=(), redeals_used=1)


@functools.lru_cache(maxsize=64)
def _estimate(view: View) -> dict[Move, float]:
    moves = _options(view)
    return _worked_out(next(guesses(view)), moves) if is_all_known(view) else _guessed(view, moves)


def _worked_out(state: State, moves: list[Move]) -> dict[Move, float]:
    """Searches get growing shares in turn, so that a hard one cannot starve an easy win."""
    budget = Budget(_MOST_NODES_WHEN_KNOWN)
    orders = [_Order(state, suits, budget) for suits in _orders_without_cycle(state)]
    open_questions = [(move, order) for move in moves for order in orders if order.allows(move)]
    won: set[Move] = set()
    share = _FIRST_SHARE
    while open_questions and not budget.spent:
        unanswered = []
        for move, order in open_questions:
            answer = move in won or order.wins(move, share)
            if answer is None:
                unanswered.append((move, order))
            elif answer:
                won.add(move)
        open_questions = [(move, order) for move, order in unanswered if move not in won]
        share *= 2
    undecided = {move: UNDECIDED for move, _ in open_questions}
    return dict.fromkeys(moves, 0.0) | undecided | dict.fromkeys(won, 1.0)


def _guessed(view: View, moves: list[Move]) -> dict[Move, float]:
    """The chance that the reserves have no cycle, times the chance that the stock then comes out.

    The first is known closely. The second is found by solving guesses at the hidden cards. Both
    are for one suit in the next row at a time, since a player cannot choose it with hindsight.
    """
    by_suit = suit_chances(view)
    if not any(by_suit.values()):
        return dict.fromkeys(moves, 0.0)
    row = len(view.foundations.suits)
    budget = Budget(_MOST_NODES)
    without_cycle: Counter[str] = Counter()
    wins: Counter[tuple[Move, str]] = Counter()
    may_wait = DRAW in moves and view.rules.draw == 1 and row < ROWS - 1 and hides_reserves(view)
    wins_after_waiting = 0
    for state in itertools.islice(guesses(view), _MOST_GUESSES):
        orders = _orders_without_cycle(state)
        without_cycle.update({suits[row : row + 1] for suits in orders})
        won, won_after_waiting = set(), set()
        for suits in orders:
            budget.nodes_left -= _NODES_PER_ORDER
            order, suit = _Order(state, suits, budget), suits[row : row + 1]
            for move in filter(order.allows, moves):
                # A win that is too hard to find is not one that a player could count on.
                if (move, suit) not in won and order.wins(move, _MOST_NODES_PER_SEARCH):
                    won.add((move, suit))
            if may_wait and order.wins_after_waiting():
                won_after_waiting.add(suit)
        wins.update(won)
        wins_after_waiting += len(won_after_waiting)
        budget.nodes_left -= _NODES_PER_GUESS
        if _MOST_NODES - budget.nodes_left > _NODES_FOR_GUESSING:
            break
    chances = dict.fromkeys(moves, 0.0)
    for (move, suit), count in wins.items():
        chances[move] = max(chances[move], by_suit[suit] * count / without_cycle[suit])
    if wins_after_waiting:
        # Seeing the whole stock first makes for a better choice of suit, but uses up this pass.
        comes_out = wins_after_waiting / without_cycle.total()
        chances[DRAW] = max(chances[DRAW], chance_after_waiting(view) * comes_out)
    return chances


def _orders_without_cycle(state: State) -> list[str]:
    in_reserves = sum(map(bits_of, state.reserves))
    return [
        suits
        for suits in suit_orders(state.foundations.suits)
        if not dig(state.reserves, in_reserves, needs_under(suits, state.base_rank))[1]
    ]


class _Order:
    """One position under one order of the suits, whose options share a search."""

    def __init__(self, state: State, suits: str, budget: Budget) -> None:
        self._state, self._talon = state, Talon.of(state)
        self._next_suits = suits[: len(state.foundations.suits) + 1]
        needs = needs_under(suits, state.base_rank)
        self._waits = waits_under(state.reserves, state.waste + state.stock, needs)
        if state.rules.draw > 1:
            cards = self._talon.cards
            self._search = PacketSearch(cards, self._waits, ALL_CARDS, budget, hasty=True)

    def allows(self, move: Move) -> bool:
        return move.card is None or move.card.suit in self._next_suits

    def wins(self, move: Move, most_nodes: int) -> bool | None:
        talon = self._talon_after(move)
        if self._state.rules.draw == 1:
            return can_sweep(talon, self._waits, ALL_CARDS)
        try:
            return self._search.wins(talon, most_nodes)
        except OutOfBudget:
            return None

    def wins_after_waiting(self) -> bool:
        """When drawing one: whether it still wins if no row is started until this pass ends."""
        cards, cursor, redeals = self._talon
        started = self._state.foundations.suits
        barred = bits_of(card for card in DECK if card.suit not in started)
        left, waste = sum(cards), list(cards[:cursor])
        for card in cards[cursor:]:
            waste.append(card)
            while waste and not (waste[-1] & barred or self._waits[waste[-1]] & (left | barred)):
                left ^= waste.pop()
        return can_sweep(Talon(tuple(waste), len(waste), redeals), self._waits, ALL_CARDS)

    def _talon_after(self, move: Move) -> Talon:
        if move.card is None:
            return Talon.of(self._state.after(move))
        cards, cursor, redeals = self._talon
        if move.card.bit not in cards:
            return self._talon
        place = cards.index(move.card.bit)
        redeals_then = dict(reachable(len(cards), cursor, redeals, self._state.rules.draw))[place]
        return Talon(cards[:place] + cards[place + 1 :], place, redeals_then)
