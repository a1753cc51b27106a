"""A whole position, hidden cards included, and how a move changes it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .board import RESERVE_SIZE, RESERVES, Board
from .cards import DRAW, Card, Move, Typed
from .checks import checks_keywords
from .display.picture import Svg, picture_svg
from .display.text import for_stdout, headline, table_text
from .explanations import refusal
from .foundations import Foundations
from .rules import Rules
from .shuffles import reshuffled, shuffled_deck
from .view import View

Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True, slots=True, repr=False)
class State(Board[Card]):
    """A frozen, hashable position. Get one from `game.state`."""

    @property
    def view(self) -> View:
        """What a player with perfect memory knows of this position."""
        return View.of(self)

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost": lost when no card can ever be played again."""
        fitting = self.foundations.fitting
        if not fitting:
            return "won"
        for card in self.top_cards():
            if card.bit & fitting:
                return "playing"
        # While no card leaves, every later pass brings up the same cards as the next one.
        next_pass = self.waste + self.stock if self.redeals_left != 0 else ()
        step = self.rules.draw
        for cards in (self.stock, next_pass):
            for card in cards[step - 1 :: step] + cards[-1:]:
                if card.bit & fitting:
                    return "playing"
        return "lost"

    def after(self, move: str) -> State:
        """The position after a move. Raises IllegalMoveError if the rules forbid it."""
        if type(move) is not Move:
            move = Move(move)
        card = move.card
        if card is None:
            if move is self.stock_move():
                return self._after_draw() if move is DRAW else self._after_redeal()
        elif card.bit & self.foundations.fitting and card in self.top_cards():
            return self._after_card(card)
        raise refusal(self.view, move)

    def _after_draw(self) -> State:
        rules, stock = self.rules, self.stock
        waste = self.waste + stock[: rules.draw]
        return State(
            rules, self.reserves, self.foundations, stock[rules.draw :], waste, self.redeals_used
        )

    def _after_redeal(self) -> State:
        stock = reshuffled(self.waste, self.redeals_used) if self.rules.reshuffle else self.waste
        return State(self.rules, self.reserves, self.foundations, stock, (), self.redeals_used + 1)

    def _after_card(self, card: Card) -> State:
        reserves, stock, waste = self.reserves, self.stock, self.waste
        if waste and waste[-1] is card:
            waste = waste[:-1]
        elif stock and stock[0] is card:
            stock = stock[1:]
        else:
            reserves = tuple(pile[:-1] if pile and pile[-1] is card else pile for pile in reserves)
        foundations = self.foundations.with_card(card)
        return State(self.rules, reserves, foundations, stock, waste, self.redeals_used)

    @checks_keywords
    def to_svg(
        self, marks: Typed = (), caption: str = "", assist: bool = True, four_color: bool = False
    ) -> Svg:
        """A picture of the table that points at `marks`. `assist` marks the open slots too."""
        return picture_svg(self, self.status, marks, caption, assist, four_color)

    def _repr_html_(self) -> str:
        return self.to_svg()._repr_html_()

    def _repr_png_(self) -> bytes | None:
        return self.to_svg()._repr_png_()

    def __str__(self) -> str:
        return for_stdout(table_text(self, self.status))

    def __repr__(self) -> str:
        return for_stdout(f"<State {headline(self, self.status)}>")


def deal(seed: int, rules: Rules) -> State:
    """The opening position for a seed."""
    deck = tuple(shuffled_deck(seed))
    piles = RESERVES if rules.reserves else 0
    base = piles * RESERVE_SIZE
    reserves = tuple(deck[pile:base:piles] for pile in range(piles))
    return State(rules, reserves, Foundations.of([[deck[base]]]), deck[base + 1 :], (), 0)
