"""What a table says and offers of its own accord."""

from ...analysis.hints.play_on import choice_at
from ...engine.cards import Card
from ...engine.game import last_transition
from ..session import Session
from ..shortcuts import PLAY_ON
from .messages import Message
from .narration import choice_text, narrate


def commentary(session: Session, assist: bool, offers_choices: bool) -> Message:
    deed = session.undo_stack.latest
    has_played_on = bool(deed and deed.name == PLAY_ON and deed.after is session.attempt.history)
    cards = open_choice(session) if offers_choices or has_played_on else ()
    barred_by = session.scorekeeper.barred_by(session.attempt.deal)
    told = narrate(last_transition(session.game), assist and not cards, barred_by)
    return _asking(session, told, cards)


def left_message(session: Session, offers_choices: bool) -> Message | None:
    """What an action has left to be said, if anything."""
    message = session.message
    if message and message.is_arrival and offers_choices:
        return _asking(session, message, open_choice(session))
    return message


def _asking(session: Session, told: Message, cards: tuple[Card, ...]) -> Message:
    if not cards:
        return told
    return Message(f"{told.text} {choice_text(session.game.view, cards)}", asks=True)


def open_choice(session: Session) -> tuple[Card, ...]:
    """The cards of the real choice that is waiting for the player, if one is."""
    state = session.game.state
    return choice_at(state.view) if state.status == "playing" and not session.running else ()
