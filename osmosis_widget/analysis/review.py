"""Finds the move that lost a game."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ..engine.cards import Move
from ..engine.checks import checks_keywords
from ..engine.formats.notation import SUIT_NAMES
from ..engine.game import Game, as_game
from ..engine.state import State
from .solver.budget import DEFAULT_NODES, Budget
from .solver.solution import Solution
from .solver.solving import solve_within, why_unwinnable

Verdict = Literal["winnable", "thrown-away", "never-winnable", "undecided"]


@dataclass(frozen=True)
class Review:
    """`losing_move` is the index in `game.moves` of the move that threw the game away.

    `winning_moves` win from just before that move, or from now if the game can still be won.
    """

    verdict: Verdict
    losing_move: int | None
    text: str
    winning_moves: list[Move] = field(default_factory=list, repr=False)

    def __str__(self) -> str:
        return self.text


@checks_keywords
def review(game: Game, max_nodes: int = DEFAULT_NODES, max_seconds: float | None = None) -> Review:
    """Whether the game can still be won and, if not, where it went wrong. Sees hidden cards.

    `max_nodes` and `max_seconds` bound the whole call.
    """
    budget = Budget(max_nodes, max_seconds)
    game = as_game(game).copy()
    moves = game.moves

    def solve_after(n: int) -> Solution:
        game.goto(n)
        return solve_within(game.state, budget)

    latest = solve_after(len(moves))
    if latest.winnable:
        return Review("winnable", None, latest.text, latest.moves)
    win = solve_after(0) if moves and latest.winnable is False else latest
    if win.winnable is None:
        return Review("undecided", None, _undecided_text(latest))
    if not win.winnable:
        what = "position" if game.seed is None else "deal"
        text = f"This {what} could never be won. {why_unwinnable(game.start)}"
        return Review("never-winnable", None, text)

    # A lost game stays lost, so the one move that changed the answer can be found by halving.
    won_at, lost_at = 0, len(moves)
    while lost_at - won_at > 1:
        middle = (won_at + lost_at) // 2
        solution = solve_after(middle)
        if solution.winnable is None:
            text = (
                f"The game was lost somewhere from move {won_at + 1} to move {lost_at}, "
                "but the search gave up before it could tell where."
            )
            return Review("undecided", None, text)
        if solution.winnable:
            won_at, win = middle, solution
        else:
            lost_at = middle
    game.goto(won_at)
    text = _thrown_away_text(game.state, lost_at, moves[won_at], win.moves)
    return Review("thrown-away", won_at, text, win.moves)


def _undecided_text(latest: Solution) -> str:
    if latest.winnable is None:
        return latest.text
    return (
        "This game cannot be won now, and the search gave up before it could tell if it ever could."
    )


def _thrown_away_text(before: State, number: int, move: Move, winning: list[Move]) -> str:
    suits = before.foundations.suits
    cards = [other.card for other in winning if other.card]
    starter = next((card for card in cards if card.suit not in suits), None)
    if move.card and move.card.suit not in suits and starter and starter != move.card:
        mistake = f"giving row {len(suits) + 1} to {SUIT_NAMES[move.card.suit]}"
        better = f"Starting that row with {starter.label}"
    else:
        mistake = f"playing {move.card.label}" if move.card else f"a {move}"
        better = f"{'Playing' if winning[0].card else 'Turning the stock to'} {cards[0].label}"
    reason = why_unwinnable(before.after(move))
    return f"Move {number}, {mistake}, lost the game. {reason} {better} instead would have won."
