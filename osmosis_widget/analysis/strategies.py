"""The players that `osmosis_widget.players` offers."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from ..engine.cards import DRAW, Card, Move
from ..engine.checks import quoted
from ..engine.english import listed
from ..engine.errors import NotationError, OsmosisError
from ..engine.stock import turn_stock
from ..engine.view import View
from .asking import MISSING_RETURN, PlayerFault
from .hints.advice import advise
from .hints.guesses import shows_game_over
from .hints.harmless import choice_at, harmless_move, may_pass, step_towards

Chooser = Callable[[View, list[Card]], str]

#: A game that is abandoned while a card is being fetched leaves an entry behind. This caps them.
_MOST_FETCHES = 1000


def greedy(view: View) -> Move:
    """A player that takes the first legal move: any card that fits, or else a turn of the stock."""
    for move in view.legal_moves():
        return move
    raise OsmosisError("The game is over, and there is no move left to choose.")


def careful(view: View) -> Move:
    """A player that makes the move that `hint` would give. It sees no hidden card."""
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
    """A player made by `players.choosing`. Call it with a view to get a move.

    It remembers which card it is turning the stock to fetch. It is an object, not a closure, so
    that each copy has a memory of its own.
    """

    def __init__(self, choose: Chooser) -> None:
        self._choose = choose
        self.__name__ = getattr(choose, "__name__", type(choose).__name__)
        #: The card being fetched, keyed by the position expected after the latest turn. Any other
        #: position is from another game or follows an undo, so the choice is made afresh.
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
        """The card that `choose` picks, or None if it draws."""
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
