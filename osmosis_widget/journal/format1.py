"""Reads the lines of journal format 1, and converts them to facts.

In format 1 a line brought a row up to date, and a step belonged to the game of the line before it.
So its lines mean something only in order, and are read as an unbroken run. The first write to such
a file appends the run's facts, and a "converted" fact that lists the run's lines. From then on
those lines are passed over, wherever they stand.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..session.attempt import HELP
from .facts import (
    MOVE_PATTERN,
    TEXT,
    WHOLE,
    Fields,
    Shape,
    check_fact,
    check_shape,
    count_shared_moves,
    fingerprint,
    moves_in,
    read_time,
)
from .game_facts import read_checkpoint, with_history

_MOVES = f"(?:{MOVE_PATTERN})(?: ?(?:{MOVE_PATTERN}))*+"
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
#: Moves, a kind of help or a place to go to, and the clock.
STEP_PATTERN = rf'\[(?:"{_MOVES}"|"(?:{"|".join(HELP)})"|{_NUMBER}),{_NUMBER}\]'
_STEP_WITH_MOVES = re.compile(rf'\["({_MOVES})"')
_STEP_WITH_HELP = re.compile(rf'\["(?:{"|".join(HELP)})"')

#: A line's kind is the first of these keys that it has. The value is the kind of its fact.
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


@dataclass(slots=True)
class _Game:
    """A game's latest whole line, and what the lines before and after it add."""

    fields: Fields
    line_number: int
    #: Stamps, as in a checkpoint.
    begun: int
    played: int
    changed: int
    #: The moves that are known to have been made before any help.
    unaided: str = ""
    #: The steps since the whole line: runs of them, each with the number of its first line.
    steps: list[tuple[int, str]] = field(default_factory=list)


class Format1Run:
    """An unbroken run of format 1 lines: one file's, or one of several files' that were joined."""

    def __init__(self) -> None:
        #: The fingerprint of each line that is not a step, and how many steps follow the last.
        self.fingerprints: list[str] = []
        self.last_steps = 0
        #: Each line that could not be used, by its number, with the reason.
        self.skipped: dict[int, str] = {}
        self._games: dict[str, _Game] = {}
        self._other_facts: list[Fields] = []
        self._current: Fields | None = None
        self._open_game: _Game | None = None
        self._stamp = 0

    def add_record(self, fields: Fields, line: str, number: int) -> str:
        """Take in a line that is a JSON object, and return its kind. Raises ValueError."""
        self.close_game()
        kind = next((kind for key, kind in _KINDS.items() if key in fields), None)
        if kind is None:
            raise ValueError("it is not a record")
        if kind == "game":
            check_shape(fields, _GAME_SHAPE)
            self._add_game(fields, number)
        else:
            fact = {"fact": kind, **fields, "stamp": 0}
            check_fact(fact)
            when = fields["when"] if kind in ("lesson", "answer") else None
            self._other_facts.append(fact | {"stamp": self._next_stamp(when)})
        self.fingerprints.append(fingerprint(line))
        self.last_steps = 0
        return kind

    def add_steps(self, steps: str, number: int) -> None:
        """Take in some whole lines of steps. They are replayed only if no whole line follows."""
        self.last_steps += steps.count("\n")
        if not (game := self._open_game):
            self.skipped[number] = "it and the steps after it belong to no game"
            return
        if _STEP_WITH_MOVES.search(steps):
            game.played = self._stamp
        game.steps.append((number, steps))

    def close_game(self) -> None:
        """A record, even a damaged one, ends the steps of the game before it."""
        self._open_game = None

    def facts(self) -> Iterator[tuple[int, Fields]]:
        """The run's facts, each with the number of the line that it comes from, if it has one."""
        for game in self._games.values():
            yield game.line_number, self._checkpoint_of(game)
        yield from ((0, fact) for fact in self._other_facts)
        if self._current:
            yield 0, self._current
        yield (
            0,
            {"fact": "converted", "lines": " ".join(self.fingerprints), "steps": self.last_steps},
        )

    def _next_stamp(self, when: str | None) -> int:
        """Stamps keep the order of the lines, and otherwise stay close to their times."""
        milliseconds = int(read_time(when).timestamp() * 1000) if when else 0
        self._stamp = max(self._stamp + 1, milliseconds)
        return self._stamp

    def _add_game(self, fields: Fields, number: int) -> None:
        stamp = self._next_stamp(fields["when"])
        game = self._games.get(fields["game"])
        if game is None:
            game = self._games[fields["game"]] = _Game(fields, number, stamp, stamp, stamp)
        elif game.fields["outcome"] == "won" and fields["outcome"] != "won":
            return  # A win was final, so this line is out of its place.
        elif fields["help"]:
            _note_unaided_steps(game)
        if game.fields["moves"] != fields["moves"]:
            game.played = stamp
        if not fields["help"]:
            game.unaided = fields["moves"]
        game.fields, game.line_number, game.changed, game.steps = fields, number, stamp, []
        if fields.get("aside") is not True:
            self._current = {"fact": "current", "stamp": stamp, "game": fields["game"]}
        self._open_game = game

    def _checkpoint_of(self, game: _Game) -> Fields:
        kept = (*_GAME_SHAPE, "seed", "position")
        fact = {"fact": "game", "id": ""} | {
            name: game.fields[name] for name in kept if name in game.fields
        }
        fact |= {"begun": game.begun, "played": game.played, "changed": game.changed}
        if isinstance(fact.get("seed"), int):
            fact["seed"] = str(fact["seed"])
        if game.steps:
            _note_unaided_steps(game)
        for number, steps in game.steps:
            try:
                fact = _after_steps(fact, steps)
            except ValueError:
                self.skipped[number] = "it and the steps after it do not fit their game"
                break
        if fact["help"]:
            fact["helped_from"] = count_shared_moves(game.unaided, fact["moves"])
        # Every computer that converts this game as it stands gives the checkpoint the same id.
        identity = [fact[name] for name in ("game", "changed", "moves", "at", "help", "time")]
        fact["id"] = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
        return fact


def _note_unaided_steps(game: _Game) -> None:
    """Until the first help, steps only add moves, because going back counted as help."""
    if not game.fields["help"]:
        unaided_steps = _STEP_WITH_HELP.split("".join(steps for _, steps in game.steps), 1)[0]
        game.unaided = " ".join([game.fields["moves"], *_STEP_WITH_MOVES.findall(unaided_steps)])


def _after_steps(fact: Fields, steps: str) -> Fields:
    """The checkpoint after some lines of steps. Raises ValueError if they are not this game's."""
    record, help, seconds = read_checkpoint(fact), fact["help"].split(), fact["time"]
    history = record.history()
    for step, seconds in map(json.loads, steps.splitlines()):  # noqa: B007
        if isinstance(step, int):
            if step > history.length:
                raise ValueError(f"the game has no move {step}")
            history = history.at(step)
        elif step in HELP:
            help.append(step)
        else:
            history = history.after(moves_in(step))
    record = with_history(record, history)
    return fact | {
        "outcome": record.outcome,
        "score": record.score,
        "time": seconds,
        "help": " ".join(dict.fromkeys(help)),
        "at": record.cursor,
        "moves": record.moves,
        "changed": record.changed + steps.count("\n"),
    }
