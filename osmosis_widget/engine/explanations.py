"""Why a move is allowed or refused, in sentences that a child could follow.

They are written from the player's view, so none can tell where a hidden card lies.
"""

import functools
from dataclasses import dataclass

from .cards import DRAW, RANK_NAMES, Card, Move
from .checks import counted
from .display.text import for_stdout
from .errors import IllegalMoveError
from .formats.notation import SUIT_NAMES
from .foundations import Foundations
from .rules import Rules
from .view import View


@dataclass(frozen=True)
class Explanation:
    """What `game.explain` says of a move.

    `legal` is whether it can be made, `text` says why, and `reason` is a stable code for that.
    """

    legal: bool
    reason: str
    text: str

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        return f"Explanation(legal={self.legal}, reason={self.reason!r}, text={str(self)!r})"


def explain(view: View, move: Move) -> Explanation:
    card = move.card
    if card is None:
        reason, text = _about_draw(view) if move is DRAW else _about_redeal(view)
    elif card in view.top_cards():
        reason, text = about_fit(view.foundations, card)
        if view.row_for(card) is None and (first := view.foundations.prerequisite(card)):
            text += f" Play {first.label} first."
    else:
        reason, text = _about_reach(view, card)
    return Explanation(move in view.legal_moves(), reason, text)


def refusal(view: View, move: Move) -> IllegalMoveError:
    """The error for an illegal move."""
    explanation = explain(view, move)
    text = explanation.text
    if move.card and explanation.reason == "face-down":
        text = f"{move.card.label} cannot be played. {text}"
    return IllegalMoveError(text, explanation.reason)


def about_fit(rows: Foundations, card: Card) -> tuple[str, str]:
    """The reason and the sentence for whether the foundations take a card not yet on them."""
    row = rows.home_row(card)
    needed = rows.prerequisite(card)
    suit, base = SUIT_NAMES[card.suit], a_rank(rows.base_rank)
    if not rows[row]:
        if needed is None:
            return "starts-row", f"{card.label} can start row {row + 1}: {base} starts a new row."
        return (
            "row-not-started",
            f"{card.label} has to wait: {suit} have no row yet, and only {base} can start one.",
        )
    if needed is None:
        return "first-row", f"{card.label} can go to row 1, which takes any of the {suit}."
    if not card.bit & rows.fitting:
        return (
            "rank-not-above",
            f"{card.label} has to wait: the row above has no {RANK_NAMES[card.rank]} yet.",
        )
    return (
        "rank-above",
        f"{card.label} can go to row {row + 1}, because {needed.label} lies above it.",
    )


def a_rank(rank: int) -> str:
    """'a 7', 'an ace'."""
    return f"{'an' if rank in (1, 8) else 'a'} {RANK_NAMES[rank]}"


def _about_reach(view: View, card: Card) -> tuple[str, str]:
    """The reason and the sentence for a card that is not on top of a pile."""
    if card.bit & view.foundations.played:
        row = view.foundations.home_row(card) + 1
        return "already-played", f"{card.label} is already in row {row}, and cards stay there."
    piles = {f"reserve {number}": pile for number, pile in enumerate(view.reserves, 1)}
    for name, pile in (piles | {"the waste": view.waste}).items():
        if card in pile and (top := pile[-1]):
            return (
                "covered",
                f"{card.label} lies under {top.label} in {name}, "
                "and only the top card can be played.",
            )
    if card not in view.unseen:
        return "in-stock", f"{card.label} is in the stock. Turn the stock until it comes up."
    return "face-down", "That card is still face down, and only a face-up top card can be played."


def _about_draw(view: View) -> tuple[str, str]:
    if view.stock:
        cards = counted(min(view.rules.draw, len(view.stock)), "card")
        return "draw", f"You can turn {cards} from the stock onto the waste."
    advice = " Redeal to turn the waste over." if view.stock_move() else ""
    return "stock-empty", f"The stock is empty, so there is nothing to draw.{advice}"


def _about_redeal(view: View) -> tuple[str, str]:
    if view.stock:
        cards = counted(len(view.stock), "card")
        return "stock-not-empty", f"A redeal needs an empty stock, and it still has {cards}."
    if not view.waste:
        return "waste-empty", "The stock and the waste are empty, so there is nothing to turn."
    if view.redeals_left == 0:
        allowed = counted(view.redeals_used, "redeal") if view.redeals_used else "none"
        return "no-redeals-left", f"There is no redeal left: these rules allow {allowed}."
    how = "shuffle the waste" if view.rules.reshuffle else "turn the waste over"
    return "redeal", f"You can {how} to make a new stock."


def why_lost(view: View) -> str:
    """Why a lost game is over, which may be before the whole stock has been seen."""
    if not view.stock and not view.waste:
        return "No reserve card fits, and the stock is used up."
    if not view.stock and view.redeals_left == 0:
        return "No top card fits, and there is no redeal left."
    if view.redeals_left == 0:
        return "No top card fits, the rest of the stock brings up none, and no redeal is left."
    if view.rules.draw > 1:
        return "No top card fits, and turning three at a time will never bring up one that does."
    return "No top card fits, and no card in the stock or the waste does either."


@functools.lru_cache(maxsize=64)
def describe_rules(rules: Rules, base_rank: int) -> tuple[str, ...]:
    """The rules in force, a sentence or two each."""
    sources = ["a reserve", "the waste"] if rules.reserves else ["the waste"]
    if rules.open_stock:
        sources.append("the stock")
    redeal = "shuffle the waste" if rules.reshuffle else "turn the waste over"
    if rules.redeals == 0:
        redeals = "There is no redeal: you go through the stock once."
    else:
        limit = counted(rules.redeals, "time") if rules.redeals else "as often as you like"
        redeals = f"When the stock is empty, {redeal} to make a new one, {limit}."
    lines = [
        "Get all 52 cards onto the four rows. A row holds one suit, in any order.",
        "Row 1 takes any card of its suit.",
        f"In this deal {a_rank(base_rank)} starts the next empty row. You choose which suit.",
        "Any other card needs its row started, and its rank in the row directly above.",
        f"Play the top card of {' or of '.join(sources)}. Played cards never come back.",
        f"The stock turns {counted(rules.draw, 'card')} at a time onto the waste. {redeals}",
    ]
    if rules.reserves:
        lines.append(
            "All reserve cards lie face up."
            if rules.peek
            else "When a reserve card leaves, the one under it turns up."
        )
    return (*lines, "The game is lost when no card can be played, however you turn the stock.")
