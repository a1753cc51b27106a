"""Builds a snapshot: all that a client draws."""

from collections.abc import Iterable

from ..analysis.hints.harmless import may_pass
from ..engine.cards import CARDS, DRAW
from ..engine.display.marks import marked_spots
from ..engine.state import State
from ..session.commentary.endings import banner_text
from ..session.commentary.messages import WAIT, Message
from ..session.commentary.prompts import offered_choice, open_choice
from ..session.revisions import next_revision
from ..session.session import Session
from ..session.shortcuts import is_shortcut_running
from .board_snapshot import board_snapshot
from .snapshot_types import Option, Snapshot

#: How long a client waits for an update that is overdue before it asks for it.
_POLL_MS = 250
_OPTION_ORDER = (*CARDS, DRAW, WAIT)


def session_snapshot(
    session: Session,
    message: Message,
    controls: dict[str, bool],
    offers_choices: bool,
    assist: bool,
    is_answer: bool,
) -> Snapshot:
    """The snapshot of a session. `is_answer` says that it answers a client's own message."""
    return {
        **still_snapshot(session.game.state, message, assist, session.revisions.message),
        "revision": next_revision(),
        "deal": session.revisions.deal,
        "poll": _poll_ms(session, is_answer),
        "ending": banner_text(session.game.status, session.attempt.is_own),
        "moves": session.game.cursor,
        "options": option_list(_options(session, message, offers_choices), message),
        "controls": controls | dict.fromkeys(message.offers, True) | _playback_controls(session),
    }


def still_snapshot(state: State, message: Message, assist: bool, message_id: int = 0) -> Snapshot:
    """The snapshot of a position and its sentence, with nothing to press."""
    view = state.view
    board = board_snapshot(view, assist)
    if message.is_review:
        board["peek"], board["reserves"] = True, [list(map(str, pile)) for pile in state.reserves]
    marks = marked_spots(view, dict.fromkeys(message.marks))
    named = dict.fromkeys(marked_spots(view, message.mentions))
    mentions = [place for place in named if place not in marks]
    # mypy fears that `board` may have a snapshot's optional keys, with other types.
    return {
        **board,  # type: ignore[typeddict-item]
        "status": state.status,
        "ending": banner_text(state.status, is_own=False),
        "marks": marks + mentions,
        "mentions": mentions,
        "message": {
            "id": message_id,
            "text": message.text,
            "tone": message.tone,
            "refused": message.refused,
            "blamed": message.blamed and str(message.blamed),
            "chain": [{"card": str(card), "link": link} for card, link in message.chain],
        },
        # A session or a table fills in the rest.
        "revision": 0,
        "deal": 0,
        "poll": None,
        "moves": 0,
        "options": [],
        "controls": {},
        "acks": {},
        "caption": "",
        "notice": "",
    }


def _options(session: Session, message: Message, offers_choices: bool) -> list[str]:
    """The options to show as buttons."""
    if message.remedies:
        played = [message.chosen] if message.chosen in CARDS else []
        return [*message.chances, *played, *message.remedies]
    cards = open_choice(session) if message.asks else offered_choice(session, offers_choices)
    options: list[str] = list(message.chances or cards)
    return [*options, DRAW] if options and may_pass(session.game.view) else options


def option_list(options: Iterable[str], message: Message) -> list[Option]:
    """The buttons of a choice: cards in deck order, so that no hint moves one, and then words."""
    chances: dict[str, float] = {str(option): chance for option, chance in message.chances.items()}
    return [
        {
            "card": str(option),
            "chance": round(chances[option] * 100) if option in chances else None,
            "played": option == message.chosen,
            "remedy": option in message.remedies,
        }
        for option in sorted(set(options), key=_OPTION_ORDER.index)
    ]


def _poll_ms(session: Session, is_answer: bool) -> int | None:
    """When a client should ask for more, since some hosts lose updates from the background."""
    wait = session.running.seconds_to_next_move if session.running else None
    if wait is not None:
        return round(wait * 1000) + (0 if session.pace == "clients" else _POLL_MS)
    return _POLL_MS if session.rater.is_working or not is_answer else None


def _playback_controls(session: Session) -> dict[str, bool]:
    playback = session.running
    if not playback or is_shortcut_running(session):
        return {}
    toggle = "pause" if playback.status == "playing" else "resume"
    return {toggle: True, "step": True, "stop": True}
