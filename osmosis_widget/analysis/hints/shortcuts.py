"""The dull stretches of a game, as moves: turning to the next card that fits, and finishing."""

import functools
import itertools
import math

from ...engine.cards import DRAW, Move
from ...engine.rules import Rules
from ...engine.state import State
from ...engine.view import View
from .guesses import filled, unplaced

# Each is played out for every repaint, so this bounds the cost of offering Finish.
_MOST_ARRANGEMENTS = 24
_PLAIN_RULES = Rules()


def turns_to_next_fit(state: State) -> list[Move]:
    """The draws and redeals, one at least, that bring another playable card out of the stock.

    If there is none, they stop at the end of this pass: by then the player has seen as much.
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


def finishing_moves(state: State) -> list[Move] | None:
    """The win that playing every card as soon as it fits gives, if it gives one."""
    moves: list[Move] = []
    while state.status == "playing":
        moves.append(state.legal_moves()[0])
        state = state.after(moves[-1])
    return moves if state.status == "won" else None


def is_formality(view: View) -> bool:
    """Whether no choice of suit is left, and `finishing_moves` wins however the unseen cards lie.

    Only the view is asked, so that offering Finish tells nothing about a hidden card.
    """
    if len(view.foundations.suits) < 3 or view.score == 52:
        return False
    if view.foundations.fitting.bit_count() == 52 - view.score and view.redeals_left is None:
        return True
    # Where every stock card comes round, their order and the place among them do not matter.
    is_free = view.rules.draw == 1 and view.redeals_left is None
    places = sum(pile.count(None) for pile in view.reserves)
    places += 0 if is_free else view.stock.count(None)
    if math.perm(len(view.unseen), places) > _MOST_ARRANGEMENTS:
        return False
    if is_free:
        stock = (None,) * (len(view.stock) + len(view.waste))
        view = View(_PLAIN_RULES, view.reserves, view.foundations, stock, (), 0, view.unseen)
    return _always_finishes(view, places)


@functools.lru_cache(maxsize=64)
def _always_finishes(view: View, places: int) -> bool:
    cards = unplaced(view)
    layouts = (
        [*chosen, *(card for card in cards if card not in chosen)]
        for chosen in itertools.permutations(view.unseen, places)
    )
    return all(finishing_moves(filled(view, layout)) is not None for layout in layouts)
