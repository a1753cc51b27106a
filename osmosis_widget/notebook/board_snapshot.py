"""The cards' part of a snapshot. It is built from the view, so it holds no face-down card."""

from ..engine.cards import Card
from ..engine.display.marks import slot_name
from ..engine.display.text import pass_text, row_text
from ..engine.explanations import about_fit, describe_rules
from ..engine.formats.notation import SUIT_LETTERS
from ..engine.foundations import Foundations
from ..engine.language import _, cached_per_language
from ..engine.stock import packets
from ..engine.view import View, unseen_line
from .snapshot_types import Board, Memory, Pass, Row, Tip


def board_snapshot(view: View, assist: bool) -> Board:
    """What lies where and, with assist, what can be played and why."""
    shown = view.shown_waste()
    under = view.waste[-len(shown) - 1] if len(view.waste) > len(shown) else None
    rows = view.foundations
    return {
        "score": view.score,
        "pass": pass_text(view),
        "base": view.base_rank,
        "rules": list(describe_rules(view.rules, view.base_rank)),
        "fanned": view.rules.draw > 1,
        "peek": view.rules.peek,
        "reserves": [[_name(card) for card in pile] for pile in view.shown_reserves()],
        "waste": {"cards": list(map(str, shown)), "under": _name(under), "count": len(view.waste)},
        "stock": {
            "open": view.rules.open_stock,
            "card": _name(view.shown_stock()),
            "count": len(view.stock),
            "move": _name(view.stock_move()),
        },
        "rows": [
            _row(index, cards, tuple(rows.open_ranks(index) if assist else ()))
            for index, cards in enumerate(rows)
        ],
        "landings": _landings(view),
        "memory": memory_of(view) if assist else None,
        "tips": {str(card): _tip(rows, card) for card in view.top_cards() if assist},
    }


def _landings(view: View) -> dict[str, str]:
    """The slot of each playable card, so that a client can start moving it at once."""
    return {str(card): _tip(view.foundations, card)["slot"] for card in view.playable_cards()}


def memory_of(view: View) -> Memory:
    """What a perfect memory would know."""
    return {"unseen": _unseen(view), "passes": _passes(view) if view.rules.draw > 1 else []}


def _unseen(view: View) -> dict[str, list[int]] | None:
    """The ranks buried in the reserves, by suit, which tells nothing of where they lie."""
    if (cards := unseen_line(view)) is None:
        return None
    unseen: dict[str, list[int]] = {suit: [] for suit in SUIT_LETTERS}
    for card in cards:
        unseen[card.suit].append(card.rank)
    return unseen


def _passes(view: View) -> list[Pass]:
    """The packets of this pass and of the next, where any of their cards is known."""
    piles = {_("Still to come"): view.stock}
    if view.redeals_left != 0 and view.waste:
        piles[_("Next pass")] = view.waste + view.stock
    return [
        {"label": label, "packets": list(map(_packet, packets(pile, view.rules.draw)))}
        for label, pile in piles.items()
        if any(pile)
    ]


def _packet(cards: tuple[Card | None, ...]) -> str:
    return " ".join(card or "?" for card in cards)


# Most moves leave most rows and tips as they were, and these were half the cost of a snapshot.
@cached_per_language
def _row(index: int, cards: tuple[Card, ...], open_ranks: tuple[int, ...]) -> Row:
    return {
        "cards": list(map(str, cards)),
        "open": list(open_ranks),
        "text": row_text(index, cards),
    }


@cached_per_language
def _tip(rows: Foundations, card: Card) -> Tip:
    """A card's slot, and the slot of the card that allows it or of the gap that blocks it."""
    cause = rows.prerequisite(card)
    return {
        "fits": bool(card.bit & rows.fitting),
        "slot": slot_name(rows.home_row(card), card.rank),
        "cause": cause and slot_name(rows.home_row(cause), cause.rank),
        "text": about_fit(rows, card)[1],
    }


def _name(value: str | None) -> str | None:
    return None if value is None else str(value)
