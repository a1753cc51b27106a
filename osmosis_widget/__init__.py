"""Osmosis solitaire: play it in a notebook, teach it there, and script it."""

import importlib
from typing import TYPE_CHECKING

from . import released_paths
from .analysis import players
from .analysis.hints import hint
from .analysis.review import review
from .analysis.simulation import compare, simulate, winnability
from .analysis.solver import solve, winnable_seed
from .engine.cards import Card, Move
from .engine.catalogues import set_language
from .engine.errors import IllegalMoveError, NotationError, OsmosisError, RecordError
from .engine.game import Game, set_replay_writer
from .engine.rules import Rules
from .engine.state import State
from .engine.view import View
from .teaching.lesson import Lesson
from .teaching.questions import Question

if TYPE_CHECKING:
    from .journal import Journal
    from .notebook.puzzles import Puzzles
    from .notebook.quiz import Quiz
    from .notebook.tutorial import Tutorial
    from .notebook.widget import OsmosisWidget
    from .teaching.curriculum import LESSONS

__version__ = "0.4.0"

released_paths.register()
# Imported on first use, like the names below.
set_replay_writer(
    lambda history: importlib.import_module(".notebook.replay", __name__).replay_page(history)
)

# Imported on first use, so that scripts and worker processes load neither ipywidgets nor IPython.
_LAZY = {
    "Journal": ".journal",
    "LESSONS": ".teaching.curriculum",
    "OsmosisWidget": ".notebook.widget",
    "Puzzles": ".notebook.puzzles",
    "Quiz": ".notebook.quiz",
    "Tutorial": ".notebook.tutorial",
}

__all__ = [
    "LESSONS",
    "Card",
    "Game",
    "IllegalMoveError",
    "Journal",
    "Lesson",
    "Move",
    "NotationError",
    "OsmosisError",
    "OsmosisWidget",
    "Puzzles",
    "Question",
    "Quiz",
    "RecordError",
    "Rules",
    "State",
    "Tutorial",
    "View",
    "compare",
    "hint",
    "players",
    "review",
    "set_language",
    "simulate",
    "solve",
    "winnability",
    "winnable_seed",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
