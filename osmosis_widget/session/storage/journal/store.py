"""A journal that is open in this process, with what is still to be written to it."""

from __future__ import annotations

import atexit
import itertools
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

from ....engine.errors import RecordError
from ...commentary.messages import cause_of
from ...scheduler import Throttle
from ..disk import DISK
from .contents import Contents
from .file import JournalFile, Writer
from .lines import Fields, line_of

if TYPE_CHECKING:
    from .recorders import GameRecorder, Recorder

_DELAY = 0.25
_RETRY_DELAY = 2.0
_next_turn = itertools.count(1).__next__

_books: weakref.WeakValueDictionary[Path, JournalStore] = weakref.WeakValueDictionary()


class JournalStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: Why it is not being written; empty while it is.
        self.notice = ""
        self.recorders: list[Recorder] = []
        #: The one whose game a new table picks up: the last to be opened or clicked.
        self.foreground: GameRecorder | None = None
        self._file = JournalFile(path)
        self.last_read = self._file.contents
        #: Any thread adds to the first. They move to the second, which the disk's lock guards.
        self._asked: dict[object, tuple[int, Writer]] = {}
        self._unwritten: dict[object, tuple[int, Writer]] = {}
        self._throttle = Throttle(self.flush, _DELAY, needs_lock=False)

    @staticmethod
    def open(path: Path) -> JournalStore:
        """Read afresh. Raises RecordError for a file that must not be written to."""
        with DISK:
            store = _books.get(path) or _books.setdefault(path, JournalStore(path))
            store._file.forget()
        store.read()
        return store

    def read(self) -> Contents:
        """All that it holds, with what a full disk has kept out of it so far."""
        self.flush()
        with DISK:
            try:
                contents = self._file.read()
            except RecordError as error:
                raise RecordError(f"{self.path.name}: {error}") from None
            if self._unwritten:
                self._file.forget()
                for writer in self._in_turn():
                    contents.read("".join(f"{line}\n" for line in writer(contents)))
            self.last_read = contents
            return contents

    def write(self, key: object, writer: Writer, keeps_turn: bool = False) -> None:
        """Soon, and in place of any with the same key that is still waiting.

        It goes last, since the order tells where the person was. A game keeps its turn instead,
        so that games stand in the order in which they were begun.
        """
        self._asked[key] = (0 if keeps_turn else _next_turn(), writer)
        self._throttle.request_later()

    def write_settings(self, settings: Fields) -> None:
        def lines(contents: Contents) -> list[str]:
            new = {name: to for name, to in settings.items() if contents.settings.get(name) != to}
            return [line_of({"settings": new})] if new else []

        self.write(("settings", *settings), lines)

    def flush(self) -> None:
        with DISK:
            self._throttle.cancel()
            for key in list(self._asked):
                self._unwritten[key] = self._asked.pop(key)
            if not self._unwritten:
                return
            notice = ""
            try:
                self._file.append(self._in_turn())
                self._unwritten.clear()
                self.last_read = self._file.contents
            except (OSError, RecordError) as error:
                notice = (
                    f"Could not write to {self.path.name}: {cause_of(error)}. "
                    "Play goes on, and the journal will catch up when it can."
                )
            has_news, self.notice = notice != self.notice, notice
        if notice and self.recorders:
            self._throttle.run_in(_RETRY_DELAY)
        if notice:
            _behind.add(self)
        else:
            _behind.discard(self)
        if has_news:
            for recorder in self.recorders.copy():
                recorder.refresh()

    def _in_turn(self) -> list[Writer]:
        return [writer for _, writer in sorted(self._unwritten.values(), key=lambda each: each[0])]


#: Books with unwritten lines outlive their tables.
_behind: set[JournalStore] = set()


@atexit.register
def _finish_all() -> None:
    for store in list(_books.values()):
        for recorder in store.recorders.copy():
            recorder.close()
        store.flush()
