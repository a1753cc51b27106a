"""Osmosis solitaire: play it in a notebook, teach it there, and script it."""

from .analysis import players
from .analysis.hints import hint
from .analysis.review import review
from .analysis.simulation import simulate, winnability
from .analysis.solver import solve, winnable_seed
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
    "hint",
    "players",
    "review",
    "simulate",
    "solve",
    "winnability",
    "winnable_seed",
]
