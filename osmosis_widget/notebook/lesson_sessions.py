"""The lessons of one tutorial. They take turns on one game, and each keeps its moves and Undo."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..engine.errors import RecordError
from ..engine.game import Game, game_with, history_of, set_history
from ..engine.history import History
from ..engine.language import _
from ..journal import JournalStore, add_lesson, saved_lessons
from ..session.attempt import GameAttempt
from ..session.commentary.messages import Message
from ..session.session import Session
from ..session.undo import TableState, UndoEntry, UndoName, UndoStack
from ..teaching.lesson import Lesson
from ..teaching.lesson_attempt import LessonAttempt, LessonResult

#: A long solution is shown faster, so that none takes much over this.
_SHOW_SECONDS = 25
_SLOWEST_SHOW = 0.8
_READING_SECONDS = 2.5


class LessonSet:
    """Which lesson is on the table, how each has gone, and what the tutorial's buttons do."""

    def __init__(
        self, lessons: Sequence[Lesson], current: int | None, store: JournalStore | None
    ) -> None:
        self._store = store
        saved = saved_lessons(self._store, lessons)
        visits = [lesson.visited for lesson in saved]
        self.current = visits.index(max(visits)) if current is None else current
        self.on_result: Callable[[], None] = lambda: None
        self._attempts = [
            LessonAttempt(*pair) for pair in zip(lessons, (s.result for s in saved), strict=True)
        ]
        self._histories = [lesson.history for lesson in saved]
        self._saved = saved
        self._undo_stacks = [_undo_stack_for(history) for history in self._histories]
        game = game_with(self._histories[self.current])
        self.session = Session.of(game, GameAttempt(history_of(game)))
        self.session.undo_stack = self._undo_stacks[self.current]
        self.attempt.resume(history_of(game).states)
        # Before any table's observer, so that each repaint has the verdict on its position.
        game.observe(self._on_change)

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
        self.attempt.resume(history.states)
        self.session.undo_stack = self._undo_stacks[number]
        self.session.go_to(TableState(history, GameAttempt(history)))

    def retry(self) -> None:
        self.attempt.retry()
        self._go_to_start("retry")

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
        has_gone_back = is_from_start and self._go_to_start("return_to_start")
        delay = min(_SLOWEST_SHOW, _SHOW_SECONDS / len(moves))
        playback = session.watch(moves, delay, "show")
        session.note_help("show")
        if has_gone_back:
            playback.schedule_next_move(_READING_SECONDS)
            session.say(Message(_("Showing it from the start. Undo brings back your own moves.")))

    def write(self, has_moved: bool = False) -> None:
        """Record the lesson on the table in the journal, if there is one."""
        if self._store:
            history = self._histories[self.current] if has_moved else None
            add_lesson(self._store, self._saved[self.current], self.attempt.result, history)

    def _catch_up(self, number: int) -> None:
        """Take up what another table on the journal has done in this lesson meanwhile."""
        if self._store:
            with suppress(RecordError, OSError):
                self._store.refresh()
        lessons = [attempt.lesson for attempt in self._attempts]
        saved = saved_lessons(self._store, lessons)[number]
        if saved.visited:
            self._attempts[number].result = saved.result
            if not saved.history.is_like(self._histories[number]):
                self._histories[number] = saved.history
                self._undo_stacks[number] = _undo_stack_for(saved.history)

    def _go_to_start(self, undo_name: UndoName) -> bool:
        """Says whether the table was anywhere else."""
        game, start = self.session.game, self.attempt.lesson.position
        if game.state is start.state:
            return False
        with self.session.user_action(undo_name):
            if game.start == start.start:
                game.restart()
            else:
                set_history(game, "restore", history_of(start))
        return True

    def _on_change(self, game: Game) -> None:
        history = history_of(game)
        self.attempt.follow(history.states)
        own = self._histories[self.current]
        # A script can put another deal on the table.
        if has_moved := history is not own and history.start == own.start:
            self._histories[self.current] = history
        self._record(has_moved)

    def _record(self, has_moved: bool = False) -> None:
        self.write(has_moved)
        self.on_result()


def _undo_stack_for(history: History) -> UndoStack:
    """A lesson has no Redo, so Undo leads back to the moves of one that was left at its start."""
    undo_stack = UndoStack()
    if history.length and not history.cursor:
        end = history.at(history.length)
        undo_stack.record(UndoEntry("return_to_start", TableState(end, GameAttempt(end)), history))
    return undo_stack
