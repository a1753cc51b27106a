"""Carries a session's changes to all its tables.

Re-running a cell leaves its old widget alive, so a game can have hundreds. They share this one
observer, and only those that someone may be looking at are repainted.
"""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from ..engine.game import Game
from ..engine.locking import LOCK
from ..session.playback import Pace
from ..session.scheduler import Throttle, running_loop
from ..session.session import Session, Store
from .host.models import is_marimo
from .host.synced_widget import drop_silent_views

if TYPE_CHECKING:
    from .table import TableWidget

# Jupyter's server drops messages past about 1,000 a second.
_REPAINT_INTERVAL = 1 / 30


class Repainter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.tables: list[TableWidget] = []
        #: The table that is dealing with an action, and will answer it by itself.
        self.acting: TableWidget | None = None
        self._published: object = None
        self._throttle = Throttle(self._deliver, _REPAINT_INTERVAL)
        self._loop, self._loop_thread = running_loop(), threading.current_thread()
        self._is_with_loop = False
        # Asked now, since marimo says no on any thread but its own.
        self._is_in_marimo = is_marimo()
        self._fallback = Throttle(self._repaint, _REPAINT_INTERVAL)
        self._stop_observing = session.game.observe(self.catch_up)

    @staticmethod
    def join(session: Session, table: TableWidget) -> Repainter:
        if not isinstance(repainter := session.audience, Repainter):
            repainter = session.audience = Repainter(session)
        repainter.tables.append(table)
        repainter.note_views()
        return repainter

    def leave(self, table: TableWidget, stores: list[Store]) -> None:
        """A file that no other table has asked for goes with it."""
        session = self._session
        self.tables.remove(table)
        if not any(other._views.may_be_on_page for other in self.tables):
            session.stop_playback()
        self.note_views()
        for store in stores:
            if any(store in other._stores for other in self.tables):
                store.flush()
            else:
                session.drop(store)
        if not self.tables:
            session.audience = None
            self._stop_observing()
            self._throttle.cancel()
            self._fallback.cancel()

    def note_views(self) -> None:
        greeted = [table._views for table in self.tables if table._views]
        # A widget that was never displayed must not keep the clock of a hidden one running.
        views = greeted or [table._views for table in self.tables]
        self._session.note_sight(any(each.may_be_in_sight for each in views))

    @property
    def pace(self) -> Pace:
        """marimo's cells react only to what happens in answer to the browser."""
        is_polled = self._is_in_marimo and any(table._views for table in self.tables)
        return "clients" if is_polled else "timer"

    def catch_up(self, _game: Game | None = None) -> None:
        session = self._session
        state = session.game.state
        progress = (session.deal, state.score, state.status, session.tally)
        if progress != self._published:
            self._published = None
            for table in self.tables.copy():
                table._publish_progress()
            self._published = progress
        self.refresh()

    def refresh(self) -> None:
        if self.tables and self.tables != [self.acting]:
            self._throttle.request()

    def _deliver(self) -> None:
        """Some hosts drop what a background thread sends, so the event loop has the last word."""
        loop = self._loop
        is_background = threading.current_thread() is not self._loop_thread
        if loop and is_background and not self._is_with_loop and not loop.is_closed():
            self._is_with_loop = True
            # A running cell keeps the loop waiting.
            self._fallback.run_in(_REPAINT_INTERVAL)
            loop.call_soon_threadsafe(self._repaint_from_loop)
        else:
            self._repaint()

    def _repaint_from_loop(self) -> None:
        with LOCK:
            self._is_with_loop = False
            self._fallback.run()
            drop_silent_views()

    def _repaint(self) -> None:
        with LOCK:
            on_page = [table for table in self.tables if table._views.may_be_on_page]
            # A running cell may be showing the newest again, with its greeting still in the queue.
            newest = [table for table in self.tables[-1:] if not table._views.has_fallen_silent]
            for table in on_page or newest:
                if table is not self.acting:
                    table._repaint()
