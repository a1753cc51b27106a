"""Works out the moves of the button "Next card that fits"."""

import itertools

from ...engine.cards import DRAW, Move
from ...engine.state import State


def turns_to_next_fit(state: State) -> list[Move]:
    """The draws and redeals, one at least, that bring another playable card out of the stock.

    If there is none, they stop at the end of this pass: by then the player can see that too.
    """
    playable_now = set(state.playable_cards())
    turns: list[Move] = []
    last_pass = state.redeals_used + 1
    while (turn := state.stock_move()) and (state.stock or state.redeals_used < last_pass):
        state = state.after(turn)
        turns.append(turn)
        if not playable_now.issuperset(state.playable_cards()):
            return turns
    return list(itertools.takewhile(lambda turn: turn is DRAW, turns))
