"""Keeps a session's game in a file, and never overwrites moves that it does not have."""

from __future__ import annotations

import atexit
import os
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path

from ...engine.errors import RecordError
from ...engine.formats.files import read_file, write_file
from ...engine.formats.records import read_record, write_record
from ...engine.game import history_of, set_history
from ...engine.history import History
from ..attempt import GameAttempt
from ..commentary.messages import Message, cause_of
from ..scheduler import Throttle
from ..session import Session
from .disk import DISK, claim

_DELAY = 0.3
_RETRY_DELAY = 3.0
_MOST_DROPPED = 100
_CHANGED = "something else has changed it"

#: Each file's one writer: the newest to ask for it.
_writers: dict[Path, Autosave] = {}


class Autosave:
    def __init__(self, path: Path, session: Session) -> None:
        self.path = path
        #: Why the game is not being saved; empty while it is.
        self.notice = ""
        self._session: Session | None = session
        #: The game as it should be saved, and as it was last.
        self._wanted = history_of(session.game)
        self._saved: History | None = None
        #: What we last wrote, and the lines that the game has had and dropped since.
        self._ours: bytes | None = None
        self._dropped: deque[History] = deque(maxlen=_MOST_DROPPED)
        self._objection = _CHANGED
        self._is_refused = False
        self._throttle = Throttle(self.flush, _DELAY, needs_lock=False)

    @staticmethod
    def start(path: Path, session: Session, resumes: bool = True) -> Autosave:
        """Make this session the file's writer. If it `resumes`, it first takes up what is saved."""
        earlier = _writers.get(path)
        if earlier and earlier._session is session:
            earlier.flush()
            return earlier
        autosave = Autosave(path, session)
        unsaved = earlier._hand_over_to(autosave) if earlier else None
        _writers[path] = autosave
        session.stores.pop(path, None)
        if resumes:
            autosave._resume(session, unsaved)
        session.stores[path] = autosave
        autosave.keep(session.attempt)
        autosave.flush()
        return autosave

    @property
    def is_writer(self) -> bool:
        return _writers.get(self.path) is self

    def keep(self, attempt: GameAttempt) -> None:
        earlier, history = self._wanted, attempt.history
        if history is not earlier and self.is_writer:
            if not history.extends(earlier):
                self._dropped.append(earlier)
            self._wanted = history
            self._throttle.request_later()

    def moved_to(self, session: Session) -> Autosave:
        return Autosave.start(self.path, session, resumes=False) if self.is_writer else self

    def close(self) -> None:
        self._session = None
        self.flush()

    def flush(self) -> None:
        with DISK:
            if not self.is_writer:
                return
            self._throttle.cancel()
            notice, will_retry = "", False
            try:
                if self._saved is not self._wanted:
                    notice = self._save()
            except (OSError, RecordError) as error:
                notice = f"Could not save to {self.path.name}: {cause_of(error)}. Play goes on."
                will_retry = isinstance(error, OSError)
            # The game may have changed, and its table closed, while this was being written.
            is_done = not will_retry if notice else self._saved is self._wanted
            if is_done and not self._session:
                del _writers[self.path]
            has_news, self.notice = notice != self.notice, notice
        if will_retry and self._session:
            self._throttle.run_in(_RETRY_DELAY)
        if has_news and (session := self._session):
            session.refresh()

    def _hand_over_to(self, heir: Autosave) -> History | None:
        """Write for the last time. Returns the game if the disk would not take it."""
        self.flush()
        with DISK:
            _writers.pop(self.path, None)
            self.notice = (
                f"This table no longer saves to {self.path.name}: a newer one has taken it over."
            )
        self._throttle.cancel()
        heir._ours, heir._dropped = self._ours, self._dropped
        if self._session:
            # Most likely its cell was run again, and nobody can see its player.
            self._session.stop_playback()
            self._session.refresh()
        return None if self._saved is self._wanted or self._is_refused else self._wanted

    def _resume(self, session: Session, unsaved: History | None) -> None:
        """Take up the saved game, unless the session's has moves that this would lose."""
        try:
            saved = unsaved or read_record(read_file(self.path))
        except FileNotFoundError:
            return
        except (OSError, RecordError) as error:
            self._objection = f"it could not be opened. {cause_of(error)}"
            return
        given = history_of(session.game)
        if not given.length or saved.extends(given):
            if not saved.is_like(given):
                # Not a deed: Undo must not lead back to the empty deal that was given.
                with session.user_action(None):
                    set_history(session.game, "restore", saved)
            session.say(Message(f"Resumed from {self.path.name}, at move {saved.cursor}."))
            self._wanted = saved
        elif not given.extends(saved):
            self._ours, self._objection = None, "it holds another game than the one given"
            self._dropped.clear()

    def _save(self) -> str:
        with ExitStack() as stack:
            _claim_folder(self.path.parent, stack)
            found = read_file(self.path) if self.path.exists() else None
            history = self._wanted
            self._is_refused = found not in (None, self._ours) and not self._holds(found or b"")
            if self._is_refused:
                return (
                    f"Not saving to {self.path.name}: {self._objection}. The file is left as it "
                    "is, and play goes on. To keep this game, use Copy as Python, under More."
                )
            content = write_record(history).encode()
            if content != found:
                # A write that is interrupted may have been made or not.
                self._ours = found
                self._dropped.append(history)
                write_file(self.path, content)
        self._ours, self._saved, self._objection = content, history, _CHANGED
        return ""

    def _holds(self, content: bytes) -> bool:
        """Whether this is our own game, as when it was saved by hand onto its own file."""
        try:
            found = read_record(content)
        except RecordError:
            return False
        return any(history.extends(found) for history in (self._wanted, *self._dropped.copy()))


def _claim_folder(folder: Path, stack: ExitStack) -> None:
    """The folder, because the file itself is replaced. Windows cannot open one."""
    with suppress(PermissionError):
        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        claim(descriptor)


@atexit.register
def _flush_all() -> None:
    for autosave in list(_writers.values()):
        autosave.flush()
