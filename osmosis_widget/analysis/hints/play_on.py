"""Tells the moves that cannot be regretted from the real choices, by the view alone.

Nothing here estimates, so it is cheap enough to ask at every repaint.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from ...engine.cards import MOVES, Card, Move
from ...engine.errors import OsmosisError
from ...engine.foundations import ROWS
from ...engine.state import State
from ...engine.view import View
from ..solver.suit_orders import ALL_CARDS, bits_of, needs_under, suit_orders
from ..solver.talon import ENDLESS, reachable, redeals_that_count
from .guesses import filled, hides_stock, seen_in_stock, shows_game_over

#: Each of their arrangements is played out, to learn if a win is certain.
_MOST_UNSEEN = 4


def harmless_move(view: View) -> Move | None:
    """The next move that cannot be regretted. None at a real choice, or if the game shows over.

    Repeating it always ends: the stock is turned only to see new cards, or to fetch one that
    will then be played.
    """
    if is_certain_win(view):
        return view.legal_moves()[0]
    at_hand = view.playable_cards()
    for card in at_hand:
        if is_safe(view, card):
            return MOVES[card]
    turn = view.stock_move()
    if hides_stock(view):
        if not at_hand:
            return None if shows_game_over(view) else turn
        if _costs_nothing_to_pass(view, view.waste[-1:]):
            return turn
        return MOVES[at_hand[0]] if _nothing_else_could_fit(view, at_hand[0]) else None
    cards = candidates(view)
    if len(cards) == 1:
        return step_towards(view, cards[0])
    if cards and is_safe(view, cards[-1]):
        talon = _turned_up(view)
        if _costs_nothing_to_pass(view, talon[: talon.index(cards[-1])]):
            return turn
    return None


def choice_at(view: View) -> tuple[Card, ...]:
    """At a real choice, the cards that could be played next, nearest first. Otherwise ()."""
    if harmless_move(view):
        return ()
    return tuple(view.playable_cards() if hides_stock(view) else candidates(view))


def may_pass(view: View) -> bool:
    """Whether this is a real choice where drawing, to see what else comes, is an option too."""
    return hides_stock(view) and bool(choice_at(view))


def fetch(state: State, card: str) -> list[Move]:
    """The draws and redeals that bring this card up, and then the card."""
    card = Card(card)
    if state.row_for(card) is None:
        raise OsmosisError(f"{card.label} does not fit on the rows now.")
    moves: list[Move] = []
    last_pass = state.redeals_used + 1
    while card not in state.top_cards():
        turn = state.stock_move()
        if turn is None or (not state.stock and state.redeals_used == last_pass):
            raise OsmosisError(f"Turning the stock does not bring up {card.label}.")
        moves.append(turn)
        state = state.after(turn)
    return [*moves, MOVES[card]]


def step_towards(view: View, card: Card) -> Move:
    """The next move on the way to playing one of the `reachable_cards`."""
    return MOVES[card] if card in view.top_cards() else view.legal_moves()[-1]


def reachable_cards(view: View) -> list[Card]:
    """The seen cards that fit, and are on top or can be turned up, nearest first."""
    fitting = view.foundations.fitting
    cards = [card for card in (*view.top_cards(), *_turned_up(view)) if card and card.bit & fitting]
    return list(dict.fromkeys(cards))


def _turned_up(view: View) -> list[Card | None]:
    """The cards that turning brings to the top of the waste, from the one that is there now."""
    talon = [*view.waste, *view.stock]
    if shuffled := seen_in_stock(view):
        talon[-len(shuffled) :] = shuffled
    places = reachable(len(talon), len(view.waste), redeals_that_count(view), view.rules.draw)
    return [talon[place] for place, _ in places] if talon else []


def chooses_a_row(view: View, card: Card) -> bool:
    """Whether this card gives its suit a row that another suit could have had."""
    started = view.foundations.suits
    return card.suit not in started and len(started) < ROWS - 1


def is_safe(view: View, card: Card) -> bool:
    """Whether playing the card, once it is on top, can never lose a game that could be won."""
    if chooses_a_row(view, card):
        return False
    # Taking a card regroups only the packets behind it, and the last card has none.
    return view.rules.draw == 1 or card not in (view.waste + view.stock)[:-1]


def turning_is_free(view: View) -> bool:
    """Whether turning the stock gives up nothing, because all that it passes comes round again."""
    whole_packets = len(view.waste) % view.rules.draw == 0 or not view.stock
    return whole_packets and redeals_that_count(view) == ENDLESS


def candidates(view: View) -> list[Card]:
    """The reachable cards up to the first safe one, since nothing is gained by passing that."""
    cards = []
    for card in reachable_cards(view):
        cards.append(card)
        if is_safe(view, card):
            break
    return cards


def _costs_nothing_to_pass(view: View, cards: Iterable[Card | None]) -> bool:
    """Whether turning the stock past these cards, each on top of the waste in turn, is harmless.

    Reserve cards can as well be played after a turn, so all that can be missed is such a card.
    """
    return turning_is_free(view) or not any(card and _could_be_taken(view, card) for card in cards)


def _could_be_taken(view: View, card: Card) -> bool:
    """Whether it fits, or might after some reserve cards, of which one at hand must go first."""
    if card.bit & view.foundations.fitting:
        return True
    in_talon = bits_of(other for other in view.waste + view.stock if other)
    started = view.foundations.suits
    return any(
        not needs_under(order, view.base_rank)[card] & in_talon
        for first in view.playable_cards()
        for order in suit_orders(started if first.suit in started else started + first.suit)
    )


def _nothing_else_could_fit(view: View, card: Card) -> bool:
    covered = bits_of(other for pile in view.reserves for other in pile[:-1] if other)
    return view.foundations.fitting & ~covered == card.bit


def is_certain_win(view: View) -> bool:
    """When drawing three: whether playing the first card that fits, again and again, must win.

    When drawing one there is no need to ask, since every card is safe once the suits have rows.
    """
    rows = view.foundations
    if view.rules.draw == 1 or len(rows.suits) < ROWS - 1 or not rows.fitting:
        return False
    if rows.fitting | rows.played == ALL_CARDS and view.redeals_left is None:
        return True
    return len(view.unseen) <= _MOST_UNSEEN and all(
        _first_fit_wins(filled(view, cards)) for cards in itertools.permutations(view.unseen)
    )


def _first_fit_wins(state: State) -> bool:
    """It walks plain lists, because a `State` for each move would cost ten times as much."""
    needs = needs_under(suit_orders(state.foundations.suits)[0], state.base_rank)
    unplayed = ALL_CARDS ^ state.foundations.played
    draw, redeals = state.rules.draw, redeals_that_count(state)
    waste, stock = list(state.waste), list(state.stock)
    changed = piles = [*map(list, state.reserves), waste]
    at_last_redeal = 0
    while unplayed:
        for pile in changed:
            if pile and not needs[pile[-1]] & unplayed:
                unplayed ^= pile.pop().bit
                changed = piles
                break
        else:
            changed = [waste]
            if stock:
                waste += stock[:draw]
                del stock[:draw]
            elif redeals and unplayed != at_last_redeal:
                redeals, at_last_redeal, stock = redeals - 1, unplayed, waste.copy()
                waste.clear()
            else:
                return False
    return True
