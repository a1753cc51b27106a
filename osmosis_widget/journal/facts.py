"""The kinds of fact in a journal, what each must hold, and how values are written in them."""

import json
import re
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from types import NoneType
from typing import Any, NamedTuple

from ..engine.cards import DRAW, MOVES, REDEAL, Move
from ..engine.formats.records import whole_if_exact
from ..engine.shuffles import as_seed
from ..teaching.answer_keys import KINDS

#: One line of a journal, as JSON gives it.
Fields = dict[str, Any]
#: The types that each field of a line may have. A field that may be None may be left out.
Shape = dict[str, tuple[type, ...]]

FORMAT = 2
HEADER = json.dumps({"journal": "osmosis", "format": FORMAT})

TEXT, WHOLE, FLAG = (str,), (int,), (bool,)
MAYBE_TEXT, MAYBE_WHOLE, MAYBE_FLAG = (str, NoneType), (int, NoneType), (bool, NoneType)

are_moves = re.compile("[dr ]*+(?:[2-9TJQKA][CDHS][dr ]*+)*+").fullmatch

_decode = json.JSONDecoder(parse_float=whole_if_exact).raw_decode
#: JSON can spell one, but no message to the browser can carry it.
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_MOVE = re.compile("[dr]|[2-9TJQKA][CDHS]")
_NUMBERS = frozenset((int, float))
_SHORT_MOVES = {DRAW: "d", REDEAL: "r"}
_LONG_MOVES = {**MOVES, "d": DRAW, "r": REDEAL}

#: Every kind of fact but a game's, which `game_facts` describes.
SHAPES: dict[str, Shape] = {
    "current": {"stamp": WHOLE, "game": TEXT},
    "settings": {"stamp": WHOLE, "settings": (dict,)},
    "lesson": {
        "stamp": WHOLE,
        "when": TEXT,
        "lesson": TEXT,
        "was": MAYBE_TEXT,
        "title": TEXT,
        "completed": FLAG,
        "mistakes": WHOLE,
        "hints": WHOLE,
        "shown": FLAG,
        "at": MAYBE_WHOLE,
        "moves": MAYBE_TEXT,
    },
    "quiz": {
        "stamp": WHOLE,
        "quiz": TEXT,
        "kinds": TEXT,
        "length": MAYBE_WHOLE,
        "at": WHOLE,
        "picked": TEXT,
    },
    "answer": {
        "stamp": WHOLE,
        "when": TEXT,
        "key": MAYBE_TEXT,
        "seed": MAYBE_TEXT,
        "kinds": MAYBE_TEXT,
        "round": MAYBE_WHOLE,
        "number": WHOLE,
        "kind": TEXT,
        "question": TEXT,
        "given": (list,),
        "answer": (list,),
        "correct": FLAG,
        "explanation": TEXT,
    },
    "score": {"of": TEXT, "choices": (list,), "winnable": MAYBE_FLAG},
    "torn": {"line": TEXT},
    "converted": {"lines": TEXT, "steps": WHOLE},
}


class Fact(NamedTuple):
    """A fact of one of those kinds. Facts sort by their stamps, and then by their lines."""

    stamp: int
    line: str
    fields: Fields


def read_json(line: str) -> Any:
    """The value of a line that has no space around it. Raises ValueError."""
    try:
        value, end = _decode(line)
    except (ValueError, RecursionError):
        end = None
    if end != len(line):
        raise ValueError("it is torn or damaged")
    if "\\u" in line and _HALF_A_CHARACTER.search(line_of(value)):
        raise ValueError("it has a broken character")
    return value


def line_of(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def fingerprint(text: str) -> str:
    """Eight characters by which one fact can refer to another line."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def check_shape(fields: Fields, shape: Shape) -> None:
    """Raise ValueError if a field is missing, or holds what it should not."""
    for name, types in shape.items():
        value: Any = fields.get(name)
        if (kind := type(value)) not in types or (kind in _NUMBERS and not 0 <= value < 2**53):
            raise ValueError(f'its "{name}" is missing or wrong')
    if "moves" in shape and not are_moves(fields.get("moves") or ""):
        raise ValueError('its "moves" are not moves')


def read_fact(line: str, fields: Fields) -> Fact:
    """Raises ValueError unless this is a sound fact of one of the kinds in SHAPES."""
    kind = fields["fact"]
    if not isinstance(kind, str) or kind not in SHAPES:
        raise ValueError("it is not a kind of fact that a journal holds")
    check_shape(fields, SHAPES[kind])
    if "when" in SHAPES[kind]:
        read_time(fields["when"])
    # A quiz that was given its questions has no kinds, and a fingerprint in place of a seed.
    if kind == "quiz" and fields["kinds"]:
        as_seed(int(fields["quiz"]))
    if kind == "score" and not all(map(_is_scored_choice, fields["choices"])):
        raise ValueError('its "choices" are wrong')
    if kind == "answer":
        _check_answer(fields)
    return Fact(fields["stamp"] if "stamp" in SHAPES[kind] else 0, line, fields)


def _check_answer(fields: Fields) -> None:
    if fields["kind"] not in KINDS:
        raise ValueError('its "kind" is not a kind of question')
    if fields.get("seed") is None:
        check_shape(fields, {"key": TEXT, "round": WHOLE})
    else:
        check_shape(fields, {"kinds": TEXT})
        as_seed(int(fields["seed"]))
    for words in (fields["given"], fields["answer"]):
        if not words or not all(isinstance(word, str) for word in words):
            raise ValueError("its answer is missing, or is not text")


def _is_scored_choice(choice: object) -> bool:
    """The index of a move, and the chance that it gave up."""
    match choice:
        case [int(move), int(given_up) | float(given_up)]:
            return move >= 0 and 0 <= given_up <= 1
    return False


def moves_text(moves: Iterable[Move]) -> str:
    """Write moves like 'ddd KS d 9H r dd'. Fewer moves of one game give a prefix of the text."""
    return re.sub("(?<=d) (?=d)", "", " ".join(_SHORT_MOVES.get(move, move) for move in moves))


def moves_in(text: str) -> list[Move]:
    return [_LONG_MOVES[move] for move in _MOVE.findall(text)]


def count_moves(text: str) -> int:
    turns = text.count("d") + text.count("r")
    return turns + (len(text) - turns - text.count(" ")) // 2


def count_shared_moves(first: str, second: str) -> int:
    """How many moves two games have in common at their start."""
    if second.startswith(first):
        return count_moves(first)
    pairs = zip(moves_in(first), moves_in(second), strict=False)
    differences = (count for count, (one, other) in enumerate(pairs) if one is not other)
    return next(differences, min(count_moves(first), count_moves(second)))


def time_text(when: datetime | None = None) -> str:
    return (when or datetime.now(UTC)).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_time(text: str) -> datetime:
    when = datetime.fromisoformat(text)
    if not 1971 <= when.year < 3000:
        raise ValueError("its date is not a likely one")
    return when.astimezone(UTC)
