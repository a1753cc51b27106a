"""Our cards, as SVG on a 60 by 90 sheet. The front end draws from the same card_art.json."""

import functools
import json
from importlib import resources
from typing import Any

from ..cards import Card

WIDTH, HEIGHT = 60, 90
_BLANK = f"<rect width='{WIDTH}' height='{HEIGHT}' rx='6' fill='#fffefa' stroke='#8d958f'/>"
_TWO_INKS = {"C": "#1d2230", "D": "#c4162a", "H": "#c4162a", "S": "#1d2230"}
_FOUR_INKS = _TWO_INKS | {"C": "#0b7032", "D": "#1255c4"}


@functools.cache
def _art() -> Any:
    return json.loads((resources.files(__package__) / "card_art.json").read_text("utf-8"))


def suit_svg(suit: str, four_color: bool) -> str:
    """A suit's sign, about 20 wide, around the origin."""
    ink = (_FOUR_INKS if four_color else _TWO_INKS)[suit]
    return f"<path class='o-pip' d='{_art()['suits'][suit]}' color='{ink}' fill='{ink}'/>"


def card_svg(card: Card | None, four_color: bool) -> str:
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
    ink = (_FOUR_INKS if four_color else _TWO_INKS)[card.suit]
    return f"<g data-card='{card}' color='{ink}' fill='{ink}'>{_BLANK}{face}</g>"
