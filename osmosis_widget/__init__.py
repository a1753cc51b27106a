"""Osmosis solitaire: play it in a notebook, teach it there, and script it."""

from .engine.cards import Card, Move
from .engine.errors import IllegalMoveError, NotationError, OsmosisError, RecordError
from .engine.game import Game
from .engine.rules import Rules
from .engine.state import State
from .engine.view import View

__all__ = [
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "OsmosisError",
    "RecordError",
    "Rules",
    "State",
    "View",
]
