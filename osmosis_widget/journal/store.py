"""A journal that is open in this kernel: its facts in memory, and the upkeep of its file.

While a table is open on it, the file is kept whole: whatever the kernel has read or written, and
the file no longer has, is written back. Once the last table has closed and its lines are written,
the file alone says what the journal holds.
"""

from __future__ import annotations

import gc
import math
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import RecordError
from ..engine.language import _
from ..session.storage.writer import BackgroundWriter, exclusive_access
from .contents import Contents
from .facts import Fields, line_of
from .file import FileVersion, append, read_if_changed
from .reading import Reading, facts_in, read_journal

#: How long the table says that lines were put back.
_NOTICE_SECONDS = 30

_open_stores: weakref.WeakValueDictionary[Path, JournalStore] = weakref.WeakValueDictionary()


class _State(NamedTuple):
    """All that a store knows. It is replaced whole, so an interrupt cannot leave it half done."""

    contents: Contents
    #: The lines of `contents` that the file does not have yet.
    unwritten: tuple[str, ...]
    #: Whether some of those are lines that it has lost.
    has_lost_lines: bool
    #: The file as it was last seen, and what was read from it.
    version: FileVersion
    reading: Reading


class JournalStore:
    """There is one store for each path, which all tables and `Journal` objects share."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = BackgroundWriter(path, self._write)
        self._state = _State(Contents(), (), False, FileVersion(), read_journal(""))
        #: Held to replace the state, and never while the disk is used, so no move waits for that.
        self._lock = threading.RLock()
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
            if self._state.unwritten:
                self.writer.flush()
        self.writer.tell_followers()

    @property
    def contents(self) -> Contents:
        return self._state.contents

    @property
    def settings(self) -> Fields:
        facts = self.contents.facts("settings")
        return {name: value for fields in facts for name, value in fields["settings"].items()}

    @property
    def damage(self) -> dict[int, str]:
        return self._state.reading.damage

    def add(self, *lines: str) -> None:
        """Add facts at once, and have them written shortly."""
        if not lines:
            return
        with self._lock:
            state = self._state
            contents = state.contents.with_facts(facts_in(lines))
            self._state = state._replace(contents=contents, unwritten=state.unwritten + lines)
        self.writer.request()
        # All of a journal's tables share its tally.
        if contents.tally != state.contents.tally:
            self.writer.announce()

    def add_fact(self, kind: str, fields: Fields) -> None:
        """Add a fact about what has just happened."""
        self.add(line_of({"fact": kind, "stamp": self.contents.next_stamp(), **fields}))

    def add_settings(self, settings: Fields) -> None:
        kept = self.settings
        if changed := {name: value for name, value in settings.items() if kept.get(name) != value}:
            self.add_fact("settings", {"settings": changed})

    def _write(self) -> str:
        """Append what the file lacks, and return the notice for the table."""
        # Other kernels should not have to wait for a long read.
        self._read_file()
        if self._state.unwritten:
            with exclusive_access(self.path):
                self._read_file()
                if self._state.unwritten:
                    self._append()
                    self._read_file()
        # Lines that were lost during this very write are not back until the next one.
        if self._state.has_lost_lines or time.monotonic() > self._restored_at + _NOTICE_SECONDS:
            return ""
        return _(
            "{file} was replaced, renamed or deleted, so all that it held has been written to it "
            "again. To start afresh, use another name for the journal, or restart the kernel and "
            "then delete the file."
        ).format(file=self.path.name)

    def _append(self) -> None:
        _contents, lines, has_lost_lines, seen, reading = self._state
        version = append(self.path, seen, [*reading.preamble, *lines])
        reading.facts.lines.extend(lines)
        if has_lost_lines:
            self._restored_at = time.monotonic()
        with self._lock:
            self._state = self._state._replace(
                unwritten=self._state.unwritten[len(lines) :],
                has_lost_lines=False,
                # A preamble changes how the lines before it are read, so they are read again.
                version=seen if reading.preamble else version,
            )

    def _read_file(self) -> None:
        """If anything else has changed the file, read all of it again, and see what it lacks."""
        earlier = self._state
        try:
            version, text = read_if_changed(self.path, earlier.version)
            if text is None:
                with self._lock:
                    self._state = self._state._replace(version=version)
                return
            with _garbage_collection_paused():
                reading = read_journal(text)
                contents = Contents().with_facts(reading.facts)
        except MemoryError:
            raise RecordError(_("There is not enough memory to read it.")) from None
        is_kept_whole = self.writer.followers or earlier.unwritten
        lost = _missing_from(reading, earlier.reading.facts.lines) if is_kept_whole else []
        with self._lock:
            # A write that failed may have been made all the same, or in part.
            unwritten = (*lost, *_missing_from(reading, self._state.unwritten))
            has_lost_lines = bool(lost or (unwritten and earlier.has_lost_lines))
            contents = contents.with_facts(facts_in(unwritten))
            self._state = _State(contents, unwritten, has_lost_lines, version, reading)
        self.writer.announce()


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """Reading makes many objects and no cycles. Searching for cycles took a fifth of its time."""
    was_enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_enabled:
            gc.enable()


def _missing_from(reading: Reading, lines: Sequence[str]) -> list[str]:
    gone = set(lines).difference(reading.facts.lines) if lines else ()
    return [line for line in lines if line in gone]
