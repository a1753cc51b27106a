"""A journal on the disk: read from where we left off, and only ever appended to."""

import codecs
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ....engine.errors import RecordError
from ....engine.formats.files import refuse_special
from ..disk import claim
from .contents import Contents
from .lines import HEADER

#: Gives the lines that the journal lacks, from what it holds at the moment of writing.
Writer = Callable[[Contents], list[str]]

LARGEST_JOURNAL = 100_000_000
_TOO_LARGE = "the limit of 100 MB. Put it aside, and start another."
_TAIL = 64


class JournalFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.forget()

    def forget(self) -> None:
        """Read from the start next time."""
        self.contents = Contents()
        self._encoding = "utf-8"
        #: How far we have read, and the last bytes there, to notice if the file is replaced.
        self._offset, self._tail = 0, b""
        self._is_mid_line = False

    def read(self) -> Contents:
        refuse_special(self._path)
        try:
            with self._path.open("rb") as file:
                with suppress(OSError):
                    claim(file.fileno())
                self._catch_up(file)
        except FileNotFoundError:
            self.forget()
        return self.contents

    def append(self, writers: Iterable[Writer]) -> None:
        refuse_special(self._path)
        with self._path.open("a+b") as file:
            claim(file.fileno())
            self._catch_up(file)
            for writer in writers:
                if lines := writer(self.contents):
                    self._write(file, lines if self.contents.has_header else [HEADER, *lines])
                    self._catch_up(file)
            os.fsync(file.fileno())

    def _write(self, file: BinaryIO, lines: list[str]) -> None:
        # A torn line is closed off, so that it spoils no other.
        text = "\n".join(["", *lines, ""] if self._is_mid_line else [*lines, ""])
        content = text.encode(self._encoding, "replace")
        if self._offset + len(content) > LARGEST_JOURNAL:
            raise RecordError(f"It has reached {_TOO_LARGE}")
        file.write(content)
        file.flush()

    def _catch_up(self, file: BinaryIO) -> None:
        if file.seek(0, os.SEEK_END) > LARGEST_JOURNAL:
            raise RecordError(f"It is larger than {_TOO_LARGE}")
        file.seek(self._offset - len(self._tail))
        if file.read(len(self._tail)) != self._tail:
            self.forget()
            file.seek(0)
        if not (content := file.read()):
            return
        try:
            self._take_in(content)
        except BaseException:
            self.forget()
            raise

    def _take_in(self, content: bytes) -> None:
        if not self._offset:
            self._encoding = _encoding_of(content)
        text = content.decode(self._encoding, "replace")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if self._is_mid_line:
            text = text.removeprefix("\n")
        self._is_mid_line = bool(text) and not text.endswith("\n")
        self.contents.read(f"{text}\n" if self._is_mid_line else text)
        self._offset += len(content)
        self._tail = (self._tail + content[-_TAIL:])[-_TAIL:]


def _encoding_of(start: bytes) -> str:
    """As an editor may have saved it, but adding no byte order mark to what is appended."""
    encoding = json.detect_encoding(start)
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if start.startswith(codecs.BOM_LE) else 'be'}"
    # Without a mark, zero bytes at the start are likelier to be damage.
    return "utf-8"
