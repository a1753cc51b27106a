"""Reads a journal's text, one line of JSON at a time, into its facts and a list of its damage."""

import itertools
import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.checks import quoted
from ..engine.errors import RecordError
from ..engine.language import _
from . import format1
from .facts import FORMAT, HEADER, Fact, Fields, fingerprint, line_of, read_fact, read_json
from .game_facts import AttemptRecord, is_update, read_checkpoint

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


class UnknownFormatError(RecordError):
    """A journal of a newer release. This is the one fault of a line that refuses the whole file."""


@dataclass
class Facts:
    """Some sound lines of today's format, and what they hold, sorted by kind."""

    lines: list[str] = field(default_factory=list)
    checkpoints: list[AttemptRecord] = field(default_factory=list)
    #: The lines of the updates, by the id of their checkpoint.
    updates: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: The other facts, by their kind.
    others: defaultdict[str, list[Fact]] = field(default_factory=lambda: defaultdict(list))

    def add(self, lines: list[str], value: Any) -> None:
        """Add a line or a group of updates, given the first one's value. Raises ValueError."""
        if is_update(value):
            self.updates[value[0]] += lines
        elif not isinstance(value, dict):
            raise ValueError("it is not a record")
        elif value["fact"] == "game":
            self.checkpoints.append(read_checkpoint(value))
        else:
            fact = read_fact(lines[0], value)
            self.others[value["fact"]].append(fact)
        self.lines += lines

    def of_kind(self, kind: str) -> list[Fields]:
        return [fact.fields for fact in self.others.get(kind, ())]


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
    converted = format1.convert(runs, facts.of_kind("converted"), damage)
    for fields in converted:
        facts.add([line_of(fields)], fields)

    # Other programs' files have settings too.
    is_ours = is_ours or any(each["fact"] not in ("settings", "converted") for each in converted)
    # A first write that was cut short leaves a journal with nothing in it.
    if not is_ours and not HEADER.startswith(text.strip(f"{_PADDING}\r\n").removesuffix("1")):
        raise RecordError(_("It is not an Osmosis journal, and is left as it is."))

    # A line that breaks off, as on a full disk, is reported until the journal is written to again.
    marked = {fields["line"] for fields in facts.of_kind("torn")}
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
            value = read_json(line := group[0])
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

    Nearly all lines are updates, and JSON reads a hundred together much faster than singly.
    """
    number = 1
    for first_character, alike in itertools.groupby(lines, operator.itemgetter(slice(1))):
        group = list(alike)
        if first_character == "[" and _are_updates_of_one_game(group):
            yield number, group
        elif first_character:
            yield from ((place, [line]) for place, line in enumerate(group, number))
        number += len(group)


def _are_updates_of_one_game(lines: list[str]) -> bool:
    """Of one checkpoint's updates, only the first is checked in full before they are replayed."""
    try:
        values = read_json(f"[{','.join(lines)}]")
        checkpoints = {value[0] for value in values}
    except (ValueError, LookupError, TypeError):
        return False
    share_a_checkpoint = len(checkpoints) == 1 and is_update(values[0])
    return len(values) == len(lines) and (share_a_checkpoint or all(map(format1.is_update, values)))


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
