"""Puts into words the reasons that `loss_reasons` finds."""

import itertools

from ...engine.cards import Card
from ...engine.language import _, ngettext
from ...engine.phrases import all_of, one_of, suit_name
from .talon import ENDLESS

#: Pairs of suits, the first in a higher row than the second.
Condition = tuple[tuple[str, str], ...]
#: Cards, each with a code for how it waits for the next: "lies under" or "needs". The last has
#: None, and is one that came before.
Chain = tuple[tuple[Card, str | None], ...]


def cycle_text(chain: Chain, conditions: list[Condition]) -> str:
    """'With clubs above hearts, Q♦ lies under Q♠, which needs Q♦.'"""
    if not all(conditions):
        return f"{_chain_text(chain)}."
    orders, *others = map(_condition_text, conditions)
    for other in others:
        # Translators: two orders of the rows, each like "clubs above hearts".
        orders = _("{order}, or with {other}").format(order=orders, other=other)
    # Translators: "With clubs above hearts, Q♦ lies under Q♠, which needs Q♦." {chain} starts with
    # a card and has its own verb, so a colon may suit better than the comma.
    return _("With {order}, {chain}.").format(order=orders, chain=_chain_text(chain))


def _condition_text(condition: Condition) -> str:
    # Translators: the row of the first suit lies higher than that of the other.
    text = _("{suit} above {other}")
    return all_of(
        text.format(suit=suit_name(high), other=suit_name(low)) for high, low in condition
    )


def _chain_text(chain: Chain) -> str:
    """'Q♦ lies under Q♠, which needs Q♦'. A chain has any length, so it is written link by link."""
    text = ""
    for (card, wait), (then, _next_wait) in itertools.pairwise(chain):
        if wait == "lies under":
            # Translators: {chain} ends with a card, to which "which" refers.
            first, later = _("{card} lies under {other}"), _("{chain}, which lies under {other}")
        elif card.rank == then.rank:
            first, later = _("{card} needs {other}"), _("{chain}, which needs {other}")
        else:
            first = _("{card} needs {other} to start its row")
            later = _("{chain}, which needs {other} to start its row")
        text = (later if text else first).format(card=card.label, chain=text, other=then.label)
    return text


def stock_text(labels: list[str], redeals: int, after_cycles: bool) -> str:
    """How the stock keeps these cards from being played. With no labels, there are many of them.

    `after_cycles` says that other orders of the rows have just been ruled out.
    """
    if redeals == ENDLESS:
        return _packets_text(bool(labels), after_cycles).format(cards=one_of(labels))
    if redeals:
        # Translators: this goes into brackets at the end of a sentence, as {redeals_left}.
        left = ngettext("{count} redeal left", "{count} redeals left", redeals).format(
            count=redeals
        )
    else:
        left = _("no redeal left")
    text = _runs_out_text(bool(labels), after_cycles)
    return text.format(cards=all_of(labels), redeals_left=left)


def _packets_text(names_cards: bool, after_cycles: bool) -> str:
    if after_cycles and names_cards:
        return _(
            "With any other order of the rows, however you play, turning three at a time keeps "
            "{cards} from being played."
        )
    if after_cycles:
        return _(
            "With any other order of the rows, however you play, turning three at a time keeps "
            "some cards from being played."
        )
    if names_cards:
        return _("However you play, turning three at a time keeps {cards} from being played.")
    return _("However you play, turning three at a time keeps some cards from being played.")


def _runs_out_text(names_cards: bool, after_cycles: bool) -> str:
    if after_cycles and names_cards:
        return _(
            "With any other order of the rows, however you play, the stock runs out before "
            "{cards} can be played ({redeals_left})."
        )
    if after_cycles:
        return _(
            "With any other order of the rows, however you play, the stock runs out before "
            "every card can be played ({redeals_left})."
        )
    if names_cards:
        return _(
            "However you play, the stock runs out before {cards} can be played ({redeals_left})."
        )
    return _(
        "However you play, the stock runs out before every card can be played ({redeals_left})."
    )
