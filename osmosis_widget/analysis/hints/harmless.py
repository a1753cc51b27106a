"""Tells harmless moves from real choices, by the view alone.

A harmless move cannot lose a game that could be won, wherever the hidden cards lie. Where there is
none, the player has a real choice. Nothing here estimates a chance, so it is cheap enough to ask at
every repaint.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from ...engine.cards import MOVES, Card, Move
from ...engine.errors import OsmosisError
from ...engine.foundations import ROWS
from ...engine.state import State
from ...engine.stock import tops, turn_stock
from ...engine.view import View
from ..solver.suit_orders import ALL_CARDS, bits_of, needs_under, suit_orders
from ..solver.talon import ENDLESS, reachable, redeals_that_count
from .guesses import filled, hides_stock, seen_in_stock, shows_game_over

#: With at most so many unseen cards, every arrangement is played out to learn if a win is certain.
_MOST_UNSEEN = 4


def harmless_move(view: View) -> Move | None:
    """The next harmless move. None at a real choice, or if the view shows that the game is over.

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
        if is_safe_to_turn(view):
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


def harmless_moves(state: State) -> list[Move]:
    """One harmless move after another, up to a real choice or the end of the game."""
    moves = []
    while state.status == "playing" and (move := harmless_move(state.view)):
        moves.append(move)
        state = state.after(move)
    return moves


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


def is_safe_to_turn(view: View) -> bool:
    """Whether one turn of the stock can never lose a game that could be won."""
    return _costs_nothing_to_pass(view, view.waste[-1:])


def turning_is_free(view: View) -> bool:
    """Whether turning the stock gives up nothing, because all that it passes comes round again."""
    turned = len(view.waste)
    next_pass = tops(turned + len(view.stock), turned, view.rules.draw).next_pass
    return redeals_that_count(view) == ENDLESS and (not turned or turned - 1 in next_pass)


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
    """Whether the card fits, or might fit after a run of reserve cards that can begin now."""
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
    """Whether every other card that fits is known to be covered in a reserve."""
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
    """Whether always playing the first card that fits wins, with the order of the suits settled.

    It keeps plain piles, because a `State` for each move would cost several times as much.
    """
    needs = needs_under(suit_orders(state.foundations.suits)[0], state.base_rank)
    unplayed = ALL_CARDS ^ state.foundations.played
    redeals = redeals_that_count(state)
    reserves, stock, waste = [*map(list, state.reserves)], state.stock, state.waste
    unplayed_at_last_redeal = 0
    while unplayed:
        for pile in reserves:
            if pile and not needs[pile[-1]] & unplayed:
                unplayed ^= pile.pop().bit
                break
        else:
            while not waste or needs[waste[-1]] & unplayed:
                if not stock:
                    if not redeals or unplayed == unplayed_at_last_redeal:
                        return False
                    redeals, unplayed_at_last_redeal = redeals - 1, unplayed
                stock, waste = turn_stock(stock, waste, state.rules.draw)
            unplayed, waste = unplayed ^ waste[-1].bit, waste[:-1]
    return True
