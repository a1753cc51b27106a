"""Ties a journal to a session, so that what is played there is recorded."""

from __future__ import annotations

import weakref

from ..engine.history import History
from ..session.attempt import Deal, GameAttempt, deal_of
from ..session.scoring import GameScore
from ..session.session import Session
from ..session.tally import Tally
from .attempt_log import AttemptLog
from .facts import moves_text
from .resume import recognise
from .scores import add_score
from .store import JournalStore


class JournalLink:
    """A session's tie to a journal, which shows the journal's notice on the session's tables.

    This is all that a lesson or a quiz needs, since its game is not one of the person's games.
    """

    def __init__(self, store: JournalStore, session: Session) -> None:
        self.store, self.session = store, session
        self._is_replaced = False
        if isinstance(earlier := session.files.get("journal"), JournalLink):
            earlier._is_replaced = True
            earlier.close()
        session.files["journal"] = self
        store.writer.followers.add(self)

    @property
    def is_open(self) -> bool:
        return self in self.store.writer.followers

    @property
    def notice(self) -> str:
        if self._is_replaced:
            return f"This game is no longer kept in {self.store.path.name}, but in a newer journal."
        return self.store.writer.notice

    def save(self, is_played: bool) -> None:
        """Lessons and quizzes add their own facts."""

    def moved_to(self, session: Session) -> JournalLink:
        return self

    def flush(self) -> None:
        self.store.writer.flush()

    def close(self) -> None:
        if self.is_open:
            self.store.writer.followers.discard(self)
            self.flush()

    def on_file_change(self) -> None:
        if display := self.session.display:
            display.catch_up()


class GameRecorder(JournalLink):
    """Records a session's attempts in a journal, and gives the session the journal's tally."""

    def __init__(self, store: JournalStore, session: Session) -> None:
        super().__init__(store, session)
        self._logs: weakref.WeakKeyDictionary[GameAttempt, AttemptLog] = weakref.WeakKeyDictionary()
        #: The attempt that was on the table at the latest save.
        self._attempt = session.attempt
        session.journal = self
        # `save` runs where users' code must not, so the other tables get their tally afterwards.
        self._stop_observing = session.game.observe(lambda _: store.writer.tell_followers())

    @staticmethod
    def of(session: Session) -> GameRecorder | None:
        recorder = session.files.get("journal")
        return recorder if isinstance(recorder, GameRecorder) and recorder.is_open else None

    @staticmethod
    def start(store: JournalStore, session: Session, is_played: bool = False) -> GameRecorder:
        recorder = GameRecorder.of(session)
        if not recorder or recorder.store is not store:
            recorder = GameRecorder(store, session)
        session.save_attempt(is_played)
        recorder.flush()
        store.writer.tell_followers()
        return recorder

    def save(self, is_played: bool) -> None:
        if not self.is_open:
            return
        attempt, left = self.session.attempt, self._attempt
        if left is not attempt:
            self._record(left, is_leaving=True)
            self._attempt = attempt
        self._record(attempt, is_leaving=False)
        with self.store.contents() as contents:
            # Run All opens every table, and that must not change which game is resumed.
            becomes_current = contents.current_id != attempt.id and (
                is_played or not contents.games.has(contents.current_id)
            )
        if becomes_current:
            self.store.add_fact("current", {"game": attempt.id})
        self._announce_tally()

    def moved_to(self, session: Session) -> JournalLink:
        return GameRecorder.start(self.store, session, is_played=True) if self.is_open else self

    def close(self) -> None:
        if self.is_open:
            self._record(self._attempt, is_leaving=True)
            self.session.journal = None
            self._stop_observing()
        super().close()

    def on_file_change(self) -> None:
        self.store.announced_tally = self.tally()
        super().on_file_change()

    def tally(self) -> Tally:
        with self.store.contents() as contents:
            return contents.games.scoreboard.tally(contents.deal_in_play)

    def barred_by(self, deal: Deal) -> str | None:
        with self.store.contents() as contents:
            return contents.games.scoreboard.barred_by(deal)

    def add_score(self, history: History, score: GameScore) -> None:
        moves = moves_text(history.line)
        with self.store.contents() as contents:
            records = contents.games.records_of(self._attempt.id)
        for record in records:
            if record.moves == moves and record.deal == deal_of(history):
                add_score(self.store, record, score)

    def _record(self, attempt: GameAttempt, is_leaving: bool) -> None:
        with self.store.contents() as contents:
            log = self._logs.get(attempt) or AttemptLog(attempt, recognise(attempt, contents))
            last_played = contents.games.last_played
        # If an interrupt comes before the lines are added, the next save starts a new log.
        self._logs.pop(attempt, None)
        lines = log.lines_for(attempt, last_played)
        has_stopped = is_leaving or not attempt.clock.is_running
        # An idle table must not bring back moves that another table has corrected.
        if not lines and has_stopped and self._is_up_to_date(attempt, log):
            lines = log.lines_for_clock(attempt, is_leaving)
        self.store.add(*lines)
        self._logs[attempt] = log

    def _is_up_to_date(self, attempt: GameAttempt, log: AttemptLog) -> bool:
        with self.store.contents() as contents:
            return any(
                (record.id, record.steps_applied) == log.position
                for record in contents.games.records_of(attempt.id)
            )

    def _announce_tally(self) -> None:
        """All of a journal's tables share its tally."""
        if (tally := self.tally()) != self.store.announced_tally:
            self.store.announced_tally = tally
            self.store.writer.announce()
