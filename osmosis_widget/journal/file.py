"""A journal's file: read on from where we stopped, and only ever appended to."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..engine.errors import RecordError
from ..engine.formats.files import open_file

LARGEST_JOURNAL = 500_000_000
_TOO_LARGE = "the limit of 500 MB. Put it aside, and start another."
_CHUNK_BYTES = 1 << 20
_TAIL_BYTES = 256


class JournalFile:
    """Remembers how much of the file has been read, and notices if that part has changed since."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.rewind()

    def rewind(self) -> None:
        """Read from the start next time."""
        self._encoding = "utf-8"
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._offset, self._tail = 0, b""
        #: What we have appended and not yet read back. It must be the next thing in the file.
        self._appended = b""
        #: Which file it was and when it was last changed, as of the latest read.
        self._inode = self._modified = 0
        self._is_trusted = True

    def distrust(self) -> None:
        """After a read that failed part of the way, have the file count as replaced."""
        self._is_trusted = False

    def open_to_read(self) -> BinaryIO | None:
        """None if there is no such file."""
        try:
            return open_file(self._path, "rb")
        except FileNotFoundError:
            return None

    def new_bytes(self, file: BinaryIO | None) -> int | None:
        """How much has been appended since the latest read. None if anything else has happened."""
        if file is None:
            return 0 if self._is_trusted and not (self._offset or self._appended) else None
        status = os.fstat(file.fileno())
        if status.st_size > LARGEST_JOURNAL:
            raise RecordError(f"It is larger than {_TOO_LARGE}")
        added = status.st_size - self._offset
        is_same = status.st_ino == self._inode and (added or status.st_mtime_ns == self._modified)
        file.seek(self._offset - len(self._tail))
        expected = self._tail + self._appended
        is_intact = (is_same or not self._offset) and file.read(len(expected)) == expected
        return added if is_intact and self._is_trusted else None

    def read_on(self, file: BinaryIO | None) -> Iterator[str]:
        """The unread text in chunks, with plain line ends, so that memory does not grow with it."""
        if file is None:
            return
        file.seek(self._offset)
        self._appended = b""
        while chunk := file.read(_CHUNK_BYTES):
            if self._decoder is None:
                self._encoding = _encoding_of(chunk)
                decoder = codecs.getincrementaldecoder(self._encoding)("replace")
                self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
            self._offset += len(chunk)
            self._tail = (self._tail + chunk[-_TAIL_BYTES:])[-_TAIL_BYTES:]
            yield self._decoder.decode(chunk)
        status = os.fstat(file.fileno())
        self._inode, self._modified = status.st_ino, status.st_mtime_ns

    def append(self, text: str) -> None:
        content = text.encode(self._encoding, "replace")
        if self._offset + len(content) > LARGEST_JOURNAL:
            raise RecordError(f"It has reached {_TOO_LARGE}")
        with open_file(self._path, "ab") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        self._appended = content


def _encoding_of(start: bytes) -> str:
    """The encoding that an editor may have saved it in, named so that writing adds no mark."""
    encoding = json.detect_encoding(start)
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if start.startswith(codecs.BOM_LE) else 'be'}"
    # Without a byte order mark, zero bytes at the start are likelier to be damage.
    return "utf-8"
