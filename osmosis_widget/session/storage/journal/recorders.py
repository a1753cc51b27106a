"""Keeps a journal in step with a session, and picks a game up from it."""

from __future__ import annotations

import functools
import weakref

from ....engine.errors import OsmosisError
from ....engine.game import Game, game_with
from ....engine.history import History
from ....engine.rules import PRESETS, Rules
from ...attempt import Sitting, new_id
from ...commentary.narration import arrival
from ...session import Session
from ...tally import Scorekeeper
from ...undo import Moment
from .contents import Contents
from .games import GameEntry, step_lines, whole_line
from .lines import moves_text
from .statistics import scorekeeper_of
from .store import Book


class Recorder:
    """Ties a book to a session: its trouble shows there, and closing writes what is left."""

    def __init__(self, book: Book, session: Session) -> None:
        self.book = book
        self.session: Session | None = session
        self._is_replaced = False
        if isinstance(earlier := session.stores.get(Recorder), Recorder):
            earlier._is_replaced = True
            earlier.close()
        session.stores[Recorder] = self
        book.recorders.append(self)

    @property
    def notice(self) -> str:
        if self._is_replaced:
            return f"This game is no longer kept in {self.book.path.name}, but in a newer journal."
        return self.book.notice

    def moved_to(self, session: Session) -> Recorder:
        """A course keeps its game."""
        return self

    def flush(self) -> None:
        self.book.flush()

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
        self._sitting = session.sitting
        self._kept: tuple[History, tuple[str, ...]] | None = None
        #: The games that Undo can still bring back, so that My games opens the same ones.
        self._sittings: weakref.WeakSet[Sitting] = weakref.WeakSet()
        #: Whether its cell names no game, and so shows whichever the journal says is current.
        self._shows_current = False
        self._recognise(session.sitting)

    @staticmethod
    def start(
        book: Book, session: Session, shows_current: bool, count: Scorekeeper | None = None
    ) -> GameRecorder:
        """All the journal's tables share its tally, which is read unless a `count` is at hand."""
        recorder = session.stores.get(Recorder)
        if not isinstance(recorder, GameRecorder) or recorder.book is not book:
            recorder = GameRecorder(book, session)
        book.foreground, recorder._kept = recorder, None
        recorder._shows_current |= shows_current
        scorekeeper = count or scorekeeper_of(book.read())
        for each in recorder._all_on_book():
            if each.session:
                each.session.scorekeeper = scorekeeper
        session.settle()
        book.flush()
        return recorder

    def keep(self, sitting: Sitting) -> None:
        if not self.session:
            return
        book, left, kept = self.book, self._sitting, self._kept
        self._sitting, self._kept = sitting, (sitting.history, sitting.help)
        has_news = not kept or kept[0] is not sitting.history or kept[1] != sitting.help
        is_vacant = not (book.foreground and book.foreground.session)
        if has_news and (self.session.actor or is_vacant):
            book.foreground = self
        if left is not sitting:
            self._recognise(sitting)
            self._write(left, has_news=False)
        # Run All opens every table, and must not change the game of one that shows the current.
        is_opening = not kept and not self._shows_current
        defers = is_opening and any(each._shows_current for each in self._all_on_book())
        self._write(sitting, has_news, defers)

    def moved_to(self, session: Session) -> Recorder:
        if not self.session:
            return self
        return GameRecorder.start(self.book, session, self._shows_current, self.session.scorekeeper)

    def close(self) -> None:
        if self.session:
            self.session = None
            self.book.recorders.remove(self)
            self._write(self._sitting, has_news=False)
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
        session.say(arrival("This is that game.", session.sitting.history))

    def _all_on_book(self) -> list[GameRecorder]:
        return [each for each in self.book.recorders if isinstance(each, GameRecorder)]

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

    def _write(self, sitting: Sitting, has_news: bool, defers: bool = False) -> None:
        lines = functools.partial(self._lines, sitting, has_news, defers)
        self.book.write((sitting, has_news, defers), lines, keeps_turn=True)

    def _lines(
        self, sitting: Sitting, has_news: bool, defers: bool, contents: Contents
    ) -> list[str]:
        """Without news there is only the clock to write, and another table's news comes first."""
        history = sitting.record
        moves, entry = moves_text(history.line), contents.games.get(sitting.id)
        if not has_news and not (entry and (entry.moves, entry.cursor) == (moves, history.cursor)):
            return []
        if entry and entry.moves not in sitting.recorded and not moves.startswith(entry.moves):
            # Another kernel has gone on with this game too, and both are kept.
            sitting.id, entry = new_id(), None
        sitting.recorded = (entry.moves if entry else "", moves)

        is_on_table = self._sitting is sitting
        is_current = has_news and is_on_table and self.book.foreground is self
        if defers and moves == (entry.moves if entry else ""):
            is_current = False
        is_aside = not is_current and contents.current != sitting.id
        whole = functools.partial(whole_line, sitting, history, entry, is_aside)
        if not entry:
            return [whole()] if moves or (has_news and is_on_table) else []
        if is_current and contents.current != sitting.id:
            return [whole()]
        steps = step_lines(entry, sitting, history) if moves else []
        is_left = not is_on_table or not self.session
        if not steps and moves == entry.moves and not (is_left and entry.stepped):
            return []
        # Steps are for the game in progress. A whole line ends them, so that none need replaying.
        has_ended = moves != entry.moves and sitting.outcome != "unfinished"
        if is_left or has_ended or not steps or contents.open != sitting.id:
            return [whole()]
        return steps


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
    return sitting.id == entry.id and moves_text(sitting.record.line) == entry.moves
