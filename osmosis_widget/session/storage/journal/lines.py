"""The kinds of line in a journal, and what each must hold."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from types import NoneType
from typing import Any

from ....engine.cards import DRAW, MOVES, REDEAL, Move
from ....engine.checks import quoted
from ....engine.errors import RecordError
from ...attempt import HELP

Fields = dict[str, Any]

FORMAT = 1
HEADER = json.dumps({"journal": "osmosis", "format": FORMAT})

_MOVE = "[dr]|[2-9TJQKA][CDHS]"
_MOVES = re.compile("[dr ]*+(?:[2-9TJQKA][CDHS][dr ]*+)*+")
_SHORT = {DRAW: "d", REDEAL: "r"}
_LONG = {**MOVES, "d": DRAW, "r": REDEAL}
_SOME_MOVES = f"(?:{_MOVE})(?: ?(?:{_MOVE}))*+"
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
#: Moves, a kind of help or a place to go to, and the clock. Kept short: a game can have a hundred.
STEP = rf'\[(?:"{_SOME_MOVES}"|"(?:{"|".join(HELP)})"|{_NUMBER}),{_NUMBER}\]\n'
STEP_WITH_MOVES = re.compile(rf'\["{_SOME_MOVES}"')

_TEXT, _WHOLE, _FLAG = (str,), (int,), (bool,)
_PLAYED = {"when": _TEXT, "at": _WHOLE, "moves": _TEXT}
#: A line's kind is the first of these keys that it has.
_SHAPES: dict[str, dict[str, tuple[type, ...]]] = {
    "journal": {"journal": _TEXT},
    "game": {
        "game": _TEXT,
        "rules": (str, dict),
        "outcome": _TEXT,
        "score": _WHOLE,
        "time": (int, float),
        "help": _TEXT,
        **_PLAYED,
    },
    "settings": {"settings": (dict,)},
    "lesson": {
        "lesson": _TEXT,
        "title": _TEXT,
        "completed": _FLAG,
        "mistakes": _WHOLE,
        "hints": _WHOLE,
        "shown": _FLAG,
        **_PLAYED,
    },
    "quiz": {
        "quiz": _TEXT,
        "kinds": _TEXT,
        "length": (int, NoneType),
        "at": _WHOLE,
        "picked": _TEXT,
    },
    "question": {
        "question": _TEXT,
        "when": _TEXT,
        "seed": _TEXT,
        "kinds": _TEXT,
        "number": _WHOLE,
        "kind": _TEXT,
        "given": (list,),
        "answer": (list,),
        "correct": _FLAG,
        "explanation": _TEXT,
    },
}


def line_of(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def kind_of(fields: Fields) -> str:
    """Raises ValueError if the line is of no kind, or lacks what its kind needs."""
    kind = next((kind for kind in _SHAPES if kind in fields), None)
    if kind is None:
        raise ValueError("it is not a record")
    for name, types in _SHAPES[kind].items():
        value = fields.get(name, ...)
        if type(value) not in types or (int in types and not 0 <= (value or 0) < 10**9):
            raise ValueError(f'its "{name}" is missing or wrong')
    if "moves" in _SHAPES[kind] and not _MOVES.fullmatch(fields["moves"]):
        raise ValueError('its "moves" are not moves')
    return kind


class UnknownFormatError(RecordError):
    """The one fault of a line that refuses the whole file."""


def check_header(fields: Fields) -> None:
    version = fields.get("format")
    if fields["journal"] != "osmosis":
        raise ValueError("it is not the heading of an Osmosis journal")
    if type(version) is int and version > FORMAT:
        raise UnknownFormatError(
            f"It was written in format {version}, by a newer osmosis-widget. "
            f"This one reads format {FORMAT}: upgrade it to open the journal."
        )
    if type(version) is not int or version != FORMAT:
        raise UnknownFormatError(f'Its "format" must be {FORMAT}, not {quoted(version)}.')


def moves_text(moves: Iterable[Move]) -> str:
    """'ddd KS d 9H r dd'. The text of a line's first moves is the start of the line's text."""
    return re.sub("(?<=d) (?=d)", "", " ".join(_SHORT.get(move, move) for move in moves))


def moves_in(text: str) -> list[Move]:
    return [_LONG[move] for move in re.findall(_MOVE, text)]


def count_moves(text: str) -> int:
    turns = text.count("d") + text.count("r")
    return turns + (len(text) - turns - text.count(" ")) // 2


def time_text(when: datetime | None = None) -> str:
    return (when or datetime.now(UTC)).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_time(text: str) -> datetime:
    when = datetime.fromisoformat(text)
    if not 1971 <= when.year < 3000:
        raise ValueError("its date is not a likely one")
    return when.astimezone(UTC)
