"""Finds the game that a table should go on with, and the row that a given game belongs to."""

from ..engine.rules import PRESETS, Rules
from ..session.attempt import GameAttempt
from ..session.clock import Clock
from .contents import Contents
from .facts import moves_text
from .game_facts import AttemptRecord


def games_to_resume(
    contents: Contents, seed: int | None, rules: Rules | None
) -> list[AttemptRecord]:
    """The games that a new table could show, best first.

    That is the current game, or else the unfinished ones that fit the seed and the rules given.
    """
    current = contents.current
    if current and seed is None and rules in (None, current.rules):
        return [current]
    wanted_rules = rules or PRESETS["classic"]
    fitting = [
        record
        for record in contents.records
        if record.outcome == "unfinished"
        and not record.notes.taken_back
        and seed in (None, record.seed)
        and (record.rules == wanted_rules or (record is current and rules is None))
    ]
    return sorted(fitting, key=lambda record: (record is current, record.played), reverse=True)


def attempt_from(record: AttemptRecord) -> GameAttempt:
    """The attempt that goes on in this row. Raises IllegalMoveError if the file was edited."""
    attempt = GameAttempt(record.history())
    _go_on_from(record, attempt)
    return attempt


def recognise(attempt: GameAttempt, contents: Contents) -> AttemptRecord | None:
    """The record that an attempt continues, when it first comes to a table with this journal.

    A game that was played elsewhere continues a row only if it has exactly that row's deal and
    moves. It then takes on the row's id, help and clock.
    """
    moves, origin = moves_text(attempt.history.line), attempt.origin
    for record in contents.records_of(attempt.id):
        if record.moves == moves:
            _go_on_from(record, attempt)
            # One that was begun in this kernel can still be taken back whole.
            attempt.origin = origin and record
            return record
    if isinstance(origin, AttemptRecord):
        return origin
    if moves and attempt.notes.inherited is None:
        for record in reversed(contents.records):
            if record.moves == moves and record.deal == attempt.deal:
                _go_on_from(record, attempt)
                return record
    return None


def _go_on_from(record: AttemptRecord, attempt: GameAttempt) -> None:
    """Make the attempt the record's continuation, losing neither one's help nor time."""
    notes = record.notes
    for kind in (*attempt.notes.help, *attempt.notes.later_help):
        if kind != "loaded":
            notes = notes.with_help(kind, attempt.notes.helped_from or 0)
    if notes.end is None:
        attempt.clock.advance_to(record.seconds)
    else:
        attempt.clock = Clock(record.seconds)
    attempt.id, attempt.notes, attempt.origin = (
        record.attempt_id,
        notes._replace(taken_back=False),
        record,
    )
    attempt.when, attempt.played = record.when, record.played
