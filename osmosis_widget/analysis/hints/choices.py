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
from .harmless import (
    choice_at,
    chooses_a_row,
    harmless_move,
    is_safe,
    is_safe_to_turn,
    reachable_cards,
)


class Choice(NamedTuple):
    """One real choice in a game, and what it cost."""

    #: The index in `game.moves` of the move that made the choice.
    move: int
    #: A card, or the turn of the stock that passed a card by.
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
    rows = _draws_from_an_unseen_stock(turns, moves)

    # In a seen stock, the turns that go straight to the card belong to the choice of that card.
    fetched_from = max(
        (index + 1 for index, view in turns if not card or _is_detour(view, card)), default=first
    )
    rows += _detours(turns[: fetched_from - first], [*views[1:], end], moves)
    if card:
        rows += _choice_of_card(views[fetched_from - first :], moves, fetched_from)
    yield from sorted(rows, key=lambda row: row.move)


def _draws_from_an_unseen_stock(
    turns: list[tuple[int, View]], moves: Sequence[Move]
) -> list[Choice]:
    """The same cards can be passed at draw after draw. That is one choice."""
    passes: dict[tuple[Card, ...], list[Choice]] = {}
    for index, view in turns:
        if not hides_stock(view):
            continue
        is_choice = bool(choice_at(view))
        if is_choice or (not is_safe_to_turn(view) and _has_harmless_card(view)):
            row = _judged(view, index, moves[index])
            if is_choice or row.given_up:
                passes.setdefault(tuple(row.options), []).append(row)
    return [max(same, key=lambda row: row.given_up) for same in passes.values()]


def _detours(
    turns: list[tuple[int, View]], views_after: list[View], moves: Sequence[Move]
) -> list[Choice]:
    """Of turns of a seen stock that fetch no card, a row for each that cost some of the chance.

    If none did, the first that put a real choice's best option out of reach is still a choice.
    """
    costly, free = [], []
    for (index, view), after in zip(turns, views_after, strict=False):
        if hides_stock(view) or is_safe_to_turn(view):
            continue
        options, turn = fair_chances(view), moves[index]
        # The turn shows no new card, so any fall in the chance is its doing.
        fall = _best_chance(view) - _best_chance(after)
        if fall > 0 and turn is not advise(view).move:
            costly.append(Choice(index, turn, options, fall))
        elif choice_at(view):
            best = max(options, key=options.__getitem__)
            if best not in reachable_cards(after):
                free.append(Choice(index, turn, options, 0.0))
    return costly or free[:1]


def _choice_of_card(views: list[View], moves: Sequence[Move], first: int) -> list[Choice]:
    """The row, if any, for a card that was fetched and played, judged where it was first offered.

    `views` has the view before each of those moves, which start at `moves[first]`.
    """
    last = first + len(views) - 1
    played = moves[last]
    offers = [
        (index, view)
        for index, view in enumerate(views, first)
        if not hides_stock(view) and played.card in choice_at(view)
    ]
    if not offers:
        return [_judged(views[-1], last, played)] if _was_a_choice(views[-1], played) else []
    row = _judged(offers[0][1], last, played)
    # Estimates shift as options are passed, and whoever followed them is not to blame.
    if row.given_up and all(advise(view).move is moves[index] for index, view in offers):
        row = _judged(offers[-1][1], last, played)
    return [row]


def _has_harmless_card(view: View) -> bool:
    harmless = harmless_move(view)
    return bool(harmless and harmless.card)


def _is_detour(view: View, card: Card) -> bool:
    """Whether turning the stock here risks something, and is not needed to reach this card."""
    return not is_safe_to_turn(view) and (card in view.top_cards() or _has_harmless_card(view))


def _was_a_choice(view: View, played: Move) -> bool:
    """Whether playing a card was a choice, as it also is if a harmless move was passed over."""
    harmless = harmless_move(view)
    return harmless is None or not (harmless is played or is_safe(view, Card(played)))


def _judged(view: View, index: int, played: Move) -> Choice:
    """The row for a move, by the chances in this view."""
    options = fair_chances(view)
    if played.card and view.rules.draw == 1 and not choice_at(view):
        options = {card: chance for card, chance in options.items() if chooses_a_row(view, card)}
    chances = estimate(view)
    return Choice(index, played, options, max(chances.values()) - chances[played])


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
