"""A game's one session. Its methods are called with the lock held."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from ..engine.cards import Typed
from ..engine.changes import ChangeKind, Transition
from ..engine.game import Game, history_of, last_transition, listener_of, set_history, set_listener
from .attempt import GameAttempt
from .commentary.messages import Message
from .commentary.narration import arrival
from .decisions import Decisions
from .playback import Pace, PlaybackRunner, Player
from .tally import Scorekeeper, Tally
from .undo import Moment, UndoStack, UndoStep

#: One count orders all changes and snapshots, even when a widget is given another game.
next_revision = itertools.count(1).__next__


class Audience(Protocol):
    """The tables that show a session."""

    def refresh(self) -> None:
        """Something that they show has changed."""

    def catch_up(self) -> None:
        """The game has changed."""

    @property
    def pace(self) -> Pace:
        """What should set off a playback's moves, given where the game is shown."""


class Store(Protocol):
    """A file that follows a session: an autosave or a journal."""

    @property
    def notice(self) -> str:
        """Why it is not being written; empty while it is."""

    def keep(self, attempt: GameAttempt) -> None: ...

    def moved_to(self, session: Session) -> Store:
        """The store that goes on with the table's next game."""

    def flush(self) -> None: ...

    def close(self) -> None: ...


class _Intent(NamedTuple):
    """What the table means by the next change. Without one, a change is a script's."""

    author: str | None
    deed: str | None = None
    run: object = None
    #: Where Undo, Redo or My games is taking the table.
    target: Moment | None = None


class Session:
    def __init__(self, game: Game, attempt: GameAttempt) -> None:
        self.game, self.attempt = game, attempt
        self.undo_stack, self.scorekeeper = UndoStack(), Scorekeeper()
        self.decisions = Decisions(self.refresh)
        self.playback: PlaybackRunner | None = None
        self.audience: Audience | None = None
        self.stores: dict[object, Store] = {}
        #: The view whose action is being dealt with.
        self.actor: str | None = None
        #: What was said since the latest change.
        self.message: Message | None = None
        #: The revisions of the latest change or message, and of the deal's coming onto the table.
        self.message_id = self.deal = next_revision()
        self._changed_at = self._changed_by_another_at = self.deal
        self._latest_author: str | None = None
        self._intent: _Intent | None = None
        self._noted = last_transition(game)
        self._is_in_sight = False
        self.settle()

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
    def tally(self) -> Tally:
        attempt = self.attempt
        return self.scorekeeper.tally(attempt.deal if attempt.outcome == "unfinished" else None)

    @property
    def now(self) -> Moment:
        return Moment(self.attempt.history, self.attempt, self.attempt.clock.seconds)

    @property
    def running(self) -> PlaybackRunner | None:
        """The playback, unless it has stopped."""
        playback = self.playback
        return playback if playback and playback.status != "stopped" else None

    @property
    def pace(self) -> Pace:
        audience = self.audience
        return audience.pace if audience else "timer"

    def changed_behind(self, view: str, revision: int) -> bool:
        """Whether someone other than this view has changed the game since that revision."""
        is_own = view == self._latest_author
        return revision < (self._changed_by_another_at if is_own else self._changed_at)

    # What tables do

    def refresh(self) -> None:
        if audience := self.audience:
            audience.refresh()

    def say(self, message: Message | None) -> None:
        """Show a message until the game next changes. None keeps what is shown."""
        if message:
            self.message, self.message_id = message, next_revision()
        self.refresh()

    def note_help(self, kind: str) -> None:
        self.attempt.note_help(kind)
        self.settle()

    def note_sight(self, is_in_sight: bool) -> None:
        """The clock runs only while someone can see the table."""
        if is_in_sight != self._is_in_sight:
            self._is_in_sight = is_in_sight
            self.settle()

    @contextmanager
    def user_action(
        self, deed: str | None = "", run: object = None, author: str | None = None
    ) -> Iterator[None]:
        """Count the next change as done at the table. What observers do in answer is not."""
        try:
            self._intent = _Intent(author or self.actor, deed, run)
            yield
        finally:
            self._intent = None

    def go_to(self, target: Moment, kind: ChangeKind = "restore", deed: str | None = None) -> None:
        try:
            self._intent = _Intent(self.actor, deed, None, target)
            set_history(self.game, kind, target.history)
        finally:
            self._intent = None

    def undo(self, is_held: bool = False) -> None:
        now = self.now
        if is_held and not now.history.cursor:
            return
        if not (deed := self.undo_stack.back(now)):
            self.say(Message("There is nothing to undo."))
            return
        self.go_to(deed.before, "restore" if deed.name else "undo")
        if deed.before.history.start is not now.history.start:
            self.say(arrival("This is the game that you left.", self.now.history))
        elif deed.name:
            self.say(arrival(f"Took back {deed.name}.", self.now.history))

    def redo(self, is_held: bool = False) -> None:
        now = self.now
        if is_held and now.history.cursor == now.history.length:
            return
        if step := self.undo_stack.forward(now):
            deed, target = step
            self.go_to(target, "restore" if deed.name else "redo")
        else:
            self.say(Message("There is nothing to redo."))

    def watch(
        self, source: Typed | Player, delay: float, undo_name: str | None = None
    ) -> PlaybackRunner:
        """Start a playback in place of any other. With a name, one Undo takes it all back."""
        playback = PlaybackRunner(self, source, delay, undo_name, self.actor)
        self.stop_playback()
        self.playback = playback
        playback.schedule_next_move()
        self.refresh()
        return playback

    def stop_playback(self) -> None:
        if self.playback:
            self.playback.stop()

    def drop(self, store: Store) -> None:
        self.stores = {key: other for key, other in self.stores.items() if other is not store}
        store.close()

    # Following the game

    def note(self, change: Transition) -> None:
        intent, self._intent = self._intent or _script_intent(change), None
        before = self.now
        attempt = self._attempt_after(change, intent.target)
        if intent.target is None or intent.deed is not None:
            is_deed = intent.deed is not None
            self.undo_stack.record(
                UndoStep(intent.deed or "", before, change.after, intent.run) if is_deed else None
            )
        if attempt is self.attempt and _goes_back(change, attempt):
            attempt.note_help("undo")
        if intent.target and not attempt.is_closed:
            attempt.clock.set(intent.target.seconds)
        if attempt is not self.attempt:
            self.attempt.clock.run_if(False)
        attempt.follow(change.after)
        self.attempt = attempt

        if intent.author != self._latest_author:
            self._latest_author, self._changed_by_another_at = intent.author, self._changed_at
        self.message_id = self._changed_at = next_revision()
        self.message = None
        if change.after.start is not change.before.start:
            self.deal = self._changed_at
        self._noted = change
        self.settle(has_moved=change.kind == "play")
        if change.kind in ("deal", "restore") and (playback := self.running):
            playback.stop_silently()

    def recover(self) -> None:
        if self._noted is not last_transition(self.game):
            self.note(last_transition(self.game))
        self.settle()
        if self.audience:
            self.audience.catch_up()

    def settle(self, has_moved: bool = False) -> None:
        """Bring the clock, the tally and the files into line with the attempt."""
        attempt = self.attempt
        is_begun, outcome = attempt.history.length > 0, attempt.outcome
        attempt.clock.run_if(self._is_in_sight and is_begun and outcome == "unfinished")
        if is_begun:
            self.scorekeeper.note(attempt.deal, outcome, attempt.help, has_moved)
        for store in list(self.stores.values()):
            store.keep(attempt)

    def _attempt_after(self, change: Transition, target: Moment | None) -> GameAttempt:
        if target:
            return target.attempt.continued_by(change.after)
        if change.kind == "deal":
            return GameAttempt(change.after)
        if change.kind == "restore":
            arriving = GameAttempt.arriving(change.after)
            before, after = change.before, change.after
            is_related = after.length and (after.extends(before) or before.extends(after))
            is_same_game = after.is_like(before) or (is_related and not arriving.is_closed)
            if not is_same_game:
                return arriving
        return self.attempt.continued_by(change.after)


def _script_intent(change: Transition) -> _Intent:
    """Undo takes back a script's leaps as it does the table's, so that no game is lost to one."""
    is_leap = change.kind in ("jump", "deal", "restore")
    return _Intent(None, "what the script did" if is_leap else None)


def _goes_back(change: Transition, attempt: GameAttempt) -> bool:
    """Whether moves are taken back to be played differently, and not just looked through."""
    before, after = change.before, change.after
    if change.kind == "play":
        return before.cursor < before.length
    return after.cursor < before.cursor and attempt.outcome == "unfinished"
