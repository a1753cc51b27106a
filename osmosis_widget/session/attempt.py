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


class GameAttempt:
    def __init__(self, history: History, seconds: float = 0.0, help: tuple[str, ...] = ()) -> None:
        self.id = new_id()
        self.began = datetime.now(UTC)
        self._won: History | None = None
        self._later_help: set[str] = set()
        self.follow(history)
        self.clock = Clock(seconds)
        self.help = help
        start = history.start
        self.deal: Deal = start if history.seed is None else (start.rules, history.seed)
        #: Its moves as a journal may have them from us. Any others there are another kernel's.
        self.recorded: tuple[str, ...] = ()

    @staticmethod
    def arriving(history: History) -> GameAttempt:
        """For a game that was played elsewhere, or not yet at all."""
        is_over = history.length > 0 and outcome_of(history) != "unfinished"
        return GameAttempt(history, help=("loaded",) if is_over else ())

    @property
    def record(self) -> History:
        """What is kept of it. A win stays whole while the same moves are played over again."""
        won = self._won
        return won.at(self.history.cursor) if won else self.history

    @property
    def outcome(self) -> Outcome:
        return "won" if self._won else outcome_of(self.history)

    @property
    def is_closed(self) -> bool:
        """Whether its record is final. Playing on differently then begins another game."""
        return self._won is not None or "loaded" in self.help

    def follow(self, history: History) -> None:
        self.history = history
        if history.end.score == 52:
            self._won = history

    def note_help(self, kind: str) -> None:
        if self.is_closed:
            self._later_help.add(kind)
        elif kind not in self.help:
            self.help = (*self.help, kind)

    def continued_by(self, history: History) -> GameAttempt:
        """This attempt, or a new one if the history departs from its final record."""
        record = self.record
        is_whole = self._won is not None or history.length == record.length
        if not self.is_closed or (is_whole and record.extends(history)):
            return self
        used = {*self.help, *self._later_help, "undo"} - {"loaded"}
        return GameAttempt(
            history, self.clock.seconds, tuple(kind for kind in HELP if kind in used)
        )
