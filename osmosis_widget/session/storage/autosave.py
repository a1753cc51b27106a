"""Autosave: keeps the game on a table in a file, and never overwrites moves that it lacks."""

from __future__ import annotations

from collections import deque
from pathlib import Path

from ...engine.errors import RecordError
from ...engine.formats.files import read_file, write_file
from ...engine.formats.records import read_record, write_record
from ...engine.game import history_of, set_history
from ...engine.history import History
from ...engine.language import N_, _
from ..commentary.messages import Message, cause_of
from ..session import Session
from .writer import BackgroundWriter, exclusive_access

_MOST_DROPPED = 100
_CHANGED = N_("Not saving to {file}: something else has changed it.")
_ANOTHER_GAME = N_("Not saving to {file}: it holds another game than the one given.")
# Translators: {cause} says what is wrong with the file, and may be in English.
_UNREADABLE = N_("Not saving to {file}: it could not be opened. {cause}.")

_files: dict[Path, _SavedGameFile] = {}


class Autosave:
    """The tie between a session and its autosave file. A file has one: the newest to ask for it."""

    def __init__(self, file: _SavedGameFile, session: Session) -> None:
        self._file, self._session = file, session
        self._is_replaced = False

    @staticmethod
    def start(path: Path, session: Session, resumes: bool = True) -> Autosave:
        """Save this session's game from now on. If it `resumes`, first load what was saved."""
        file = _files.get(path) or _files.setdefault(path, _SavedGameFile(path))
        file.writer.flush()
        autosave = session.files.get(path)
        if not isinstance(autosave, Autosave) or not autosave._is_active:
            earlier = next(
                (each for each in file.writer.followers if isinstance(each, Autosave)), None
            )
            if earlier:
                earlier._give_way()
            autosave = Autosave(file, session)
            if resumes:
                autosave._resume(earlier._session if earlier else None)
            file.writer.followers.add(autosave)
            session.files[path] = autosave
            autosave.save(is_played=False)
            file.writer.flush()
        return autosave

    @property
    def notice(self) -> str:
        if self._is_replaced:
            notice = _("This table no longer saves to {file}: a newer one has taken it over.")
            return notice.format(file=self._file.path.name)
        return self._file.writer.notice

    def save(self, is_played: bool) -> None:
        if self._is_active:
            self._file.want(self._session.attempt.history)

    def moved_to(self, session: Session) -> Autosave:
        """Save another game in its place. Undo brings back the one that the file held."""
        if not self._is_active:
            return self
        session.make_undo_return_to(self._session)
        return Autosave.start(self._file.path, session, resumes=False)

    def flush(self) -> None:
        self._file.writer.flush()

    def close(self) -> None:
        if self._is_active:
            self._file.writer.followers.remove(self)
            self.flush()
            if not self._file.unsaved:
                _files.pop(self._file.path, None)

    def on_file_change(self) -> None:
        self._session.refresh()

    @property
    def _is_active(self) -> bool:
        return self in self._file.writer.followers

    def _give_way(self) -> None:
        self._file.writer.followers.remove(self)
        self._is_replaced = True
        # Most likely its cell was run again, and nobody can see its player.
        self._session.stop_playback()
        self._session.refresh()

    def _resume(self, earlier: Session | None) -> None:
        """Load the saved game, unless the session's game has moves that this would lose.

        `earlier` is the session that had the file until now, as when a cell is run again.
        """
        file, session = self._file, self._session
        unsaved = file.unsaved
        try:
            saved = unsaved or read_record(read_file(file.path))
        except FileNotFoundError:
            return
        except (OSError, RecordError) as error:
            file.objection, file.cause = _UNREADABLE, cause_of(error)
            return
        given = history_of(session.game)
        if not given.length or saved.extends(given):
            if earlier and saved.is_like(earlier.attempt.history):
                session.go_on_from(earlier)
            elif not saved.is_like(given):
                # Undo must not lead back to the empty deal that was given.
                with session.user_action(None):
                    set_history(session.game, "restore", saved)
            if unsaved:
                text = _("Resumed the game that could not be saved, at move {move}.")
            else:
                text = _("Resumed from {file}, at move {move}.")
            session.say(Message(text.format(file=file.path.name, move=saved.cursor)))
        elif not given.extends(saved):
            file.protect()


class _SavedGameFile:
    """An autosave's file, with what this kernel wants in it and what it may overwrite there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = BackgroundWriter(path, self._write)
        #: Why the file would be left alone, if it turns out to hold moves that are not ours.
        self.objection, self.cause = _CHANGED, ""
        self._wanted: History | None = None
        self._saved: History | None = None
        self._is_refused = False
        #: What we last wrote, and the lines of moves that our game has had and dropped since.
        self._written: bytes | None = None
        self._dropped: deque[History] = deque(maxlen=_MOST_DROPPED)

    @property
    def unsaved(self) -> History | None:
        """The game, if only trouble with the disk has kept it out of the file."""
        return None if self._saved is self._wanted or self._is_refused else self._wanted

    def want(self, history: History) -> None:
        earlier = self._wanted
        if history is not earlier:
            if earlier and not history.extends(earlier):
                self._dropped.append(earlier)
            self._wanted = history
            self.writer.request()

    def protect(self) -> None:
        """Treat what the file holds as somebody else's, though this kernel may have written it."""
        self._wanted = self._saved = self._written = None
        self._dropped.clear()
        self.objection = _ANOTHER_GAME

    def _write(self) -> str:
        history = self._wanted
        if history is None or history is self._saved:
            return ""
        with exclusive_access(self.path):
            try:
                found = read_file(self.path)
            except FileNotFoundError:
                found = None
            self._is_refused = not (found is None or found == self._written or self._is_ours(found))
            if self._is_refused:
                return self._refusal()
            content = write_record(history).encode()
            if content != found:
                # A write that is interrupted may have been made or not, so both count as ours.
                self._written = found
                self._dropped.append(history)
                write_file(self.path, content)
        self._written, self._saved, self.objection = content, history, _CHANGED
        return ""

    def _refusal(self) -> str:
        objection = _(self.objection).format(file=self.path.name, cause=self.cause)
        advice = _(
            "The file is left as it is, and play goes on. "
            "To keep this game, use Copy as Python, under More."
        )
        return f"{objection} {advice}"

    def _is_ours(self, content: bytes) -> bool:
        """Whether this is our own game, as when it was saved by hand onto its own file."""
        try:
            found = read_record(content)
        except RecordError:
            return False
        known = (self._wanted, *self._dropped.copy())
        return any(history and history.extends(found) for history in known)
