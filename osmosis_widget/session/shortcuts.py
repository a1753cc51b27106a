"""The buttons that make several moves for the person. One Undo takes back all that each does."""

from collections.abc import Iterator, Sequence

from ..analysis.hints.harmless import choice_at, fetch, may_pass
from ..analysis.hints.shortcuts import turns_to_next_fit
from ..analysis.hints.stops import stages, stops_at_every_choice
from ..engine.cards import DRAW, Card, Move
from ..engine.errors import OsmosisError
from ..engine.game import history_of
from ..engine.language import _, ngettext
from ..engine.phrases import all_of
from ..engine.state import State
from ..engine.view import View
from .commentary.messages import WAIT, Message
from .commentary.narration import choice_text
from .playback import Stop
from .session import Session
from .undo import UndoName

#: The playbacks whose later moves are automatic, and how many first moves are the person's own.
_OWN_MOVES: dict[UndoName, int] = {"play_on": 0, "draw_on": 1}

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
    state = session.game.state
    later = stages(history_of(session.game).states, draws_on=undo_name == "draw_on")
    first = next(later)
    question = None if first else Message(choice_text(state.view, choice_at(state.view)), asks=True)
    if not stops_at_every_choice(state.rules):
        player = _StagePlayer(_after(state, first), later, question)
        # How long the run will be is not known yet, and many are long.
        playback = session.watch(player, _SHORTEST_DELAY, undo_name, _OWN_MOVES[undo_name])
        playback.queue(first)
        playback.play_now()
    elif first:
        _play_list(session, first, undo_name)
    else:
        session.say(question)


class _StagePlayer:
    """Gives a playback the later stages of Play on, one each time that it asks.

    A stage takes an estimate, and a playback asks its player without holding the lock.
    """

    def __init__(self, state: State, later: Iterator[list[Move]], question: Message | None) -> None:
        #: The position from which the next stage starts.
        self._state = state
        self._later = later
        #: What to say if it stops with no move made. After a move, the commentary asks.
        self._question = question

    def __call__(self, view: View) -> list[Move] | Stop:
        if view != self._state.view:
            return Stop()  # A script has moved in the meantime.
        moves = next(self._later, None)
        if moves is None:
            return Stop(self._question)
        self._state, self._question = _after(self._state, moves), None
        return moves


def _after(state: State, moves: Sequence[Move]) -> State:
    for move in moves:
        state = state.after(move)
    return state


def _play_list(session: Session, moves: Sequence[Move], undo_name: UndoName) -> None:
    delay = min(max(_RUN_SECONDS / len(moves), _SHORTEST_DELAY), _LONGEST_DELAY)
    session.watch(moves, delay, undo_name, _OWN_MOVES.get(undo_name)).play_now()
