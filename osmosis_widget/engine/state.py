"""A whole position, hidden cards included, and how a move changes it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .board import RESERVE_SIZE, RESERVES
from .cards import Card, Move
from .display.drawn_board import DrawnBoard
from .display.text import for_stdout, headline
from .explanations import refusal
from .foundations import Foundations
from .rules import Rules
from .shuffles import shuffled_deck
from .stock import tops, turn_under
from .view import CardSet, View, unseen_line

Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True, slots=True, repr=False)
class State(DrawnBoard[Card]):
    """A whole position, hidden cards included. Get one from `game.state`.

    It is frozen and hashable, and `after(move)` gives the next one, which suits a search.
    """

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
        talon = self.waste + self.stock
        this_pass, next_pass = tops(len(talon), len(self.waste), self.rules.draw)
        for place in this_pass if self.redeals_left == 0 else this_pass + next_pass:
            if talon[place].bit & fitting:
                return "playing"
        return "lost"

    def after(self, move: str) -> State:
        """The position after a move. Raises IllegalMoveError if the rules forbid it."""
        if type(move) is not Move:
            move = Move(move)
        card = move.card
        if card is None:
            if move is self.stock_move():
                rules = self.rules
                stock, waste, redeals = turn_under(rules, self.stock, self.waste, self.redeals_used)
                return State(rules, self.reserves, self.foundations, stock, waste, redeals)
        elif card.bit & self.foundations.fitting and card in self.top_cards():
            return self._after_card(card)
        raise refusal(self.view, move)

    def _after_card(self, card: Card) -> State:
        reserves, stock, waste = self.reserves, self.stock, self.waste
        if waste and waste[-1] is card:
            waste = waste[:-1]
        elif stock and stock[0] is card:
            stock = stock[1:]
        else:
            reserves = tuple([pile[:-1] if card in pile else pile for pile in reserves])
        foundations = self.foundations.with_card(card)
        return State(self.rules, reserves, foundations, stock, waste, self.redeals_used)

    def _status_to_show(self) -> str:
        return self.status

    def _unseen_to_show(self) -> CardSet | None:
        return unseen_line(self.view)

    def __repr__(self) -> str:
        return for_stdout(f"<State {headline(self, self.status)}>")


def deal(seed: int, rules: Rules) -> State:
    """The opening position for a seed."""
    deck = tuple(shuffled_deck(seed))
    piles = RESERVES if rules.reserves else 0
    base = piles * RESERVE_SIZE
    reserves = tuple(deck[pile:base:piles] for pile in range(piles))
    return State(rules, reserves, Foundations.of([[deck[base]]]), deck[base + 1 :], (), 0)
