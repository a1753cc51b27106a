"""What a journal holds: a set of facts, and the plainest things that follow from it."""

import json

from ..session.attempt import Deal
from ..session.clock import note_stamp
from .facts import SHAPES, Fields, check_fact
from .game_facts import STEP, GameRecord, read_checkpoint
from .rows import Attempts


class Contents:
    """A set of facts. Neither the order in which they are added nor any repeat makes a difference.

    The methods that add one say whether it was new, and raise ValueError if it is not sound.
    """

    def __init__(self) -> None:
        self.games = Attempts()
        #: The "score" facts, by what they are the score of.
        self.scores: dict[str, Fields] = {}
        #: The latest "current" fact, as its stamp and the id of its attempt.
        self._current = (-1, "")
        #: The other facts by kind, each under a text that is the same however it was formatted.
        self._facts: dict[str, dict[str, Fields]] = {kind: {} for kind in SHAPES}

    def add_line(self, line: str) -> bool:
        """Add a line exactly as this release writes it."""
        if step := STEP.fullmatch(line):
            return self.games.add_step(step[1], int(step[2]), line)
        return self.add(json.loads(line))

    def add(self, fields: Fields) -> bool:
        if fields["fact"] == "game":
            record = read_checkpoint(fields)
            note_stamp(max(record.played, record.changed))
            return self.games.add_checkpoint(record)
        check_fact(fields)
        if "stamp" in SHAPES[fields["fact"]]:
            note_stamp(fields["stamp"])
        if fields["fact"] == "current":
            earlier = self._current
            self._current = max(earlier, (fields["stamp"], fields["game"]))
            return self._current != earlier
        if fields["fact"] == "score":
            # Two releases may have scored one game. Which score counts must not depend on order.
            earlier_score = self.scores.setdefault(fields["of"], fields)
            if earlier_score is not fields and fields["choices"] > earlier_score["choices"]:
                self.scores[fields["of"]] = fields
            return self.scores[fields["of"]] is fields
        known = self._facts[fields["fact"]]
        return known.setdefault(json.dumps(fields, sort_keys=True), fields) is fields

    def facts(self, kind: str) -> list[Fields]:
        """The facts of one kind, oldest first."""
        has_stamps = "stamp" in SHAPES[kind]
        found = sorted(self._facts[kind].items())
        found.sort(key=lambda item: item[1]["stamp"] if has_stamps else 0)
        return [fields for _, fields in found]

    @property
    def settings(self) -> Fields:
        facts = self.facts("settings")
        return {name: value for fields in facts for name, value in fields["settings"].items()}

    @property
    def current_id(self) -> str:
        """The id of the attempt that was last played or dealt at a table, or ""."""
        return self._current[1]

    @property
    def current(self) -> GameRecord | None:
        records = self.games.records_of(self.current_id)
        return records[-1] if records else None

    @property
    def deal_in_play(self) -> Deal | None:
        return self.games.unfinished_deal(self.current_id)
