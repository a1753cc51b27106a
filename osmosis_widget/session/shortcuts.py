"""The buttons that make several moves for the person. One Undo takes back all that each does."""

from collections.abc import Sequence

from ..analysis.hints.harmless import choice_at, fetch, may_pass
from ..analysis.hints.shortcuts import turns_to_next_fit
from ..analysis.hints.stops import stages, stops_at_every_choice
from ..engine.cards import DRAW, Card, Move
from ..engine.errors import OsmosisError
from ..engine.game import history_of
from ..engine.language import _, ngettext
from ..engine.locking import LOCK
from ..engine.phrases import all_of
from ..engine.state import State
from .commentary.messages import WAIT, Message
from .commentary.narration import choice_text
from .session import Session
from .undo import UndoName

#: A run of moves should take about this long, within the limits on the delay between two moves.
_RUN_SECONDS = 2.0
_LONGEST_DELAY = 0.15
#: A table cannot be repainted much faster than this.
_SHORTEST_DELAY = 0.035


def is_shortcut_running(session: Session) -> bool:
    """Whether one of these buttons is making its moves."""
    playback = session.running
    return playback is not None and playback.undo_name in ("play_on", "choice", "draw_on")


def play_on(session: Session) -> None:
    """Play up to the next choice that matters. Pressed again meanwhile, skip the animation."""
    if (running := session.running) and is_shortcut_running(session):
        running.hurry()
        if running.undo_name != "choice":
            return
    session.stop_playback()
    if session.game.status == "playing":
        _start_playing_on(session, "play_on")


def choose(session: Session, option: str) -> None:
    """Take an option: a card, "draw", or whatever a review has offered as a remedy."""
    state = session.game.state
    if session.message and option in session.message.remedies:
        _play_list(session, session.message.remedies[option], "choice")
    elif option == DRAW and may_pass(state.view):
        _start_playing_on(session, "draw_on")
    elif option in (DRAW, WAIT):
        raise OsmosisError(_("That is not one of the options now."))
    else:
        _play_list(session, fetch(state, Card(option)), "choice")


def seek(session: Session) -> None:
    """Turn the stock to the next card that fits.

    Passing a playable card can lose the game, so the first press only points that card out.
    """
    game = session.game
    state, playable = game.state, game.state.playable_cards()
    if state.status != "playing":
        return
    text = ngettext(
        "{cards} can be played now. Ask again to turn the stock all the same.",
        "{cards} can be played now. Ask again to turn the stock all the same.",
        len(playable),
    )
    names = all_of(card.label for card in playable)
    warning = Message(text.format(cards=names), marks=tuple(playable))
    if playable and session.message != warning:
        session.say(warning)
        return
    turns = turns_to_next_fit(state)
    with session.user_action("seek"):
        game.play(turns)
    if game.status != "playing":
        return
    if found := [card.label for card in game.state.playable_cards() if card not in playable]:
        text = ngettext(
            "Turned the stock {count} time. {card} fits.",
            "Turned the stock {count} times. {card} fits.",
            len(turns),
        )
        session.say(Message(text.format(count=len(turns), card=found[0])))
    else:
        session.say(Message(_("Turning the stock brings up no other card that fits.")))


def _start_playing_on(session: Session, undo_name: UndoName) -> None:
    start = session.game.state
    later = stages(history_of(session.game).states, draws_on=undo_name == "draw_on")
    first = next(later)

    def ask_if_unmoved() -> None:
        """Put the question of the choice. After a move, the commentary does that."""
        with LOCK:
            if session.game.state is start:
                session.say(Message(choice_text(start.view, choice_at(start.view)), asks=True))

    def next_stage(_state: State) -> list[Move]:
        if not (moves := next(later, [])):
            ask_if_unmoved()
        return moves

    if not stops_at_every_choice(start.rules):
        # Each later stage takes an estimate. How long the run will be is not known yet.
        session.watch(first, _SHORTEST_DELAY, undo_name, next_stage).play_now()
    elif first:
        _play_list(session, first, undo_name)
    else:
        ask_if_unmoved()


def _play_list(session: Session, moves: Sequence[Move], undo_name: UndoName) -> None:
    delay = min(max(_RUN_SECONDS / len(moves), _SHORTEST_DELAY), _LONGEST_DELAY)
    session.watch(moves, delay, undo_name).play_now()
