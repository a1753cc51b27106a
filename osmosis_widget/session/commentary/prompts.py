"""What a table says and asks of its own accord: the latest move, and the question of a choice."""

import functools

from ...analysis.hints.harmless import choice_at
from ...analysis.hints.stops import stops_at_every_choice
from ...engine.cards import Card
from ...engine.game import last_transition
from ...engine.state import State
from ..session import Session
from ..undo import UndoName
from .messages import Message
from .narration import choice_text, narrate


def commentary(session: Session, assist: bool, offers_choices: bool) -> Message:
    """The sentence for the latest change, where no action has left one."""
    has_played_on = _latest_action(session) in ("play_on", "draw_on")
    cards = open_choice(session) if has_played_on else offered_choice(session, offers_choices)
    barred_by = session.win_barred_by
    told = narrate(last_transition(session.game), assist and not cards, barred_by)
    return _with_question(session, told, cards)


def left_message(session: Session, offers_choices: bool) -> Message | None:
    """The message that an action has left, if any."""
    message = session.message
    if message and message.is_arrival:
        return _with_question(session, message, offered_choice(session, offers_choices))
    return message


def open_choice(session: Session) -> tuple[Card, ...]:
    """The cards of the real choice that is waiting for the person, if one is."""
    return () if session.running else _choice_in(session.game.state)


# A repaint asks twice: for its sentence and for its buttons.
@functools.lru_cache(maxsize=1)
def _choice_in(state: State) -> tuple[Card, ...]:
    return choice_at(state.view) if state.status == "playing" else ()


def offered_choice(session: Session, offers_choices: bool) -> tuple[Card, ...]:
    """The cards of the choice that the table puts without being asked to.

    Outside the classic game one real choice often follows another, and few of them matter. So an
    answer is not met with the next question: Play on finds the next one that is worth asking.
    """
    has_answered = _latest_action(session) == "choice"
    if not offers_choices or (has_answered and not stops_at_every_choice(session.game.rules)):
        return ()
    return open_choice(session)


def _latest_action(session: Session) -> UndoName | None:
    """The name of the undo entry that led to this position, if one did."""
    entry = session.undo_stack.latest
    return entry.name if entry and entry.after is session.attempt.history else None


def _with_question(session: Session, told: Message, cards: tuple[Card, ...]) -> Message:
    if not cards:
        return told
    return Message(f"{told.text} {choice_text(session.game.view, cards)}", asks=True)
