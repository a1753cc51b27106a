"""The lock that guards every shown or observed game, and all sessions and widgets.

A game has a lock of its own until it is observed, shown or locked by hand. From then on it shares
LOCK with all other such games. Observers and simulated games run while it is held. Because there is
only one, an observer or a `with game.lock:` block can change any other game, with no order of locks
to get wrong. Reading a game takes no lock, since its history is one immutable value.

The price is one rule, which `Game.lock` and docs/api.md state for users: code that holds the lock
must not wait for another thread that changes a shared game, because that thread needs the lock.

Any other lock in this package is held only around our own code, which never takes LOCK meanwhile.
"""

import os
import threading

LOCK = threading.RLock()
_CONDITION = threading.Condition(LOCK)

if hasattr(os, "register_at_fork"):
    # A child process has only the thread that forked it. If another thread held the lock at that
    # moment, nothing in the child could ever release it.
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )


def holds_lock() -> bool:
    """Whether the calling thread holds LOCK."""
    try:
        # This wakes nobody, and is documented to raise in a thread that does not hold the lock.
        _CONDITION.notify(0)
    except RuntimeError:
        return False
    return True
