"""A set of lessons taken at one game. Each keeps its own moves and its own Undo."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..engine.errors import RecordError
from ..engine.game import Game, game_with, history_of, set_history
from ..engine.history import History
from ..teaching.lesson import Lesson, lesson_key
from ..teaching.lesson_attempt import LessonAttempt, LessonResult
from .attempt import GameAttempt
from .commentary.messages import Message
from .session import Session
from .storage.journal.contents import Contents
from .storage.journal.courses import last_visited, saved_lesson, write_lesson
from .storage.journal.store import JournalStore
from .undo import Moment, UndoStack, UndoStep

#: A long solution is shown faster, so that none takes much over this.
_SHOW_SECONDS = 25
_SLOWEST_SHOW = 0.8
_READING_SECONDS = 2.5


class LessonSet:
    def __init__(
        self, lessons: Sequence[Lesson], current: int | None, store: JournalStore | None
    ) -> None:
        saved = store.read() if store else Contents()
        self.current = last_visited(saved, lessons) if current is None else current
        self.on_result: Callable[[], None] = lambda: None
        self._journal = store
        taken_up = [saved_lesson(saved, lesson) for lesson in lessons]
        self._attempts = [attempt for attempt, _ in taken_up]
        self._histories = [history for _, history in taken_up]
        self._undo_stacks = [_undo_stack_for(history) for history in self._histories]
        game = game_with(self._histories[self.current])
        self.session = Session.of(game, GameAttempt(history_of(game)))
        self.session.undo_stack = self._undo_stacks[self.current]
        self.attempt.resume(history_of(game))
        # Before any table's observer, so that each repaint has the verdict on its position.
        game.observe(self._on_change)
        if store:
            self._stop_earlier_showings(store)

    @property
    def attempt(self) -> LessonAttempt:
        return self._attempts[self.current]

    @property
    def results(self) -> tuple[LessonResult, ...]:
        return tuple(attempt.result for attempt in self._attempts)

    @property
    def completed(self) -> tuple[int, ...]:
        return tuple(number for number, result in enumerate(self.results) if result.completed)

    def next_number(self) -> int | None:
        count = len(self._attempts)
        later = ((self.current + step) % count for step in range(1, count))
        return next((number for number in later if not self.results[number].completed), None)

    def open(self, number: int) -> None:
        if number == self.current:
            return
        self._catch_up(number)
        self.current, history = number, self._histories[number]
        self.attempt.resume(history)
        self.session.undo_stack = self._undo_stacks[number]
        self.session.go_to(Moment(history, GameAttempt(history), 0))

    def retry(self) -> None:
        self.attempt.retry()
        self._go_to_start("Retry")

    def note_refusal(self, card: str) -> None:
        self.attempt.refused(card)
        self._record()

    def give_hint(self) -> None:
        if self.attempt.standing.outcome == "open":
            text, marks = self.attempt.hint(self.session.game.state)
            self._record()
            self.session.say(Message(text, marks=marks))

    def show(self) -> None:
        session = self.session
        moves, is_from_start = self.attempt.show(session.game.state)
        self._record()
        has_gone_back = is_from_start and self._go_to_start("Show me's return to the start")
        delay = min(_SLOWEST_SHOW, _SHOW_SECONDS / len(moves))
        playback = session.watch(moves, delay, "Show me")
        if has_gone_back:
            playback.schedule_next_move(_READING_SECONDS)
            session.say(Message("Showing it from the start. Undo brings back your own moves."))

    def write(self, has_moved: bool = False) -> None:
        if self._journal:
            write_lesson(self._journal, self.attempt, self._histories[self.current], has_moved)

    def _catch_up(self, number: int) -> None:
        """Another table on the journal may have gone on with this lesson."""
        lesson = self._attempts[number].lesson
        with suppress(RecordError, OSError):
            if self._journal and lesson_key(lesson) in (saved := self._journal.read()).lessons:
                attempt, history = saved_lesson(saved, lesson)
                self._attempts[number].result = attempt.result
                if not history.is_like(self._histories[number]):
                    self._histories[number], self._undo_stacks[number] = (
                        history,
                        _undo_stack_for(history),
                    )

    def _go_to_start(self, deed: str) -> bool:
        """Says whether the table was anywhere else."""
        game, start = self.session.game, self.attempt.lesson.position
        if game.state is start.state:
            return False
        with self.session.user_action(deed):
            if game.start == start.start:
                game.restart()
            else:
                set_history(game, "restore", history_of(start))
        return True

    def _on_change(self, game: Game) -> None:
        history = history_of(game)
        self.attempt.follow(history)
        own = self._histories[self.current]
        # A script can put another deal on the table.
        if has_moved := history is not own and history.start == own.start:
            self._histories[self.current] = history
        self._record(has_moved)

    def _record(self, has_moved: bool = False) -> None:
        self.write(has_moved)
        self.on_result()

    def _stop_earlier_showings(self, store: JournalStore) -> None:
        """When the cell is run again in mid-showing, the unseen table must not play on."""
        for recorder in store.recorders:
            other = recorder.session
            if other and any(other.game.start == history.start for history in self._histories):
                other.stop_playback()


def _undo_stack_for(history: History) -> UndoStack:
    """A lesson has no Redo, so Undo leads back to the moves of one that was left at its start."""
    undo_stack = UndoStack()
    if history.length and not history.cursor:
        end = history.at(history.length)
        undo_stack.record(
            UndoStep("the return to the start", Moment(end, GameAttempt(end), 0), history)
        )
    return undo_stack
