"""The table that the game, the tutorial and the quiz all show."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import traitlets

from ..engine.cards import Move, Typed
from ..engine.checks import checks_keywords
from ..engine.display.marks import marked_spots, read_caption, read_marks
from ..engine.display.picture import Svg
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.game import Game
from ..engine.observers import collecting_errors, report
from ..session.messages import Message, failure, narrate
from ..session.playback import Playback, Watchable
from .actions import Action
from .feed import Feed, Progress, next_revision
from .snapshot import Json, table_snapshot
from .synced import SyncedWidget

_STALE = Message("The game had changed before that click arrived, so it was not made.", "bad")
# These never change the game, so they are right whatever has happened to it meanwhile.
_NEVER_STALE = ("hello", "pause", "resume", "step", "stop", "hint", "check", "copy")
_KEEP_WATCHING = ("hello", "pause", "resume", "step", "copy")


class TableWidget(SyncedWidget):
    """Shows a game, and plays what is clicked. An action named x is handled by `_do_x(value)`."""

    _settings: ClassVar[tuple[str, ...]] = ("assist", "four_color", "theme")

    game = traitlets.Instance(Game, help="The game on the table.")
    status = traitlets.Unicode("playing", read_only=True, help='"playing", "won" or "lost".')
    score = traitlets.Int(1, read_only=True, help="The number of cards on the foundations.")
    assist = traitlets.Bool(True, help="Mark what can be played, and say why.").tag(sync=True)
    four_color = traitlets.Bool(False, help="Give each suit its own colour.").tag(sync=True)
    theme = traitlets.Enum(("auto", "light", "dark"), "auto").tag(sync=True)

    _feed: Feed | None = None
    _playback: Playback | None = None

    def __init__(self, game: Game, **traits: Any) -> None:
        self._acting = False
        self._followed_since = self._deal = 0
        self._message: Message | None = None
        self._message_revision = 0
        self._marks: tuple[str, ...] = ()
        self._caption = ""
        super().__init__(game=game, **traits)

    @checks_keywords
    def mark(self, *cards: Typed, caption: str = "") -> None:
        """Point at cards, or at their slots if they are not in sight, until the next call or deal.

        "stock", "waste", "reserve 1", "row 1" and "slot 9S" point at places. `mark()` clears all.
        """
        marks = tuple(mark for text in cards for mark in read_marks(text))
        self._marks, self._caption = marks, read_caption(caption)
        self._request_repaint()

    def to_svg(self) -> Svg:
        """The static picture of the table, with its marks and caption."""
        return self.game.to_svg(self._all_marks(), self._picture_caption(), self.assist)

    def close(self) -> None:
        """Remove every view, and stop following the game."""
        self._unfollow()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A view is on its way, though its greeting may have to wait until the cell ends.
        self._views = self._views or None
        self._repaint()
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        picture = self.to_svg()._repr_html_()
        return {**data, "text/html": picture, "text/plain": str(self.game)}, metadata

    def _all_marks(self) -> tuple[str, ...]:
        return self._marks

    def _picture_caption(self) -> str:
        return self._caption

    # From the game to the browser

    @traitlets.observe("game")
    def _follow(self, _change: object) -> None:
        self._unfollow()
        with self.game.lock:
            self._feed = Feed.join(self.game, self)
            self._followed_since = next_revision()
            self._message = None
            self._on_progress(self._feed.progress)
            self._repaint()

    def _unfollow(self) -> None:
        feed, self._feed = self._feed, None
        self._do_stop()
        if feed:
            feed.leave(self)

    def _on_progress(self, progress: Progress) -> None:
        if progress.deal != self._deal:
            self._deal, self._marks, self._caption = progress.deal, (), ""
        self._publish(score=progress.score, status=progress.status)

    def _publish(self, **values: object) -> None:
        """Set read-only traits. An observer that raises keeps none of them from being set."""
        for name, value in values.items():
            try:
                self.set_trait(name, value)
            except Exception as error:
                report(error)

    @traitlets.observe("assist")
    def _request_repaint(self, _change: object = None) -> None:
        if self._feed and not self._acting:
            self._feed.request_repaint()

    def _say(self, message: Message | None) -> None:
        """Show a message until the game next changes. None keeps what is shown."""
        if message:
            self._message, self._message_revision = message, next_revision()
        self._request_repaint()

    def _standing_message(self) -> Message | None:
        is_current = self._feed and self._message_revision > self._feed.revision
        return self._message if is_current else None

    def _repaint(self) -> None:
        if (feed := self._feed) and not self._acting:
            with feed.game.lock:
                self.set_trait("snapshot", self._build_snapshot(feed))

    def _build_snapshot(self, feed: Feed) -> Json:
        state = feed.game.state
        view = state.view
        said = self._standing_message()
        message = said or self._commentary(feed)
        controls = self._controls() | dict.fromkeys(message.offers, True)
        if self._playback and self._playback.status != "stopped":
            toggle = "pause" if self._playback.status == "playing" else "resume"
            controls |= {toggle: True, "step": True, "stop": True}
        return {
            **table_snapshot(view, self.assist),
            "revision": next_revision(),
            "deal": feed.now.deal,
            "acks": self._acks,
            "status": state.status,
            "moves": feed.game.cursor,
            "marks": marked_spots(view, dict.fromkeys(self._all_marks() + message.marks)),
            "caption": self._caption,
            "message": {
                "id": self._message_revision if said else feed.revision,
                "text": message.text,
                "tone": message.tone,
                "refused": message.culprit,
            },
            "controls": controls,
            **self._panels(),
        }

    def _commentary(self, feed: Feed) -> Message:
        """The message when no action has left one."""
        return narrate(feed.before, feed.now, self.assist)

    def _controls(self) -> dict[str, bool]:
        """The buttons to show, and whether each is enabled."""
        return {}

    def _panels(self) -> Json:
        """The parts of the snapshot that only this kind of widget has."""
        return {}

    # From the browser to the game

    def _takes(self, action_name: str) -> bool:
        return action_name.isidentifier() and hasattr(self, f"_do_{action_name}")

    def _on_action(self, action: Action) -> None:
        if not (feed := self._feed):
            return
        with feed.game.lock, collecting_errors() as errors:
            self._acting = True
            try:
                with feed.acting_for(action.view):
                    self._perform(action, feed)
                if errors:
                    self._say(failure("An observer", errors[0]))
            except OsmosisError as error:
                culprit = action.value if isinstance(error, IllegalMoveError) else None
                self._say(Message(str(error), "bad", culprit=culprit))
            except Exception as error:
                report(error)
                self._say(failure("The widget", error))
            finally:
                self._acting = False
                self._repaint()

    def _perform(self, action: Action, feed: Feed) -> None:
        if action.name not in _KEEP_WATCHING:
            self._do_stop()
        is_stale = action.revision < self._followed_since or feed.changed_behind(
            action.view, action.revision
        )
        if is_stale and action.name not in _NEVER_STALE:
            self._say(_STALE)
        else:
            handler: Callable[[str], None] = getattr(self, f"_do_{action.name}")
            handler(action.value)

    def _do_hello(self, _value: str) -> None:
        """A new view needs nothing but the snapshot that answers every action."""

    def _do_play(self, card: str) -> None:
        self.game.play(Move(card))

    def _do_turn(self, _value: str) -> None:
        self.game.turn_stock()

    def _watch(self, source: Watchable, delay: float) -> Playback:
        with self.game.lock:
            playback = Playback(self.game, source, delay, self._say)
            self._do_stop()
            self._playback = playback
            playback._thread.start()
            self._request_repaint()
            return playback

    def _do_pause(self, _value: str) -> None:
        if self._playback:
            self._playback.pause()

    def _do_resume(self, _value: str) -> None:
        if self._playback:
            self._playback.resume()

    def _do_step(self, _value: str) -> None:
        if self._playback:
            self._playback.step()

    def _do_stop(self, _value: str = "") -> None:
        if self._playback:
            self._playback.stop()
