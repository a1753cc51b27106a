"""Reads and writes the files that hold saved games."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from ..checks import quoted
from ..errors import OsmosisError, RecordError
from .records import LARGEST_RECORD

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    """An absolute path, with links followed so that a write replaces the file and not the link."""
    try:
        return Path(os.path.realpath(Path(path).expanduser()))
    except (TypeError, ValueError, RuntimeError):
        raise OsmosisError(f"A path to a file is needed, not {quoted(path)}.") from None


def read_file(path: Path) -> bytes:
    """The file's bytes, or one more than the limit allows if it is too large."""
    refuse_special(path)
    with path.open("rb") as file:
        return file.read(LARGEST_RECORD + 1)


def write_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that it is never seen half written."""
    refuse_special(path)
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".osmosis-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        if error.filename:
            error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()


def refuse_special(path: Path) -> None:
    # Opening a pipe would wait for ever, and replacing a device would do harm.
    if path.exists() and not path.is_file():
        raise RecordError(f"{path.name} is a folder or a device, not a file.")
