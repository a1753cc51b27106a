"""A game as JSON, and back. The format is described in docs/development/formats.md."""

import dataclasses
import json
import re
from collections.abc import Collection
from typing import Any

from ..cards import Move, read_moves
from ..checks import quoted, unknown
from ..errors import OsmosisError, RecordError
from ..history import History, replayed
from ..language import in_english
from ..positions import build_position, position_arguments
from ..rules import Rules, changed_options
from ..shuffles import as_seed
from ..state import State, deal

FORMAT = 1
LARGEST_RECORD = 1_000_000
_MOVES_PER_LINE = 12
_FIRST_OPTIONS = ("draw", "redeals", "open_stock", "reshuffle", "peek", "reserves")
_PILES = ("foundations", "reserves", "waste", "stock", "redeals_used")


def write_record(history: History) -> str:
    start = history.start
    # The seed is text because many JSON tools round a number of 20 digits.
    origin = position_arguments(start) if history.seed is None else {"seed": str(history.seed)}
    fields = {
        "format": str(FORMAT),
        "game": '"osmosis"',
        "rules": json.dumps(_rule_fields(start.rules)),
        "start": json.dumps(origin),
        "moves": _move_lines(history.moves),
        "undone": _move_lines(history.line[history.cursor :]),
    }
    text = "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"
    if len(text) > LARGEST_RECORD:
        raise RecordError(
            f"This game of {history.length:,} moves would be over the limit of 1 MB, "
            "so it could not be loaded again."
        )
    return text


def _rule_fields(rules: Rules) -> dict[str, object]:
    """The options to write. One added after format 1 is left out unless the game uses it."""
    return {name: getattr(rules, name) for name in _FIRST_OPTIONS} | changed_options(rules)


def _move_lines(moves: list[Move]) -> str:
    lines = [
        '\n    "' + '", "'.join(moves[at : at + _MOVES_PER_LINE]) + '"'
        for at in range(0, len(moves), _MOVES_PER_LINE)
    ]
    return f"[{','.join(lines)}\n  ]" if lines else "[]"


@in_english  # Its errors quote the refusal of an illegal move.
def read_record(source: str | bytes) -> History:
    record = _parse(_decode(source))
    if not isinstance(record, dict) or "format" not in record:
        raise RecordError('This is not a saved Osmosis game: it has no "format".')
    name = record.get("game", "osmosis")
    if not isinstance(name, str) or name.strip().lower() != "osmosis":
        raise RecordError(f"This is a record of {quoted(name)}, not of Osmosis.")
    _check_format(record["format"])
    _check_keys(record, "The record", ("format", "rules", "start", "moves"), ("game", "undone"))
    try:
        start, seed = read_start(record["start"], read_rules(record["rules"]))
        moves = _read_move_list(record["moves"], "moves")
        undone = _read_move_list(record.get("undone", []), "undone")
        return replayed(start, seed, moves + undone, len(moves))
    except OsmosisError as error:
        raise RecordError(f"The saved game is not valid. {error}") from None


def _decode(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError(f"A saved game is JSON text, not {quoted(source)}.")
    is_short = len(source) <= LARGEST_RECORD
    if is_short and isinstance(source, str):
        is_short = len(source.encode(errors="replace")) <= LARGEST_RECORD
    if not is_short:
        raise RecordError("The saved game is larger than the limit of 1 MB.")
    if not isinstance(source, str):
        try:
            source = source.decode(json.detect_encoding(source))
        except UnicodeError:
            raise RecordError("The saved game is cut short, or is not Unicode text.") from None
    # Editors add a byte order mark, and old Windows tools an end-of-file mark.
    return source.lstrip("\ufeff").rstrip("\x1a\x00").replace("\xa0", " ")


def _parse(text: str) -> Any:
    if not text.strip():
        raise RecordError("The saved game is empty.")
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=_short_int,
            parse_float=whole_if_exact,
        )
    except RecursionError:
        raise RecordError("This is not a saved game: its JSON is nested too deeply.") from None
    except json.JSONDecodeError as error:
        # Either the record was never closed, or the parser ran out of text.
        is_cut = text.count("{") > text.count("}") or error.pos >= len(text.rstrip())
        fault = "is cut short" if is_cut else f"is not valid JSON: {error.msg.lower()}"
        raise RecordError(
            f"The saved game {fault} (line {error.lineno}, column {error.colno})."
        ) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise RecordError(f"The saved game gives {quoted(key)} twice.")
        fields[key] = value
    return fields


def _short_int(digits: str) -> int:
    if len(digits) > 40:
        raise RecordError("The saved game has a number that is far too long.")
    return int(digits)


def whole_if_exact(digits: str) -> float:
    """Reads 1.0 as 1, as some tools write it. A long number stays a float: it may be rounded."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"The game was saved in format {version}, by a newer osmosis-widget. "
            f"This one reads format {FORMAT}: upgrade it to open the game."
        )
    if type(version) is not int or version != FORMAT:
        raise RecordError(f'"format" must be {FORMAT}, not {quoted(version)}.')


def _check_keys(
    fields: object, name: str, required: Collection[str], optional: Collection[str] = ()
) -> None:
    if not isinstance(fields, dict):
        raise RecordError(f"{name} must be a JSON object, not {quoted(fields)}.")
    for key in fields:
        if key not in required and key not in optional:
            raise RecordError(unknown("key", key, [*required, *optional]))
    for key in required:
        if key not in fields:
            raise RecordError(f'{name} has no "{key}".')


def read_rules(rules: Any) -> Rules:
    if isinstance(rules, str):
        return Rules.preset(rules)
    _check_keys(rules, '"rules"', (), [field.name for field in dataclasses.fields(Rules)])
    return Rules(**rules)


def read_start(start: Any, rules: Rules) -> tuple[State, int | None]:
    if isinstance(start, dict) and "seed" in start:
        _check_keys(start, '"start"', ["seed"])
        seed = start["seed"]
        if isinstance(seed, str) and re.fullmatch(r"\s*[0-9]{1,40}\s*", seed):
            seed = int(seed.strip())
        if seed is None:
            raise RecordError('"seed" must be a whole number, not null.')
        seed = as_seed(seed)
        return deal(seed, rules), seed
    _check_keys(start, '"start", which has no "seed",', _PILES)
    return build_position(**start, rest="stock", rules=rules), None


def _read_move_list(moves: object, key: str) -> list[Move]:
    if not isinstance(moves, list | str):
        raise RecordError(f'"{key}" must be a list of moves, not {quoted(moves)}.')
    return read_moves([moves])
