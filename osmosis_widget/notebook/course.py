"""What Tutorial and Quiz have in common: a game of their own, and traits that report progress."""

import warnings
from collections.abc import Sequence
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


def warn_of_repeats(keys: Sequence[str], message: str) -> None:
    """Warn a widget's caller of the first key that is listed again, if there is one."""
    first_listed: dict[str, int] = {}
    for number, key in enumerate(keys):
        if first_listed.setdefault(key, number) != number:
            warnings.warn(message.format(first=first_listed[key], again=number), stacklevel=3)
            return


def tie_to_journal(session: Session, store: JournalStore | None) -> list[SessionFile]:
    """Have the table show the journal's notices. Returns the files that the table then holds."""
    if not store:
        return []
    link = JournalLink(store, session)
    if damage := damage_text(store):
        session.say(Message(damage, "bad"))
    link.flush()
    return [link]
