"""Estimates the chance of a win after each option, for a player who sees no hidden card.

There are three cases. If every stock card can be had at will, only the order of the suits matters
(`suit_odds`). If no hidden card matters, each option is solved. Otherwise guesses at the hidden
cards are solved (`sampling`).
"""

from __future__ import annotations

import dataclasses
import functools

from ...engine.cards import DRAW, MOVES, Card, Move
from ...engine.view import View
from ..solver.budget import Budget
from ..solver.talon import ENDLESS, redeals_that_count, talon_is_free
from .guesses import guesses, hides_reserves, hides_stock
from .harmless import candidates, choice_at, chooses_a_row, reachable_cards, turning_is_free
from .sampling import Sample, sample, wins_every_guess
from .suit_odds import chance_after_waiting, rising_chances_after_waiting, suit_chances
from .trials import Trial, orders_without_cycle

#: The chance given to an option that the search could not decide, with every card known.
UNDECIDED = 0.5

_MOST_NODES_WHEN_KNOWN = 400_000
_FIRST_SHARE = 200


def fair_chances(view: View) -> dict[Card, float]:
    """The chance with each card of a real choice or, elsewhere, each that could be played next."""
    chances = {move.card: chance for move, chance in estimate(view).items() if move.card}
    return {card: chances[card] for card in choice_at(view) or chances}


def choice_chances(view: View) -> dict[Move, float]:
    """The chance with each option of a real choice, drawing on included. Elsewhere it is empty."""
    options = choice_options(view)
    chances = estimate(view) if options else {}
    return {move: chances[move] for move in options}


def choice_options(view: View) -> list[Move]:
    """The cards of a real choice, and then DRAW if drawing on is an option. Elsewhere, []."""
    moves = [MOVES[card] for card in choice_at(view)]
    return [*moves, DRAW] if moves and hides_stock(view) else moves


def estimate(view: View) -> dict[Move, float]:
    """The chance with each card that could be played next, and with a draw from an unseen stock."""
    moves = _next_moves(view)
    if not moves or talon_is_free(view):
        return {move: _chance_by_suit(view, move.card) for move in moves}
    if is_all_known(view):
        chances = _solved(_standard_form(view))
    else:
        found = _sample(view)
        chances = found.chances | _unbeatable_option(view)
        if share := found.share_won_after_waiting:
            # Seeing the whole stock first makes for a better choice of suit, but uses up this pass.
            chances[DRAW] = max(chances[DRAW], chance_after_waiting(view) * share)
        if _draw_passes_nothing_of_use(view):
            chances[DRAW] = max(chances.values())
    return {move: chances[move] for move in moves}


def best_option(view: View) -> Move:
    """The option of a real choice that `estimate` puts highest, without estimating all of them.

    Among equal chances it is the first by `_by_preference`.
    """
    options = _by_preference(view)
    if talon_is_free(view) or is_all_known(view):
        return max(options, key=estimate(view).__getitem__)
    if _draw_passes_nothing_of_use(view):
        return DRAW
    for move in _unbeatable_option(view):
        return move
    chances, share = _sample(view)
    best = max(options, key=chances.__getitem__)
    if share and best is not DRAW:
        is_worth_waiting = any(
            chance * share >= chances[best] for chance in rising_chances_after_waiting(view)
        )
        return DRAW if is_worth_waiting else best
    return best


def is_all_known(view: View) -> bool:
    """Whether no hidden card can matter, so that a game can be worked out to its end."""
    return not hides_reserves(view) and (talon_is_free(view) or not hides_stock(view))


def _next_moves(view: View) -> list[Move]:
    if hides_stock(view) and not talon_is_free(view):
        return view.legal_moves()
    if turning_is_free(view):
        cards = reachable_cards(view)
    else:
        cards = view.playable_cards() + candidates(view)
    moves = [MOVES[card] for card in dict.fromkeys(cards)]
    return [*moves, DRAW] if hides_stock(view) else moves


def _by_preference(view: View) -> list[Move]:
    """The options of a real choice, in the order that settles equal chances.

    While reserve cards are hidden, it keeps the rows open and the packets as they are, to be
    ready for what turns up. Otherwise it takes the nearest card.
    """
    talon = view.waste + view.stock
    is_guessing = hides_reserves(view)

    def rank(move: Move) -> tuple[int, int]:
        if move.card is None:
            return (1 if is_guessing else 3), 0
        place = talon.index(move.card) if move.card in talon else len(talon)
        deepest_first = -place if is_guessing and view.rules.draw > 1 else 0
        return (2 if chooses_a_row(view, move.card) else 0), deepest_first

    return sorted(choice_options(view), key=rank)


def _chance_by_suit(view: View, card: Card | None) -> float:
    if card and chooses_a_row(view, card):
        return suit_chances(view)[card.suit]
    return chance_after_waiting(view)


def _sample(view: View) -> Sample:
    view = _standard_form(view)
    return sample(view, tuple(_next_moves(view)))


def _draw_passes_nothing_of_use(view: View) -> bool:
    """When drawing one from an unseen stock: whether a draw counts as no worse than any card.

    The card that it covers does not fit, even after a row is started, and comes up twice more.
    It could be missed only if a face-down card let it in, which is worth well under a point.
    """
    if view.rules.draw > 1 or not (hides_stock(view) and hides_reserves(view)):
        return False
    rows = view.foundations
    soon = [rows, *map(rows.with_card, view.playable_cards())]
    is_of_use = any(card.bit & then.fitting for card in view.waste[-1:] for then in soon)
    return redeals_that_count(view) >= 2 and not is_of_use


def _unbeatable_option(view: View) -> dict[Move, float]:
    """When drawing three: the preferred option and its chance, if the stock never spoils it.

    No option can do better than the reserves allow, so the others then need not be tried.
    """
    if view.rules.draw == 1:
        return {}
    by_suit = suit_chances(view)
    highest = max(by_suit.values())
    best_suits = [suit for suit, chance in by_suit.items() if chance == highest]
    for move in _by_preference(view) if highest else ():
        suit = move.card.suit if move.card and move.card.suit in by_suit else best_suits[0]
        if suit in best_suits:
            is_unbeatable = wins_every_guess(_standard_form_for(view, move), move, suit)
            return {move: highest} if is_unbeatable else {}
    return {}


def _standard_form(view: View) -> View:
    """The same choice in a form that turning the stock does not change.

    So the advice stays the same, and is not worked out again, while its card is being fetched.
    """
    if hides_stock(view):
        return view
    while not turning_is_free(view) and (turn := view.stock_move()) and not view.playable_cards():
        view = next(guesses(view)).after(turn).view
    return _at_start_of_pass(view) if turning_is_free(view) else view


def _standard_form_for(view: View, move: Move) -> View:
    """`_standard_form`, for one option. A card that comes up in every pass can as well wait."""
    if not hides_stock(view) and redeals_that_count(view) == ENDLESS:
        start = _at_start_of_pass(view)
        if move.card in start.stock and move.card in reachable_cards(start):
            return start
    return _standard_form(view)


def _at_start_of_pass(view: View) -> View:
    rules = dataclasses.replace(view.rules, redeals=None)
    stock = view.waste + view.stock
    return dataclasses.replace(view, rules=rules, stock=stock, waste=(), redeals_used=1)


@functools.lru_cache(maxsize=64)
def _solved(view: View) -> dict[Move, float]:
    """1 for each option that wins and 0 for each that loses, in a view that hides nothing.

    The searches get growing shares in turn, so that a hard one cannot starve an easy win.
    """
    state, moves = next(guesses(view)), _next_moves(view)
    budget = Budget(_MOST_NODES_WHEN_KNOWN)
    trials = [Trial(state, order, budget) for order in orders_without_cycle(state)]
    open_questions = [(move, trial) for move in moves for trial in trials if trial.allows(move)]
    won: set[Move] = set()
    share = _FIRST_SHARE
    while open_questions and not budget.spent:
        unanswered = []
        for move, trial in open_questions:
            answer = move in won or trial.wins(move, share)
            if answer is None:
                unanswered.append((move, trial))
            elif answer:
                won.add(move)
        open_questions = [(move, trial) for move, trial in unanswered if move not in won]
        share *= 2
    undecided = {move: UNDECIDED for move, _ in open_questions}
    return dict.fromkeys(moves, 0.0) | undecided | dict.fromkeys(won, 1.0)
