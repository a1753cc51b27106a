"""The table of the site's Play page, which opens links to games and makes them."""

from ..engine.errors import OsmosisError
from ..engine.formats.links import read_link, write_link
from ..engine.history import History
from ..engine.language import _
from ..engine.locking import LOCK
from ..session.attempt import GameAttempt, Notes, deal_of
from ..session.commentary.messages import Message
from ..session.commentary.narration import arrival
from ..session.undo import TableState
from .actions import Action, handles
from .widget import OsmosisWidget


class LinkedTable(OsmosisWidget):
    """An OsmosisWidget with Copy link in place of Copy as Python, and a challenge after a game."""

    def open_link(self, link: str) -> None:
        """Put a link's game on the table, or say what is wrong with the link."""
        with LOCK:
            try:
                linked = read_link(link)
            except OsmosisError as error:
                self._session.say(Message(str(error), "bad"))
                return
            if linked and not self._is_playing(linked):
                self._show_linked(linked)

    def _is_playing(self, linked: History) -> bool:
        """Whether the table has the link's position, or the visitor's own try at its bare deal."""
        attempt = self._session.attempt
        if deal_of(linked) != attempt.deal:
            return False
        if linked.length:
            return linked.moves == attempt.history.moves
        return attempt.outcome == "unfinished" and "loaded" not in attempt.notes.help

    def _show_linked(self, linked: History) -> None:
        session, left = self._session, self._session.attempt
        # "loaded" keeps the game out of the tally, and its choices out of the visitor's record.
        notes = Notes().with_help("loaded", 0) if linked.length else None
        session.go_to(
            TableState(linked, GameAttempt(linked, notes)),
            undo_name="other_game" if left.history.length else None,
        )
        if "loaded" in session.attempt.notes.help:
            remarks = [_("This game came in a link, so it does not count as yours.")]
        else:
            remarks = [_("This is the game in the link.")]
        if left.history.length and left.outcome == "unfinished":
            remarks.append(_("Undo brings back the game that you left."))
        session.say(arrival(" ".join(remarks), linked))

    def _controls(self) -> dict[str, bool]:
        controls = super()._controls() | {"link": True}
        del controls["copy"]
        if self._session.attempt.outcome != "unfinished":
            controls["challenge"] = True
        return controls

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_link(self, action: Action) -> None:
        # A link can name hidden cards, so it is sent when asked for and kept out of snapshots.
        self.send({"view": action.view, "link": write_link(self._session.attempt.history)})

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_challenge(self, action: Action) -> None:
        bare_deal = self._session.attempt.history.at(0)
        self.send({"view": action.view, "challenge": write_link(bare_deal)})
