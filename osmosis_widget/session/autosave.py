"""Keeps a game in a file as it is played, and never overwrites what it did not write."""

from __future__ import annotations

import atexit
import threading
from collections.abc import Callable

from ..engine.errors import RecordError
from ..engine.formats.files import FilePath, as_path, read_file, write_file
from ..engine.game import Game
from .scheduler import Throttle

_DELAY = 0.5
_CHANGED = "something else has changed it"
_open: list[Autosave] = []
# Comparing and replacing a file must be one step, even for two widgets that share it.
_file_lock = threading.Lock()


class Autosave:
    def __init__(self, path: FilePath, on_notice: Callable[[], None]) -> None:
        #: Why the game is not being saved; empty while it is.
        self.notice = ""
        self.path = as_path(path)
        self._on_notice = on_notice
        self._game: Game | None = None
        self._stop_observing: Callable[[], None] = lambda: None
        #: Counts of changes: all so far, and those that the file has.
        self._changes = self._saved = 0
        #: What the file held when it was last ours, and what to say if it holds anything else.
        self._ours: bytes | None = None
        self._objection = _CHANGED
        self._throttle = Throttle(self.flush, _DELAY)

    def resume_into(self, game: Game) -> bool:
        """Load the file into a game that has no moves to lose. Says whether they now agree."""
        for other in [other for other in _open if other.path == self.path]:
            # Re-running the cell must find the very last move, and take over its own game's file.
            other.close() if other._game is game else other.flush()
        try:
            content = read_file(self.path)
            saved = Game.from_json(content)
            if not game.length:
                game.restore(saved)
            if game.to_json() == saved.to_json():
                self._ours = content
            else:
                self._objection = "it holds another game than the one given"
        except FileNotFoundError:
            pass
        except (OSError, RecordError) as error:
            self._objection = f"it could not be opened. {_cause(error)}"
        return self._ours is not None

    def follow(self, game: Game) -> None:
        self._stop_observing()
        is_just_resumed = self._game is None and self._ours is not None
        self._changes += not is_just_resumed
        self._game, self._stop_observing = game, game.observe(self._on_change)
        if self not in _open:
            _open.append(self)
        self.flush()

    def close(self) -> None:
        self._stop_observing()
        self._throttle.cancel()
        self.flush()
        if self in _open:
            _open.remove(self)

    def flush(self) -> None:
        if not (game := self._game):
            return
        # A copy is written, so that a slow disk holds up no click.
        with game.lock:
            changes, copy = self._changes, game.copy()
        with _file_lock:
            if changes <= self._saved:
                return
            try:
                notice = self._save(copy)
            except (OSError, RecordError) as error:
                notice = f"Could not save to {self.path.name}: {_cause(error)}. Play goes on."
            self._saved = self._saved if notice else changes
        if notice != self.notice:
            self.notice = notice
            self._on_notice()

    def _on_change(self, _game: Game) -> None:
        self._changes += 1
        self._throttle.request_later()

    def _save(self, game: Game) -> str:
        if self.path.exists() and read_file(self.path) != self._ours:
            return (
                f"Not saving to {self.path.name}: {self._objection}. The file is left as it is, "
                "and play goes on. Keep this game with widget.game.save(another_path)."
            )
        content = game.to_json().encode()
        write_file(self.path, content)
        self._ours, self._objection = content, _CHANGED
        return ""


def _cause(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or str(error).rstrip(".")


@atexit.register
def _flush_all() -> None:
    for autosave in _open:
        autosave.flush()
