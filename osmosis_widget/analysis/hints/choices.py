"""Finds the real choices in a game that has been played, and judges each by what could be seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.cards import Card, Move
from ...engine.state import State
from ...engine.view import View
from .advice import advise
from .chances import estimate, fair_chances
from .guesses import hides_stock
from .play_on import choice_at, chooses_a_row, harmless_move, is_safe, reachable_cards


class Choice(NamedTuple):
    """One real choice in a game, and what it cost."""

    #: The index in `game.moves` of the move that made the choice.
    move: int
    #: A card, or the turn of the stock that passed the options by.
    played: Move
    #: The chance of a win with each card, as it looked then.
    options: dict[Card, float]
    #: How much lower the chance was with what was played than with the best play.
    given_up: float


def choices_in(start: State, moves: Sequence[Move]) -> Iterator[Choice]:
    """A row for each real choice in these moves. Each is worked out only when it is asked for."""
    state, first = start, 0
    views: list[View] = []
    for move in moves:
        views.append(state.view)
        state = state.after(move)
        if move.card:
            yield from _choices_up_to_a_card(views, moves, first, state.view)
            views, first = [], first + len(views)
    if views:
        yield from _choices_up_to_a_card(views, moves, first, state.view)


def _choices_up_to_a_card(
    views: list[View], moves: Sequence[Move], first: int, end: View
) -> Iterator[Choice]:
    """The choices in a run of turns of the stock, and in the card, if any, that ends the run.

    `views` has the view before each of those moves, which start at `moves[first]`. `end` is the
    view after them.
    """
    last = first + len(views) - 1
    card = moves[last].card
    turns = list(enumerate(views[:-1] if card else views, first))

    # In an unseen stock, a card can be passed at draw after draw. That is one choice.
    passes: dict[tuple[Card, ...], list[Choice]] = {}
    for index, view in turns:
        if hides_stock(view) and (cards := choice_at(view)):
            passes.setdefault(cards, []).append(_judged(view, index, moves[index]))
    rows = [max(same, key=lambda row: row.given_up) for same in passes.values()]

    # In a seen stock, the choice is made where it first arises, and turning carries it out.
    choosing = [
        (index, view) for index, view in enumerate(views, first) if _is_choice_in_seen_stock(view)
    ]
    first_offer = choosing[0][1] if choosing else None
    if card and first_offer and card in choice_at(first_offer):
        row = _judged(first_offer, last, moves[last])
        # Estimates shift as options are passed, and whoever followed them is not to blame.
        if row.given_up and all(advise(view).move is moves[index] for index, view in choosing):
            row = _judged(choosing[-1][1], last, moves[last])
        rows.append(row)
    elif card and _was_a_choice(views[-1], card):
        rows.append(_judged(views[-1], last, moves[last]))
    elif first_offer:
        rows += _passed_for_good(first_offer, [*views[1:], end], moves, first)
    yield from sorted(rows, key=lambda row: row.move)


def _is_choice_in_seen_stock(view: View) -> bool:
    return not hides_stock(view) and bool(choice_at(view))


def _was_a_choice(view: View, card: Card) -> bool:
    """Whether playing this card was a choice, as it also is if a harmless move was passed over."""
    harmless = harmless_move(view)
    return harmless is None or not (harmless.card is card or is_safe(view, card))


def _judged(view: View, index: int, played: Move) -> Choice:
    """The row for a move, by the chances in this view."""
    options = fair_chances(view)
    if played.card and view.rules.draw == 1 and not choice_at(view):
        options = {card: chance for card, chance in options.items() if chooses_a_row(view, card)}
    chances = estimate(view)
    return Choice(index, played, options, max(chances.values()) - chances[played])


def _passed_for_good(
    first_offer: View, later: list[View], moves: Sequence[Move], first: int
) -> list[Choice]:
    """A row for the turn after which the best option could no longer be had, if there is one."""
    options = fair_chances(first_offer)
    best = max(options, key=options.__getitem__)
    for index, view in enumerate(later, first):
        if moves[index].card or hides_stock(view):
            continue
        if best not in reachable_cards(view):
            return [
                Choice(index, moves[index], options, max(options[best] - _best_chance(view), 0.0))
            ]
    return []


def chance_given_up(before: State, move: Move) -> float:
    """What any one move cost, by what could be seen before it."""
    if move is advise(before.view).move:
        return 0.0
    chances = estimate(before.view)
    best = max(chances.values(), default=0.0)
    kept = chances[move] if move in chances else _best_chance(before.after(move).view)
    return max(best - kept, 0.0)


def _best_chance(view: View) -> float:
    return max(estimate(view).values(), default=0.0)
