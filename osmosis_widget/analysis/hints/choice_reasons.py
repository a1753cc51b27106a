"""Explains the options of a choice in cards: which are buried, and which would wait for them."""

from __future__ import annotations

from typing import NamedTuple

from ...engine.cards import Card, card_of
from ...engine.formats.notation import SUIT_LETTERS
from ...engine.language import _, ngettext
from ...engine.phrases import all_of, one_of, suit_name
from ...engine.view import View
from .guesses import guesses, hides_reserves, hides_stock
from .harmless import chooses_a_row, fetch, reachable_cards


class Wait(NamedTuple):
    """A reserve card that would hold up its pile until a buried card of its rank is played."""

    card: Card
    buried: Card
    #: How many cards lie under `card`, or None if it is face down.
    covers: int | None


def compared(view: View, best: Card | None, rivals: list[Card]) -> str:
    """Sentences on what `best` and its rivals would lead to. `best` is None for drawing on."""
    starters = [
        card for card in dict.fromkeys([best, *rivals]) if card and chooses_a_row(view, card)
    ]
    sentences = []
    if best and view.rules.draw > 1 and (freed := brought_up(view, best)):
        text = _("Taking {card} brings {cards} within reach.")
        sentences.append(text.format(card=best.label, cards=all_of(card.label for card in freed)))
    if starters and hides_stock(view) and hides_reserves(view):
        sentences.append(
            _("Until the stock has been seen, nobody can tell which cards are buried.")
        )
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
    lower_suits = [other for other in SUIT_LETTERS if other not in view.foundations.suits + suit]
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
    next_row = {"suit": suit_name(suit), "row": len(view.foundations.suits) + 1}
    waits = waits_if_next(view, suit)
    buried = [card.label for card in buried_cards(view) if card.suit == suit]
    if not buried:
        text = _("With {suit} in row {row}, no card would wait for them, since none is buried.")
        return text.format(**next_row)
    if not waits:
        text = _("With {suit} in row {row}, no pile would be held up by the buried {cards}.")
        return text.format(**next_row, cards=one_of(buried))
    first = {"card": _waiting(waits[0]), "buried": waits[0].buried.label}
    if len(waits) == 1:
        text = _("With {suit} in row {row}, {card} would wait for the buried {buried}.")
        return text.format(**next_row, **first)
    second = {"other": _waiting(waits[1]), "other_buried": waits[1].buried.label}
    if len(waits) == 2:
        return _(
            "With {suit} in row {row}, {card} would wait for the buried {buried} and {other} for "
            "{other_buried}."
        ).format(**next_row, **first, **second)
    return ngettext(
        "With {suit} in row {row}, {card} would wait for the buried {buried}, {other} for "
        "{other_buried} and {count} more likewise.",
        "With {suit} in row {row}, {card} would wait for the buried {buried}, {other} for "
        "{other_buried} and {count} more likewise.",
        len(waits) - 2,
    ).format(**next_row, **first, **second, count=len(waits) - 2)


def _waiting(wait: Wait) -> str:
    """The waiting card, with where it lies."""
    if not wait.covers:
        return _("{card} (face down)").format(card=wait.card.label)
    # Translators: a reserve card, and how many cards lie under it.
    text = ngettext("{card} (on {count} card)", "{card} (on {count} cards)", wait.covers)
    return text.format(card=wait.card.label, count=wait.covers)
