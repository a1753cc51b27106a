"""Explains the options of a choice in cards: which are buried, and which would wait for them."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.cards import Card, card_of
from ...engine.checks import counted, listed
from ...engine.formats.notation import SUIT_NAMES
from ...engine.view import View
from .advice import advise
from .chances import fair_chances
from .guesses import guesses, hides_reserves, hides_stock
from .play_on import choice_at, chooses_a_row, fetch, reachable_cards

_MOST_WAITS_NAMED = 2


class Wait(NamedTuple):
    """A reserve card that would hold up its pile until a buried card of its rank is played."""

    card: Card
    buried: Card
    #: How many cards lie under `card`, or None if it is face down.
    covers: int | None


def choice_reason(view: View) -> str:
    """At a real choice, what speaks for the best option and against each other suit. Else ''."""
    if not choice_at(view):
        return ""
    chances = fair_chances(view)
    return compared(view, advise(view).card, sorted(chances, key=lambda card: -chances[card]))


def compared(view: View, best: Card | None, rivals: list[Card]) -> str:
    """Sentences on what `best` and its rivals would lead to. `best` is None for drawing on."""
    starters = [
        card for card in dict.fromkeys([best, *rivals]) if card and chooses_a_row(view, card)
    ]
    sentences = []
    if best and view.rules.draw > 1 and (freed := brought_up(view, best)):
        labels = listed(card.label for card in freed)
        sentences.append(f"Taking {best.label} brings {labels} within reach.")
    if starters and hides_stock(view) and hides_reserves(view):
        sentences.append("Until the stock has been seen, nobody can tell which cards are buried.")
    elif any(view.reserves):
        sentences += [_about_suit(view, card.suit) for card in starters]
    return " ".join(sentences)


def buried_cards(view: View) -> list[Card]:
    """The cards known to be covered in a reserve. Once the stock is seen, all unseen ones are."""
    shown = [card for pile in view.reserves for card in pile[:-1] if card]
    return shown if hides_stock(view) else [*shown, *view.unseen]


def waits_if_next(view: View, suit: str) -> list[Wait]:
    """The cards that would wait if this suit got the next row. Those that cover most come first."""
    covers = {card: height for pile in view.reserves for height, card in enumerate(pile) if card}
    covered = buried_cards(view)
    lower_suits = [other for other in SUIT_NAMES if other not in view.foundations.suits + suit]
    waits = [
        Wait(card, buried, covers.get(card))
        for buried in covered
        if buried.suit == suit
        for card in (card_of(buried.rank, other) for other in lower_suits)
        if covers.get(card, card in covered)
    ]
    return sorted(waits, key=lambda wait: -(wait.covers or 0))


def brought_up(view: View, card: Card) -> list[Card]:
    """The stock and waste cards that could be played after this one, and cannot be now."""
    if hides_stock(view):
        return []
    state = next(guesses(view))
    for move in fetch(state, card):
        state = state.after(move)
    talon, before = view.waste + view.stock, reachable_cards(view)
    return [card for card in reachable_cards(state.view) if card in talon and card not in before]


def _about_suit(view: View, suit: str) -> str:
    """A sentence on which cards would wait if this suit got the next row."""
    lead = f"With {SUIT_NAMES[suit]} in row {len(view.foundations.suits) + 1},"
    waits = waits_if_next(view, suit)
    buried = [card.label for card in buried_cards(view) if card.suit == suit]
    if not buried:
        return f"{lead} no card would wait for them, since none is buried."
    if not waits:
        return f"{lead} no pile would be held up by the buried {listed(buried, 'or')}."
    first, *others = waits[:_MOST_WAITS_NAMED]
    clauses = [f"{_waiting(first)} would wait for the buried {first.buried.label}"]
    clauses += [f"{_waiting(wait)} for {wait.buried.label}" for wait in others]
    if more := len(waits[_MOST_WAITS_NAMED:]):
        clauses.append(f"{more} more likewise")
    return f"{lead} {listed(clauses)}."


def _waiting(wait: Wait) -> str:
    where = f"on {counted(wait.covers, 'card')}" if wait.covers else "face down"
    return f"{wait.card.label} ({where})"
