"""What a journal's lines add up to. Later lines bring earlier ones up to date."""

import json
import re

from ....engine.errors import RecordError
from ....engine.formats.records import whole_if_exact
from ....engine.shuffles import as_seed
from .games import GameEntry
from .lines import (
    HEADER,
    STEP,
    STEP_WITH_MOVES,
    Fields,
    UnknownFormatError,
    check_header,
    kind_of,
    line_of,
    read_time,
)

#: Steps are checked a run at a time, and only read if no whole line of their game follows.
_RUN_OR_LINE = re.compile(f"((?:{STEP})++)|([^\n]*+)\n")
_read_json = json.JSONDecoder(parse_float=whole_if_exact).decode
#: JSON can spell one, but no message to the browser can carry it.
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_MOST_STRANGE_LINES = 50
_MOST_PROBLEMS = 1000


class Contents:
    def __init__(self) -> None:
        #: By id, in the order in which they were begun. Deals with no move yet are among them.
        self.games: dict[str, GameEntry] = {}
        #: Their ids, the most lately played last.
        self.order_of_play: dict[str, None] = {}
        #: The game that was last on the table, and the one that a step written now would go to.
        self.current: str | None = None
        self.open: str | None = None
        self.settings: Fields = {}
        #: By a lesson's key, and by a quiz's seed and kinds, the most lately visited last.
        self.lessons: dict[str, Fields] = {}
        self.quizzes: dict[tuple[str, str], Fields] = {}
        self.answers: dict[tuple[str, str, int], Fields] = {}
        self.problems: list[str] = []
        self.has_header = False
        self._is_journal = False
        self._lines_read = 0
        self._stepping: str | None = None
        self._unread_steps: dict[str, list[tuple[int, str]]] = {}

    def read(self, text: str) -> None:
        """Take in more whole lines. Raises RecordError if they are no journal's, or too new."""
        has_strange_lines = False
        for steps, line in _RUN_OR_LINE.findall(text):
            if steps:
                self._note_steps(steps)
            elif line := line.strip(" \t\ufeff\x1a"):
                self._read_line(line)
            self._lines_read += steps.count("\n") or 1
            if not self._is_journal and (steps or not HEADER.startswith(line)):
                has_strange_lines = True
                if len(self.problems) > _MOST_STRANGE_LINES:
                    break
        if has_strange_lines and not self._is_journal:
            raise RecordError("It is not an Osmosis journal, and is left as it is.")
        while self._unread_steps:
            self._take_steps(*self._unread_steps.popitem())

    def _read_line(self, line: str) -> None:
        if line.startswith("{"):
            # Even a damaged record ends the steps of the game before it.
            self._stepping = None
        try:
            value = _read_json(line)
            if "\\u" in line and _HALF_A_CHARACTER.search(line_of(value)):
                raise ValueError("it has a broken character")
            if isinstance(value, dict):
                self._take_record(kind_of(value), value)
            elif re.fullmatch(STEP, step := f"{line_of(value)}\n"):
                self._note_steps(step)
            else:
                raise ValueError("it is not a record")
        except UnknownFormatError:
            raise
        except (json.JSONDecodeError, RecursionError):
            self._skip(self._lines_read + 1, "it is torn or damaged")
        except (ValueError, OverflowError) as error:
            self._skip(self._lines_read + 1, str(error).rstrip("."))

    def _skip(self, number: int, why: str) -> None:
        self.open = None
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(f"Line {number} was skipped: {why}.")

    def _take_record(self, kind: str, fields: Fields) -> None:
        game = None
        if kind == "game":
            game = self._take_game(GameEntry.read(fields), fields.get("aside") is True)
        elif kind == "journal":
            check_header(fields)
            self.has_header = True
        elif kind == "settings":
            self.settings = self.settings | fields["settings"]
        elif kind == "lesson":
            self._take_lesson(fields | {"when": read_time(fields["when"])})
        elif kind == "quiz":
            key = (str(as_seed(int(fields["quiz"]))), fields["kinds"])
            self.quizzes.pop(key, None)
            self.quizzes[key] = fields
        else:
            self._take_answer(fields | {"when": read_time(fields["when"])})
        self.open = self._stepping = game
        # Other programs' files have settings too.
        self._is_journal |= kind != "settings"

    def _take_game(self, entry: GameEntry, is_aside: bool) -> str:
        self._unread_steps.pop(entry.id, None)
        earlier = self.games.get(entry.id)
        if not earlier or earlier.moves != entry.moves:
            self._note_played(entry.id)
        self.games[entry.id] = entry
        if not is_aside:
            self.current = entry.id
        return entry.id

    def _note_played(self, game: str) -> None:
        self.order_of_play.pop(game, None)
        self.order_of_play[game] = None

    def _take_lesson(self, fields: Fields) -> None:
        # Another table may have had the same lesson, and known less.
        earlier = self.lessons.pop(fields["lesson"], fields)
        counts = ("completed", "mistakes", "hints", "shown")
        fields = fields | {name: max(earlier[name], fields[name]) for name in counts}
        if earlier["completed"]:
            fields["shown"] = earlier["shown"]
        self.lessons[fields["lesson"]] = fields

    def _take_answer(self, fields: Fields) -> None:
        for words in (fields["given"], fields["answer"]):
            if not words or not all(isinstance(word, str) for word in words):
                raise ValueError("its answer is missing, or is not text")
        key = (str(as_seed(int(fields["seed"]))), fields["kinds"], fields["number"])
        self.answers.setdefault(key, fields)

    def _note_steps(self, steps: str) -> None:
        number = self._lines_read + 1
        if self._stepping is None:
            self._skip(number, "it and the steps after it belong to no game")
            return
        self._unread_steps.setdefault(self._stepping, []).append((number, steps))
        if STEP_WITH_MOVES.search(steps):
            self._note_played(self._stepping)

    def _take_steps(self, game: str, runs: list[tuple[int, str]]) -> None:
        """A run after a damaged line is taken only if all of it fits: it may be another game's."""
        for number, steps in runs:
            try:
                self.games[game] = self.games[game].after(steps)
            except ValueError:
                self._skip(number, "it and the steps after it do not fit their game")
                return
