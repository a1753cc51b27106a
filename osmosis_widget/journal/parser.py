"""Turns a journal's text into facts, a chunk at a time."""

import json
import re

from ..engine.checks import quoted
from ..engine.errors import RecordError
from ..engine.formats.records import whole_if_exact
from . import format1
from .contents import Contents
from .damage import Damage, is_written_again
from .facts import FORMAT, HEADER, Fields, UnknownFormatError, line_of
from .format1 import Format1Run
from .game_facts import ID_PATTERN, STEP

#: One of: a run of one checkpoint's steps; a checkpoint as we write it; a run of format 1 steps;
#: any other line. Nearly all lines are steps, so taking them in runs is what makes reading quick.
_PIECE = re.compile(
    rf'(\["({ID_PATTERN})",.*\n(?:\["\2",.*\n)*+)'
    rf'|(\{{"fact":"game","id":"({ID_PATTERN})",(?:"after":"({ID_PATTERN})",)?"game":.*)\n'
    rf"|((?:{format1.STEP_PATTERN}\n)++)"
    r"|(.*)\n"
)
#: Joining files glues a header to the line before it, if that has no line end.
_GLUED_HEADER = re.compile(
    r'\{"journal":(?:(?<=[^\s\ufeff]\{"journal":)|(?<=\S\ufeff\{"journal":))'
)
#: A field that only a journal has: that of its header, or of a game in either format.
_OUR_FIELD = r'"(?:journal"\s*:\s*"osmosis|fact"\s*:\s*"game|game"\s*:\s*"[0-9a-f]{10})"'
_REFORMATTED = {
    "wrapped in a JSON array": re.compile(rf"\A[\s\ufeff]*\[\s*[\[{{].*?{_OUR_FIELD}", re.DOTALL),
    "pretty-printed": re.compile(rf"\n[ \t]*{_OUR_FIELD}"),
}
#: JSON can spell one, but no message to the browser can carry it.
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_read_json = json.JSONDecoder(parse_float=whole_if_exact).decode
#: Editors add a byte order mark, and old Windows tools an end-of-file mark.
_PADDING = " \t\ufeff\x1a"
_LONGEST_LINE = 16_000_000


class Parser:
    """Reads one file's text into `contents`. Call `feed` with each chunk, and then `finish`."""

    def __init__(self) -> None:
        self.contents = Contents()
        #: Whether the file says that it is of today's format.
        self.has_header = False
        #: The text after the last line end.
        self.last_line = ""
        #: Facts that the file implies but does not hold yet: those of its format 1 lines.
        self.converted: list[Fields] = []
        #: Counts the facts that were new.
        self.facts_added = 0
        #: A file is foreign if it has text, but no line that only a journal would have.
        self._is_journal = False
        self._has_other_text = False
        self._lines_read = 0
        self._damage = Damage()
        self._runs: list[Format1Run] = []
        self._run: Format1Run | None = None

    def feed(self, text: str) -> None:
        """Raises RecordError if the text is not a journal's, or is a newer release's."""
        text = self.last_line + text
        if not self._lines_read:
            _refuse_reformatted(text)
        end = text.rfind("\n") + 1 if len(text) < _LONGEST_LINE else len(text)
        self.last_line = text[end:]
        self._lines_read += self._read_lines(text[:end])
        # A file without line ends must not be read to its end only to be refused.
        self._refuse_foreign(len(self.last_line) > 10_000 and self.last_line[:2] != '{"')

    def finish(self) -> None:
        """Take in a last line without a line end, which is read again if more of it comes."""
        self._read_lines(self.last_line)
        self._refuse_foreign()
        self._convert_runs()

    def problems(self) -> list[str]:
        """A sentence for each piece of damage that may have cost something."""
        return [*self._damage.sentences(self.contents), *self.contents.games.problems()]

    def torn_facts(self) -> list[Fields]:
        """Facts that mark the torn lines which the next write leaves behind for good.

        Those are a last line without an end, and any among format 1 lines about to be converted.
        """
        return self._damage.torn_facts(self._lines_read, marks_all=bool(self.converted))

    def _refuse_foreign(self, is_strange: bool = False) -> None:
        if (self._has_other_text or is_strange) and not self._is_journal:
            raise RecordError("It is not an Osmosis journal, and is left as it is.")

    def _read_lines(self, text: str) -> int:
        """Returns the number of lines."""
        if not text:
            return 0
        text = _GLUED_HEADER.sub(r"\n\g<0>", text if text.endswith("\n") else f"{text}\n")
        number = self._lines_read + 1
        self._damage.forget(number)
        game_lines = []
        for steps, stepped, line, checkpoint, after, old_steps, other in _PIECE.findall(text):
            if steps or line:
                game_lines.append((number, steps or line, stepped or checkpoint, after))
                self._run = None
            elif old_steps:
                self._open_run().add_steps(old_steps, number)
                self._has_other_text = True
            elif other := other.strip(_PADDING):
                self._read_line(other, number, text)
            number += (steps or old_steps).count("\n") or 1
            if self._has_other_text and self._damage.is_full:
                self._refuse_foreign()
        # Newest first, so that what a later checkpoint includes need not be decoded at all.
        games = self.contents.games
        for first, lines, checkpoint, after in reversed(game_lines):
            if checkpoint not in games.superseded:
                for place, line in enumerate(lines.rstrip("\n").split("\n"), first):
                    self._read_line(line.strip(_PADDING), place, text, checkpoint)
            elif after:
                self.facts_added += games.supersede(after)
        return number - 1 - self._lines_read

    def _read_line(self, line: str, number: int, chunk: str, checkpoint: str | None = None) -> None:
        try:
            if STEP.fullmatch(line):
                self.facts_added += self.contents.add_line(line)
            else:
                self._read_value(line, number)
        except UnknownFormatError:
            raise
        except (json.JSONDecodeError, RecursionError):
            # After a full disk, the kernel writes the same line again, and nothing is lost.
            is_fact = self._is_journal and not self._run and not self._damage.is_full
            if not (is_fact and is_written_again(line, chunk)):
                self._note_damage(line, number, "it is torn or damaged", checkpoint)
        except (ValueError, OverflowError) as error:
            self._note_damage(line, number, str(error).rstrip("."), checkpoint)

    def _read_value(self, line: str, number: int) -> None:
        value = _read_json(line)
        if "\\u" in line and _HALF_A_CHARACTER.search(line_of(value)):
            raise ValueError("it has a broken character")
        if not isinstance(value, dict):
            self._read_reformatted_step(line_of(value), number)
        elif "fact" in value:
            self.facts_added += self.contents.add(value)
            self._is_journal = True
        elif "journal" in value:
            self._read_header(value)
        else:
            kind = self._open_run().add_record(value, line, number)
            # Other programs' files have settings too.
            self._is_journal |= kind != "settings"
            self._has_other_text = True

    def _read_reformatted_step(self, step: str, number: int) -> None:
        if STEP.fullmatch(step):
            self.facts_added += self.contents.add_line(step)
        elif re.fullmatch(format1.STEP_PATTERN, step):
            self._open_run().add_steps(f"{step}\n", number)
            self._has_other_text = True
        else:
            raise ValueError("it is not a record")

    def _read_header(self, fields: Fields) -> None:
        version = fields.get("format")
        if fields["journal"] != "osmosis":
            raise ValueError("it is not the heading of an Osmosis journal")
        if type(version) is int and version > FORMAT:
            raise UnknownFormatError(
                f"It was written in format {version}, by a newer osmosis-widget. "
                f"This one reads formats 1 to {FORMAT}: upgrade it to open the journal."
            )
        if type(version) is not int or version < 1:
            raise UnknownFormatError(f'Its "format" must be 1 or {FORMAT}, not {quoted(version)}.')
        self._is_journal, self._run = True, None
        self.has_header |= version == FORMAT

    def _note_damage(self, line: str, number: int, reason: str, checkpoint: str | None) -> None:
        if self._run and line.startswith("{"):
            self._run.close_game()
        # A first write that was cut short leaves a journal with nothing in it.
        self._has_other_text |= not HEADER.startswith(line.removesuffix("1"))
        self._damage.add(number, reason, line, checkpoint)

    def _open_run(self) -> Format1Run:
        if not self._run:
            self._run = Format1Run()
            self._runs.append(self._run)
        return self._run

    def _convert_runs(self) -> None:
        """Add the facts of each run of format 1 lines, unless another run includes it."""
        runs, self._runs, self._run = self._runs, [], None
        if not runs:
            return
        converted = self.contents.facts("converted")
        done = [(fields["lines"].split(), fields["steps"]) for fields in converted]
        known_lines = {line for lines, _ in done for line in lines}
        runs.sort(key=lambda run: (len(run.fingerprints), run.last_steps), reverse=True)
        for run in runs:
            is_known = known_lines.issuperset(run.fingerprints)
            # Steps have no fingerprints, so a run with no other new line may still have new moves.
            steps_done = [steps for lines, steps in done if lines == run.fingerprints]
            if is_known and run.last_steps <= max(steps_done, default=run.last_steps):
                continue
            done.append((run.fingerprints, run.last_steps))
            known_lines.update(run.fingerprints)
            for number, fact in run.facts():
                try:
                    self.facts_added += self.contents.add(fact)
                    self.converted.append(fact)
                except (ValueError, OverflowError) as error:
                    run.skipped[number] = str(error).rstrip(".")
            for number, reason in run.skipped.items():
                self._damage.add(number, reason)


def _refuse_reformatted(start: str) -> None:
    """Name the cause if an editor has treated the journal as one JSON document."""
    for what, pattern in _REFORMATTED.items():
        if pattern.search(start):
            raise RecordError(
                f"It has been {what}, probably by an editor, but a journal must have each record "
                "on a line of its own, with nothing between them. Undo that, or use an earlier "
                "copy. The file is left as it is."
            )
