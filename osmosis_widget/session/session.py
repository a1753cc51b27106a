"""The session: everything that goes with a game while it is shown, whichever widgets show it.

A cell that is run again makes a new widget, so nothing that a person would miss lives in one. The
attempt, the Undo stack, the playback, the message and the files belong to the game's one session.
Its methods are called with the game's lock held.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from ..engine.cards import Move
from ..engine.changes import ChangeKind, Transition
from ..engine.game import Game, history_of, last_transition, listener_of, set_history, set_listener
from ..engine.history import History
from ..engine.language import Language, _, current_language
from .attempt import GameAttempt, is_restart
from .commentary.messages import Message
from .commentary.narration import arrival, undo_text
from .playback import Pace, Planner, PlaybackRunner
from .rating import EndingRater, GameRating
from .revisions import Revisions
from .tally import NO_RESULTS, AttemptResult, Standings, Tally
from .undo import TableState, UndoEntry, UndoName, UndoStack


class Repainter(Protocol):
    """What a session asks of the tables that show it. `notebook.repainter` implements it."""

    def refresh(self) -> None:
        """Repaint the tables."""

    def catch_up(self) -> None:
        """Update the tables' traits, such as the score and the tally, and then repaint them."""

    @property
    def pace(self) -> Pace:
        """What should set off a playback's moves, given where the game is shown."""


class SessionFile(Protocol):
    """A file that is kept up to date with a session: an autosave or a journal."""

    @property
    def notice(self) -> str:
        """What the person should know about the file, such as why it is not being written."""

    def save(self, is_played: bool) -> None:
        """Queue the session's attempt for writing. `is_played` is false if only the clock stopped,
        or the table has just been opened."""

    def moved_to(self, session: Session) -> SessionFile:
        """Follow another session, because the table has been given another game."""

    def flush(self) -> None:
        """Write what is queued now."""

    def close(self) -> None:
        """Write what is queued, and stop following the session."""


class Recorder(Protocol):
    """What a session asks of whatever records its games in a journal, beyond saving them."""

    def tally(self) -> Tally:
        """The tally of all the journal's games."""

    def standings(self) -> Standings:
        """What the results of those games add up to."""

    def add_rating(self, history: History, rating: GameRating) -> None:
        """Keep the rating of a game that has ended. Called without the lock."""


class _Intent(NamedTuple):
    """What a table means by the change that it is about to make to the game.

    The game reports every change alike, so this is how the session tells a click from a script.
    """

    #: The id of the client, or None for a script.
    author: str | None
    #: What Undo should record it as, or None for nothing.
    undo_name: UndoName | None = None
    #: Consecutive changes with the same group, such as the moves of Play on, become one entry.
    undo_group: object = None
    #: The attempt that Undo, Redo or My games is going back to.
    attempt: GameAttempt | None = None


class Session:
    """A game's session. Get it with `Session.of(game)`."""

    def __init__(self, game: Game, attempt: GameAttempt) -> None:
        self.game, self.attempt = game, attempt
        self.undo_stack, self.revisions = UndoStack(), Revisions()
        self.rater = EndingRater(self._on_rated)
        self.playback: PlaybackRunner | None = None
        self.repainter: Repainter | None = None
        #: The autosaves by their paths, and the journal under the key "journal".
        self.files: dict[object, SessionFile] = {}
        self.results = NO_RESULTS
        self.recorder: Recorder | None = None
        #: The id of the client whose action is being handled.
        self.acting_client: str | None = None
        #: What has been said since the latest change, and in which language.
        self._said: tuple[Message, Language] | None = None
        self._intent: _Intent | None = None
        self._last_noted = last_transition(game)
        self._is_in_sight = False
        self.save_attempt()

    @staticmethod
    def of(game: Game, attempt: GameAttempt | None = None) -> Session:
        """The game's session, which is made on first asking and lives as long as the game."""
        with game.lock:
            if not isinstance(session := listener_of(game), Session):
                session = Session(game, attempt or GameAttempt.arriving(history_of(game)))
                set_listener(game, session)
            return session

    # How things stand

    @property
    def message(self) -> Message | None:
        """What has been said since the latest change, unless the language has changed since."""
        said = self._said
        return said[0] if said and said[1] is current_language() else None

    @message.setter
    def message(self, message: Message | None) -> None:
        self._said = (message, current_language()) if message else None

    @property
    def tally(self) -> Tally:
        if self.recorder:
            return self.recorder.tally()
        in_play = self.attempt.deal if self.attempt.outcome == "unfinished" else None
        return self.results.standings.tally(in_play)

    @property
    def win_barred_by(self) -> str | None:
        """The help, if any, that keeps a win of this deal out of the tally."""
        return self._standings.barred.get(self.attempt.deal)

    @property
    def is_second_try(self) -> bool:
        """Whether an earlier attempt finished this deal or had help with it."""
        played = self.attempt.played
        return self._standings.revealed.get(self.attempt.deal, played) < played

    @property
    def running(self) -> PlaybackRunner | None:
        """The playback, unless it has stopped."""
        playback = self.playback
        return playback if playback and playback.status != "stopped" else None

    @property
    def pace(self) -> Pace:
        return self.repainter.pace if self.repainter else "timer"

    # What tables ask for

    def refresh(self) -> None:
        """Have the tables repainted."""
        if repainter := self.repainter:
            repainter.refresh()

    def catch_up(self) -> None:
        """Have the tables update their traits, and then repainted."""
        if repainter := self.repainter:
            repainter.catch_up()

    def say(self, message: Message | None) -> None:
        """Show a message until the game next changes. None keeps what is shown."""
        if message:
            self.message = message
            self.revisions.note_message()
        self.refresh()

    def note_help(self, kind: str) -> None:
        """Record that help of one of the kinds in `attempt.HELP` was given."""
        self.attempt.note_help(kind)
        self.save_attempt(is_played=True)

    def note_sight(self, is_in_sight: bool) -> None:
        """Say whether anyone can see a table. The clock runs only while someone can."""
        if is_in_sight != self._is_in_sight:
            self._is_in_sight = is_in_sight
            self.save_attempt()

    @contextmanager
    def user_action(
        self,
        undo_name: UndoName | None = "move",
        undo_group: object = None,
        author: str | None = None,
    ) -> Iterator[None]:
        """Count the block's first change to the game as made at the table, and not by a script.

        Any later change is taken for an observer's answer to it, so make several moves with one
        call of `game.play`. `_Intent` explains the arguments.
        """
        try:
            self._intent = _Intent(author or self.acting_client, undo_name, undo_group)
            yield
        finally:
            self._intent = None

    def go_to(
        self, target: TableState, kind: ChangeKind = "restore", undo_name: UndoName | None = None
    ) -> None:
        """Put an earlier state of the table back, or another attempt on it."""
        try:
            self._intent = _Intent(self.acting_client, undo_name, attempt=target.attempt)
            set_history(self.game, kind, target.history)
        finally:
            self._intent = None

    def undo(self, is_key_held: bool = False) -> None:
        """Do what the Undo button does. A key that is held down stops at the start of the deal."""
        now = self._table_state
        if is_key_held and not now.history.cursor:
            return
        if not (entry := self.undo_stack.undo(now)):
            self.say(Message(_("There is nothing to undo.")))
            return
        if entry.before.attempt is not now.attempt:
            now.attempt.mark_taken_back(True)
        is_undo = entry.name == "move" or _is_earlier(entry.before, now)
        self.go_to(entry.before, "undo" if is_undo else "restore")
        earlier = entry.before.history
        if earlier.length and earlier.start is not now.history.start:
            self.say(arrival(_("This is the game that you left."), self.attempt.history))
        elif entry.name != "move":
            self.say(arrival(undo_text(entry.name), self.attempt.history))

    def redo(self, is_key_held: bool = False) -> None:
        now = self._table_state
        if is_key_held and now.history.cursor == now.history.length:
            return
        if redone := self.undo_stack.redo(now):
            entry, target = redone
            self.go_to(
                target, "redo" if entry.name == "move" or _is_earlier(now, target) else "restore"
            )
        else:
            self.say(Message(_("There is nothing to redo.")))

    def go_on_from(self, other: Session) -> None:
        """Take up another session's game, with its Undo, its clock and its tally."""
        self.results = other.results
        self.go_to(self._copy_undo_of(other))

    def make_undo_return_to(self, other: Session) -> None:
        """Let Undo bring back the games of a session that this one has replaced on a table."""
        left, history = other._table_state, self.attempt.history
        if left.history.length or other.undo_stack.can_undo(left.history):
            before = self._copy_undo_of(other)
            self.undo_stack.record(UndoEntry("other_game", before, history))
            self.say(arrival(_("Undo brings back the game that you left."), history))

    def watch(
        self,
        moves: Iterable[Move],
        delay: float,
        undo_name: UndoName | None = None,
        planner: Planner | None = None,
    ) -> PlaybackRunner:
        """Start a playback in place of any other. `PlaybackRunner` explains the arguments."""
        self.stop_playback()
        playback = PlaybackRunner(self, moves, planner, delay, undo_name, self.acting_client)
        self.playback = playback
        playback.schedule_next_move()
        self.refresh()
        return playback

    def stop_playback(self) -> None:
        if self.playback:
            self.playback.stop()

    def close_file(self, file: SessionFile) -> None:
        self.files = {key: other for key, other in self.files.items() if other is not file}
        file.close()

    def save_attempt(self, is_played: bool = False) -> None:
        """Bring the clock, the results and the files into line with the attempt."""
        attempt = self.attempt
        is_in_progress = attempt.history.length > 0 and attempt.notes.end is None
        attempt.clock.run_if(self._is_in_sight and is_in_progress)
        self._enter_result(attempt)
        for file in list(self.files.values()):
            file.save(is_played)

    # What the game reports, as to any ChangeListener

    def note(self, change: Transition) -> None:
        """Follow a change to the game. This runs before any observer."""
        intent, self._intent = self._intent or _intent_of_a_script(change), None
        self._record_for_undo(change, intent)
        self._follow_attempt(change, intent)
        self.revisions.note_change(intent.author, change.after.start is not change.before.start)
        self.message, self._last_noted = None, change
        self.save_attempt(is_played=True)
        # A script may move between a watched player's moves. A button's moves would no longer fit.
        playback = self.running
        is_by_another = playback and playback.undo_name and intent.undo_group is not playback
        if playback and (is_by_another or change.kind in ("deal", "restore")):
            playback.stop_silently()

    def recover(self) -> None:
        """Catch up after an interrupt, which may have cut `note` or the observers short."""
        if self._last_noted is not last_transition(self.game):
            self.note(last_transition(self.game))
        self.save_attempt()
        self.catch_up()

    @property
    def _standings(self) -> Standings:
        return self.recorder.standings() if self.recorder else self.results.standings

    @property
    def _table_state(self) -> TableState:
        return TableState(self.attempt.history, self.attempt)

    def _copy_undo_of(self, other: Session) -> TableState:
        """Copy another session's Undo stack, and return the state of the table that it leads to.

        The attempts are copied too, because that session may go on with its own.
        """
        twin_of = functools.cache(GameAttempt.copy)
        self.undo_stack = other.undo_stack.copy(twin_of)
        return TableState(other.attempt.history, twin_of(other.attempt))

    def _record_for_undo(self, change: Transition, intent: _Intent) -> None:
        if intent.undo_name is not None:
            entry = UndoEntry(intent.undo_name, self._table_state, change.after, intent.undo_group)
            self.undo_stack.record(entry)
        elif intent.attempt is None:
            self.undo_stack.forget_redo()

    def _follow_attempt(self, change: Transition, intent: _Intent) -> None:
        earlier = self.attempt
        if intent.attempt:
            is_taking_back = intent.attempt is earlier and not is_restart(change)
            self.attempt = intent.attempt.go_to(change.after, is_taking_back)
        else:
            self.attempt = earlier.after(change, self._is_automatic(change, intent))
        if self.attempt is not earlier:
            earlier.leave(was_branched_from=change.kind == "play")
            self._enter_result(earlier)

    def _is_automatic(self, change: Transition, intent: _Intent) -> bool:
        """Whether the table chose a move. The first move of Draw on is the person's own choice."""
        if intent.undo_name == "draw_on" and (entry := self.undo_stack.latest):
            return entry.before.history.cursor < change.before.cursor
        return intent.undo_name == "play_on"

    def _on_rated(self, history: History, rating: GameRating) -> None:
        if recorder := self.recorder:
            recorder.add_rating(history, rating)
        self.refresh()

    def _enter_result(self, attempt: GameAttempt) -> None:
        if attempt.history.length:
            order = (attempt.played, attempt.id)
            result = AttemptResult(order, attempt.deal, attempt.outcome, attempt.notes)
            self.results = self.results.including({attempt.id: [result]})


def _is_earlier(first: TableState, second: TableState) -> bool:
    """Whether the two lie on one line of moves, in this order."""
    is_one_line = (
        first.attempt is second.attempt and first.history.entries is second.history.entries
    )
    return is_one_line and first.history.cursor < second.history.cursor


def _intent_of_a_script(change: Transition) -> _Intent:
    """A script's jumps and deals are Undo entries too, so that no game is lost to one."""
    is_recorded = change.kind in ("jump", "deal", "restore")
    return _Intent(None, "script" if is_recorded else None)
