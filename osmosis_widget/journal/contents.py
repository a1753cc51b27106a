"""What a journal holds: a set of facts, and the plainest things that follow from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..session.attempt import Deal
from ..session.clock import next_stamp
from ..session.tally import NO_RESULTS, Results, Tally
from .attempts import AttemptFacts
from .facts import Fact, Fields
from .game_facts import AttemptRecord
from .reading import Facts

#: A stamp beyond this is damage, and must not drag later stamps out of JSON's exact range.
_LATEST_BELIEVABLE_STAMP = 2**52
_NO_FACTS = AttemptFacts()


@dataclass(frozen=True)
class Contents:
    """A set of facts, which never changes. Neither their order nor a repeat makes a difference."""

    #: The facts about games, by the id of their attempt. The latest to be added to come last.
    attempts: dict[str, AttemptFacts] = field(default_factory=dict)
    #: The checkpoints that have updates, but are missing themselves.
    missing: frozenset[str] = frozenset()
    #: The other facts by their kind, oldest first.
    others: Mapping[str, list[Fact]] = field(default_factory=dict)
    #: The highest stamp of any fact, and that of the latest move.
    last_stamp: int = 0
    last_played: int = 0
    results: Results = NO_RESULTS

    def with_facts(self, facts: Facts) -> Contents:
        """These contents and some more facts. What those do not touch is shared, and not redone."""
        touched: dict[str, list[AttemptRecord]] = {}
        for record in facts.checkpoints:
            touched.setdefault(record.attempt_id, []).append(record)
        # An update names only its checkpoint. In play, that belongs to one of the latest attempts.
        unplaced = facts.updates.keys() - {record.id for record in facts.checkpoints}
        for id, known in reversed(self.attempts.items()):
            if not unplaced:
                break
            if not unplaced.isdisjoint(known.checkpoints):
                touched.setdefault(id, [])
                unplaced.difference_update(known.checkpoints)
        attempts = self.attempts.copy()
        for id, checkpoints in touched.items():
            attempts[id] = attempts.pop(id, _NO_FACTS).with_facts(checkpoints, facts.updates)

        others = dict(self.others)
        for kind, new in facts.others.items():
            others[kind] = sorted([*others.get(kind, ()), *new])

        stamps = [max(record.played, record.changed) for record in facts.checkpoints]
        stamps += (fact.stamp for new in facts.others.values() for fact in new)
        return Contents(
            attempts,
            self.missing | unplaced,
            others,
            max([self.last_stamp, *(each for each in stamps if each < _LATEST_BELIEVABLE_STAMP)]),
            max([self.last_played, *(each.played for each in facts.checkpoints if each.moves)]),
            self.results.including({id: attempts[id].results for id in touched}),
        )

    def next_stamp(self) -> int:
        """A stamp for a new fact: the time, raised if need be above all of this journal's stamps.

        So what happens here comes after what it holds, even if another computer's clock is fast.
        """
        return max(next_stamp(), self.last_stamp + 1)

    def facts(self, kind: str) -> list[Fields]:
        """The facts of one kind, oldest first."""
        return [fact.fields for fact in self.others.get(kind, ())]

    @cached_property
    def ratings(self) -> dict[str, Fields]:
        """The "score" facts, which rate games, by what they rate."""
        return {fields["of"]: fields for fields in self.facts("score")}

    @cached_property
    def records(self) -> list[AttemptRecord]:
        """Every attempt, and every deal with no move yet, in the order in which they began."""
        found = [record for facts in self.attempts.values() for record in facts.records]
        return sorted(found, key=lambda record: (record.begun, record.attempt_id))

    @property
    def rows(self) -> list[AttemptRecord]:
        """The attempts that `journal.games` lists."""
        return [record for record in self.records if record.is_row]

    def records_of(self, attempt_id: str) -> list[AttemptRecord]:
        return self.attempts.get(attempt_id, _NO_FACTS).records

    @property
    def current_id(self) -> str:
        """The id of the attempt that was last played or dealt at a table, or ""."""
        facts = self.others.get("current")
        return facts[-1].fields["game"] if facts else ""

    @property
    def current(self) -> AttemptRecord | None:
        records = self.records_of(self.current_id)
        return max(records, key=lambda record: (record.changed, record.id), default=None)

    @property
    def deal_in_play(self) -> Deal | None:
        """The current attempt's deal, unless it has ended."""
        checkpoints = self.attempts.get(self.current_id, _NO_FACTS).last_checkpoints
        latest = max(checkpoints, key=lambda record: (record.changed, record.id), default=None)
        return latest.deal if latest and latest.outcome == "unfinished" else None

    @property
    def tally(self) -> Tally:
        return self.results.standings.tally(self.deal_in_play)
