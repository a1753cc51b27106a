"""Opens, reads and replaces the files that hold saved games and journals.

Nothing here calls `stat` on a path, as `Path.exists` does. In JupyterLite that hangs the kernel for
good if the file has been renamed or deleted in the file list. Opening it only raises an error.
"""

import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal

from ..checks import quoted
from ..errors import OsmosisError, RecordError
from .records import LARGEST_RECORD

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    """An absolute path, with links followed so that a write replaces the file and not the link."""
    # Following links calls `stat`, and JupyterLite has none.
    resolve = os.path.abspath if sys.platform == "emscripten" else os.path.realpath
    try:
        text = os.fspath(Path(path).expanduser())
        if "\0" not in text:
            return Path(resolve(text))
    except (TypeError, ValueError, RuntimeError):
        pass
    raise OsmosisError(f"A path to a file is needed, not {quoted(path)}.")


def open_file(path: Path, mode: Literal["rb", "r+b", "ab"]) -> BinaryIO:
    """Open an ordinary file. Reading a pipe would wait for ever, and writing a device do harm."""
    not_a_file = RecordError(f"{path.name} is a folder or a device, not a file.")
    try:
        file = open(path, mode, opener=_open_without_waiting)  # noqa: SIM115
    except IsADirectoryError:
        raise not_a_file from None
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise not_a_file
    return file


def file_exists(path: Path) -> bool:
    """Whether anything is there, even if it cannot be read."""
    try:
        open_file(path, "rb").close()
    except (OSError, RecordError) as error:
        return not isinstance(error, FileNotFoundError)
    return True


def read_file(path: Path) -> bytes:
    """The file's bytes, or one more than the limit allows if it is too large."""
    with open_file(path, "rb") as file:
        return file.read(LARGEST_RECORD + 1)


def write_file(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that it is never seen half written."""
    permissions = None
    # Opening it for writing makes sure that a read-only file is not replaced.
    with suppress(FileNotFoundError), open_file(path, "r+b") as earlier:
        permissions = stat.S_IMODE(os.fstat(earlier.fileno()).st_mode)
    draft = path.with_name(f".osmosis-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if permissions is not None:
            # Some network shares refuse this, and give every file the same permissions.
            with suppress(OSError):
                draft.chmod(permissions)
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename:
            error.filename = str(path)
        raise


def _open_without_waiting(path: str, flags: int) -> int:
    # JupyterLite takes a flag that it does not know as a wish to write. Reading would then create a
    # missing file, and write an old copy back over another kernel's lines.
    no_waiting = 0 if sys.platform == "emscripten" else getattr(os, "O_NONBLOCK", 0)
    return os.open(path, flags | no_waiting, 0o666)
