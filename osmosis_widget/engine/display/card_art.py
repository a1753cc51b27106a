"""Our cards, as SVG on a 60 by 90 sheet. The front end draws from the same card_art.json."""

import functools
import json
from importlib import resources
from typing import Any

from ..cards import Card

WIDTH, HEIGHT = 60, 90
_BLANK = f"<rect width='{WIDTH}' height='{HEIGHT}' rx='6' fill='#fffefa' stroke='#8d958f'/>"


@functools.cache
def _art() -> Any:
    return json.loads((resources.files(__package__) / "card_art.json").read_text("utf-8"))


def card_svg(card: Card | None) -> str:
    """A card's face, or for None a card's back."""
    art = _art()
    if card is None:
        return f"{_BLANK}{art['back']}"
    rank, suit = card[0], art["suits"][card.suit]
    if rank in art["front"]:
        figure = art["court"].format(
            suit=suit, behind=art["behind"][rank], front=art["front"][rank]
        )
    else:
        figure = art["pip"].format(suit=suit)
    face = art["face"].format(rank=art["ranks"][rank], suit=suit, figure=figure)
    ink = "#c4162a" if card.suit in "DH" else "#1d2230"
    return f"<g data-card='{card}' color='{ink}' fill='{ink}'>{_BLANK}{face}</g>"
