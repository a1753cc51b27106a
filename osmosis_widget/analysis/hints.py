"""Hints that see no hidden card, and say why."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..engine.cards import DRAW, Move, label_of
from ..engine.checks import quoted
from ..engine.errors import OsmosisError
from ..engine.explanations import about_fit
from ..engine.game import Game
from ..engine.notation import SUIT_NAMES
from ..engine.view import View
from .advice import Advice, advise, chooses_a_row
from .chances import estimate
from .guesses import shows_game_over


@dataclass(frozen=True)
class Hint:
    """A legal move and the reason for it.

    At a real choice `chances` has the estimated chance of a win after each legal move.
    """

    move: Move
    text: str
    chances: dict[Move, float] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return self.text


def hint(game: Game | View) -> Hint | None:
    """What to do next, judged from `game.view` alone. None if that shows the game to be over."""
    view = game.view if isinstance(game, Game) else game
    if not isinstance(view, View):
        raise OsmosisError(
            f"hint needs a Game, such as Game(seed=17), or its view, not {quoted(game)}."
        )
    if shows_game_over(view):
        return None
    advice = advise(view)
    text = _reason(view, advice)
    legal = view.legal_moves()
    if advice.ground == "only" or (advice.ground == "safe" and _is_plain(view, advice)):
        return Hint(advice.move, text)
    estimates = estimate(view)
    return Hint(advice.move, f"{text} {_chances_text(estimates)}", _by_move(legal, estimates))


def _is_plain(view: View, advice: Advice) -> bool:
    """Whether the advice passes over no card that could be played now."""
    return advice.move.card is not None or len(view.legal_moves()) == 1


def _by_move(legal: list[Move], estimates: dict[Move, float]) -> dict[Move, float]:
    """Turning the stock is worth the best of the cards that it leads to."""
    if len(legal) == 1:
        return {}
    chances = {move: estimates[move] for move in legal if move in estimates}
    if later := [chance for option, chance in estimates.items() if option not in legal]:
        chances[legal[-1]] = max(later)
    return chances


def _chances_text(estimates: dict[Move, float]) -> str:
    if not any(estimates.values()):
        options = ", ".join(f"{label_of(option)} 0%" for option in estimates)
        return f"A win looks out of reach whatever you choose: {options}."
    ranked = sorted(estimates.items(), key=lambda item: -item[1])
    options = ", ".join(f"{label_of(option)} {chance:.0%}" for option, chance in ranked)
    return f"Estimated chance to win: {options}."


def _reason(view: View, advice: Advice) -> str:
    move, ground, card = advice
    turn = "Draw" if move is DRAW else "Redeal"
    if ground == "look-first":
        return _look_first_text(view)
    if card is None:
        if ground == "only":
            return f"{turn}: no face-up card can be played now."
        return f"{turn}: the chances are better if you leave what fits for now."
    fit = about_fit(view, card)[1]
    if move.card is None:
        aim = "Draw until" if move is DRAW else "Redeal, then draw until"
        text = f"{aim} {card.label} comes up. {fit}"
    else:
        text = fit
    if ground == "safe":
        return f"{text} Playing it can do no harm."
    if ground == "only":
        return f"{text} No other card can be played first."
    return text


def _look_first_text(view: View) -> str:
    card = next(move.card for move in view.legal_moves() if move.card)
    if chooses_a_row(view, card):
        row = len(view.foundations.suits) + 1
        effect = f"would give row {row} to {SUIT_NAMES[card.suit]} for good"
    else:
        effect = "fits, but taking it regroups the packets behind it"
    return f"Draw, and see the whole stock first. {card.label} {effect}, and it can wait."
