"""Explains the answer to a choice of suit by the lessons' rule of thumb.

The rule gives the next row to the suit that holds up the fewest cards, and in a tie to the one with
the fewest buried. The answer itself comes from the chances, so the rule can be wrong about it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..analysis.hints.choice_reasons import Wait, buried_cards, waits_if_next
from ..engine.cards import Card
from ..engine.language import _, ngettext
from ..engine.phrases import all_of
from ..engine.view import View


class Reason(NamedTuple):
    """What is said of an answer, and the cards to point at."""

    text: str
    marks: tuple[Card, ...] = ()
    #: Buried cards that it names, which are marked less strongly.
    mentions: tuple[Card, ...] = ()


class _Cost(NamedTuple):
    """What the rule counts against a suit. Lower is better."""

    held_up: int
    buried: int


def reason_by_rule(view: View, right: Sequence[Card], wrong: Sequence[Card]) -> Reason:
    """Why the rule prefers a right card to the first wrong one, or else that it does not."""
    costs = {card: _cost(view, card.suit) for card in (*right, *wrong)}
    card, rival = min(right, key=costs.__getitem__), min(wrong, key=costs.__getitem__)
    if costs[rival] < costs[card]:
        # Translators: the rule of thumb is the lessons' way to choose a suit.
        text = _("The rule of thumb would pick {rival}, but this is an exception to it.")
        return Reason(text.format(rival=rival.label))
    if costs[rival] == costs[card]:
        text = _("The rule of thumb cannot tell {card} from {rival} here.")
        return Reason(text.format(card=card.label, rival=rival.label))
    rival = wrong[0]
    if costs[rival].held_up == costs[card].held_up:
        return Reason(_by_buried_cards(card, costs[card], rival, costs[rival]))
    waits = _top_cards_waiting(view, rival.suit)
    tops = tuple(wait.card for wait in waits)
    buried = tuple(dict.fromkeys(wait.buried for wait in waits))
    text = _by_cards_held_up(costs[card].held_up, costs[rival].held_up).format(
        rival=rival.label,
        tops=all_of(each.label for each in tops),
        buried=all_of(each.label for each in buried),
        count=costs[rival].held_up,
        card=card.label,
        fewer=costs[card].held_up,
    )
    return Reason(text, tops, buried)


def _top_cards_waiting(view: View, suit: str) -> list[Wait]:
    """The reserves' top cards that cover others, and would wait if this suit got the next row."""
    return [wait for wait in waits_if_next(view, suit) if wait.card in view.top_cards()]


def _cost(view: View, suit: str) -> _Cost:
    held_up = sum(wait.covers or 0 for wait in _top_cards_waiting(view, suit))
    return _Cost(held_up, sum(card.suit == suit for card in buried_cards(view)))


def _by_cards_held_up(fewer: int, count: int) -> str:
    if not fewer:
        # Translators: {rival} and {card} could each start the next row. {tops} is one or more top
        # cards of the reserves, and {buried} one or more covered cards. {count} lie under {tops}.
        return ngettext(
            "{rival} would make {tops} wait for the buried {buried}, and so hold up {count} card; "
            "{card} holds up none.",
            "{rival} would make {tops} wait for the buried {buried}, and so hold up {count} cards; "
            "{card} holds up none.",
            count,
        )
    # Translators: as the message that ends "holds up none". {fewer} is a number of cards.
    return ngettext(
        "{rival} would make {tops} wait for the buried {buried}, and so hold up {count} card; "
        "{card} holds up only {fewer}.",
        "{rival} would make {tops} wait for the buried {buried}, and so hold up {count} cards; "
        "{card} holds up only {fewer}.",
        count,
    )


def _by_buried_cards(card: Card, cost: _Cost, rival: Card, rival_cost: _Cost) -> str:
    if cost.held_up:
        # Translators: {fewer} and {more} are the numbers of buried cards in the two cards' suits.
        text = ngettext(
            "{card} and {rival} would each hold up {count} card, so take the suit with fewer "
            "buried cards: {fewer} against {more}.",
            "{card} and {rival} would each hold up {count} cards, so take the suit with fewer "
            "buried cards: {fewer} against {more}.",
            cost.held_up,
        )
    else:
        # Translators: {fewer} and {more} are the numbers of buried cards in the two cards' suits.
        text = _(
            "Neither {card} nor {rival} would hold up a card, so take the suit with fewer buried "
            "cards: {fewer} against {more}."
        )
    return text.format(
        card=card.label,
        rival=rival.label,
        count=cost.held_up,
        fewer=cost.buried,
        more=rival_cost.buried,
    )
