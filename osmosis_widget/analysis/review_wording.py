"""A review's sentences about the move that lost a game."""

from typing import Literal

from ..engine.cards import DRAW, Card, Move, label_of
from ..engine.language import N_, _
from ..engine.phrases import suit_name
from .hints.wording import points

#: How the losing move looked, by what could be seen when it was made.
Blame = Literal["nothing-hidden", "costly", "perhaps-costly", "nearly-best", "best"]

_BLAMES: dict[Blame, str] = {
    "nothing-hidden": N_("The loss was bad play: no hidden card had a part in it."),
    "costly": N_("The loss was bad play: the move gave up {points} points of the chance to win."),
    "perhaps-costly": N_(
        "The loss was perhaps bad play: the move seemed to give up {points} points of the "
        "chance to win, but that is a rough figure."
    ),
    "nearly-best": N_(
        "The loss was bad luck: by what could be seen, the move was about as good as any."
    ),
    "best": N_("The loss was bad luck: by what could be seen, the move was the best there was."),
}
#: By the kind of the losing move, and then by its blame.
_SUMMARIES: dict[str, dict[Blame, str]] = {
    "card": {
        "nothing-hidden": N_(
            "Move {number}, playing {card}, lost the game, and that was bad play: no hidden card "
            "had a part in it."
        ),
        "costly": N_(
            "Move {number}, playing {card}, lost the game, and that was bad play: the move gave "
            "up {points} points of the chance to win."
        ),
        "perhaps-costly": N_(
            "Move {number}, playing {card}, lost the game, and that was perhaps bad play: the "
            "move seemed to give up {points} points of the chance to win, but that is a rough "
            "figure."
        ),
        "nearly-best": N_(
            "Move {number}, playing {card}, lost the game, and that was bad luck: by what could "
            "be seen, the move was about as good as any."
        ),
        "best": N_(
            "Move {number}, playing {card}, lost the game, and that was bad luck: by what could "
            "be seen, the move was the best there was."
        ),
    },
    "draw": {
        "nothing-hidden": N_(
            "Move {number}, a draw, lost the game, and that was bad play: no hidden card had a "
            "part in it."
        ),
        "costly": N_(
            "Move {number}, a draw, lost the game, and that was bad play: the move gave up "
            "{points} points of the chance to win."
        ),
        "perhaps-costly": N_(
            "Move {number}, a draw, lost the game, and that was perhaps bad play: the move seemed "
            "to give up {points} points of the chance to win, but that is a rough figure."
        ),
        "nearly-best": N_(
            "Move {number}, a draw, lost the game, and that was bad luck: by what could be seen, "
            "the move was about as good as any."
        ),
        "best": N_(
            "Move {number}, a draw, lost the game, and that was bad luck: by what could be seen, "
            "the move was the best there was."
        ),
    },
    "redeal": {
        "nothing-hidden": N_(
            "Move {number}, a redeal, lost the game, and that was bad play: no hidden card had a "
            "part in it."
        ),
        "costly": N_(
            "Move {number}, a redeal, lost the game, and that was bad play: the move gave up "
            "{points} points of the chance to win."
        ),
        "perhaps-costly": N_(
            "Move {number}, a redeal, lost the game, and that was perhaps bad play: the move "
            "seemed to give up {points} points of the chance to win, but that is a rough figure."
        ),
        "nearly-best": N_(
            "Move {number}, a redeal, lost the game, and that was bad luck: by what could be "
            "seen, the move was about as good as any."
        ),
        "best": N_(
            "Move {number}, a redeal, lost the game, and that was bad luck: by what could be "
            "seen, the move was the best there was."
        ),
    },
}


def mistake_text(number: int, move: Move, row: int | None) -> str:
    """`row` is the row that the move gave to the wrong suit, if that was the mistake."""
    if move.card and row:
        text = _("Move {number}, giving row {row} to {suit}, lost the game.")
        return text.format(number=number, row=row, suit=suit_name(move.card.suit))
    if move.card:
        text = _("Move {number}, playing {card}, lost the game.")
    elif move is DRAW:
        text = _("Move {number}, a draw, lost the game.")
    else:
        text = _("Move {number}, a redeal, lost the game.")
    return text.format(number=number, card=label_of(move))


def remedy_text(card: Card, starts_that_row: bool, is_on_top: bool) -> str:
    if starts_that_row:
        text = _("Starting that row with {card} instead would have won.")
    elif is_on_top:
        text = _("Playing {card} instead would have won.")
    else:
        text = _("Turning the stock to {card} instead would have won.")
    return text.format(card=card.label)


def blame_text(blame: Blame, given_up: float) -> str:
    return _(_BLAMES[blame]).format(points=points(given_up))


def summary_text(number: int, move: Move, blame: Blame, given_up: float) -> str:
    """The mistake and its blame in one sentence."""
    text = _(_SUMMARIES["card" if move.card else move][blame])
    return text.format(number=number, card=label_of(move), points=points(given_up))
