"""Taking turns at a file."""

import sys
import threading
import time

#: Guards every autosave's and journal's dealings with its file. The game's lock is never asked for
#: while it is held.
DISK = threading.RLock()

_PATIENCE = 2.0


def claim(descriptor: int) -> None:
    """Keep other processes waiting until this is closed, where the system has advisory locks."""
    if sys.platform == "win32" or sys.platform == "emscripten":
        return
    import fcntl

    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.005)
            continue
        except OSError:
            pass  # This file system has no locks.
        return
    raise OSError("another program is holding the file")
