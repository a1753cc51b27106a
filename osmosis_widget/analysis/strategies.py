"""The players that `osmosis_widget.players` offers."""

from collections.abc import Callable, Hashable

from ..engine.cards import DRAW, Card, Move
from ..engine.checks import listed, quoted
from ..engine.errors import NotationError, OsmosisError
from ..engine.stock import turn_stock
from ..engine.view import View
from .asking import MISSING_RETURN, PlayerFault
from .hints.advice import advise
from .hints.guesses import shows_game_over
from .hints.play_on import choice_at, harmless_move, may_pass, step_towards

Chooser = Callable[[View, list[Card]], str]

#: A game that is abandoned in mid-fetch leaves its card behind, and this bounds how many stay.
_MOST_FETCHES = 1000


def greedy(view: View) -> Move:
    """Takes the first legal move."""
    for move in view.legal_moves():
        return move
    raise OsmosisError("The game is over, and there is no move left to choose.")


def careful(view: View) -> Move:
    """Follows the hints."""
    if len(view.legal_moves()) <= 1:
        return greedy(view)
    return harmless_move(view) or (greedy(view) if shows_game_over(view) else advise(view).move)


def choosing(choose: Chooser) -> Callable[[View], Move]:
    """A player that makes every harmless move, and asks `choose(view, cards)` at each real choice.

    `choose` returns the one of `cards` to play next, and the player turns the stock to fetch it.
    Where the stock is unseen and turning it has a price, `choose` may also return "draw".
    """
    if not callable(choose):
        raise OsmosisError(f"choosing needs a function choose(view, cards), not {quoted(choose)}.")
    return _Choosing(choose)


class _Choosing:
    """An object and not a closure, so that a copy of it has a memory of its own."""

    def __init__(self, choose: Chooser) -> None:
        self._choose = choose
        self.__name__ = getattr(choose, "__name__", type(choose).__name__)
        #: The card being fetched, by the position that the last turn leads to. Any other position
        #: is another game or follows an undo, and is judged afresh.
        self._fetching: dict[Hashable, Card] = {}

    def __repr__(self) -> str:
        return f"players.choosing({self.__name__})"

    def __call__(self, view: View) -> Move:
        card = self._fetching.pop(_position(view), None) if self._fetching else None
        if card is None:
            if move := harmless_move(view):
                return move
            if not (cards := choice_at(view)):
                return greedy(view)
            if (card := self._ask(view, cards)) is None:
                return DRAW
        move = step_towards(view, card)
        if move.card is None:
            if len(self._fetching) >= _MOST_FETCHES:
                self._fetching.clear()
            self._fetching[_position(view, after_turn=True)] = card
        return move

    def _ask(self, view: View, cards: tuple[Card, ...]) -> Card | None:
        answer = self._choose(view, list(cards))
        allowed = [*cards, DRAW] if may_pass(view) else [*cards]
        try:
            if (move := Move(answer)) in allowed:
                return move.card
        except NotationError:
            pass
        advice = f" {MISSING_RETURN}" if answer is None else ""
        raise PlayerFault(
            f"{self.__name__} returned {quoted(answer)}, which is not one of the cards to choose "
            f"from.{advice} Return {listed(map(repr, allowed), 'or')}."
        )


def _position(view: View, after_turn: bool = False) -> Hashable:
    """A key for a view whose stock has been seen, or for the view after its stock is turned."""
    stock, waste, redeals = view.stock, view.waste, view.redeals_used
    order = None if view.rules.reshuffle else waste + stock
    turned = len(waste)
    if after_turn:
        turned = len(turn_stock(stock, waste, view.rules.draw)[1])
        redeals += not stock
    return view.rules, view.reserves, view.foundations, order, turned, redeals
