"""Chooses the lines that bring a journal up to date with an attempt on a table.

Most changes are a move or an Undo, and take one short update. Anything else, such as help or the
end of the game, takes a checkpoint. `game_facts` describes both.

A table adds updates only to a checkpoint that it wrote itself. So two tables that go on with one
attempt never mix their moves, and neither has to read what the other has written.
"""

from typing import NamedTuple

from ..engine.history import History
from ..session.attempt import GameAttempt, new_id
from .contents import Contents
from .facts import moves_text
from .game_facts import AttemptRecord, checkpoint_line, update_line, with_history


class Logged(NamedTuple):
    """How far one table has recorded an attempt."""

    #: The latest checkpoint, with the notes, clock and count that its updates have led to.
    record: AttemptRecord
    #: The moves and cursor that those lines give. None if they are not the attempt's.
    history: History | None
    #: `attempt.played` at the time. If that has changed, a move has been made since.
    played: int
    #: Whether this table wrote the checkpoint, and so may add updates to it.
    is_own: bool


#: The lines to add, and how far the attempt is recorded once they have been.
Entry = tuple[list[str], Logged]


def logged_elsewhere(attempt: GameAttempt, record: AttemptRecord) -> Logged:
    """Where a table starts from, if the attempt goes on from a record that it did not write."""
    has_same_moves = record.moves == moves_text(attempt.history.line)
    history = attempt.history.at(record.cursor) if has_same_moves else None
    return Logged(record, history, record.played, is_own=False)


def entry_for(
    attempt: GameAttempt, logged: Logged | None, contents: Contents, is_leaving: bool
) -> Entry:
    """What the journal lacks of this attempt. `is_leaving` says that it is leaving the table."""
    if not logged:
        return _checkpoint(attempt, None, contents)
    if not _is_at(attempt, logged) or attempt.notes != logged.record.notes:
        return _update(attempt, logged, contents) or _checkpoint(attempt, logged, contents)

    # Only the clock can have changed. It is recorded when it stops, but not if another table has
    # gone on with the attempt, because that would bring back moves which were corrected there.
    if (attempt.clock.is_running and not is_leaving) or not _is_latest(logged.record, contents):
        return [], logged
    has_clock_run = attempt.clock.seconds - logged.record.seconds >= 1
    # On leaving, a checkpoint also spares every later reader the replaying of the updates.
    has_updates_to_spare = is_leaving and logged.is_own and logged.record.updates_applied
    if has_clock_run or has_updates_to_spare:
        return _checkpoint(attempt, logged, contents)
    return [], logged


def _is_at(attempt: GameAttempt, logged: Logged) -> bool:
    """Whether the attempt has the moves and the cursor that were recorded."""
    return logged.history is not None and attempt.history.is_like(logged.history)


def _is_latest(record: AttemptRecord, contents: Contents) -> bool:
    return any(
        (each.id, each.updates_applied) == (record.id, record.updates_applied)
        for each in contents.records_of(record.attempt_id)
    )


def _update(attempt: GameAttempt, logged: Logged, contents: Contents) -> Entry | None:
    """The update that leads to the attempt as it is now, if one can."""
    record, earlier, history = logged.record, logged.history, attempt.history
    if not (logged.is_own and earlier and earlier.length):
        return None
    if history.is_like(earlier.at(history.cursor)):
        has_same_notes = attempt.notes == record.notes
        return _with_update(attempt, logged, history.cursor) if has_same_notes else None
    first = earlier.cursor
    is_play = history.cursor == history.length > first and history.shared_length(earlier) >= first
    # An update has no stamp, so it cannot say that this attempt was played after another.
    if is_play and record.played >= contents.last_played and attempt.notes.end is None:
        for is_automatic in (False, True):
            if record.notes.with_moves(first, history.length, is_automatic) == attempt.notes:
                moves = moves_text(move for move, _ in history.entries[first : history.length])
                return _with_update(attempt, logged, moves, is_automatic)
    return None


def _with_update(
    attempt: GameAttempt, logged: Logged, change: str | int, is_automatic: bool = False
) -> Entry:
    number, seconds = logged.record.updates_applied + 1, attempt.clock.seconds
    record = logged.record._replace(updates_applied=number, seconds=seconds, notes=attempt.notes)
    line = update_line(record.id, number, change, seconds, is_automatic)
    return [line], Logged(record, attempt.history, attempt.played, is_own=True)


def _checkpoint(attempt: GameAttempt, logged: Logged | None, contents: Contents) -> Entry:
    stamp, history = contents.next_stamp(), attempt.history
    bridge = logged and _bridge(attempt, logged, stamp)
    earlier = bridge or (logged and logged.record)
    played = stamp
    if logged and logged.played == attempt.played:
        # This change is no move. The latest move may be in an update, which has no stamp.
        played = max(logged.record.played, attempt.played)
    record = AttemptRecord(
        id=new_id(),
        after=earlier.id if earlier else None,
        after_update=None,
        attempt_id=attempt.id,
        when=attempt.when,
        begun=earlier.begun if earlier and earlier.moves else played,
        played=played,
        changed=earlier.changed if earlier and logged and _is_at(attempt, logged) else stamp + 1,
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
    lines = [checkpoint_line(each) for each in (bridge, record) if each]
    return lines, Logged(record, history, attempt.played, is_own=True)


def _bridge(attempt: GameAttempt, logged: Logged, stamp: int) -> AttemptRecord | None:
    """A checkpoint of the attempt as it was last recorded, where the next one needs that."""
    record = logged.record
    bridge = record._replace(id=new_id(), after=record.id, after_update=None, changed=stamp)
    # The table that wrote the record may go on too, so say after which update this one took over.
    if not logged.is_own:
        return bridge._replace(after_update=record.updates_applied)
    # Choices count as first made, so moves that are about to be replaced must be in a checkpoint.
    if logged.history and record.updates_applied and not attempt.history.extends(logged.history):
        return None if record.notes.help else with_history(bridge, logged.history)
    return None
