"""A journal's file, which is read whole and only ever appended to."""

import codecs
import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import RecordError
from ..engine.formats.files import open_file
from ..engine.language import _

LARGEST_JOURNAL = 500_000_000


class FileStatus(NamedTuple):
    """What the system says of a file. While that stays the same, it need not be read again."""

    size: int = 0
    inode: int = 0
    modified: int = 0


class FileVersion(NamedTuple):
    """The file as this kernel last saw it. The defaults describe a file that is not there."""

    #: None if it is not known.
    status: FileStatus | None = FileStatus()
    checksum: int = 0
    encoding: str = "utf-8"


def text_of(content: bytes) -> str:
    return content.decode(_encoding_of(content), "replace")


def read_if_changed(path: Path, seen: FileVersion) -> tuple[FileVersion, str | None]:
    """The file's version, and its text unless that is as it was `seen`. No file has the text ""."""
    if (status := _status_of(path)) == seen.status:
        return seen, None
    if status.size > LARGEST_JOURNAL:
        raise RecordError(
            _("It is larger than the limit of 500 MB. Put it aside, and start another.")
        )
    try:
        with open_file(path, "rb") as file:
            content = file.read()
    except FileNotFoundError:
        status, content = FileStatus(), b""
    version = FileVersion(status, zlib.crc32(content), _encoding_of(content))
    return version, None if version.checksum == seen.checksum else text_of(content)


def append(path: Path, seen: FileVersion, lines: list[str]) -> FileVersion:
    """Add lines to the file that was `seen`, and return the version that it should then have."""
    content = "".join(f"{line}\n" for line in lines).encode(seen.encoding, "replace")
    size = len(content) + (seen.status.size if seen.status else 0)
    if size > LARGEST_JOURNAL:
        raise RecordError(_("It has reached the limit of 500 MB. Put it aside, and start another."))
    with open_file(path, "ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    # Any other size means that something else has written too, so the file must be read again.
    status = _status_of(path)
    checksum = zlib.crc32(content, seen.checksum)
    return FileVersion(status if status.size == size else None, checksum, seen.encoding)


def _status_of(path: Path) -> FileStatus:
    try:
        with open_file(path, "rb") as file:
            status = os.fstat(file.fileno())
    except FileNotFoundError:
        return FileStatus()
    return FileStatus(status.st_size, status.st_ino, status.st_mtime_ns)


def _encoding_of(content: bytes) -> str:
    """The encoding that an editor may have saved it in, named so that writing adds no mark."""
    encoding = json.detect_encoding(content)
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if content.startswith(codecs.BOM_LE) else 'be'}"
    # Without a byte order mark, zero bytes at the start are likelier to be damage.
    return "utf-8"
