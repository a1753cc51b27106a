"""What the Undo and Redo buttons do beyond one move: a whole shortcut, or a slip on New."""

from typing import NamedTuple

from ..engine.cards import Move
from ..engine.game import Game
from ..engine.state import State


class _Jump(NamedTuple):
    # A history never reuses a State object, so `is` tells whether this is still the same line.
    origin: State
    target: int
    length: int = 0


class Undoer:
    def __init__(self) -> None:
        self._undo_jumps: dict[int, _Jump] = {}
        self._redo_jumps: dict[int, _Jump] = {}
        #: The unwon game that a new deal took off the table.
        self.set_aside: Game | None = None

    def play_as_one(self, game: Game, moves: list[Move]) -> None:
        start = game.cursor
        game.play(moves)
        self._undo_jumps[game.cursor] = _Jump(game.state, start)

    def new_deal(self, game: Game, seed: int | None, rules: str | None) -> bool:
        """Deal, and say whether that set an unwon game aside."""
        unwon = game.copy() if game.length and game.status != "won" else None
        # A second slip straight after the first must not cost the game either.
        kept = unwon or (None if game.length else self.set_aside)
        game.new_deal(seed, rules)
        self.set_aside = kept
        self._undo_jumps.clear()
        self._redo_jumps.clear()
        return kept is not None

    def can_undo(self, game: Game) -> bool:
        return game.cursor > 0 or self.set_aside is not None

    def undo(self, game: Game) -> bool:
        cursor, jump = game.cursor, self._undo_jumps.get(game.cursor)
        if jump and jump.origin is game.state:
            game.goto(jump.target)
            self._redo_jumps[jump.target] = _Jump(game.state, cursor, game.length)
        elif cursor == 0 and self.set_aside:
            earlier, self.set_aside = self.set_aside, game.copy() if game.length else None
            game.restore(earlier)
        else:
            return game.undo()
        return True

    def redo(self, game: Game) -> bool:
        jump = self._redo_jumps.get(game.cursor)
        if jump and jump.origin is game.state and jump.length == game.length:
            game.goto(jump.target)
            return True
        return game.redo()
