"""The buttons that make several moves for the player. Each is taken back by one Undo."""

from ..analysis.hints.play_on import choice_at, fetch, harmless_move
from ..analysis.hints.shortcuts import turns_to_next_fit
from ..engine.cards import Card, Move
from ..engine.checks import counted, listed
from ..engine.state import State
from .commentary.messages import Message
from .commentary.narration import choice_text
from .session import Session

PLAY_ON = "Play on"
CHOICE = "the choice"
#: The first move of this playback is the person's. Its later moves are automatic, as in Play on.
DRAW_ON = "Draw on"
#: A long run of moves goes faster, down to about as many a second as a table can be repainted.
_RUN_SECONDS, _SLOWEST, _FASTEST = 2.0, 0.15, 0.035


def is_running_on(session: Session) -> bool:
    """Whether one of these buttons is making its moves."""
    return session.running is not None and session.running.undo_name in (PLAY_ON, CHOICE)


def play_on(session: Session) -> None:
    """Make every move that cannot be regretted. Asked again meanwhile, skip to the end."""
    if (running := session.running) and is_running_on(session):
        running.hurry()
        if running.undo_name == PLAY_ON:
            return
    session.stop_playback()
    state = session.game.state
    if moves := _harmless_moves(state):
        _run(session, moves, PLAY_ON)
    elif state.status == "playing" and (cards := choice_at(state.view)):
        session.say(Message(choice_text(state.view, cards), asks=True))


def choose(session: Session, card: str) -> None:
    _run(session, fetch(session.game.state, Card(card)), CHOICE)


def seek(session: Session) -> None:
    """Never turns past a playable card at the first asking, since that can lose the game."""
    game = session.game
    state, playable = game.state, game.state.playable_cards()
    if state.status != "playing":
        return
    names = listed(card.label for card in playable)
    warning = Message(
        f"{names} can be played now. Ask again to turn the stock all the same.",
        marks=tuple(playable),
    )
    if playable and session.message != warning:
        session.say(warning)
        return
    turns = turns_to_next_fit(state)
    with session.user_action("the turns of the stock"):
        game.play(turns)
    if game.status != "playing":
        return
    if found := [card.label for card in game.state.playable_cards() if card not in playable]:
        session.say(Message(f"Turned the stock {counted(len(turns), 'time')}. {found[0]} fits."))
    else:
        session.say(Message("Turning the stock brings up no other card that fits."))


def _harmless_moves(state: State) -> list[Move]:
    moves = []
    while state.status == "playing" and (move := harmless_move(state.view)):
        moves.append(move)
        state = state.after(move)
    return moves


def _run(session: Session, moves: list[Move], undo_name: str) -> None:
    delay = min(max(_RUN_SECONDS / len(moves), _FASTEST), _SLOWEST)
    session.watch(moves, delay, undo_name).play_now()
