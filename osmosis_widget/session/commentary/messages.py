"""`Message`: the sentence under the table, with whatever it points at."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple

from ...engine.cards import Card, Move
from ...engine.display.marks import printable

_LONGEST_ERROR = 200
_PACKAGE = str(Path(__file__).parents[2])

#: The option in a review that puts a choice off, where the losing move made it too soon.
WAIT = "wait"


class Message(NamedTuple):
    """What a table says until the game next changes, and what it shows along with that."""

    text: str
    tone: Literal["plain", "good", "bad"] = "plain"
    #: Cards and places to point at for as long as the message stands.
    marks: tuple[str, ...] = ()
    #: Cards that it only names. They are marked less strongly, since they are not to be played.
    mentions: tuple[Card, ...] = ()
    #: The card that was refused.
    refused: str | None = None
    #: Controls to show beside it.
    offers: tuple[str, ...] = ()
    #: The chance with each option of a choice (a card or "draw"), and the one that was chosen.
    chances: Mapping[Card, float] | Mapping[Move, float] = MappingProxyType({})
    chosen: str | None = None
    #: Whether it asks the question of a choice, so that the options are shown even without assist.
    asks: bool = False
    #: Whether it only says where the game stands, so that a table may add the question of a choice.
    is_arrival: bool = False
    #: A review turns the reserves face up, and may blame a move and show a chain of waiting cards.
    is_review: bool = False
    blamed: str | None = None
    chain: tuple[tuple[Card, str | None], ...] = ()
    #: The options in a review that keep the game winnable (a card or WAIT), each with its moves.
    remedies: Mapping[str, tuple[Move, ...]] = MappingProxyType({})


def failure(who: str, error: BaseException) -> Message:
    """Says that `who` raised an error, and where in the user's own code.

    Like the error itself, this is for a programmer, and stays in English.
    """
    detail = printable(str(error))[:_LONGEST_ERROR]
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    place = f" in {own[-1].name}, line {own[-1].lineno}" if own else ""
    return Message(f"{who} raised {type(error).__name__}{place}: {detail}", "bad")


def cause_of(error: Exception) -> str:
    """Why a file could not be used, without the error's number or class."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error).rstrip(".")
