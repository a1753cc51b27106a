"""Looks back on a game: its real choices, the move that lost it, and whether that was bad play."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from ..engine.cards import MOVES, Card, Move
from ..engine.checks import checks_keywords
from ..engine.display.text import for_stdout
from ..engine.game import Game, as_game, history_of
from ..engine.language import _
from ..engine.phrases import sentences
from ..engine.state import State
from .hints.chances import is_all_known
from .hints.choices import Choice, chance_given_up, choices_in
from .hints.harmless import chooses_a_row
from .hints.margins import margin_at
from .hints.stops import CLEAR_GAP
from .remedies import best_looking_win
from .review_wording import Blame, blame_text, mistake_text, remedy_text, summary_text
from .solver.budget import DEFAULT_NODES, Budget, OutOfBudget
from .solver.loss_reasons import reason_for
from .solver.loss_wording import Chain
from .solver.plans import find_plan
from .solver.solution import Solution
from .solver.solving import solve_within, why_unwinnable
from .solver.suit_orders import ALL_CARDS, suit_orders

__all__ = ["COSTLY", "Choice", "Review", "choices_in", "remedy_of", "review"]

Verdict = Literal["winnable", "thrown-away", "never-winnable", "undecided"]

#: Giving up this much of the chance of a win, or more, counts as bad play.
COSTLY = CLEAR_GAP
#: Judging a move by what could be seen is not begun with less of `max_seconds` left than this.
_SECONDS_TO_JUDGE = 0.3


@dataclass(frozen=True)
class Review:
    """What `review` found out about a game.

    `losing_move` is the index in `game.moves` of the move that threw the game away.

    `winning_moves` win from just before that move, or from now if the game can still be won.
    `chain` is the cards that wait for each other after that move, or in a deal that could never
    be won. `choices` and `summary` are worked out when first read.
    """

    verdict: Verdict
    losing_move: int | None
    text: str
    winning_moves: list[Move] = field(default_factory=list, repr=False)
    chain: Chain = field(default=(), repr=False)
    #: The game, and the card that `text` says would have won. `review` sets them. They are not
    #: fields, so that `dataclasses.asdict` gives plain data.
    _game: ClassVar[Game | None] = None
    _better_card: ClassVar[Card | None] = None

    @functools.cached_property
    def choices(self) -> list[Choice]:
        """A row for each real choice, judged by what could be seen then."""
        return list(choices_in(self._game.start, self._game.moves)) if self._game else []

    @functools.cached_property
    def summary(self) -> str:
        """One sentence that tells bad play from bad luck from a deal that could never be won."""
        game = self._game
        if game is None or self.verdict == "undecided":
            return self.text
        if self.verdict == "never-winnable" and game.seed is None:
            return _("This position could never be won, however it was played.")
        if self.verdict == "never-winnable":
            return _("This deal could never be won, however it was played.")
        if self.losing_move is None:
            is_won = game.status == "won"
            return _("This game is won.") if is_won else _("This game can still be won.")
        before, move = _state_after(game, self.losing_move), game.moves[self.losing_move]
        return summary_text(self.losing_move + 1, move, *_blame(before, move))

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        verdict = f"verdict={self.verdict!r}, losing_move={self.losing_move}"
        return f"Review({verdict}, text={str(self)!r})"


@checks_keywords
def review(game: Game, max_nodes: int = DEFAULT_NODES, max_seconds: float | None = None) -> Review:
    """Whether the game can still be won and, if not, where it went wrong. Sees hidden cards.

    `max_nodes` and `max_seconds` bound the whole call.
    """
    budget = Budget(max_nodes, max_seconds)
    time_to_judge = Budget(0, max_seconds and max(max_seconds - _SECONDS_TO_JUDGE, 0))
    game = as_game(game).copy()
    result = _find_the_loss(game, budget, time_to_judge)
    vars(result)["_game"] = game
    return result


def remedy_of(result: Review) -> list[Move]:
    """The winning moves, up to and including the card that the text says would have won.

    It is empty unless the game was thrown away.
    """
    card, moves = result._better_card, result.winning_moves
    return moves[: moves.index(MOVES[card]) + 1] if card else []


def _find_the_loss(game: Game, budget: Budget, time_to_judge: Budget) -> Review:
    """The verdict, with every card known."""
    moves = game.moves

    def solve_after(n: int) -> Solution:
        return solve_within(_state_after(game, n), budget)

    latest = solve_after(len(moves))
    if latest.winnable:
        return Review("winnable", None, latest.text, latest.moves)
    win = solve_after(0) if moves and latest.winnable is False else latest
    if win.winnable is None:
        return Review("undecided", None, _undecided_text(latest))
    if not win.winnable:
        if game.seed is None:
            text = _("This position could never be won.")
        else:
            text = _("This deal could never be won.")
        text += " " + why_unwinnable(game.start)
        return Review("never-winnable", None, text, chain=_chain(game.start, game))

    # A lost game stays lost, so the one move that changed the answer can be found by halving.
    won_at, lost_at = 0, len(moves)
    while lost_at - won_at > 1:
        middle = (won_at + lost_at) // 2
        solution = solve_after(middle)
        if solution.winnable is None:
            text = _(
                "The game was lost somewhere from move {first} to move {last}, but the search gave "
                "up before it could tell where."
            ).format(first=won_at + 1, last=lost_at)
            return Review("undecided", None, text)
        if solution.winnable:
            won_at, win = middle, solution
        else:
            lost_at = middle
    return _thrown_away(game, won_at, win, budget, time_to_judge)


def _thrown_away(
    game: Game, index: int, win: Solution, budget: Budget, time_to_judge: Budget
) -> Review:
    """The review of a game that the move at this index lost. `win` is from just before it."""
    before, move = _state_after(game, index), game.moves[index]
    after = before.after(move)
    blames_suit = bool(move.card and _suit_is_to_blame(before, move.card, budget))
    winning = best_looking_win(before, blames_suit, budget, time_to_judge) or win.moves
    rows = before.foundations.suits
    cards = [other.card for other in winning if other.card]
    card = next(card for card in cards if card.suit not in rows) if blames_suit else cards[0]
    mistake = mistake_text(index + 1, move, len(rows) + 1 if blames_suit else None)
    remedy = remedy_text(card, blames_suit, is_on_top=bool(winning[0].card))
    blame = "" if time_to_judge.late else blame_text(*_blame(before, move))
    text = sentences(mistake, why_unwinnable(after), remedy, blame)
    result = Review("thrown-away", index, text, winning, _chain(after, game))
    vars(result)["_better_card"] = card
    return result


def _state_after(game: Game, moves: int) -> State:
    return history_of(game).at(moves).state


def _undecided_text(latest: Solution) -> str:
    if latest.winnable is None:
        return latest.text
    return _(
        "This game cannot be won now, and the search gave up before it could tell if it ever could."
    )


def _chain(lost: State, game: Game) -> Chain:
    """The cycle of waiting cards. If each order of the suits has one, that of the one played."""
    cases = reason_for(lost, ALL_CARDS).cases
    played = set(suit_orders(game.state.foundations.suits))
    return max(cases, key=lambda case: len(case.orders & played)).chain if cases else ()


def _suit_is_to_blame(before: State, card: Card, budget: Budget) -> bool:
    """Whether the suit loses in that row whenever it is started, and not only at this moment."""
    if not chooses_a_row(before.view, card):
        return False
    orders = suit_orders(before.foundations.suits + card.suit)
    try:
        return find_plan(before, orders, ALL_CARDS, budget) is None
    except OutOfBudget:
        return False


def _blame(before: State, move: Move) -> tuple[Blame, float]:
    """Whether the move that lost a game was bad play or bad luck, and the chance given up."""
    if is_all_known(before.view):
        return "nothing-hidden", 1.0
    given_up = chance_given_up(before, move)
    if given_up >= COSTLY:
        return "perhaps-costly" if given_up <= margin_at(before.view) else "costly", given_up
    return "nearly-best" if given_up else "best", given_up
