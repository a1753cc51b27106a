"""A journal that is open in this kernel: the file's facts, and those that the kernel has added."""

from __future__ import annotations

import math
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from ..engine.errors import RecordError
from ..session.clock import next_stamp
from ..session.storage.writer import BackgroundWriter, exclusive_access
from ..session.tally import Tally
from .contents import Contents
from .facts import HEADER, Fields, line_of
from .file import JournalFile
from .parser import Parser

#: How long the table says that lines were put back.
_NOTICE_SECONDS = 15

_open_stores: weakref.WeakValueDictionary[Path, JournalStore] = weakref.WeakValueDictionary()
#: A store with lines of its own lives as long as the kernel, so that it can put them back.
_stores_with_lines: set[JournalStore] = set()


class JournalStore:
    """Keeps a journal's facts in memory, and sees to it that the file has all of this kernel's.

    There is one store for each path, which all tables and `Journal` objects share.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = BackgroundWriter(path, self._write)
        self._file, self._parser = JournalFile(path), Parser()
        #: The tally that the tables were last told of.
        self.announced_tally = Tally()
        #: Guards the contents. It is not held while the disk is written, so no move waits for that.
        self._lock = threading.RLock()
        #: Every line that this kernel has added, and how many of them the file has been given.
        self._own_lines: list[str] = []
        self._written = 0
        #: Lines that the file was given but no longer has, and when such lines were put back.
        self._lost_lines: list[str] = []
        self._restored_at = -math.inf

    @staticmethod
    def open(path: Path) -> JournalStore:
        """Raises RecordError for a file that is not a journal that this release can add to."""
        store = _open_stores.get(path) or _open_stores.setdefault(path, JournalStore(path))
        store.refresh()
        return store

    def refresh(self) -> None:
        """Bring the store and the file up to date with each other. Only reading can raise."""
        with self.writer.lock:
            try:
                self._read_file()
            except RecordError as error:
                raise RecordError(f"{self.path.name}: {error}") from None
            if self._has_lines_to_write:
                self.writer.flush()
        self.writer.tell_followers()

    @contextmanager
    def contents(self) -> Iterator[Contents]:
        """The facts, which nothing changes until the block ends. Don't use the disk meanwhile."""
        with self._lock:
            yield self._parser.contents

    @property
    def settings(self) -> Fields:
        with self.contents() as contents:
            return contents.settings

    def problems(self) -> list[str]:
        with self._lock:
            return self._parser.problems()

    def add(self, *lines: str) -> None:
        """Add facts at once, and have them written shortly."""
        if not lines:
            return
        _stores_with_lines.add(self)
        with self._lock:
            self._own_lines += lines
            for line in lines:
                self._parser.contents.add_line(line)
        self.writer.request()

    def add_fact(self, kind: str, fields: Fields) -> None:
        """Add a fact about what has just happened."""
        self.add(line_of({"fact": kind, "stamp": next_stamp(), **fields}))

    def add_settings(self, settings: Fields) -> None:
        kept = self.settings
        if changed := {name: value for name, value in settings.items() if kept.get(name) != value}:
            self.add_fact("settings", {"settings": changed})

    @property
    def _has_lines_to_write(self) -> bool:
        return bool(self._lost_lines) or self._written < len(self._own_lines)

    def _write(self) -> str:
        """Append what the file lacks, and return the notice for the table."""
        # Other kernels should not have to wait for a long read.
        self._read_file()
        if self._has_lines_to_write:
            with exclusive_access(self.path):
                self._read_file()
                self._append()
                self._read_file()
        # Lines that were lost during this very write are not back until the next one.
        if not self._lost_lines and time.monotonic() < self._restored_at + _NOTICE_SECONDS:
            return (
                f"{self.path.name} was replaced, renamed or deleted, so what was played since "
                "the kernel started has been written to it again."
            )
        return ""

    def _append(self) -> None:
        parser, count = self._parser, len(self._own_lines)
        # An empty first item ends a last line that has no end, so that it spoils no other.
        lines = [""] * bool(parser.last_line) + [HEADER] * (not parser.has_header)
        lines += map(line_of, [*parser.torn_facts(), *parser.converted])
        lines += self._lost_lines + self._own_lines[self._written : count]
        self._file.append("".join(f"{line}\n" for line in lines))
        if self._lost_lines:
            self._restored_at = time.monotonic()
        self._written, self._lost_lines, parser.converted = count, [], []

    def _read_file(self) -> None:
        try:
            with self._file.open_to_read() or nullcontext() as file:
                added = self._file.new_bytes(file)
                # Format 1 lines cannot be understood without those before them.
                if added is None or (added and self._parser.converted):
                    self._read_afresh(file)
                elif added:
                    self._read_on(file)
        except MemoryError:
            raise RecordError("There is not enough memory to read it.") from None

    def _read_on(self, file: BinaryIO | None) -> None:
        with self._lock:
            facts_before = self._parser.facts_added
            self._parse(file, self._parser)
        if self._parser.facts_added != facts_before:
            self.writer.announce()

    def _read_afresh(self, file: BinaryIO | None) -> None:
        """Read the whole file, and find which of this kernel's lines are not in it."""
        self._file.rewind()
        self._parse(file, parser := Parser())
        with self._lock:
            is_missing = [parser.contents.add_line(line) for line in self._own_lines]
            written = zip(self._own_lines[: self._written], is_missing, strict=False)
            self._parser, self._lost_lines = parser, [line for line, is_lost in written if is_lost]
        self.writer.announce()

    def _parse(self, file: BinaryIO | None, parser: Parser) -> None:
        try:
            for text in self._file.read_on(file):
                parser.feed(text)
            parser.finish()
        except BaseException:
            self._file.distrust()
            raise
