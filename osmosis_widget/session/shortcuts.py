"""The button "Next card that fits"."""

from ..analysis.hints.shortcuts import turns_to_next_fit
from ..engine.checks import counted, listed
from ..engine.game import Game
from ..engine.state import State
from .messages import Message
from .undo import Undoer


class Seeker:
    """Never turns past a playable card at the first asking, since that can lose the game."""

    def __init__(self) -> None:
        self._warned_at: State | None = None

    def seek(self, game: Game, undoer: Undoer) -> Message | None:
        state, playable = game.state, game.state.playable_cards()
        if state.status != "playing":
            return None
        if playable and self._warned_at is not state:
            self._warned_at = state
            names = listed(card.label for card in playable)
            text = f"{names} can be played now. Ask again to turn the stock all the same."
            return Message(text, marks=tuple(playable))
        if turns := turns_to_next_fit(state):
            undoer.play_as_one(game, turns)
        if game.status != "playing":
            return None
        if found := [card.label for card in game.state.playable_cards() if card not in playable]:
            return Message(f"Turned the stock {counted(len(turns), 'time')}. {found[0]} fits.")
        return Message("Turning the stock brings up no other card that fits.")
