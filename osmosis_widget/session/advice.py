"""Hint, and the buttons that ask the solver. Each answers within the time that a click may take."""

from ..analysis.hints import hint
from ..analysis.review import review
from ..analysis.solver.solution import Solution
from ..analysis.solver.solving import solve, why_unwinnable
from ..engine.game import game_with, history_of
from .commentary.messages import Message
from .session import Session

#: Leaves room under a second for the repaint, on a slow machine too.
THINKING_SECONDS = 0.7
_SHOW_DELAY = 0.35
_LOOKED = "Looking at the hidden cards:"


def give_hint(session: Session) -> None:
    if session.game.status == "playing" and (advice := hint(session.game)):
        session.note_help("hint")
        marks = (advice.move.card or "stock",)
        session.say(Message(advice.text, marks=marks, chances=advice.options))


def check(session: Session) -> None:
    if session.game.status != "won":
        _tell(session, solve(session.game, max_seconds=THINKING_SECONDS))


def show(session: Session) -> None:
    if session.game.status == "won":
        return
    solution = solve(session.game, max_seconds=THINKING_SECONDS)
    if solution.winnable:
        session.note_help("show")
        session.watch(solution.moves, _SHOW_DELAY, "Show me")
    else:
        _tell(session, solution)


def go_to_mistake(session: Session) -> None:
    """Turn the reserves up, and go back to just before the move that lost the game, if one did."""
    if session.message and session.message.is_review:
        return
    history = history_of(session.game)
    if session.attempt.outcome == "lost":
        history = history.at(history.length)
    found = review(game_with(history), max_seconds=THINKING_SECONDS)
    session.note_help("review")
    blamed = None
    if found.losing_move is not None:
        blamed = history.moves[found.losing_move].card or "stock"
        with session.user_action("the review"):
            session.game.goto(found.losing_move)
    text = f"{found.text} You are back before that move." if blamed else found.text
    message = Message(text, is_review=True, blamed=blamed, chain=found.chain)
    for choice in session.decisions.of(history):
        if choice.move == found.losing_move:
            message = message._replace(chances=choice.options, chosen=choice.played)
    session.say(message)


def _tell(session: Session, solution: Solution) -> None:
    session.note_help("check")
    if solution.winnable:
        message = Message(f"{_LOOKED} yes, this game can still be won.", "good")
    elif solution.winnable is None:
        message = Message("That is too hard to decide in a second. Ask again after a few moves.")
    else:
        offers = ("review",) if session.game.cursor else ()
        message = Message(f"{_LOOKED} no. {why_unwinnable(session.game.state)}", offers=offers)
    session.say(message)
