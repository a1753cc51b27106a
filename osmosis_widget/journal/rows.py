"""Derives each attempt as it now stands from the set of checkpoints and steps.

Checkpoints form chains, since each names the one that it follows. The last of a chain, with its
steps, is a *head*. An attempt has one head, unless two sessions or two copies of the journal went
on with it. Then a head that another includes is merged into that one, and the others are rows of
their own.
"""

from collections.abc import Iterator

from ..session.attempt import Deal
from ..session.tally import AttemptResult, Scoreboard
from .facts import count_shared_moves
from .game_facts import GameRecord, with_steps


class Attempts:
    """A journal's attempts, derived from its checkpoints and steps, which come in any order."""

    def __init__(self) -> None:
        #: The checkpoints that a later one includes, steps and all. Only their ids are kept.
        self.superseded: set[str] = set()
        #: The stamp of the latest move in any attempt.
        self.last_played = 0
        self._checkpoints: dict[str, GameRecord] = {}
        self._steps: dict[str, dict[int, str]] = {}
        #: By attempt: the ids of its checkpoints, and the checkpoints at which it was resumed.
        self._ids: dict[str, list[str]] = {}
        self._resumptions: dict[str, dict[str, GameRecord]] = {}
        #: What has been derived, and the attempts whose results have to be entered again.
        self._derived: dict[str, list[GameRecord]] = {}
        self._scoreboard: Scoreboard | None = None
        self._stale_results: set[str] = set()
        #: The attempts that were found to have more than one head.
        self._contested: set[str] = set()
        self._unplayable: dict[str, str] = {}

    # Adding facts. Each method says whether the fact was new.

    def add_checkpoint(self, record: GameRecord) -> bool:
        is_new = False
        if record.is_resumption:
            resumptions = self._resumptions.setdefault(record.game, {})
            is_new = record.id not in resumptions
            resumptions[record.id] = record
        elif record.after:
            is_new = self.supersede(record.after)
        known = self._checkpoints.get(record.id)
        # Two versions of one checkpoint mean an edit. Which one counts must not depend on order.
        is_preferred = not known or (known.game == record.game and repr(record) > repr(known))
        if record.id not in self.superseded and is_preferred:
            self._checkpoints[record.id], is_new = record, True
            if not known:
                self._ids.setdefault(record.game, []).append(record.id)
        if is_new:
            self.last_played = max(self.last_played, record.played if record.moves else 0)
            self._forget_derived(record.game)
        return is_new

    def supersede(self, checkpoint: str) -> bool:
        if checkpoint in self.superseded:
            return False
        self.superseded.add(checkpoint)
        self._steps.pop(checkpoint, None)
        if record := self._checkpoints.pop(checkpoint, None):
            self._ids[record.game].remove(checkpoint)
            self._forget_derived(record.game)
        return True

    def add_step(self, checkpoint: str, number: int, line: str) -> bool:
        if checkpoint in self.superseded:
            return False
        steps = self._steps.setdefault(checkpoint, {})
        # Of two versions of a step the greater counts, so that their order makes no difference.
        if steps.get(number, "") >= line:
            return False
        steps[number] = line
        if record := self._checkpoints.get(checkpoint):
            self._derived.pop(record.game, None)
            # Whatever changes the tally gets a checkpoint, but a step can make two heads differ.
            if record.game in self._contested or self._was_resumed_from(record):
                self._stale_results.add(record.game)
        return True

    def _was_resumed_from(self, record: GameRecord) -> bool:
        return any(
            each.after == record.id for each in self._resumptions.get(record.game, {}).values()
        )

    def _forget_derived(self, attempt_id: str) -> None:
        self._derived.pop(attempt_id, None)
        self._stale_results.add(attempt_id)

    # What is derived

    def records(self) -> list[GameRecord]:
        """Every attempt, and every deal with no move yet, in the order in which they began."""
        found = [record for attempt_id in self._ids for record in self.records_of(attempt_id)]
        return sorted(found, key=lambda record: (record.begun, record.game))

    def rows(self) -> list[GameRecord]:
        """The attempts that `journal.games` lists."""
        return [record for record in self.records() if record.is_row]

    def records_of(self, attempt_id: str) -> list[GameRecord]:
        """One record, or several if this attempt was continued in different ways."""
        if attempt_id not in self._derived:
            heads = [
                self._with_its_steps(checkpoint) for checkpoint in self._ids.get(attempt_id, ())
            ]
            resumptions = self._resumptions.get(attempt_id, {}).values()
            if resumptions:
                resumed_at = {(record.after, record.after_step) for record in resumptions}
                heads = [each for each in heads if (each.id, each.steps_applied) not in resumed_at]
            if len(heads) > 1:
                self._contested.add(attempt_id)
                heads = _separate_attempts(heads, list(resumptions))
            self._derived[attempt_id] = heads
        return self._derived[attempt_id]

    def has(self, attempt_id: str) -> bool:
        return bool(self._ids.get(attempt_id))

    def unfinished_deal(self, attempt_id: str) -> Deal | None:
        """The attempt's deal, unless it has ended. Steps end no game, so none is replayed."""
        records = [self._checkpoints[checkpoint] for checkpoint in self._ids.get(attempt_id, ())]
        latest = max(records, key=lambda record: (record.changed, record.id), default=None)
        return latest.deal if latest and latest.outcome == "unfinished" else None

    @property
    def scoreboard(self) -> Scoreboard:
        if self._scoreboard is None:
            results = {
                attempt_id: results_of(self.records_of(attempt_id)) for attempt_id in self._ids
            }
            self._scoreboard = Scoreboard(results)
        else:
            for attempt_id in self._stale_results:
                self._scoreboard.enter(attempt_id, results_of(self.records_of(attempt_id)))
        self._stale_results.clear()
        return self._scoreboard

    def problems(self) -> Iterator[str]:
        """A sentence for each run of steps, and each game, that could not be used."""
        yield from self._unplayable.values()
        for checkpoint, steps in sorted(self._steps.items()):
            if checkpoint not in self._checkpoints:
                yield f'The moves marked "{checkpoint}" were skipped: their game is missing.'
            elif (record := self._with_its_steps(checkpoint)).steps_applied < len(steps):
                yield (
                    f"The game of {record.when:%Y-%m-%d %H:%M} stops at move {record.cursor}: "
                    "the next is missing or does not fit."
                )

    def note_unplayable(self, record: GameRecord, error: Exception) -> None:
        """Moves are checked only when a game is wanted, so that is when a bad one is found."""
        self._unplayable[record.id] = f"The game of {record.when:%d %B} was skipped. {error}"

    def _with_its_steps(self, checkpoint: str) -> GameRecord:
        record, steps = self._checkpoints[checkpoint], self._steps.get(checkpoint)
        return with_steps(record, map(steps.__getitem__, sorted(steps))) if steps else record


def results_of(records: list[GameRecord]) -> list[AttemptResult]:
    return [
        AttemptResult((record.played, record.id), record.deal, record.outcome, record.notes)
        for record in records
        if record.moves
    ]


def _separate_attempts(heads: list[GameRecord], resumptions: list[GameRecord]) -> list[GameRecord]:
    """The different games among one attempt's heads, the most lately changed last."""
    by_id = {head.id: head for head in sorted(heads, key=lambda head: (head.changed, head.id))}
    for checkpoint in list(by_id):
        head = by_id[checkpoint]
        # A table that resumed these moves may have corrected some since.
        was_resumed = any(
            record.changed > head.changed and _includes(record, head) for record in resumptions
        )
        for other in reversed(by_id.values()):
            goes_on = _includes(other, head) or (was_resumed and other.changed > head.changed)
            if other is not head and goes_on and (merged := _merged(head, other)):
                by_id[other.id] = merged
                del by_id[checkpoint]
                break
    kept = list(by_id.values())
    return [_with_inherited_moves(head, kept[:place]) for place, head in enumerate(kept)]


def _includes(record: GameRecord, other: GameRecord) -> bool:
    return record.deal == other.deal and record.moves.startswith(other.moves)


def _merged(earlier: GameRecord, later: GameRecord) -> GameRecord | None:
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


def _with_inherited_moves(head: GameRecord, others: list[GameRecord]) -> GameRecord:
    """Moves that were made before two heads parted were made only once."""
    if not others:
        return head
    shared = max(count_shared_moves(head.moves, other.moves) for other in others)
    return head._replace(notes=head.notes._replace(inherited=shared))
