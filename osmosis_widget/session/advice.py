"""Hints and the solver's answers as messages, each within the time that a click may take."""

from ..analysis.hints.wording import hint
from ..analysis.review import review
from ..analysis.solver.solution import Solution
from ..analysis.solver.solving import solve, why_unwinnable
from ..engine.display.marks import read_marks
from ..engine.game import Game
from .messages import Message

#: Leaves room under a second for the repaint, on a slow machine too.
THINKING_SECONDS = 0.7
_LOOKED = "Looking at the hidden cards:"


def hint_message(game: Game) -> Message | None:
    advice = hint(game)
    return Message(advice.text, marks=read_marks(advice.move)) if advice else None


def quick_solution(game: Game) -> Solution:
    return solve(game, max_seconds=THINKING_SECONDS)


def verdict_message(game: Game, solution: Solution) -> Message:
    if solution.winnable:
        return Message(f"{_LOOKED} yes, this game can still be won.", "good")
    if solution.winnable is None:
        return Message("That is too hard to decide in a second. Try solve(widget.game) in a cell.")
    offers = ("review",) if game.cursor else ()
    return Message(f"{_LOOKED} no. {why_unwinnable(game.state)}", offers=offers)


def go_to_mistake(game: Game) -> Message:
    """Rewind to just before the move that lost the game, if one did, and say what it was."""
    found = review(game, max_seconds=THINKING_SECONDS)
    if found.losing_move is None:
        return Message(found.text)
    mistake = game.moves[found.losing_move]
    game.goto(found.losing_move)
    return Message(f"{found.text} You are now back before that move.", marks=read_marks(mistake))
