"""The one lock.

Every game that is observed, shown or locked by hand shares LOCK, which also guards all sessions and
widgets. Observers run while it is held, but with only one such lock there is no order to get wrong,
so nothing can deadlock. Reading takes no lock: a game's history is one immutable value. Every other
lock (a game's own until it is shared, the scheduler's, the disk's) is held only over our own code,
which never asks for LOCK meanwhile.
"""

import os
import threading

LOCK = threading.RLock()

if hasattr(os, "register_at_fork"):
    # The thread that holds it does not exist in a child process.
    os.register_at_fork(after_in_child=LOCK._at_fork_reinit)  # type: ignore[attr-defined]


def holds_lock() -> bool:
    return bool(LOCK._is_owned())  # type: ignore[attr-defined]
