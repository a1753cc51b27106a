"""Ties a journal to a session, so that what is played there is recorded.

The session calls `save` after every change. The recorder asks `attempt_log` which lines the journal
lacks, and hands them to the store, which writes them in the background.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from ..engine.history import History
from ..engine.language import _
from ..session.attempt import GameAttempt, deal_of
from ..session.rating import GameRating
from ..session.session import Session
from ..session.tally import Standings, Tally
from .attempt_log import Logged, entry_for, logged_elsewhere
from .facts import moves_text
from .ratings import add_rating
from .resume import recognise
from .store import JournalStore


class JournalLink:
    """A session's tie to a journal, which shows the journal's notice on the session's tables.

    This is all that a lesson or a quiz needs, since its game is not one of the person's games.
    """

    def __init__(self, store: JournalStore, session: Session) -> None:
        self.store, self.session = store, session
        self._is_replaced = False
        # A game is kept in one journal at a time.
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
            notice = _("This game is no longer kept in {file}, but in a newer journal.")
            return notice.format(file=self.store.path.name)
        return self.store.writer.notice

    def save(self, is_played: bool) -> None:
        """Lessons and quizzes add their own facts."""

    def moved_to(self, session: Session) -> JournalLink:
        """Lessons and quizzes never change their session."""
        return self

    def flush(self) -> None:
        self.store.writer.flush()

    def close(self) -> None:
        """Write for the last time. After its last link has closed, the file is left alone."""
        if self.is_open:
            self.flush()
            self.store.writer.followers.discard(self)

    def on_file_change(self) -> None:
        self.session.catch_up()


class GameRecorder(JournalLink):
    """Records a session's attempts in a journal, and gives the session the journal's tally."""

    def __init__(self, store: JournalStore, session: Session) -> None:
        super().__init__(store, session)
        #: How far each attempt is recorded, for as long as Undo can bring it back.
        self._logged: WeakKeyDictionary[GameAttempt, Logged] = WeakKeyDictionary()
        #: The attempt that was on the table at the latest save.
        self._attempt = session.attempt
        session.recorder = self
        # `save` runs where users' code must not, so the other tables get their tally afterwards.
        self._stop_observing = session.game.observe(lambda _: store.writer.tell_followers())

    @staticmethod
    def of(session: Session) -> GameRecorder | None:
        """The session's recorder, if it has one that is open."""
        recorder = session.files.get("journal")
        return recorder if isinstance(recorder, GameRecorder) and recorder.is_open else None

    @staticmethod
    def start(store: JournalStore, session: Session, is_played: bool = False) -> GameRecorder:
        """Record the session in this journal from now on. A cell that is run again reuses one."""
        recorder = GameRecorder.of(session)
        if not recorder or recorder.store is not store:
            recorder = GameRecorder(store, session)
        session.save_attempt(is_played)
        recorder.flush()
        store.writer.tell_followers()
        return recorder

    def save(self, is_played: bool) -> None:
        """Record the attempt on the table, and any that has just left it."""
        if not self.is_open:
            return
        attempt, left = self.session.attempt, self._attempt
        if left is not attempt:
            self._record(left, is_leaving=True)
            self._attempt = attempt
        self._record(attempt, is_leaving=False)
        # The current attempt is the one to resume. Run All opens every table, so merely opening one
        # must not change which that is.
        contents = self.store.contents
        has_current = contents.current_id in contents.attempts
        if contents.current_id != attempt.id and (is_played or not has_current):
            self.store.add_fact("current", {"game": attempt.id})

    def moved_to(self, session: Session) -> JournalLink:
        """Record another session, because the table has been given another game."""
        return GameRecorder.start(self.store, session, is_played=True) if self.is_open else self

    def close(self) -> None:
        if self.is_open:
            self._record(self._attempt, is_leaving=True)
            self.session.recorder = None
            self._stop_observing()
        super().close()

    def tally(self) -> Tally:
        return self.store.contents.tally

    def standings(self) -> Standings:
        return self.store.contents.results.standings

    def add_rating(self, history: History, rating: GameRating) -> None:
        """Keep a finished game's rating, unless the table has gone on to another meanwhile."""
        moves = moves_text(history.line)
        for record in self.store.contents.records_of(self._attempt.id):
            if record.moves == moves and record.deal == deal_of(history):
                add_rating(self.store, record, rating)

    def _record(self, attempt: GameAttempt, is_leaving: bool) -> None:
        contents = self.store.contents
        # It is put back only once the lines are added. So after an interrupt, the next save finds
        # out from the journal how far the attempt is recorded, as for one that is new here.
        logged = self._logged.pop(attempt, None)
        if not logged and (record := recognise(attempt, contents)):
            logged = logged_elsewhere(attempt, record)
        lines, logged = entry_for(attempt, logged, contents, is_leaving)
        self.store.add(*lines)
        self._logged[attempt] = logged
