"""Works out how an attempt now stands from its checkpoints and updates, whatever their order.

Checkpoints form chains, since each names the one that it follows. The last of a chain, with its
updates, is the attempt's record. If two tables or two copies of the journal went on with one
attempt, its chain forks. A record that another includes is then merged into that one, and any
others become attempts in their own right, with a row each.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..session.tally import AttemptResult
from .facts import count_shared_moves
from .game_facts import AttemptRecord, numbered_updates, with_updates


@dataclass(frozen=True)
class AttemptFacts:
    """All the checkpoints and updates that carry one attempt's id."""

    #: By their ids.
    checkpoints: Mapping[str, AttemptRecord] = field(default_factory=dict)
    #: The id of the last checkpoint of each chain, and the lines of its updates.
    updates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def with_facts(
        self, checkpoints: Iterable[AttemptRecord], updates: Mapping[str, Sequence[str]]
    ) -> AttemptFacts:
        """These facts, with some more checkpoints and with those of `updates` that are theirs."""
        by_id = dict(self.checkpoints)
        for record in checkpoints:
            # Two versions of one checkpoint mean an edit. Which counts must not depend on order.
            known = by_id.get(record.id)
            by_id[record.id] = max(known, record, key=repr) if known else record
        own = {id: (*self.updates.get(id, ()), *updates.get(id, ())) for id in _last_of(by_id)}
        return AttemptFacts(by_id, own)

    @cached_property
    def records(self) -> list[AttemptRecord]:
        """One record, or several if the chain has forked. Playing on keeps their order."""
        resumptions = [each for each in self.checkpoints.values() if each.is_resumption]
        resumed_at = {(each.after, each.after_update) for each in resumptions}
        records = [
            record
            for record in map(self._with_its_updates, self.updates)
            if (record.id, record.updates_applied) not in resumed_at
        ]
        if len(records) < 2:
            return records
        records = sorted(_without_included(records, resumptions), key=self._path_to)
        return [_with_inherited_moves(each, records[:place]) for place, each in enumerate(records)]

    @cached_property
    def results(self) -> list[AttemptResult]:
        """What the tally needs. An update changes no result, so none is replayed without a fork."""
        records = self.last_checkpoints if len(self.updates) < 2 else self.records
        return [record.result for record in records if record.moves]

    @property
    def last_checkpoints(self) -> list[AttemptRecord]:
        return [self.checkpoints[id] for id in self.updates]

    def cut_short(self) -> list[AttemptRecord]:
        """The records that have an update which could not be applied."""
        return [
            record
            for record in map(self._with_its_updates, filter(self.updates.get, self.updates))
            if record.updates_applied < len(numbered_updates(self.updates[record.id]))
        ]

    def _with_its_updates(self, id: str) -> AttemptRecord:
        record, updates = self.checkpoints[id], self.updates[id]
        return with_updates(record, updates) if updates else record

    def _path_to(self, record: AttemptRecord) -> list[tuple[float, int, str]]:
        """The chain that leads to a record, as a key that sorts it by the way taken at each fork.

        The way that kept more of the updates before the fork comes first, and then the older one.
        """
        path: list[tuple[float, int, str]] = []
        unvisited = dict(self.checkpoints)
        checkpoint = unvisited.pop(record.id, None)
        while checkpoint:
            kept = math.inf if checkpoint.after_update is None else checkpoint.after_update
            path.insert(0, (-kept, checkpoint.changed, checkpoint.id))
            checkpoint = unvisited.pop(checkpoint.after or "", None)
        return path


def _last_of(checkpoints: Mapping[str, AttemptRecord]) -> list[str]:
    """The ids of those whose updates matter, because no later checkpoint includes them all."""
    included = {record.after for record in checkpoints.values() if not record.is_resumption}
    return [id for id in checkpoints if id not in included]


def _without_included(
    records: list[AttemptRecord], resumptions: list[AttemptRecord]
) -> list[AttemptRecord]:
    """The records, after merging each into the latest other one that goes on from it."""
    by_id = {each.id: each for each in sorted(records, key=lambda each: (each.changed, each.id))}
    for id in list(by_id):
        record = by_id[id]
        # A table that resumed these moves may have corrected some since.
        was_resumed = any(
            each.changed > record.changed and _includes(each, record) for each in resumptions
        )
        for other in reversed(by_id.values()):
            goes_on = _includes(other, record) or (was_resumed and other.changed > record.changed)
            if other is not record and goes_on and (merged := _merged(record, other)):
                by_id[other.id] = merged
                del by_id[id]
                break
    return list(by_id.values())


def _includes(record: AttemptRecord, other: AttemptRecord) -> bool:
    return record.deal == other.deal and record.moves.startswith(other.moves)


def _merged(earlier: AttemptRecord, later: AttemptRecord) -> AttemptRecord | None:
    """One record in place of both, or None if that would lose help or change a finished game."""
    # An ended game's clock has stopped, so one with another time is another game.
    has_ended = earlier.notes.end is not None
    if has_ended and (earlier.seconds != later.seconds or not _includes(later, earlier)):
        return None
    notes = later.notes
    if notes.end is not None and not {*earlier.notes.help} <= {*notes.help, *notes.later_help}:
        return None
    for kind in (*earlier.notes.help, *earlier.notes.later_help):
        notes = notes.with_help(kind, earlier.notes.helped_from or 0)
    seconds = later.seconds if notes.end is not None else max(earlier.seconds, later.seconds)
    return later._replace(notes=notes, seconds=seconds)


def _with_inherited_moves(record: AttemptRecord, others: list[AttemptRecord]) -> AttemptRecord:
    """The record, noting the moves that it shares with the others. Those were made only once."""
    if not others:
        return record
    shared = max(count_shared_moves(record.moves, other.moves) for other in others)
    return record._replace(notes=record.notes._replace(inherited=shared))
