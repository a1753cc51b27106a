"""Reads a journal's text, one line of JSON at a time, into its facts and a list of its damage."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.checks import quoted
from ..engine.errors import RecordError
from ..engine.language import _
from . import format1
from .facts import FORMAT, HEADER, Fields, check_fact, fingerprint, line_of, read_json
from .game_facts import AttemptRecord, checkpoint_of_update, read_checkpoint

#: Editors add a byte order mark, and old Windows tools an end-of-file mark.
_PADDING = " \t\ufeff\x1a"
#: Joining files glues a heading to the line before it, if that has no line end.
_GLUED_HEADING = re.compile(
    r'\{"journal":(?:(?<=[^\s\ufeff]\{"journal":)|(?<=\S\ufeff\{"journal":))'
)
_MOST_DAMAGED_LINES = 1000
#: How many lines after a torn one are searched for the whole one.
_NEARBY_LINES = 500
#: How much of a file's start is searched for a field that only a journal has.
START_LENGTH = 100_000
_OUR_FIELD = r'"(?:journal"\s*:\s*"osmosis|fact"\s*:\s*"game|game"\s*:\s*"[0-9a-f]{10})"'
_IN_AN_ARRAY = rf"(?s)\A[\s\ufeff]*\[\s*[\[{{].*?{_OUR_FIELD}"
_ON_A_LINE_OF_ITS_OWN = rf"\n[ \t]*{_OUR_FIELD}"
#: JSON can spell one, but no message to the browser can carry it.
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class UnknownFormatError(RecordError):
    """A journal of a newer release. This is the one fault of a line that refuses the whole file."""


@dataclass
class Facts:
    """Some sound lines of today's format, and what they hold, sorted by kind."""

    lines: list[str] = field(default_factory=list)
    checkpoints: list[AttemptRecord] = field(default_factory=list)
    #: The lines of the updates, by the id of their checkpoint.
    updates: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    others: list[Fields] = field(default_factory=list)

    def add(self, lines: list[str], value: object) -> None:
        """Add a line or a group of updates, given the first one's value. Raises ValueError."""
        if checkpoint := checkpoint_of_update(value):
            self.updates[checkpoint] += lines
        elif not isinstance(value, dict):
            raise ValueError("it is not a record")
        elif value["fact"] == "game":
            self.checkpoints.append(read_checkpoint(value))
        else:
            check_fact(value)
            self.others.append(value)
        self.lines += lines


class Reading(NamedTuple):
    """What was found in a journal's text."""

    facts: Facts
    #: Why each damaged line was skipped, by its number.
    damage: dict[int, str]
    #: The lines that must be appended to this text before any new fact.
    preamble: list[str]


def facts_in(lines: Iterable[str]) -> Facts:
    """The facts in lines that are known to be sound."""
    facts = Facts()
    for line in lines:
        facts.add([line], read_json(line))
    return facts


def looks_like_a_journal(text: str) -> bool:
    return re.search(_OUR_FIELD, text[:START_LENGTH]) is not None


def read_journal(text: str) -> Reading:
    """Raises RecordError if the text is not a journal's, or is a newer release's."""
    _refuse_reformatted(text[:START_LENGTH])
    lines = _lines_of(text)
    facts, runs, formats, damage = _sort_lines(lines)
    is_ours = bool(formats or facts.checkpoints or facts.others)
    converted = format1.convert(runs, facts.others, damage)
    for fields in converted:
        facts.add([line_of(fields)], fields)

    # Other programs' files have settings too.
    is_ours = is_ours or any(each["fact"] not in ("settings", "converted") for each in converted)
    # A first write that was cut short leaves a journal with nothing in it.
    if not is_ours and not HEADER.startswith(text.strip(f"{_PADDING}\r\n").removesuffix("1")):
        raise RecordError(_("It is not an Osmosis journal, and is left as it is."))

    # A line that breaks off, as on a full disk, is reported until the journal is written to again.
    marked = {fields["line"] for fields in facts.others if fields["fact"] == "torn"}
    sound = set(facts.lines if damage else ())
    damage = {
        number: reason
        for number, reason in sorted(damage.items())[:_MOST_DAMAGED_LINES]
        if fingerprint(lines[number - 1]) not in marked
        and not _is_written_again(lines, number, sound)
    }
    torn = [
        {"fact": "torn", "line": fingerprint(lines[number - 1])}
        for number in damage
        if number == len(lines) or (converted and _breaks_off(lines[number - 1]))
    ]
    # An empty first line ends a last line that has no end, so that it spoils no other.
    preamble = [""] * bool(lines[-1]) + [HEADER] * (FORMAT not in formats)
    return Reading(facts, damage, [*preamble, *map(line_of, torn + converted)])


def _lines_of(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _GLUED_HEADING.sub(r"\n\g<0>", text)
    return [line.strip(_PADDING) for line in text.split("\n")]


def _sort_lines(lines: list[str]) -> tuple[Facts, list[format1.Run], set[int], dict[int, str]]:
    """The facts, each file's format 1 lines, the formats that headings name, and the damage."""
    facts, formats, damage = Facts(), set(), {}
    runs: list[format1.Run] = [[]]
    for number, group in _in_groups(lines):
        try:
            value = _value_of(line := group[0])
            if isinstance(value, dict) and "journal" in value and "fact" not in value:
                formats.add(_format_in(value))
            elif isinstance(value, dict) and "fact" not in value:
                runs[-1].append(format1.Line(number, line, value))
                continue
            elif format1.is_update(value):
                runs[-1].append(format1.Updates(number, group))
                continue
            else:
                facts.add(group, value)
            if runs[-1]:
                runs.append([])
        except UnknownFormatError:
            raise
        except (ValueError, OverflowError) as error:
            damage[number] = str(error).rstrip(".")
            if runs[-1] and line.startswith("{"):
                runs[-1].append(format1.Line(number, line, None))
            if len(damage) > _MOST_DAMAGED_LINES and not (formats or facts.lines or runs[-1]):
                break
    return facts, [run for run in runs if run], formats, damage


def _in_groups(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line that is not blank, with its number. One game's updates come as one group.

    Nearly all lines are updates, and JSON reads a hundred together four times as fast as singly.
    """
    number = 1
    for start, alike in itertools.groupby(lines, _start_of):
        group = list(alike)
        if len(group) > 1 and start.startswith("[") and _are_updates(group):
            yield number, group
        elif start:
            yield from ((place, [line]) for place, line in enumerate(group, number))
        number += len(group)


def _start_of(line: str) -> str:
    """As much of an update as names its checkpoint, like '["aDtbhhm4",'. Else one character."""
    return line[:12] if line[10:12] == '",' else line[:1]


def _are_updates(lines: list[str]) -> bool:
    """Whether lines with the same start are all updates of one checkpoint, or all of format 1."""
    try:
        values = json.loads(f"[{','.join(lines)}]")
    except (ValueError, RecursionError):
        return False
    if len(values) != len(lines):
        return False
    names_a_checkpoint = _start_of(lines[0]) != "[" and checkpoint_of_update(values[0])
    return bool(names_a_checkpoint) or all(map(format1.is_update, values))


def _value_of(line: str) -> object:
    try:
        value = read_json(line)
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("it is torn or damaged") from None
    if "\\u" in line and _HALF_A_CHARACTER.search(line_of(value)):
        raise ValueError("it has a broken character")
    return value


def _format_in(heading: Fields) -> int:
    version = heading.get("format")
    if heading["journal"] != "osmosis":
        raise ValueError("it is not the heading of an Osmosis journal")
    if type(version) is not int or version < 1:
        refusal = _('Its "format" must be 1 or {latest}, not {value}.')
        raise UnknownFormatError(refusal.format(latest=FORMAT, value=quoted(version)))
    if version > FORMAT:
        refusal = _(
            "It was written in format {version}, by a newer osmosis-widget. "
            "This one reads formats 1 to {latest}: upgrade it to open the journal."
        )
        raise UnknownFormatError(refusal.format(version=version, latest=FORMAT))
    return version


def _refuse_reformatted(start: str) -> None:
    """Name the cause if an editor has treated the journal as one JSON document."""
    if re.search(_IN_AN_ARRAY, start):
        cause = _(
            "It has been wrapped in a JSON array, probably by an editor, but a journal must have "
            "each record on a line of its own, with nothing between them."
        )
    elif re.search(_ON_A_LINE_OF_ITS_OWN, start):
        cause = _(
            "It has been pretty-printed, probably by an editor, but a journal must have "
            "each record on a line of its own, with nothing between them."
        )
    else:
        return
    advice = _("Undo that, or use an earlier copy. The file is left as it is.")
    raise RecordError(f"{cause} {advice}")


def _breaks_off(line: str) -> bool:
    return line.startswith(("{", "[")) and not line.endswith(("}", "]"))


def _is_written_again(lines: list[str], number: int, sound: set[str]) -> bool:
    """Whether one of the `sound` lines that begins with this one comes soon after it."""
    nearby = lines[number : number + _NEARBY_LINES]
    return any(line.startswith(lines[number - 1]) and line in sound for line in nearby)
