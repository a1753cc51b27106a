"""The table as the browser gets it. js/src/snapshot.ts describes the same shape.

It is built from the player's view, so it cannot hold a face-down card.
"""

from typing import Any

from ..engine.cards import Card
from ..engine.explanations import about_fit, describe_rules
from ..engine.marks import slot_name
from ..engine.text import pass_text, row_text
from ..engine.view import View

Json = dict[str, Any]


def table_snapshot(view: View, assist: bool) -> Json:
    """What lies where and, with assist, what can be played and why."""
    shown = view.shown_waste()
    under = view.waste[-len(shown) - 1] if len(view.waste) > len(shown) else None
    rows = range(len(view.foundations))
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
            {
                "cards": list(map(str, view.foundations[row])),
                "open": view.foundations.open_ranks(row) if assist else [],
                "text": row_text(view, row),
            }
            for row in rows
        ],
        "tips": {str(card): _tip(view, card) for card in view.top_cards() if assist},
    }


def _tip(view: View, card: Card) -> Json:
    """A card's slot, and the slot of the card that allows it or of the gap that blocks it."""
    row = view.foundations.home_row(card)
    cause = view.foundations.prerequisite(card)
    return {
        "fits": view.row_for(card) is not None,
        "slot": slot_name(row, card.rank),
        "cause": cause and slot_name(view.foundations.home_row(cause), cause.rank),
        "text": about_fit(view, card)[1],
    }


def _name(value: str | None) -> str | None:
    return None if value is None else str(value)
