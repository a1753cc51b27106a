"""Shows folders and zips as one tree of items. Nothing is ever unpacked onto the disk."""

from __future__ import annotations

import functools
import io
import os
import re
import time
import zipfile
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import IO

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


class Item(ABC):
    """A file, a folder or a zip among the hand-ins."""

    is_folder = False
    #: In bytes, once unpacked. That of a folder in a zip is the sum of its files.
    size = 0

    def __init__(self, parts: tuple[str, ...], zips: int) -> None:
        #: Its path within the hand-ins, in which a zip counts as a folder.
        self.parts = parts
        #: How many zips it lies in.
        self.zips = zips

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    @abstractmethod
    def modified(self) -> float:
        """When a file was last changed, in seconds since 1970."""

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
        found = self._in_folder() if self.is_folder else self._in_zip()
        kept = [item for item in found if item.name[0] != "." and item.name.lower() not in _LITTER]
        return sorted(kept, key=lambda item: item.name)

    def _in_zip(self) -> list[Item]:
        if self.zips >= DEEPEST_ZIP:
            raise RecordError(f"Its zips are nested deeper than the limit of {DEEPEST_ZIP}.")
        try:
            archive = zipfile.ZipFile(self._zip_source())
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise RecordError("The zip is damaged or cut short.") from None
        members = [(_parts_of(info), info) for info in archive.infolist()]
        return _zipped_items(archive, members, self.parts, self.zips + 1)

    def _zip_source(self) -> Path | IO[bytes]:
        return io.BytesIO(self.read())

    @abstractmethod
    def _open(self) -> IO[bytes]: ...

    @abstractmethod
    def _in_folder(self) -> list[Item]: ...


def open_hand_ins(hand_ins: FilePath) -> Item:
    """The folder or zip that a caller named."""
    flush_all()  # This very kernel may just have added to one of the journals.
    path = as_path(hand_ins)
    if not (path.is_dir() or path.is_file()):
        raise OsmosisError(f"There is no folder or zip {str(hand_ins)!r}.")
    root = _OnDisk(path, ())
    if not root.has_children:
        raise OsmosisError(f"{str(hand_ins)!r} is not a folder or a zip.")
    return root


class _OnDisk(Item):
    def __init__(self, path: Path, parts: tuple[str, ...]) -> None:
        super().__init__(parts, zips=0)
        self._path, self._status = path, path.stat()
        self.is_folder, self.size = path.is_dir(), self._status.st_size

    @property
    def modified(self) -> float:
        return self._status.st_mtime

    @property
    def name(self) -> str:
        return _shown(self._path.name)

    def _open(self) -> IO[bytes]:
        return self._path.open("rb")

    def _zip_source(self) -> Path:
        return self._path

    def _in_folder(self) -> list[Item]:
        # A link to a folder could lead round in a circle, and reading a pipe would wait for ever.
        return [
            _OnDisk(path, (*self.parts, _shown(path.name)))
            for path in self._path.iterdir()
            if path.is_file() or (path.is_dir() and not path.is_symlink())
        ]


#: A member of a zip, after the parts of its path that lie below the folder in question.
_Member = tuple[list[str], zipfile.ZipInfo]


class _Zipped(Item):
    """A file in a zip, which is the one member, or a folder of members."""

    def __init__(
        self, archive: zipfile.ZipFile, members: list[_Member], parts: tuple[str, ...], zips: int
    ) -> None:
        super().__init__(parts, zips)
        self._archive, self._members = archive, members
        below, self._info = members[0]
        self.is_folder = bool(below) or self._info.filename.endswith(("/", "\\"))
        self.size = sum(info.file_size for _, info in members)

    @property
    def modified(self) -> float:
        return time.mktime((*self._info.date_time, 0, 0, -1))

    def _open(self) -> IO[bytes]:
        if self._info.flag_bits & _PASSWORD_FLAG:
            raise RecordError("It is locked with a password.")
        # Python puts no bound on what one read of the rarer methods unpacks.
        if self._info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RecordError("It is packed by an unusual method. Unpack it with another program.")
        return self._archive.open(self._info)

    def _in_folder(self) -> list[Item]:
        return _zipped_items(self._archive, self._members, self.parts, self.zips)


def _zipped_items(
    archive: zipfile.ZipFile, members: list[_Member], parent: tuple[str, ...], zips: int
) -> list[Item]:
    """The files and folders that these members make up. A zip need not list its folders."""
    files: list[tuple[str, list[_Member]]] = []
    folders: dict[str, list[_Member]] = {}
    for parts, info in members:
        if len(parts) == 1 and not info.filename.endswith(("/", "\\")):
            files.append((parts[0], [([], info)]))
        elif parts:
            folders.setdefault(parts[0], []).append((parts[1:], info))
    return [
        _Zipped(archive, own, (*parent, name), zips) for name, own in [*files, *folders.items()]
    ]


def _parts_of(info: zipfile.ZipInfo) -> list[str]:
    name = info.filename
    # A Mac's zip has UTF-8 names without saying so.
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return [part for part in re.split(r"[/\\]", printable(name)) if part not in ("", ".", "..")]


def _shown(name: str) -> str:
    r"""A name on the disk as text. Bytes that are not UTF-8 stay apart, as in `Zo\xeb`."""
    text = os.fsencode(name).decode(errors="backslashreplace")
    return printable(text)
