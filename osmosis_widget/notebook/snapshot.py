"""A session as the browser gets it. js/src/snapshot.ts describes the same shape."""

from collections.abc import Iterable

from ..engine.cards import Card
from ..engine.display.marks import marked_spots
from ..session.commentary.messages import Message
from ..session.commentary.prompts import open_choice
from ..session.session import Session, next_revision
from ..session.shortcuts import is_running_on
from .board_snapshot import Json, board_snapshot

#: How long a view waits for more, beyond the time when it is due, before it asks.
_POLL_MS = 250


def session_snapshot(
    session: Session,
    message: Message,
    controls: dict[str, bool],
    offers_choices: bool,
    assist: bool,
    is_answer: bool,
) -> Json:
    state = session.game.state
    view = state.view
    snapshot = board_snapshot(view, assist)
    if message.is_review:
        snapshot |= {"peek": True, "reserves": [list(map(str, pile)) for pile in state.reserves]}
    options: Iterable[Card] = message.chances
    if not options and (offers_choices or message.asks):
        options = open_choice(session)
    return snapshot | {
        "revision": next_revision(),
        "deal": session.deal,
        "poll": _poll_ms(session, is_answer),
        "status": state.status,
        "moves": session.game.cursor,
        "options": option_list(options, message),
        "marks": marked_spots(view, dict.fromkeys(message.marks)),
        "message": {
            "id": session.message_id,
            "text": message.text,
            "tone": message.tone,
            "refused": message.refused,
            "blamed": message.blamed and str(message.blamed),
            "chain": [{"card": str(card), "link": link} for card, link in message.chain],
        },
        "controls": controls | dict.fromkeys(message.offers, True) | _playback_controls(session),
    }


def option_list(cards: Iterable[Card], message: Message) -> list[Json]:
    """In the order of the deck, so that no button moves when a hint ranks them."""
    chances = message.chances
    return [
        {
            "card": str(card),
            "chance": round(chances[card] * 100) if card in chances else None,
            "played": card == message.chosen,
        }
        for card in sorted(cards, key=lambda card: card.bit)
    ]


def _poll_ms(session: Session, is_answer: bool) -> int | None:
    """Where updates from the background are lost, the view fetches what may be coming."""
    wait = session.running.seconds_to_next_move if session.running else None
    if wait is not None:
        return round(wait * 1000) + (0 if session.pace == "clients" else _POLL_MS)
    return _POLL_MS if session.decisions.is_working or not is_answer else None


def _playback_controls(session: Session) -> dict[str, bool]:
    playback = session.running
    if not playback or is_running_on(session):
        return {}
    toggle = "pause" if playback.status == "playing" else "resume"
    return {toggle: True, "step": True, "stop": True}
