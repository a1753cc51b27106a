"""Keeps a journal in step with a session, and picks a game up from it."""

from __future__ import annotations

import functools
import weakref

from ...engine.errors import OsmosisError
from ...engine.game import Game, game_with
from ...engine.rules import PRESETS, Rules
from ..messages import Message
from ..narration import position_text
from ..session import Session
from ..sitting import Sitting, new_id
from ..tally import Scorekeeper
from ..undo import Moment
from .book import Book
from .contents import Contents
from .games import GameEntry, step_lines, whole_line
from .lines import moves_text
from .statistics import scorekeeper_of


class Recorder:
    """Ties a book to a session: its trouble shows there, and closing writes what is left."""

    def __init__(self, book: Book, session: Session) -> None:
        self.book = book
        self.session: Session | None = session
        if earlier := session.stores.get(Recorder):
            earlier.close()
        session.stores[Recorder] = self
        book.recorders.append(self)

    @property
    def notice(self) -> str:
        return self.book.notice

    def refresh(self) -> None:
        if session := self.session:
            session.refresh()

    def keep(self, sitting: Sitting) -> None:
        """A lesson's or a question's game is not one of the person's games."""

    def close(self) -> None:
        if self.session:
            self.session = None
            self.book.recorders.remove(self)
        self.book.flush()


class GameRecorder(Recorder):
    def __init__(self, book: Book, session: Session) -> None:
        super().__init__(book, session)
        self._sitting, self._history = session.sitting, session.sitting.history
        #: The games that Undo can still bring back, so that My games opens the same ones.
        self._sittings: weakref.WeakSet[Sitting] = weakref.WeakSet()
        self._recognise(session.sitting)

    @staticmethod
    def start(book: Book, session: Session, count: Scorekeeper | None = None) -> GameRecorder:
        """The tally is the journal's, unless a `count` of it is already being kept."""
        recorder = session.stores.get(Recorder)
        if not isinstance(recorder, GameRecorder) or recorder.book is not book:
            recorder = GameRecorder(book, session)
        book.foreground = recorder
        session.scorekeeper = count or scorekeeper_of(book.read())
        session.settle()
        book.flush()
        return recorder

    def keep(self, sitting: Sitting) -> None:
        book, has_changed = self.book, sitting.history is not self._history
        if not self.session:
            return
        if self.session.actor or (
            has_changed and not (book.foreground and book.foreground.session)
        ):
            book.foreground = self
        left, self._sitting, self._history = self._sitting, sitting, sitting.history
        if left is not sitting:
            self._recognise(sitting)
            self._write(left)
        self._write(sitting)

    def close(self) -> None:
        if self.session:
            self.session = None
            self.book.recorders.remove(self)
            self._write(self._sitting)
        super().close()

    def reopen(self, game_id: str) -> None:
        """Put a past game on the table."""
        entry, session = self.book.read().games.get(game_id), self.session
        if not entry or not session:
            raise OsmosisError("That game is no longer in the journal.")
        if game_id != session.sitting.id:
            known = (sitting for sitting in self._sittings if _is_written_as(sitting, entry))
            sitting = next(known, None) or entry.sitting()
            moment = Moment(sitting.history, sitting, sitting.clock.seconds)
            session.go_to(moment, deed="opening a past game")
        session.say(Message(f"This is that game. {position_text(session.sitting.history)}"))

    def _recognise(self, sitting: Sitting) -> None:
        """A game that came out of the journal goes on in its own row."""
        self._sittings.add(sitting)
        if sitting.recorded or not sitting.history.length:
            return
        moves = moves_text(sitting.history.line)
        for entry in reversed(list(self.book.last_read.games.values())):
            if entry.moves and moves.startswith(entry.moves) and entry.deal == sitting.deal:
                entry.pass_on_to(sitting)
                return

    def _write(self, sitting: Sitting) -> None:
        self.book.write(sitting, functools.partial(self._lines, sitting))

    def _lines(self, sitting: Sitting, contents: Contents) -> list[str]:
        history = sitting.history
        moves, entry = moves_text(history.line), contents.games.get(sitting.id)
        if entry and entry.moves not in sitting.recorded and not moves.startswith(entry.moves):
            # Another kernel has gone on with this game. If we have too, both are kept.
            if (moves,) == sitting.recorded[-1:]:
                return []
            sitting.id, entry = new_id(), None
        sitting.recorded = (entry.moves if entry else "", moves)

        is_on_table = self._sitting is sitting
        is_current = is_on_table and self.book.foreground is self
        is_aside = not is_current and contents.current != sitting.id
        if not entry:
            return [whole_line(sitting, history, is_aside)] if moves or is_current else []
        if is_current and contents.current != sitting.id:
            return [whole_line(sitting, history, is_aside)]
        steps = step_lines(entry, sitting, history) if moves else []
        is_left = not is_on_table or not self.session
        if not steps and moves == entry.moves and not (is_left and entry.stepped):
            return []
        # Steps are for the game in progress. A whole line ends them, so that none need replaying.
        has_ended = moves != entry.moves and sitting.outcome != "unfinished"
        whole = whole_line(sitting, history, is_aside)
        if is_left or has_ended or not steps or contents.open != sitting.id:
            return [whole]
        return steps if sum(map(len, steps)) < len(whole) else [whole]


def pick_up(book: Book, seed: int | None, rules: Rules | None) -> Game | None:
    """The game that was last on the table, or the latest unfinished one that fits what is given."""
    contents = book.last_read
    for entry in _candidates(contents, seed, rules):
        for recorder in book.recorders:
            session = recorder.session
            if session and _is_written_as(session.sitting, entry):
                return session.game
        try:
            sitting = entry.sitting()
        except OsmosisError as error:
            contents.problems.append(f"The game of {entry.when:%d %B} was skipped. {error}")
            continue
        game = game_with(sitting.history)
        Session.of(game, sitting)
        return game
    return None


def _candidates(contents: Contents, seed: int | None, rules: Rules | None) -> list[GameEntry]:
    current = contents.games.get(contents.current or "")
    if current and seed is None and rules in (None, current.rules):
        return [current]
    unfinished = [
        entry
        for entry in map(contents.games.__getitem__, reversed(contents.order_of_play))
        if entry.outcome == "unfinished" and seed in (None, entry.seed)
    ]
    unfinished.sort(key=lambda entry: entry is not current)
    usual = rules or PRESETS["classic"]
    return [e for e in unfinished if e.rules == usual or (e is current and rules is None)]


def _is_written_as(sitting: Sitting, entry: GameEntry) -> bool:
    return sitting.id == entry.id and moves_text(sitting.history.line) == entry.moves
