"""The base class of OsmosisWidget, Tutorial and Quiz: a widget that shows a game's session.

It works in two directions. When the session changes, the Repainter has it build a new snapshot for
the browser. When an action arrives from the browser, it calls the method named `_do_<action>`.
"""

from __future__ import annotations

from typing import Any, ClassVar, Literal, TypeAlias, get_args

import ipywidgets
import traitlets

from ..engine.cards import Card, Typed
from ..engine.catalogues import browser_messages
from ..engine.checks import checks_keywords
from ..engine.display.marks import read_caption, read_marks
from ..engine.display.picture import Svg, picture_bundle, picture_svg
from ..engine.display.text import table_text, unseen_text
from ..engine.game import Game
from ..engine.language import N_, _, on_language_change
from ..engine.locking import LOCK
from ..engine.observers import report
from ..engine.view import unseen_line
from ..journal import JournalStore
from ..session.commentary.messages import Message
from ..session.commentary.prompts import commentary, left_message
from ..session.revisions import next_revision
from ..session.scheduler import scheduler
from ..session.session import Session, SessionFile
from .actions import Action, handles, perform
from .host.clients import PRESENCE
from .host.idle import registry
from .host.synced_widget import SyncedWidget
from .repainter import Repainter, Table
from .snapshot import session_snapshot
from .snapshot_types import OwnParts

_ONLY_A_PICTURE = N_("A picture only: run the cell to get the table.")

Theme = Literal["auto", "light", "dark"]
Layout: TypeAlias = ipywidgets.Layout | dict[str, str]
_THEMES = get_args(Theme)


def not_none(**settings: object) -> dict[str, Any]:
    """The settings that were given. The others come from the journal, or have their defaults."""
    return {name: value for name, value in settings.items() if value is not None}


class TableWidget(SyncedWidget):
    """A table of cards. A subclass says which buttons it has, and handles their actions."""

    _settings: ClassVar[tuple[str, ...]] = ("assist", "four_color", "theme", "controls", "disabled")
    #: The settings that a journal keeps.
    _kept_settings: ClassVar[tuple[str, ...]] = ("four_color", "theme")

    game = traitlets.Instance(Game, help="The game on the table.")
    status = traitlets.Unicode("playing", read_only=True, help='"playing", "won" or "lost".')
    score = traitlets.Int(1, read_only=True, help="The number of cards on the foundations.")
    assist = traitlets.Bool(True, help="Mark what can be played, and say why.").tag(sync=True)
    four_color = traitlets.Bool(False, help="Give each suit its own colour.").tag(sync=True)
    theme = traitlets.Enum(_THEMES, "auto", help='"light", "dark" or "auto".').tag(sync=True)
    controls = traitlets.Bool(True, help="Show more than the cards and the sentence.").tag(
        sync=True
    )

    #: None until the constructor has joined the session, and after the widget is closed.
    _repainter: Repainter | None = None

    def __init__(self, game: Game, store: JournalStore | None, **traits: Any) -> None:
        self._store, self._session = store, Session.of(game)
        #: The files that this table has asked for.
        self._files: list[SessionFile] = []
        self._marks: tuple[str, ...] = ()
        self._caption = ""
        #: The revision at which it joined its session, and the deal that its marks are for.
        self._followed_since = self._marked_deal = 0
        super().__init__(game=game, **self._with_kept_settings(store, traits))
        self._table = Table(
            self._clients, lambda: self._files, self._publish_progress, self._repaint
        )
        self._follow(self._session, [])
        if store:
            self._hold_older_playbacks()
            store.add_settings(
                {name: traits[name] for name in self._kept_settings if name in traits}
            )

    def _hold_older_playbacks(self) -> None:
        """Have the journal's other playbacks wait until their pages answer.

        This table may have replaced one in its cell, and a host does not always say so.
        """
        for table in _awake_tables():
            session = table._session
            if table._store is self._store and session is not self._session and session.running:
                table._clients.drop_all()
                table._on_clients_changed()
                table._repaint()

    @classmethod
    def _with_kept_settings(
        cls, store: JournalStore | None, given: dict[str, Any]
    ) -> dict[str, Any]:
        """The settings that were given, and for the rest any valid ones that the journal kept."""
        kept = {}
        for name, value in store.settings.items() if store else ():
            is_valid = value in _THEMES if name == "theme" else isinstance(value, bool)
            if is_valid and name in cls._kept_settings:
                kept[name] = value
        return kept | given

    @checks_keywords
    def mark(self, *cards: Typed, caption: str = "") -> None:
        """Point at cards, or at their slots if they are not in sight, until the next call or deal.

        "stock", "waste", "reserve 1", "row 1" and "slot 9S" point at places. `mark()` clears all.
        """
        marks = tuple(mark for text in cards for mark in read_marks(text))
        self._marks, self._caption = marks, read_caption(caption)
        self._session.refresh()

    def to_svg(self) -> Svg:
        """The static picture of the table, with its marks and caption."""
        return self._picture("")

    def close(self) -> None:
        """Remove the table from the page, stop following the game, and write anything unsaved."""
        if not self._is_open:
            super().close()
            return
        with LOCK:
            self._unfollow(self._files)
            super().close()

    def _picture(self, note: str) -> Svg:
        state, marks, caption = self.game.state, self._all_marks(), self._picture_caption()
        return picture_svg(
            state, state.status, marks, caption, self.assist, self.four_color, note, self._unseen()
        )

    def _unseen(self) -> frozenset[Card] | None:
        """The cards of the static picture's Unseen line, if it has one."""
        return unseen_line(self.game.view) if self._shows_unseen() else None

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Display the widget, with a picture and text for hosts that cannot run it."""
        with LOCK:
            self._note_display()
            self._repaint()
            state, picture = self.game.state, self._picture(_(_ONLY_A_PICTURE))
            lines = [self._picture_caption(), table_text(state, state.status, self.assist)]
            if unseen := self._unseen():
                lines.append(unseen_text(unseen))
        data, metadata = (self._is_open and super()._repr_mimebundle_(**options)) or ({}, {})
        text = "\n\n".join(filter(None, lines))
        return {**data, **picture_bundle(picture), "text/plain": text}, metadata

    # From the session to the browser

    def _follow(self, session: Session, files: list[SessionFile]) -> None:
        """Show this session in place of any other, and keep these files."""
        self._unfollow([file for file in self._files if file not in files])
        self._files = files
        self._session, self._followed_since = session, next_revision()
        self._repainter = Repainter.join(session, self._table)
        self._publish_progress()
        self._repaint()

    def _unfollow(self, files: list[SessionFile]) -> None:
        repainter, self._repainter = self._repainter, None
        if repainter:
            repainter.leave(self._table, files)

    @traitlets.observe("assist", "four_color", "theme", "winnable_only")
    def _on_setting(self, change: Any) -> None:
        if self._repainter and self._store and change.name in self._kept_settings:
            self._store.add_settings({change.name: change.new})
        if self._repainter and change.name == "assist":
            self._session.refresh()

    def _publish_progress(self) -> None:
        """Update the read-only traits, and clear the marks if there is a new deal."""
        if self._marked_deal != self._session.revisions.deal:
            self._marked_deal, self._marks, self._caption = self._session.revisions.deal, (), ""
        # Each is read as it is set, because an observer of one may have changed the game.
        self._publish("score", self.game.score)
        self._publish("status", self.game.status)

    def _publish(self, name: str, value: object) -> None:
        """Set a read-only trait. If one of its observers raises, the error is reported."""
        try:
            self.set_trait(name, value)
        except Exception as error:
            report(error)

    def _repaint(self, in_answer_to: str | None = None) -> None:
        """Send a new snapshot. `in_answer_to` is the client whose action has led to it."""
        if not self._repainter or not self._lifecycle.is_awake:
            return
        self._clients.note_snapshot_sent(in_answer_to)
        message = left_message(self._session, self._offers_choices()) or self._commentary()
        snapshot = session_snapshot(
            self._session,
            message._replace(marks=self._all_marks() + message.marks),
            self._controls(),
            self._offers_choices(),
            self.assist,
            is_answer=in_answer_to is not None,
        )
        files, labels = self._files or self._session.files.values(), browser_messages("table")
        if self.labels != labels:
            # A file's notice is worded when the file is written.
            for file in list(files):
                file.flush()
        snapshot["notice"] = " ".join(file.notice for file in files if file.notice)
        snapshot["acks"], snapshot["caption"] = self._clients.acks, self._caption
        with self.hold_sync():
            self.set_trait("labels", labels)
            self.set_trait("snapshot", {**snapshot, **self._own_parts()})

    # What each kind of widget fills in

    def _commentary(self) -> Message:
        """The sentence to show when the session has no message of its own."""
        return commentary(self._session, self.assist, self._offers_choices())

    def _offers_choices(self) -> bool:
        """Whether the options of a real choice are shown as buttons without being asked for."""
        return False

    def _shows_unseen(self) -> bool:
        """Whether the table has the Unseen line, where the position allows one."""
        return self.assist

    def _controls(self) -> dict[str, bool]:
        """The buttons to show, and whether each is enabled."""
        raise NotImplementedError

    def _own_parts(self) -> OwnParts:
        """The entries of the snapshot that only this kind of widget has."""
        raise NotImplementedError

    def _all_marks(self) -> tuple[str, ...]:
        """The cards and places to point at."""
        return self._marks

    def _picture_caption(self) -> str:
        """The caption of the static picture."""
        return self._caption

    # From the browser to the session

    def _on_clients_changed(self) -> None:
        if self._repainter:
            self._repainter.note_clients()

    def _on_action(self, action: Action) -> None:
        handler = getattr(self, f"_do_{action.name}", None)
        if not self._repainter or not (handler or action.name in PRESENCE):
            return
        was_known = action.view in self._clients
        self._clients.note_message(action)
        self._on_clients_changed()
        # Every other message is answered with a snapshot, even if the table is disabled.
        if action.name == "goodbye" or (action.name == "seen" and was_known):
            return
        repainter = self._repainter
        try:
            repainter.acting = self._table
            self._lifecycle.wake()
            if handler and not self.disabled:
                perform(handler, action, self._session, self._followed_since)
            elif action.name == "sync":
                self._run_timed_work()
        finally:
            repainter.acting = None
            self._repaint(action.view)

    def _run_timed_work(self) -> None:
        """Do what is due, for hosts where the scheduler has no thread or is not listened to."""
        scheduler.prod()
        if self._session.pace == "clients" and (playback := self._session.running):
            playback.play_if_due()

    @handles(may_be_stale=True)
    def _do_facedown(self, _action: Action) -> None:
        self._session.say(
            Message(_("That card is face down. It turns up when the one on it leaves."))
        )


def _awake_tables() -> list[TableWidget]:
    return [each.widget for each in registry.awake if isinstance(each.widget, TableWidget)]


def _repaint_in_new_language() -> None:
    """A table that is asleep has no words, and is repainted when it wakes."""
    with LOCK:
        for table in _awake_tables():
            table._repaint()


on_language_change(_repaint_in_new_language)
