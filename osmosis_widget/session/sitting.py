"""One game as a person counts games: a deal, from when it is dealt until it is won or left."""

from __future__ import annotations

import secrets
from datetime import UTC, datetime
from typing import Literal

from ..engine.history import History
from ..engine.rules import Rules
from ..engine.state import State
from .clock import Clock

Outcome = Literal["won", "lost", "unfinished"]
#: "watch" is a player or a list of moves, and "loaded" a game that was over when it arrived.
HELP = ("hint", "undo", "check", "review", "show", "watch", "loaded")
#: What tells one deal from another: the rules and the seed, or else the whole position.
Deal = tuple[Rules, int] | State


def outcome_of(history: History) -> Outcome:
    """Judged after the undone moves too, since looking back through a game does not reopen it."""
    status = history.end.status
    return "unfinished" if status == "playing" else status


def new_id() -> str:
    return secrets.token_hex(5)


class Sitting:
    def __init__(self, history: History, seconds: float = 0.0, help: tuple[str, ...] = ()) -> None:
        self.id = new_id()
        self.began = datetime.now(UTC)
        self.history = history
        self.clock = Clock(seconds)
        self.help = help
        start = history.start
        self.deal: Deal = start if history.seed is None else (start.rules, history.seed)
        #: Its moves as a journal may have them from us. Any others there are another kernel's.
        self.recorded: tuple[str, ...] = ()

    @staticmethod
    def arriving(history: History) -> Sitting:
        """For a game that was played elsewhere, or not yet at all."""
        is_over = history.length > 0 and outcome_of(history) != "unfinished"
        return Sitting(history, help=("loaded",) if is_over else ())

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.history)

    @property
    def is_closed(self) -> bool:
        """Whether its record is final. Playing on differently then begins another game."""
        return self.history.end.score == 52 or "loaded" in self.help

    def note_help(self, kind: str) -> None:
        if kind not in self.help and not self.is_closed:
            self.help = (*self.help, kind)

    def going_on_as(self, history: History) -> Sitting:
        """This sitting, or a new one if the history would undo its final record."""
        if not self.is_closed or history.end.score == 52:
            return self
        if history.length == self.history.length and history.extends(self.history):
            return self
        help = [kind for kind in self.help if kind not in ("loaded", "undo")]
        return Sitting(history, self.clock.seconds, (*help, "undo"))
