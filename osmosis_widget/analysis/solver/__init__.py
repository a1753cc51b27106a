"""The solver: exact answers to whether a game can be won, with every card known.

1. Fix the order of the suits, of which there are at most six. Each card then waits for its rank
   in the rows above, for its row's first card, and for any card that covers it. A cycle loses
   under every rule set, and is the reason given for a loss.
2. Reserve cards can then be played as soon as they fit. So can waste cards when drawing one, so
   those rules need no search, and are never undecided.
3. When drawing three, search over the stock and waste cards left and the place reached among
   them. Before each position, try the easier game without the back of the stock, six cards at a
   time: a loss there is a loss here. In a long search, that easier game also allows for the
   cards at the back that a win would have to fetch on the way.

The search is longest when drawing three with limited redeals or without reserves.
"""

# Pickled solutions of the first release refer to the two private functions by this module.
from .solving import _spell_out_loss, _spell_out_win, solve, winnable_seed  # noqa: F401

__all__ = ["solve", "winnable_seed"]
