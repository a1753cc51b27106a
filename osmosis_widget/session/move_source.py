"""Where a playback's moves come from: a list, or a player that is asked as the game goes on."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

from ..analysis.asking import as_legal_move, call_player
from ..engine.cards import Move, Typed, read_moves
from ..engine.game import Game
from ..engine.state import State
from ..engine.view import View
from .commentary.messages import Message


class Stop(NamedTuple):
    """What a button's player returns in place of a move, to end its playback."""

    #: What the table should then say.
    message: Message | None = None


#: A user's player returns one move. A button's may also return a list of moves, or Stop.
Player = Callable[[View], str | list[Move] | Stop]


class MoveSource:
    """The moves that are known but not yet played, and the player, if any, that supplies more."""

    def __init__(self, source: Typed | Player, game: Game, is_from_a_button: bool) -> None:
        self.player = source if callable(source) else None
        self._is_from_a_button = is_from_a_button
        moves = [] if callable(source) else read_moves([source])
        # An illegal list is refused here, before any of it is played.
        game.copy().play(moves)
        #: The position for which the player chose the first of these moves, and the moves.
        self._plan: tuple[State, deque[Move | Stop]] = (game.state, deque(moves))

    def has_move_for(self, state: State) -> bool:
        """Whether `take` can be called. A player's moves lapse if anyone else changes the game."""
        planned_for, moves = self._plan
        return bool(moves) and (not self.player or state == planned_for)

    def take(self) -> Move | Stop:
        planned_for, moves = self._plan
        move = moves.popleft()
        if self.player and moves and not isinstance(move, Stop):
            self._plan = (planned_for.after(move), moves)
        return move

    def plan(self, state: State, moves: Iterable[Move | Stop]) -> None:
        """Have these moves played from this position, before the player is asked again."""
        self._plan = (state, deque(moves))

    def ask_player(self, state: State) -> None:
        """Plan what the player answers. Raises PlayerFault if that is no legal move."""
        assert self.player
        answer = call_player(self.player, state.view)
        if isinstance(answer, Stop):
            self.plan(state, [answer])
        elif isinstance(answer, list) and answer and self._is_from_a_button:
            self.plan(state, answer)
        else:
            self.plan(state, [as_legal_move(cast(str, answer), state.view)])
