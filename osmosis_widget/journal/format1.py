"""Converts the lines of journal format 1 to facts of today's format.

Format 1 had two kinds of line, whose meaning depended on their order:

    {"game": "99b18b12b4", "moves": "d", ...}   a *record*: all about one game, lesson, quiz, answer
                                                or setting. It replaced any earlier one about it
    ["KS d", 6]                                 an *update* to the game in the record above it:
                                                moves, a kind of help or a cursor, and the clock

So one file's lines are converted together, as a *run*. The first write to the file appends the
resulting facts, and a "converted" fact that lists the run's lines. From then on those lines are
passed over, wherever they stand. Every computer must get the same facts from the same run, ids and
stamps included, or joined copies would have each game twice.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..session.attempt import HELP
from .facts import (
    TEXT,
    WHOLE,
    Fields,
    Shape,
    check_shape,
    count_shared_moves,
    fingerprint,
    read_fact,
    read_json,
    read_time,
)
from .game_facts import changed_by, read_checkpoint, with_history

#: A record's kind is the first of these keys that it has. The value is the kind of its fact.
_KINDS = {
    "game": "game",
    "settings": "settings",
    "lesson": "lesson",
    "quiz": "quiz",
    "question": "answer",
}
_GAME_SHAPE: Shape = {
    **dict.fromkeys(("game", "when", "outcome", "help", "moves"), TEXT),
    **dict.fromkeys(("score", "at"), WHOLE),
    "rules": (str, dict),
    "time": (int, float),
}


class Line(NamedTuple):
    number: int
    text: str
    #: The record's fields, or None if it is torn.
    value: Any


class Updates(NamedTuple):
    """Lines of updates, from line `number` on. Few are ever needed, so they are kept as text."""

    number: int
    texts: list[str]


Run = list[Line | Updates]


@dataclass
class _Record:
    """A sound record, with the updates below it."""

    line: Line
    kind: str
    stamp: int
    #: The text of each, by the number of its line.
    updates: dict[int, str] = field(default_factory=dict)

    def changes(self) -> Iterator[str | int]:
        """What each update did: moves, a kind of help or a cursor."""
        return (read_json(text)[0] for text in self.updates.values())


def is_update(value: object) -> bool:
    """Whether a line's value has the form of an update of format 1."""
    return (
        type(value) is list
        and len(value) == 2
        and isinstance(value[0], (str, int))
        and isinstance(value[1], int)
    )


def convert(runs: list[Run], earlier: list[Fields], damage: dict[int, str]) -> list[Fields]:
    """The facts of those runs that the file's `earlier` "converted" facts do not list.

    Lines that cannot be used are added to `damage`. A run that is only an older copy of another is
    passed over, so the longest are taken first.
    """
    done = [(each["lines"].split(), each["steps"]) for each in earlier]
    converted: list[Fields] = []
    read = [_records_in(run, damage) for run in runs]
    for records, strays in sorted(read, key=lambda each: _extent(each[0]), reverse=True):
        lines, updates = [fingerprint(each.line.text) for each in records], _extent(records)[1]
        has_new_record = not {line for known, _ in done for line in known}.issuperset(lines)
        updates_done = [count for known, count in done if known == lines]
        if has_new_record or updates > max(updates_done, default=updates):
            done.append((lines, updates))
            damage |= dict.fromkeys(strays, "it and the moves after it belong to no game")
            converted += _facts_of(records, damage)
            converted.append({"fact": "converted", "lines": " ".join(lines), "steps": updates})
    return converted


def _extent(records: list[_Record]) -> tuple[int, int]:
    """How far a run goes: its number of records, and of updates after the last."""
    return len(records), len(records[-1].updates) if records else 0


def _records_in(run: Run, damage: dict[int, str]) -> tuple[list[_Record], list[int]]:
    """A run's records, and the numbers of the lines at which updates follow no game."""
    records: list[_Record] = []
    game, strays = None, set[int]()
    for line in run:
        if isinstance(line, Line):
            game = None
            try:
                records.append(_read_record(line, records[-1].stamp if records else 0))
                game = records[-1] if records[-1].kind == "game" else None
            except (ValueError, OverflowError) as error:
                damage.setdefault(line.number, str(error).rstrip("."))
        elif game:
            game.updates.update(enumerate(line.texts, line.number))
        else:
            strays.update(range(line.number, line.number + len(line.texts)))
    return records, [number for number in strays if number - 1 not in strays]


def _read_record(line: Line, last_stamp: int) -> _Record:
    """Its stamp is its own time, raised if need be to keep the order of the lines."""
    fields = line.value or {}
    kind = next((kind for key, kind in _KINDS.items() if key in fields), None)
    if kind is None:
        raise ValueError("it is not a record")
    if kind == "game":
        check_shape(fields, _GAME_SHAPE)
    else:
        read_fact(line.text, {"fact": kind, **fields, "stamp": 0})
    has_time = kind in ("game", "lesson", "answer")
    milliseconds = int(read_time(fields["when"]).timestamp() * 1000) if has_time else 0
    return _Record(line, kind, max(last_stamp + 1, milliseconds))


def _facts_of(records: list[_Record], damage: dict[int, str]) -> list[Fields]:
    """A checkpoint for each game, a fact for each other record, and which game is the current."""
    games: dict[str, list[_Record]] = {}
    facts, current = [], []
    for record in records:
        fields = record.line.value
        if record.kind != "game":
            facts.append({"fact": record.kind, **fields, "stamp": record.stamp})
            continue
        earlier = games.setdefault(fields["game"], [])
        # A win was final, so a later record that says otherwise is out of its place.
        if earlier and earlier[-1].line.value["outcome"] == "won" != fields["outcome"]:
            continue
        earlier.append(record)
        if fields.get("aside") is not True:
            current = [{"fact": "current", "stamp": record.stamp, "game": fields["game"]}]
    for own in games.values():
        try:
            facts.append(_checkpoint_of(own, damage))
        except (ValueError, OverflowError) as error:
            damage[own[-1].line.number] = str(error).rstrip(".")
    return facts + current


def _checkpoint_of(records: list[_Record], damage: dict[int, str]) -> Fields:
    """One game's last record, after its updates. The earlier records tell when it was played."""
    last = records[-1]
    kept = [name for name in (*_GAME_SHAPE, "seed", "position") if name in last.line.value]
    fact = {"fact": "game", "id": ""} | {name: last.line.value[name] for name in kept}
    fact |= {"begun": records[0].stamp, "played": _last_played(records), "changed": last.stamp}
    if isinstance(fact.get("seed"), int):
        fact["seed"] = str(fact["seed"])
    fact = _after_updates(fact, last.updates, damage)
    if fact["help"]:
        fact["helped_from"] = count_shared_moves(_unaided_moves(records), fact["moves"])
    identity = [fact[name] for name in ("game", "changed", "moves", "at", "help", "time")]
    return fact | {"id": hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}


def _after_updates(fact: Fields, updates: dict[int, str], damage: dict[int, str]) -> Fields:
    """The checkpoint with its updates applied. Raises ValueError if it is not sound itself."""
    record = read_checkpoint(fact)
    if not updates:
        return fact
    history, help, seconds, count = record.history(), fact["help"].split(), fact["time"], 0
    for number, text in updates.items():
        change, clock = read_json(text)
        try:
            check_shape({"time": clock}, {"time": WHOLE})
            if change in HELP:
                help.append(change)
            else:
                history = changed_by(history, change)
        except ValueError:
            damage[number] = "it and the moves after it do not fit their game"
            break
        seconds, count = clock, count + 1
    record = with_history(record, history)
    return fact | {
        "outcome": record.outcome,
        "score": record.score,
        "time": seconds,
        "help": " ".join(dict.fromkeys(help)),
        "at": record.cursor,
        "moves": record.moves,
        "changed": record.changed + count,
    }


def _last_played(records: list[_Record]) -> int:
    """The stamp of the last record that has new moves, in itself or in its updates."""
    played, moves = records[0].stamp, None
    for record in records:
        if record.line.value["moves"] != moves or any(map(_is_moves, record.changes())):
            played, moves = record.stamp, record.line.value["moves"]
    return played


def _unaided_moves(records: list[_Record]) -> str:
    """The moves made before any help. Updates only add moves until then: going back was help."""
    unaided = [record for record in records if not record.line.value["help"]]
    if not unaided:
        return ""
    moves = [unaided[-1].line.value["moves"]]
    for change in unaided[-1].changes():
        if change in HELP:
            break
        if _is_moves(change):
            moves.append(change)
    return " ".join(moves)


def _is_moves(change: str | int) -> bool:
    return isinstance(change, str) and change not in HELP
