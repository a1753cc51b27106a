"""An attempt at a deal: what a person counts as one game, and a journal keeps as one row."""

from __future__ import annotations

import copy
import secrets
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from ..engine.changes import Transition
from ..engine.history import History
from ..engine.rules import Rules
from ..engine.state import State
from .clock import Clock, next_stamp

Outcome = Literal["won", "lost", "unfinished"]
#: "watch" is a player or a list of moves. A "loaded" game arrived over, or with a link's moves.
HELP = ("hint", "undo", "check", "review", "show", "watch", "loaded")
#: What tells one deal from another: the rules and the seed, or else the whole position.
Deal = tuple[Rules, int] | State
#: Replacing fewer moves than this is a correction. Replacing this many begins another attempt.
MOVES_WORTH_KEEPING = 10


def deal_of(history: History) -> Deal:
    return history.start if history.seed is None else (history.start.rules, history.seed)


def outcome_of(history: History) -> Outcome:
    """How the game ends after all its moves, since looking back through it does not reopen it."""
    status = history.end.status
    return "unfinished" if status == "playing" else status


def is_restart(change: Transition) -> bool:
    """Whether it is a jump to the start. That is not yet help, since it may have been a slip."""
    return change.after.cursor == 0 and change.kind != "undo"


def new_id() -> str:
    """Eight random characters. A journal repeats an id on each line, so it is kept short."""
    return secrets.token_urlsafe(6)


class Notes(NamedTuple):
    """What is known of an attempt that its moves do not show."""

    #: The kinds of help used before the game ended, in the order of their first use.
    help: tuple[str, ...] = ()
    #: Those used afterwards. They leave this attempt as it was, and count against the next.
    later_help: tuple[str, ...] = ()
    #: The index of the first move that was made after some help, if there has been any.
    helped_from: int | None = None
    #: A bit for each move that Play on made, the first move lowest.
    automatic: int = 0
    #: If the attempt branched off from another, how many moves the two have in common.
    inherited: int | None = None
    #: How many moves had been made when the game ended. Drawing stays legal in a lost game.
    end: int | None = None
    #: Whether Undo has taken back the deal or the move that began it. It then leaves the
    #: tally, and is listed only if it has MOVES_WORTH_KEEPING moves.
    taken_back: bool = False

    def with_help(self, kind: str, moves_made: int) -> Notes:
        if kind in self.help or kind in self.later_help:
            return self
        if self.end is not None:
            return self._replace(later_help=(*self.later_help, kind))
        helped_from = moves_made if self.helped_from is None else self.helped_from
        return self._replace(help=(*self.help, kind), helped_from=helped_from)

    def with_moves(self, first: int, length: int, is_automatic: bool) -> Notes:
        """The notes once the moves from index `first` up to `length` have been made or remade."""
        automatic, helped_from, inherited = self.automatic, self.helped_from, self.inherited
        # The bits of the replaced moves are cleared, and those of automatic new moves are set.
        if automatic:
            automatic &= (1 << first) - 1
        if is_automatic:
            automatic |= (1 << length) - (1 << first)
        return self._replace(
            automatic=automatic,
            helped_from=None if helped_from is None else min(helped_from, first),
            inherited=None if inherited is None else min(inherited, first),
        )


class GameAttempt:
    """One attempt while it is on a table, or while Undo can bring it back there."""

    def __init__(self, history: History, notes: Notes | None = None, seconds: float = 0.0) -> None:
        self.id = new_id()
        self.history = history
        self.notes = notes or Notes()
        self.clock = Clock(seconds)
        self.deal = deal_of(history)
        #: The time of the first move, or until then of the deal.
        self.when = datetime.now(UTC)
        #: When the latest move was made, as a number from `clock.next_stamp`.
        self.played = next_stamp()
        #: The journal's record that this attempt was resumed from, if it was.
        self.origin: object = None
        self._note_end()

    @staticmethod
    def arriving(history: History) -> GameAttempt:
        """The attempt for a game whose moves, if it has any, were not made at this table."""
        is_over = history.length > 0 and outcome_of(history) != "unfinished"
        return GameAttempt(history, Notes().with_help("loaded", 0) if is_over else None)

    @property
    def is_own(self) -> bool:
        """Whether the person made the moves, and not Show me, a watched player or someone else."""
        return {"show", "watch", "loaded"}.isdisjoint(self.notes.help)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.history)

    def note_help(self, kind: str) -> None:
        self.notes = self.notes.with_help(kind, self.history.length)

    def can_continue_as(self, history: History, moves_kept: int) -> bool:
        """Whether another line of moves would be the same attempt.

        The new line starts with `moves_kept` of the present one, and the rest would be dropped.
        """
        if self.notes.end is not None:
            return history.shared_length(self.history) >= self.notes.end
        if "loaded" in self.notes.help and not moves_kept:
            return False
        dropped = self.history.length - moves_kept
        return dropped < MOVES_WORTH_KEEPING or history.extends(self.history)

    def after(self, change: Transition, is_automatic: bool = False) -> GameAttempt:
        """Follow a move, a jump or a new game, and return the attempt that is then on the table."""
        history = change.after
        if history is self.history:
            return self
        if change.kind == "play":
            return self._continued_by(history, change.before.cursor, is_automatic)
        if change.kind == "deal" or not self._has_moves_of(history):
            return GameAttempt.arriving(history)
        return self.go_to(history, is_taking_back=not is_restart(change))

    def go_to(self, history: History, is_taking_back: bool) -> GameAttempt:
        """Go to another of this attempt's histories, as Undo does, and return the attempt there.

        If the person `is_taking_back` moves, an earlier position counts as help. A new move from
        an earlier position always does.
        """
        self.mark_taken_back(False)
        if not self._has_moves_of(history):
            return self._continued_by(history, history.shared_length(self.history), False)
        if is_taking_back and history.cursor < self.history.cursor and self.notes.end is None:
            self.note_help("undo")
        self.history = history
        return self

    def leave(self, was_branched_from: bool) -> None:
        """Take the attempt off the table. Its row should then show the moves that were made."""
        self.clock.run_if(False)
        if was_branched_from or not self.history.cursor:
            self.history = self.history.at(self.history.length)

    def copy(self) -> GameAttempt:
        """The same attempt for another session, with a clock of its own."""
        twin = copy.copy(self)
        twin.clock = Clock(self.clock.seconds)
        return twin

    def mark_taken_back(self, is_taken_back: bool) -> None:
        """An attempt that has ended stays on record, and so does one that the journal gave us."""
        self.notes = self.notes._replace(
            taken_back=is_taken_back and self.notes.end is None and self.origin is None
        )

    def _has_moves_of(self, history: History) -> bool:
        """Whether the history is this attempt's deal and exactly its moves, at any cursor."""
        return history.is_like(self.history.at(history.cursor))

    def _continued_by(self, history: History, moves_kept: int, is_automatic: bool) -> GameAttempt:
        """The attempt after new moves: this one, or a new one that inherits its help and clock."""
        attempt = self if self.can_continue_as(history, moves_kept) else self._branch(moves_kept)
        if moves_kept < self.history.length:
            attempt.note_help("undo")
        if attempt.notes.end is None:
            attempt.played = next_stamp()
            attempt.notes = attempt.notes.with_moves(moves_kept, history.length, is_automatic)
        if not attempt.history.length:
            attempt.when = datetime.now(UTC)
        attempt.history = history
        attempt._note_end()
        return attempt

    def _branch(self, moves_kept: int) -> GameAttempt:
        notes = self.notes
        used = {*notes.help, *notes.later_help, "undo"}
        if not moves_kept:
            used.discard("loaded")
        inherited = Notes(
            help=tuple(kind for kind in HELP if kind in used),
            helped_from=moves_kept if notes.helped_from is None else notes.helped_from,
            automatic=notes.automatic,
            inherited=moves_kept,
        )
        at_start = History.starting_at(self.history.start, self.history.seed)
        return GameAttempt(at_start, inherited, self.clock.seconds)

    def _note_end(self) -> None:
        if self.notes.end is None and self.history.length and self.outcome != "unfinished":
            self.notes = self.notes._replace(end=self.history.length)
