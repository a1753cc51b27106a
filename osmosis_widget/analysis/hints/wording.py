"""Hints that see no hidden card, and say why."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...engine.cards import DRAW, Card, Move
from ...engine.checks import quoted
from ...engine.errors import OsmosisError
from ...engine.explanations import about_fit
from ...engine.formats.notation import SUIT_NAMES
from ...engine.game import Game
from ...engine.view import View
from .advice import Advice, advise, chooses_a_row
from .chances import estimate
from .guesses import shows_game_over


@dataclass(frozen=True)
class Hint:
    """A legal move and the reason for it.

    At a real choice `chances` has the estimated chance of a win after each card that can be
    played, and after turning the stock if that leads to another card.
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
    if advice.ground == "only" or (advice.ground == "safe" and not _passed_over(view, advice)):
        return Hint(advice.move, text)
    estimates = estimate(view)
    chances = _by_move(view.legal_moves(), estimates)
    if advice.ground == "best":
        text += f" {_chances_text(estimates, advice.card or advice.move)}"
    else:
        text += f" {_chances_text(chances, advice.move)}"
    return Hint(advice.move, text, chances)


def _passed_over(view: View, advice: Advice) -> Card | None:
    """A card that could be played now, where the advice is to turn the stock instead."""
    return None if advice.move.card else view.legal_moves()[0].card


def _by_move(legal: list[Move], estimates: dict[Move, float]) -> dict[Move, float]:
    """Turning the stock is worth the best of the cards that it leads to."""
    if len(legal) == 1:
        return {}
    chances = {move: estimates[move] for move in legal if move in estimates}
    if later := [chance for option, chance in estimates.items() if option not in legal]:
        chances[legal[-1]] = max(later)
    return chances


def _chances_text(chances: dict[Move, float], advised: str) -> str:
    ranked = sorted(chances, key=lambda option: (-chances[option], option != advised))
    lead = "Estimated chance to win" if any(chances.values()) else "But a win looks out of reach"
    options = (
        f"{chances[move]:.0%} {f'with {move.card.label}' if move.card else f'if you {move}'}"
        for move in ranked
    )
    return f"{lead}: {', '.join(options)}."


def _reason(view: View, advice: Advice) -> str:
    move, ground, card = advice
    waiting = _passed_over(view, advice)
    if card is None:
        turn = "Draw" if move is DRAW else "Redeal"
        if waiting is None:
            return f"{turn}: no face-up card can be played now."
        if ground == "look-first":
            return (
                f"Draw: it costs nothing to see the whole stock first. {_can_wait(view, waiting)}"
            )
        return f"{turn}. {_can_wait(view, waiting)}"
    sentences = [about_fit(view.foundations, card)[1]]
    if move.card is None:
        aim = "Draw until" if move is DRAW else "Redeal, then draw until"
        sentences.insert(0, f"{aim} {card.label} comes up.")
    if waiting:
        sentences.append(_can_wait(view, waiting))
    elif ground == "safe":
        sentences.append("Playing it can do no harm.")
    elif ground == "only":
        sentences.append("No other card can be played first.")
    return " ".join(sentences)


def _can_wait(view: View, card: Card) -> str:
    if chooses_a_row(view, card):
        row = len(view.foundations.suits) + 1
        effect = f"give row {row} to {SUIT_NAMES[card.suit]} for good"
    else:
        effect = "regroup the packets behind it"
    return f"Leave {card.label} for now: it would {effect}."
