"""Decides which lines record each change to an attempt: a step if one will do, or a checkpoint."""

from ..engine.history import History
from ..session.attempt import GameAttempt, new_id
from ..session.clock import next_stamp
from .facts import moves_text
from .game_facts import GameRecord, checkpoint_line, step_line, with_history


class AttemptLog:
    """What one session has written about one attempt. It never needs to read the file.

    Only this log adds steps to its checkpoints, so nobody else's moves can get among them.
    """

    def __init__(self, attempt: GameAttempt, resumed: GameRecord | None) -> None:
        """`resumed` is the journal's record of the attempt so far, if it has one."""
        #: The latest checkpoint, with the notes and clock that its steps have led to.
        self._record = resumed
        #: Whether this log wrote that checkpoint, and so may add steps to it.
        self._is_own = False
        #: The history that has been recorded. None if the attempt has other moves than `resumed`.
        self._history: History | None = None
        if resumed and resumed.moves == moves_text(attempt.history.line):
            self._history = attempt.history.at(resumed.cursor)

    @property
    def position(self) -> tuple[str, int] | None:
        """The checkpoint and the number of its steps at which the attempt stands in the journal."""
        return self._record and (self._record.id, self._record.steps_applied)

    def lines_for(self, attempt: GameAttempt, last_played: int) -> list[str]:
        """The lines for a change of moves, cursor or help. `last_played` is the journal's stamp."""
        record, history = self._record, attempt.history
        if (
            record
            and self._history
            and history.is_like(self._history)
            and attempt.notes == record.notes
        ):
            return []
        step = self._step_to(attempt, last_played)
        return [step] if step else self.checkpoint(attempt)

    def lines_for_clock(self, attempt: GameAttempt, is_leaving: bool) -> list[str]:
        """The lines that record the clock. On leaving, a checkpoint spares readers the steps."""
        if not (record := self._record):
            return []
        has_run = attempt.clock.seconds - record.seconds >= 1
        if self._is_own and not is_leaving:
            return [self._step(attempt, attempt.history.cursor)] if has_run else []
        return (
            self.checkpoint(attempt) if has_run or (self._is_own and record.steps_applied) else []
        )

    def checkpoint(self, attempt: GameAttempt) -> list[str]:
        lines, earlier, history = [], self._record, attempt.history
        if earlier and not self._is_own:
            # Another session wrote that checkpoint and may go on, so say where we took over.
            earlier = earlier._replace(
                id=new_id(),
                after=earlier.id,
                after_step=earlier.steps_applied,
                changed=next_stamp(),
            )
            lines.append(checkpoint_line(earlier))
        is_unchanged = earlier and self._history and history.is_like(self._history)
        record = GameRecord(
            id=new_id(),
            after=earlier.id if earlier else None,
            after_step=None,
            game=attempt.id,
            when=attempt.when,
            begun=attempt.begun,
            played=attempt.played,
            changed=earlier.changed if earlier and is_unchanged else next_stamp(),
            deal=attempt.deal,
            seconds=attempt.clock.seconds,
            notes=attempt.notes,
            # `with_history` fills in these four.
            outcome="unfinished",
            score=0,
            moves="",
            cursor=0,
        )
        record = with_history(record, history)
        self._record, self._history, self._is_own = record, history, True
        return [*lines, checkpoint_line(record)]

    def _step_to(self, attempt: GameAttempt, last_played: int) -> str | None:
        """The step that leads to the attempt as it is now, if there is one."""
        record, earlier, history = self._record, self._history, attempt.history
        if not (record and earlier and earlier.length and self._is_own):
            return None
        if history.is_like(earlier.at(history.cursor)):
            return self._step(attempt, history.cursor) if attempt.notes == record.notes else None
        first = earlier.cursor
        is_play = (
            history.cursor == history.length > first and history.shared_length(earlier) >= first
        )
        # A step has no stamp, so it cannot say that this attempt was played after another.
        if is_play and record.played >= last_played and attempt.notes.end is None:
            for is_automatic in (False, True):
                if record.notes.with_moves(first, history.length, is_automatic) == attempt.notes:
                    moves = moves_text(move for move, _ in history.steps[first : history.length])
                    return self._step(attempt, moves, is_automatic)
        return None

    def _step(self, attempt: GameAttempt, change: str | int, is_automatic: bool = False) -> str:
        assert self._record
        number, seconds = self._record.steps_applied + 1, attempt.clock.seconds
        record = self._record._replace(steps_applied=number, seconds=seconds, notes=attempt.notes)
        self._record, self._history = record, attempt.history
        return step_line(record.id, number, change, seconds, is_automatic)
