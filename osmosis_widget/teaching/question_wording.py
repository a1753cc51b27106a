"""The words that go with a question, in the current language."""

from collections.abc import Iterable

from ..engine.cards import CARDS, DRAW, Card, Move
from ..engine.formats.notation import SUIT_LETTERS
from ..engine.language import _
from ..engine.phrases import one_of
from ..engine.view import View
from .answer_keys import REASONS


def asking_text(view: View, kind: str, card: Card | None, options: Iterable[Move]) -> str:
    """The usual question itself, which suits paper as well as the table."""
    if card:
        if kind == "why-not":
            return _("Why can {card} not be played?").format(card=card.label)
        return _("Which card must come first, before {card} can be played?").format(card=card.label)
    if kind == "playable":
        return _("Which of these cards can be played?")
    names = one_of(map(option_name, options))
    if kind == "choice":
        # Translators: {options} is a list of cards, which may end with "drawing on".
        return _("Which gives the best chance to win: {options}?").format(options=names)
    row = len(view.foundations.suits) + 1
    return _("Which should start row {row}: {cards}?").format(row=row, cards=names)


def table_note(view: View, kind: str) -> str:
    """What follows the usual question on the table."""
    if kind == "playable":
        return _("Click each one, then check your answer.")
    if kind == "first":
        # Translators: "it" is the card that answers the question.
        return _("Click it.")
    return _buried_text(view) if kind == "suit" else ""


def option_name(move: Move) -> str:
    # Translators: the option of turning the stock, in a list of cards that could be played instead.
    return move.card.label if move.card else _("drawing on")


def answer_label(answer: str) -> str:
    """How a card, "draw" or one of `REASONS` is shown."""
    if answer in CARDS:
        return CARDS[answer].label
    labels = {
        DRAW: _("Draw on"),
        # Translators: this and the next three are answers to "Why can 9♠ not be played?"
        REASONS["row-not-started"]: _("Its suit has no row yet."),
        REASONS["rank-not-above"]: _("The row directly above lacks its rank."),
        REASONS["covered"]: _("Another card lies on top of it."),
        REASONS["out-of-order"]: _("It is not the next rank in order."),
    }
    return labels[answer]


def stock_order_text(view: View) -> str:
    """The order of the stock and the waste, where the player has seen it and it can matter."""
    if view.rules.draw == 1 and view.redeals_left is None:
        return ""
    piles = [
        (_("The waste, from the bottom: {cards}."), view.waste),
        (_("The stock, from the top: {cards}."), view.stock),
    ]
    return " ".join(
        text.format(cards=" ".join(card.label for card in pile if card))
        for text, pile in piles
        if len(pile) > 1 and all(pile)
    )


def _buried_text(view: View) -> str:
    """Lists the cards known to lie face down in the reserves. Empty until the stock is seen."""
    if not view.unseen or len(view.unseen) != sum(pile.count(None) for pile in view.reserves):
        return ""
    by_suit = (
        " ".join(card.label for card in view.unseen if card.suit == suit) for suit in SUIT_LETTERS
    )
    return _(
        "You have been through the stock, so the cards that you have not seen lie face down in "
        "the reserves: {cards}."
    ).format(cards=", ".join(filter(None, by_suit)))
