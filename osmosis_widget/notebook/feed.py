"""Follows one game for all the widgets that show it.

Re-running a cell leaves its old widget alive, so a game can have hundreds. They share this one
observer, and only those that someone may be looking at are repainted.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from ..engine.game import Game
from ..engine.observers import report
from ..engine.state import State, Status
from ..session.scheduler import Throttle

# Jupyter's server drops messages past about 1,000 a second.
_REPAINT_INTERVAL = 1 / 30
# A widget that no view has greeted may be about to appear, but only the newest few.
_MOST_UNGREETED = 12

#: One clock orders all changes and snapshots, even when a widget is given another game.
next_revision = itertools.count(1).__next__


class Progress(NamedTuple):
    """The part of a game that most moves leave alone."""

    #: The revision at which this deal came onto the table.
    deal: int
    start: State
    begun: bool
    status: Status
    score: int


class Moment(NamedTuple):
    state: State
    cursor: int
    deal: int


class Follower(Protocol):
    #: The views on screen, or None until the first has greeted the widget.
    _views: set[str] | None

    def _on_progress(self, progress: Progress) -> None: ...

    def _repaint(self) -> None: ...


class Feed:
    def __init__(self, game: Game) -> None:
        self.game = game
        #: The revision of the latest change.
        self.revision = next_revision()
        self.before = self.now = Moment(game.state, game.cursor, self.revision)
        self.progress = self._progress()
        self._followers: list[Follower] = []
        self._acting_view: str | None = None
        self._latest_author: str | None = None
        self._revision_by_another = self.revision
        self._throttle = Throttle(self._repaint, _REPAINT_INTERVAL)
        self._stop_observing = game.observe(self._on_change)

    @staticmethod
    def join(game: Game, follower: Follower) -> Feed:
        with game.lock:
            if game not in _feeds:
                _feeds[game] = Feed(game)
            _feeds[game]._followers.append(follower)
            return _feeds[game]

    def leave(self, follower: Follower) -> None:
        with self.game.lock:
            self._followers.remove(follower)
            if not self._followers:
                self._stop_observing()
                self._throttle.cancel()
                del _feeds[self.game]

    @contextmanager
    def acting_for(self, view: str) -> Iterator[None]:
        """Credit the next change to a view. What observers do in answer is not the view's."""
        self._acting_view = view
        try:
            yield
        finally:
            self._acting_view = None

    def changed_behind(self, view: str, revision: int) -> bool:
        """Whether someone other than this view has changed the game since that revision."""
        is_own = view == self._latest_author
        return revision < (self._revision_by_another if is_own else self.revision)

    def request_repaint(self) -> None:
        self._throttle.request()

    def _on_change(self, game: Game) -> None:
        author, self._acting_view = self._acting_view, None
        if author != self._latest_author:
            self._latest_author, self._revision_by_another = author, self.revision
        self.revision = next_revision()
        if game.state is not self.now.state:
            deal = self.now.deal if game.start is self.progress.start else self.revision
            self.before, self.now = self.now, Moment(game.state, game.cursor, deal)
        if (progress := self._progress()) != self.progress:
            self.progress = progress
            for follower in self._followers.copy():
                try:
                    follower._on_progress(progress)
                except Exception as error:
                    report(error)
        # A widget answers its own view's action itself, at once.
        if len(self._followers) > 1 or author is None:
            self.request_repaint()

    def _progress(self) -> Progress:
        state = self.now.state
        return Progress(
            self.now.deal, self.game.start, self.game.length > 0, state.status, state.score
        )

    def _repaint(self) -> None:
        with self.game.lock:
            ungreeted = [follower for follower in self._followers if follower._views is None]
            viewed = [follower for follower in self._followers if follower._views]
            # A running cell may be showing the newest again, with its greeting still in the queue.
            for follower in viewed + ungreeted[-_MOST_UNGREETED:] or self._followers[-1:]:
                follower._repaint()


_feeds: dict[Game, Feed] = {}
