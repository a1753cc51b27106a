"""The two kinds of fact that record an attempt.

A *checkpoint* holds the whole attempt as it stood at one moment. An *update* is one small change
since a checkpoint, which it names. Updates keep the file small. Checkpoints keep it quick to read,
because only the updates after an attempt's last checkpoint have to be replayed.
"""

from __future__ import annotations

import functools
from datetime import datetime
from typing import Any, NamedTuple, get_args

from ..engine.formats.records import read_rules, read_start
from ..engine.history import History, replayed
from ..engine.positions import position_arguments
from ..engine.rules import Rules, changed_options
from ..engine.shuffles import HIGHEST_SEED
from ..engine.state import State, deal
from ..session.attempt import HELP, MOVES_WORTH_KEEPING, Deal, Notes, Outcome, outcome_of
from ..session.tally import AttemptResult
from .facts import (
    MAYBE_FLAG,
    MAYBE_TEXT,
    MAYBE_WHOLE,
    TEXT,
    WHOLE,
    Fields,
    Shape,
    are_moves,
    check_shape,
    count_moves,
    line_of,
    moves_in,
    moves_text,
    read_json,
    read_time,
    time_text,
)

_OUTCOMES = get_args(Outcome)
_preset = functools.lru_cache(maxsize=16)(Rules.preset)
_SHAPE: Shape = {
    **dict.fromkeys(("id", "game", "when", "outcome", "moves"), TEXT),
    **dict.fromkeys(("begun", "played", "changed", "score", "at"), WHOLE),
    **dict.fromkeys(("after", "seed", "help", "later_help", "automatic"), MAYBE_TEXT),
    **dict.fromkeys(("step", "helped_from", "inherited", "end"), MAYBE_WHOLE),
    "rules": (str, dict),
    "time": (int, float),
    "taken_back": MAYBE_FLAG,
}


class AttemptRecord(NamedTuple):
    """An attempt as a journal holds it: a checkpoint, perhaps with its updates applied."""

    #: The checkpoint's id, and that of the checkpoint that it follows.
    id: str
    after: str | None
    #: None if the same session wrote both, so that this one includes all of the other's updates.
    #: Otherwise another has resumed the attempt, and this is how many of those it had read.
    after_update: int | None
    attempt_id: str
    when: datetime
    #: Stamps of the first move, the latest move, and the latest change of moves or cursor.
    begun: int
    played: int
    changed: int
    deal: Deal
    outcome: Outcome
    #: How many cards are on the foundations.
    score: int
    seconds: float
    #: All the moves as text, undone ones included, and how many of them are not undone.
    moves: str
    cursor: int
    notes: Notes
    updates_applied: int = 0

    @property
    def is_resumption(self) -> bool:
        """Whether this checkpoint marks where a session took over from another's."""
        return self.after_update is not None

    @property
    def rules(self) -> Rules:
        return self.deal.rules if isinstance(self.deal, State) else self.deal[0]

    @property
    def seed(self) -> int | None:
        return None if isinstance(self.deal, State) else self.deal[1]

    @property
    def is_row(self) -> bool:
        """Whether the attempt is listed. A deal with no move is not, nor a slip that was undone."""
        if self.notes.taken_back:
            return count_moves(self.moves) >= MOVES_WORTH_KEEPING
        return bool(self.moves)

    @property
    def result(self) -> AttemptResult:
        return AttemptResult((self.played, self.id), self.deal, self.outcome, self.notes)

    def history(self) -> History:
        """Replay the moves. Raises IllegalMoveError if the file was edited."""
        start = self.deal if isinstance(self.deal, State) else deal(self.deal[1], self.rules)
        return replayed(start, self.seed, moves_in(self.moves), self.cursor)

    def whole_history(self) -> History:
        """The game after all its moves. Going back to look at a choice does not unmake it."""
        history = self.history()
        return history.at(history.length)


def read_checkpoint(fields: Fields) -> AttemptRecord:
    """Raises ValueError. The moves are not replayed, so that thousands can be read quickly."""
    check_shape(fields, _SHAPE)
    get = fields.get
    moves, outcome = fields["moves"], fields["outcome"]
    length = count_moves(moves)
    if outcome not in _OUTCOMES or fields["at"] > length or (get("end") or 0) > length:
        raise ValueError("its outcome or its place among the moves is wrong")
    notes = Notes(
        _read_help(get("help")),
        _read_help(get("later_help")),
        get("helped_from"),
        abs(int(get("automatic") or "0", 16)),
        get("inherited"),
        get("end") or length if length and outcome != "unfinished" else None,
        bool(get("taken_back")),
    )
    return AttemptRecord(
        fields["id"],
        get("after"),
        get("step"),
        fields["game"],
        read_time(fields["when"]),
        fields["begun"],
        fields["played"],
        fields["changed"],
        _read_deal(fields),
        outcome,
        fields["score"],
        float(fields["time"]),
        moves,
        fields["at"],
        notes,
    )


@functools.lru_cache(maxsize=256)
def _read_help(text: str | None) -> tuple[str, ...]:
    return tuple(kind for kind in (text or "").split() if kind in HELP)


def _read_deal(fields: Fields) -> Deal:
    given = fields["rules"]
    rules = _preset(given) if isinstance(given, str) else read_rules(given)
    if fields.get("seed") is None:
        return read_start(fields.get("position"), rules)[0]
    if not 0 <= (seed := int(fields["seed"])) <= HIGHEST_SEED:
        raise ValueError('its "seed" is wrong')
    return rules, seed


def checkpoint_line(record: AttemptRecord) -> str:
    rules, notes, start = record.rules, record.notes, record.deal
    fields = {
        "fact": "game",
        "id": record.id,
        "after": record.after,
        "step": record.after_update,
        "game": record.attempt_id,
        "when": time_text(record.when),
        "seed": None if record.seed is None else str(record.seed),
        "position": position_arguments(start) if isinstance(start, State) else None,
        "rules": changed_options(rules) if rules.name == "custom" else rules.name,
        "outcome": record.outcome,
        "score": record.score,
        "time": round(record.seconds, 1),
        "help": " ".join(notes.help) or None,
        "later_help": " ".join(notes.later_help) or None,
        "helped_from": notes.helped_from,
        "automatic": f"{notes.automatic:x}" if notes.automatic else None,
        "inherited": notes.inherited,
        "end": None if notes.end == count_moves(record.moves) else notes.end,
        "taken_back": notes.taken_back or None,
        "begun": record.begun,
        "played": record.played,
        "changed": record.changed,
        "at": record.cursor,
        "moves": record.moves,
    }
    return line_of({name: value for name, value in fields.items() if value is not None})


def update_line(
    checkpoint: str, number: int, change: str | int, seconds: float, is_automatic: bool
) -> str:
    """`change` is moves that were played at the cursor, or where the cursor went."""
    return line_of([checkpoint, number, change, int(seconds), *["auto"] * is_automatic])


def with_history(record: AttemptRecord, history: History) -> AttemptRecord:
    """The record with these moves, and the outcome and the score that they give."""
    outcome = outcome_of(history)
    score = (history.state if outcome == "unfinished" else history.end).score
    moves = moves_text(history.line)
    return record._replace(outcome=outcome, score=score, moves=moves, cursor=history.cursor)


def is_update(value: object) -> bool:
    """Whether a line's value is a list of a checkpoint's id, a number, a change and a clock."""
    return (
        type(value) is list
        and len(value) >= 4
        and type(value[0]) is str
        and type(value[1]) is type(value[3]) is int
        and type(value[2]) in (str, int)
    )


@functools.lru_cache(maxsize=64)
def with_updates(record: AttemptRecord, lines: tuple[str, ...]) -> AttemptRecord:
    """The record after a checkpoint's updates, up to the first that is missing or does not fit."""
    try:
        history = record.history()
    except ValueError:
        return record
    notes, seconds, count = record.notes, record.seconds, 0
    updates = numbered_updates(lines)
    while update := updates.get(count + 1):
        _, _, change, clock, *auto = update
        first = history.cursor
        try:
            history = changed_by(history, change)
        except ValueError:
            break
        if isinstance(change, str):
            notes = notes.with_moves(first, history.length, bool(auto))
        seconds, count = max(seconds, float(min(clock, 2**53))), count + 1
    record = with_history(record, history)
    return record._replace(notes=notes, seconds=seconds, updates_applied=count)


def numbered_updates(lines: tuple[str, ...]) -> dict[int, list[Any]]:
    """A checkpoint's updates by their numbers.

    Two with one number mean that the file was edited. The one whose line sorts last counts, so that
    their order in the file makes no difference.
    """
    updates = sorted(map(read_json, lines), key=line_of)
    # One that is not sound gets a number that is never reached.
    return {update[1] if is_update(update) else 0: update for update in updates}


def changed_by(history: History, change: str | int) -> History:
    """The history after some moves, or with the cursor moved. Raises ValueError."""
    if isinstance(change, str) and are_moves(change):
        return history.after(moves_in(change))
    if isinstance(change, int) and 0 <= change <= history.length:
        return history.at(change)
    raise ValueError("it does not fit its game")
