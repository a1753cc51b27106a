"""Passes a session's changes on to the tables that show it.

Running a cell again leaves its old widget alive, so a game can have hundreds of tables. They share
one Repainter, which observes the game once, and repaints only the tables that may be on a page.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from dataclasses import dataclass

from ..engine.game import Game
from ..engine.locking import LOCK
from ..engine.observers import report
from ..session.playback import Pace
from ..session.scheduler import Throttle
from ..session.session import Session, SessionFile
from .host.clients import Clients
from .host.kernel import is_marimo

# Jupyter's server drops messages past about 1,000 a second.
_REPAINT_INTERVAL = 1 / 30


@dataclass(frozen=True, eq=False)
class Table:
    """What the repainter knows of one widget."""

    clients: Clients
    #: Returns the files that the widget has asked for.
    files: Callable[[], list[SessionFile]]
    #: Updates the widget's read-only traits, such as `score`.
    publish_progress: Callable[[], None]
    #: Sends the widget's clients a new snapshot.
    repaint: Callable[[], None]


class Repainter:
    """Repaints a session's tables. It exists while at least one table follows the session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        #: The tables, oldest first. Weak, so that a game does not keep a re-run cell's old widgets.
        self._references: list[weakref.ref[Table]] = []
        #: The table that is handling an action. It repaints itself when it has finished.
        self.acting: Table | None = None
        #: The values that the tables' read-only traits were last given.
        self._published: object = None
        self._is_in_marimo = is_marimo()
        self._throttle = Throttle(self._repaint, _REPAINT_INTERVAL)
        self._stop_observing = session.game.observe(self.catch_up)

    @property
    def _tables(self) -> list[Table]:
        return [table for reference in self._references if (table := reference())]

    # What tables call

    @staticmethod
    def join(session: Session, table: Table) -> Repainter:
        """Add a table to the session's repainter, which is made if there is none."""
        if not isinstance(repainter := session.repainter, Repainter):
            repainter = session.repainter = Repainter(session)
        repainter._references = [weakref.ref(each) for each in (*repainter._tables, table)]
        repainter.note_clients()
        return repainter

    def leave(self, table: Table, files: list[SessionFile]) -> None:
        """Remove a table, and close those of `files` that no other table has asked for."""
        session = self._session
        self._references.remove(weakref.ref(table))
        if not any(other.clients.may_be_on_page for other in self._tables):
            session.stop_playback()
        self.note_clients()
        for file in files:
            if any(file in other.files() for other in self._tables):
                file.flush()
            else:
                session.close_file(file)
        if not self._tables:
            session.repainter = None
            self._stop_observing()
            self._throttle.cancel()

    def note_clients(self) -> None:
        """Start or stop the clock, and let a waiting playback go on, after clients have changed."""
        session, everyone = self._session, [table.clients for table in self._tables]
        present = [clients for clients in everyone if len(clients) > 0]
        # A widget that was never displayed must not keep the clock of a hidden one running.
        session.note_sight(any(clients.may_be_in_sight for clients in present or everyone))
        if session.running and self.pace != "held":
            session.running.release()

    # What the session calls

    @property
    def pace(self) -> Pace:
        """What should set off a playback's moves. It runs only while a table may be on a page."""
        everyone = [table.clients for table in self._tables]
        if not any(clients.may_be_on_page for clients in everyone):
            return "held"
        # marimo's cells react only to what happens in answer to the browser.
        return "clients" if self._is_in_marimo and any(everyone) else "timer"

    def catch_up(self, _game: Game | None = None) -> None:
        """Update every table's read-only traits at once, and repaint soon."""
        session = self._session
        state = session.game.state
        progress = (session.revisions.deal, state.score, state.status, session.tally)
        if progress != self._published:
            # If an interrupt cuts the loop short, the next call must go through it again.
            self._published = None
            for table in self._tables:
                table.publish_progress()
            self._published = progress
        self.refresh()

    def refresh(self) -> None:
        """Repaint now, or as soon as the throttle allows."""
        if any(table is not self.acting for table in self._tables):
            self._throttle.request()

    def _repaint(self) -> None:
        with LOCK:
            on_page = [table for table in self._tables if table.clients.may_be_on_page]
            # A running cell may have put the newest in a box, with its hello still in the queue.
            newest = [table for table in self._tables[-1:] if not table.clients.has_fallen_silent]
            for table in on_page or newest:
                try:
                    if table is not self.acting:
                        table.repaint()
                except Exception as error:
                    report(error)
