"""The background writer, which serves journals and autosaves alike.

It writes shortly after a change, tries again after a failure, keeps a notice for the table, and
writes once more when Python exits.
"""

from __future__ import annotations

import atexit
import hashlib
import os
import random
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from ...engine.errors import RecordError
from ...engine.language import _
from ...engine.locking import LOCK
from ..commentary.messages import cause_of
from ..scheduler import Task, Throttle

#: A page can be closed without warning, so in a browser nothing waits.
_DELAY = 0 if sys.platform == "emscripten" else 0.25
#: After a write, the file is looked at again, at intervals that double from the first to the last.
_FIRST_INTERVAL, _LAST_INTERVAL = 1.0, 10.0
_LOCK_TIMEOUT = 2.0
#: Kernels that overwrite each other's lines must not keep in step. Not `random` itself, which
#: belongs to the user.
_jitter = random.Random()

_writers: weakref.WeakSet[BackgroundWriter] = weakref.WeakSet()


class Follower(Protocol):
    """A session's tie to the file."""

    def on_file_change(self) -> None:
        """The notice has changed, or what the file holds. Called with the game's lock held."""

    def close(self) -> None:
        """Hand over anything that is not yet written, and stop following."""


class BackgroundWriter:
    """Calls `write` to bring one file up to date. It returns a notice for the table, or ""."""

    def __init__(self, path: Path, write: Callable[[], str]) -> None:
        self._path, self._write = path, write
        #: Held while the file is read or written. Never ask for the game's lock while holding it.
        self.lock = threading.RLock()
        #: Held weakly, so that a table whose cell was run again can be freed.
        self.followers: weakref.WeakSet[Follower] = weakref.WeakSet()
        #: What the person should know about the file. Usually nothing.
        self.notice = ""
        self._is_behind = False
        self._interval = _FIRST_INTERVAL
        self._throttle = Throttle(self.flush, _DELAY)
        self._check = Task(self.flush)
        self._announcement = Task(self.tell_followers)
        self._is_announcement_owed = False
        _writers.add(self)

    def request(self) -> None:
        """Write within a quarter of a second."""
        self._is_behind, self._interval = True, _FIRST_INTERVAL
        self._throttle.request_later()

    def flush(self) -> None:
        """Write now. Trouble becomes the notice, and is not raised."""
        with self.lock:
            self._throttle.cancel()
            try:
                self._is_behind = False
                notice = self._write() or _volatile_notice(self._path)
            except (OSError, RecordError) as error:
                self._is_behind = True
                # Translators: {cause} is the system's own message, such as "Permission denied".
                notice = _(
                    "Could not write to {file}: {cause}. "
                    "Play goes on, and the file will catch up when it can."
                ).format(file=self._path.name, cause=cause_of(error))
            if notice != self.notice:
                self.notice = notice
                self.announce()
        if (self._is_behind or self.followers) and not self._is_check_due_soon():
            self._check.run_in(self._interval * _jitter.uniform(0.7, 1))
            self._interval = min(self._interval * 2, _LAST_INTERVAL)

    def announce(self) -> None:
        """Have the followers told of a change, as soon as the game's lock is free."""
        if self.followers:
            self._is_announcement_owed = True
            self._announcement.run_in(0)

    def tell_followers(self) -> None:
        """Make the announcement now, if one is owed. Don't hold `self.lock` meanwhile."""
        if not self._is_announcement_owed:
            return
        with LOCK:
            self._is_announcement_owed = False
            for follower in self.followers.copy():
                follower.on_file_change()

    def finish(self) -> None:
        """Write for the last time, as Python exits."""
        for follower in self.followers.copy():
            follower.close()
        self.catch_up()

    def catch_up(self) -> None:
        """Write now if anything is waiting, after any write that is under way."""
        with self.lock:
            if self._is_behind:
                self.flush()

    def _is_check_due_soon(self) -> bool:
        return self._check.is_pending and self._interval > _FIRST_INTERVAL


@contextmanager
def exclusive_access(path: Path) -> Iterator[None]:
    """Keep this computer's other kernels from writing to the file meanwhile.

    The lock is a file in the temporary folder, so that nobody finds it among their notebooks.
    """
    with ExitStack() as stack:
        # Kernels in a browser have no file locks.
        if sys.platform != "emscripten":
            import filelock

            name = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:20]
            try:
                lock_path = Path(tempfile.gettempdir(), f"osmosis-widget-{name}.lock")
                stack.enter_context(filelock.FileLock(lock_path, _LOCK_TIMEOUT))
            except filelock.Timeout:
                raise OSError(_("another kernel is holding the file")) from None
            except OSError:
                pass  # An unusable temporary folder must not keep games from being saved.
        yield


def _volatile_notice(path: Path) -> str:
    """JupyterLite keeps only /drive. Without its service worker, it runs the kernel elsewhere."""
    if "pyodide_kernel" in sys.modules and not path.is_relative_to("/drive"):
        return _(
            "Nothing is being kept: {file} is only in memory, and goes when this page is "
            "closed or reloaded. To keep it, open the site over HTTPS, and not in a private window."
        ).format(file=path.name)
    return ""


def flush_all() -> None:
    """Write all that is waiting, for code that is about to read files as they are on the disk."""
    for writer in list(_writers):
        writer.catch_up()


@atexit.register
def _finish_all() -> None:
    for writer in list(_writers):
        writer.finish()
