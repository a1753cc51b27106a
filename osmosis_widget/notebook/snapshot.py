"""The table as the browser gets it. js/src/snapshot.ts describes the same shape.

It is built from the player's view, so it cannot hold a face-down card.
"""

import functools
from typing import Any

from ..engine.cards import Card
from ..engine.display.marks import slot_name
from ..engine.display.text import pass_text, row_text
from ..engine.explanations import about_fit, describe_rules
from ..engine.foundations import Foundations
from ..engine.view import View

Json = dict[str, Any]


def table_snapshot(view: View, assist: bool) -> Json:
    """What lies where and, with assist, what can be played and why."""
    shown = view.shown_waste()
    under = view.waste[-len(shown) - 1] if len(view.waste) > len(shown) else None
    rows = view.foundations
    return {
        "score": view.score,
        "pass": pass_text(view),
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
        "tips": {str(card): _tip(rows, card) for card in view.top_cards() if assist},
    }


# Most moves leave most rows and tips as they were, and these were half the cost of a snapshot.
@functools.lru_cache(maxsize=64)
def _row(index: int, cards: tuple[Card, ...], open_ranks: tuple[int, ...]) -> Json:
    return {
        "cards": list(map(str, cards)),
        "open": list(open_ranks),
        "text": row_text(index, cards),
    }


@functools.lru_cache(maxsize=64)
def _tip(rows: Foundations, card: Card) -> Json:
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
