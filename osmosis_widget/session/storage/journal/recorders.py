"""Keeps a journal in step with a session, and picks a game up from it."""

from __future__ import annotations

import functools
import weakref

from ....engine.errors import OsmosisError
from ....engine.game import Game, game_with
from ....engine.history import History
from ....engine.rules import PRESETS, Rules
from ...attempt import GameAttempt, new_id
from ...commentary.narration import arrival
from ...session import Session
from ...tally import Scorekeeper
from ...undo import Moment
from .contents import Contents
from .games import GameEntry, step_lines, whole_line
from .lines import moves_text
from .statistics import scorekeeper_of
from .store import JournalStore


class Recorder:
    """Ties a store to a session: its trouble shows there, and closing writes what is left."""

    def __init__(self, store: JournalStore, session: Session) -> None:
        self.store = store
        self.session: Session | None = session
        self._is_replaced = False
        if isinstance(earlier := session.stores.get(Recorder), Recorder):
            earlier._is_replaced = True
            earlier.close()
        session.stores[Recorder] = self
        store.recorders.append(self)

    @property
    def notice(self) -> str:
        if self._is_replaced:
            return f"This game is no longer kept in {self.store.path.name}, but in a newer journal."
        return self.store.notice

    def moved_to(self, session: Session) -> Recorder:
        """A course keeps its game."""
        return self

    def flush(self) -> None:
        self.store.flush()

    def refresh(self) -> None:
        if session := self.session:
            session.refresh()

    def keep(self, attempt: GameAttempt) -> None:
        """A lesson's or a question's game is not one of the person's games."""

    def close(self) -> None:
        if self.session:
            self.session = None
            self.store.recorders.remove(self)
        self.store.flush()


class GameRecorder(Recorder):
    def __init__(self, store: JournalStore, session: Session) -> None:
        super().__init__(store, session)
        self._attempt = session.attempt
        self._kept: tuple[History, tuple[str, ...]] | None = None
        #: The games that Undo can still bring back, so that My games opens the same ones.
        self._attempts: weakref.WeakSet[GameAttempt] = weakref.WeakSet()
        #: Whether its cell names no game, and so shows whichever the journal says is current.
        self._shows_current = False
        self._recognise(session.attempt)

    @staticmethod
    def start(
        store: JournalStore, session: Session, shows_current: bool, count: Scorekeeper | None = None
    ) -> GameRecorder:
        """All the journal's tables share its tally, which is read unless a `count` is at hand."""
        recorder = session.stores.get(Recorder)
        if not isinstance(recorder, GameRecorder) or recorder.store is not store:
            recorder = GameRecorder(store, session)
        store.foreground, recorder._kept = recorder, None
        recorder._shows_current |= shows_current
        scorekeeper = count or scorekeeper_of(store.read())
        for each in recorder._all_on_store():
            if each.session:
                each.session.scorekeeper = scorekeeper
        session.settle()
        store.flush()
        return recorder

    def keep(self, attempt: GameAttempt) -> None:
        if not self.session:
            return
        store, left, kept = self.store, self._attempt, self._kept
        self._attempt, self._kept = attempt, (attempt.history, attempt.help)
        has_news = not kept or kept[0] is not attempt.history or kept[1] != attempt.help
        is_vacant = not (store.foreground and store.foreground.session)
        if has_news and (self.session.actor or is_vacant):
            store.foreground = self
        if left is not attempt:
            self._recognise(attempt)
            self._write(left, has_news=False)
        # Run All opens every table, and must not change the game of one that shows the current.
        is_opening = not kept and not self._shows_current
        defers = is_opening and any(each._shows_current for each in self._all_on_store())
        self._write(attempt, has_news, defers)

    def moved_to(self, session: Session) -> Recorder:
        if not self.session:
            return self
        return GameRecorder.start(
            self.store, session, self._shows_current, self.session.scorekeeper
        )

    def close(self) -> None:
        if self.session:
            self.session = None
            self.store.recorders.remove(self)
            self._write(self._attempt, has_news=False)
        super().close()

    def reopen(self, game_id: str) -> None:
        """Put a past game on the table."""
        entry, session = self.store.read().games.get(game_id), self.session
        if not entry or not session:
            raise OsmosisError("That game is no longer in the journal.")
        if game_id != session.attempt.id:
            known = (attempt for attempt in self._attempts if _is_written_as(attempt, entry))
            attempt = next(known, None) or entry.attempt()
            moment = Moment(attempt.history, attempt, attempt.clock.seconds)
            session.go_to(moment, deed="opening a past game")
        session.say(arrival("This is that game.", session.attempt.history))

    def _all_on_store(self) -> list[GameRecorder]:
        return [each for each in self.store.recorders if isinstance(each, GameRecorder)]

    def _recognise(self, attempt: GameAttempt) -> None:
        """A game that came out of the journal goes on in its own row."""
        self._attempts.add(attempt)
        if attempt.recorded or not attempt.history.length:
            return
        moves = moves_text(attempt.history.line)
        for entry in reversed(list(self.store.last_read.games.values())):
            if entry.moves and moves.startswith(entry.moves) and entry.deal == attempt.deal:
                entry.pass_on_to(attempt)
                return

    def _write(self, attempt: GameAttempt, has_news: bool, defers: bool = False) -> None:
        lines = functools.partial(self._lines, attempt, has_news, defers)
        self.store.write((attempt, has_news, defers), lines, keeps_turn=True)

    def _lines(
        self, attempt: GameAttempt, has_news: bool, defers: bool, contents: Contents
    ) -> list[str]:
        """Without news there is only the clock to write, and another table's news comes first."""
        history = attempt.record
        moves, entry = moves_text(history.line), contents.games.get(attempt.id)
        if not has_news and not (entry and (entry.moves, entry.cursor) == (moves, history.cursor)):
            return []
        if entry and entry.moves not in attempt.recorded and not moves.startswith(entry.moves):
            # Another kernel has gone on with this game too, and both are kept.
            attempt.id, entry = new_id(), None
        attempt.recorded = (entry.moves if entry else "", moves)

        is_on_table = self._attempt is attempt
        is_current = has_news and is_on_table and self.store.foreground is self
        if defers and moves == (entry.moves if entry else ""):
            is_current = False
        is_aside = not is_current and contents.current != attempt.id
        whole = functools.partial(whole_line, attempt, history, entry, is_aside)
        if not entry:
            return [whole()] if moves or (has_news and is_on_table) else []
        if is_current and contents.current != attempt.id:
            return [whole()]
        steps = step_lines(entry, attempt, history) if moves else []
        is_left = not is_on_table or not self.session
        if not steps and moves == entry.moves and not (is_left and entry.stepped):
            return []
        # Steps are for the game in progress. A whole line ends them, so that none need replaying.
        has_ended = moves != entry.moves and attempt.outcome != "unfinished"
        if is_left or has_ended or not steps or contents.open != attempt.id:
            return [whole()]
        return steps


def pick_up(store: JournalStore, seed: int | None, rules: Rules | None) -> Game | None:
    """The game that was last on the table, or the latest unfinished one that fits what is given."""
    contents = store.last_read
    for entry in _candidates(contents, seed, rules):
        for recorder in store.recorders:
            session = recorder.session
            if session and _is_written_as(session.attempt, entry):
                return session.game
        try:
            attempt = entry.attempt()
        except OsmosisError as error:
            contents.problems.append(f"The game of {entry.when:%d %B} was skipped. {error}")
            continue
        game = game_with(attempt.history)
        Session.of(game, attempt)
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


def _is_written_as(attempt: GameAttempt, entry: GameEntry) -> bool:
    return attempt.id == entry.id and moves_text(attempt.record.line) == entry.moves
