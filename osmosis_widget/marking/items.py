"""Shows folders and zips as one tree of items. Nothing is ever unpacked onto the disk."""

from __future__ import annotations

import functools
import io
import os
import re
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from ..engine.display.marks import printable
from ..engine.errors import OsmosisError, RecordError
from ..engine.formats.files import FilePath, as_path
from ..session.storage.writer import flush_all
from .limits import DEEPEST_ZIP, LARGEST_FILE, size_text

#: Left in folders by Windows and by a Mac's zip. Names that start with a dot are skipped too.
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
#: These are zips inside, but each is one document to the person who made it.
_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers")
_ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
_PASSWORD_FLAG, _UTF8_FLAG = 0x1, 0x800


class _Entry(NamedTuple):
    """A file or a folder, as the disk or a zip lists it."""

    parts: tuple[str, ...]
    size: int
    modified: float
    #: Where a file's content is. A folder has None.
    source: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo] | None


class Item:
    """A file, a folder or a zip among the hand-ins.

    A file has its own entry. A folder has all those below it, since a zip need not list folders.
    """

    def __init__(self, parts: tuple[str, ...], entries: list[_Entry], zips: int) -> None:
        #: Its path, from the name of the whole folder or zip on. A zip counts as a folder.
        self.parts, self.name = parts, parts[-1]
        self.path = "/".join(parts[1:])
        #: How many zips it lies in.
        self.zips = zips
        #: In bytes, once unpacked.
        self.size = sum(entry.size for entry in entries)
        #: When a file was last changed, in seconds since 1970.
        self.modified = entries[0].modified
        self._entries = entries
        self._source = entries[0].source if entries[0].parts == parts else None
        self.is_folder = self._source is None

    @functools.cached_property
    def is_zip(self) -> bool:
        if self.is_folder or self.name.lower().endswith(_DOCUMENTS):
            return False
        # A file that cannot be opened gets its row when it is read.
        with suppress(Exception), self._open() as file:
            return file.read(4) in _ZIP_STARTS
        return self.name.lower().endswith(".zip")

    @property
    def has_children(self) -> bool:
        return self.is_folder or self.is_zip

    def read(self) -> bytes:
        if self.size > LARGEST_FILE:
            raise RecordError(f"It is larger than the limit of {size_text(LARGEST_FILE)}.")
        with self._open() as file:
            # A zip can understate a size, and is unpacked only as far as is asked.
            return file.read(self.size + 1)

    def children(self) -> list[Item]:
        """What lies directly in this folder or zip, by name."""
        depth, zips = len(self.parts), self.zips + self.is_zip
        found = []
        folders: dict[str, list[_Entry]] = {}
        for entry in self._entries if self.is_folder else self._entries_of_zip():
            if entry.source and len(entry.parts) == depth + 1:
                found.append(Item(entry.parts, [entry], zips))
            elif len(entry.parts) > depth:
                folders.setdefault(entry.parts[depth], []).append(entry)
        found += [Item((*self.parts, name), entries, zips) for name, entries in folders.items()]
        kept = [item for item in found if item.name[0] != "." and item.name.lower() not in _LITTER]
        return sorted(kept, key=lambda item: item.name)

    def _entries_of_zip(self) -> list[_Entry]:
        if self.zips >= DEEPEST_ZIP:
            raise RecordError(f"Its zips are nested deeper than the limit of {DEEPEST_ZIP}.")
        source = self._source if isinstance(self._source, Path) else io.BytesIO(self.read())
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise RecordError("The zip is damaged or cut short.") from None
        return [_entry_in_zip(archive, info, self.parts) for info in archive.infolist()]

    def _open(self) -> IO[bytes]:
        assert self._source is not None
        if isinstance(self._source, Path):
            return self._source.open("rb")
        archive, info = self._source
        if info.flag_bits & _PASSWORD_FLAG:
            raise RecordError("It is locked with a password.")
        # Python puts no bound on what one read of the rarer methods unpacks.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RecordError("It is packed by an unusual method. Unpack it with another program.")
        return archive.open(info)


def open_hand_ins(hand_ins: FilePath) -> Item:
    """The folder or zip that a caller named."""
    flush_all()  # This very kernel may just have added to one of the journals.
    top = as_path(hand_ins)
    # Broken links are left out, and so are pipes, since reading one would wait for ever.
    paths = [path for path in (top, *top.rglob("*")) if path.is_dir() or path.is_file()]
    if not paths or not os.access(top, os.R_OK):
        raise OsmosisError(f"There is no folder or zip {str(hand_ins)!r} that can be read.")
    entries = [_entry_on_disk(path, top) for path in paths]
    root = Item(entries[0].parts, entries, zips=0)
    if not root.has_children:
        raise OsmosisError(f"{str(hand_ins)!r} is not a folder or a zip.")
    return root


def _entry_on_disk(path: Path, top: Path) -> _Entry:
    # Bytes that are not UTF-8 stay apart, as in `Zo\xeb`.
    names = map(os.fsencode, (top.name, *path.relative_to(top).parts))
    parts = tuple(printable(name.decode(errors="backslashreplace")) for name in names)
    status = path.stat()
    return _Entry(parts, status.st_size, status.st_mtime, None if path.is_dir() else path)


def _entry_in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo, top: tuple[str, ...]) -> _Entry:
    name = info.filename
    # A Mac's zip has UTF-8 names without saying so.
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = [part for part in re.split(r"[/\\]", printable(name)) if part not in ("", ".", "..")]
    source = None if name.endswith(("/", "\\")) else (archive, info)
    return _Entry((*top, *parts), info.file_size, time.mktime((*info.date_time, 0, 0, -1)), source)
