"""What Tutorial and Quiz have in common: a game of their own, and traits that report progress."""

from typing import Any

import traitlets

from ..engine.game import Game
from ..journal import JournalLink, JournalStore, damage_text
from ..session.commentary.messages import Message
from ..session.session import Session, SessionFile


class Course(traitlets.HasTraits):
    """A mixin for a table that sets up its own positions, so that `game` cannot be replaced."""

    _session: Session

    completed = traitlets.Tuple(read_only=True, help="The numbers, from 0, of what is done.")
    results = traitlets.Tuple(read_only=True, help="How it went, as rows for pandas.")

    @traitlets.validate("game")
    def _keep_game(self, proposal: Any) -> Game:
        if proposal.value is not self._session.game:
            raise traitlets.TraitError(f"A {type(self).__name__} sets up its own game.")
        game: Game = proposal.value
        return game


def tie_to_journal(session: Session, store: JournalStore | None) -> list[SessionFile]:
    """Have the table show the journal's notices. Returns the files that the table then holds."""
    if not store:
        return []
    link = JournalLink(store, session)
    if damage := damage_text(store):
        session.say(Message(damage, "bad"))
    link.flush()
    return [link]
