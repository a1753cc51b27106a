"""The lines of a journal that could not be read, and which of them are worth a warning."""

from typing import NamedTuple

from .contents import Contents
from .facts import Fields, fingerprint

_MOST_LINES = 1000
#: How many characters after a torn line are searched for the whole one.
_NEARBY = 50_000


class _DamagedLine(NamedTuple):
    reason: str
    fingerprint: str
    #: Whether it breaks off, as a line does when the disk fills up.
    is_torn: bool
    #: The checkpoint that it is or follows, if that much can be told.
    checkpoint: str | None


class Damage:
    """The first thousand damaged lines of one file, by their numbers."""

    def __init__(self) -> None:
        self._lines: dict[int, _DamagedLine] = {}

    @property
    def is_full(self) -> bool:
        return len(self._lines) >= _MOST_LINES

    def add(self, number: int, reason: str, line: str = "", checkpoint: str | None = None) -> None:
        if not self.is_full:
            is_torn = line.startswith(("{", "[")) and not line.endswith(("}", "]"))
            self._lines[number] = _DamagedLine(reason, fingerprint(line), is_torn, checkpoint)

    def forget(self, number: int) -> None:
        self._lines.pop(number, None)

    def sentences(self, contents: Contents) -> list[str]:
        """One for each line, unless it is marked as torn or a later checkpoint makes up for it."""
        torn = {fields["line"] for fields in contents.facts("torn")}
        return [
            f"Line {number} was skipped: {line.reason}."
            for number, line in sorted(self._lines.items())
            if line.fingerprint not in torn and line.checkpoint not in contents.games.superseded
        ]

    def torn_facts(self, last_whole_line: int, marks_all: bool) -> list[Fields]:
        """Facts that mark an unfinished last line as torn, and on request every other torn line."""
        return [
            {"fact": "torn", "line": line.fingerprint}
            for number, line in self._lines.items()
            if number > last_whole_line or (marks_all and line.is_torn)
        ]


def is_written_again(torn: str, text: str) -> bool:
    """Whether a longer line, soon after this one in the text, begins with it."""
    later = text.partition(f"\n{torn}\n")[2][:_NEARBY].split("\n")
    return any(line != torn and line.startswith(torn) for line in later)
