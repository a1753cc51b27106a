"""Hint, and the buttons that ask the solver. Each answers in under a second."""

from ..analysis.hints.brief import brief_hint
from ..analysis.hints.harmless import harmless_moves, may_pass, reachable_cards
from ..analysis.review import Review, remedy_of, review
from ..analysis.solver.solution import Solution
from ..analysis.solver.solving import solve, why_unwinnable
from ..engine.cards import DRAW, Move, label_of
from ..engine.game import game_with, history_of
from ..engine.language import _
from ..engine.state import State
from .commentary.messages import WAIT, Message
from .session import Session

#: Leaves room under a second for the repaint, on a slow machine too.
THINKING_SECONDS = 0.7
_SHOW_DELAY = 0.35


def give_hint(session: Session) -> None:
    if session.game.status == "playing" and (advice := brief_hint(session.game.view)):
        session.note_help("hint")
        text, marks, mentions, chances = advice
        session.say(Message(text, marks=marks, mentions=mentions, chances=chances))


def check(session: Session) -> None:
    """Say whether the game can still be won."""
    if session.game.status != "won":
        _tell_verdict(session, solve(session.game, max_seconds=THINKING_SECONDS))


def show(session: Session) -> None:
    """Play the solver's win from here, or say why there is none."""
    if session.game.status == "won":
        return
    solution = solve(session.game, max_seconds=THINKING_SECONDS)
    if solution.winnable:
        session.note_help("show")
        session.watch(solution.moves, _SHOW_DELAY, "show")
    else:
        _tell_verdict(session, solution)


def go_to_mistake(session: Session) -> None:
    """Turn the reserves up, and go back to just before the move that lost the game, if one did."""
    if session.message and session.message.is_review:
        return
    history = history_of(session.game)
    if session.attempt.outcome == "lost":
        history = history.at(history.length)
    found = review(game_with(history), max_seconds=THINKING_SECONDS)
    session.note_help("review")
    message = Message(found.text, is_review=True, chain=found.chain)
    if found.losing_move is not None:
        with session.user_action("review"):
            session.game.goto(found.losing_move)
        before, mistake = history.at(found.losing_move).state, history.moves[found.losing_move]
        remedies = _remedies(before, mistake, found)
        message = message._replace(
            text=f"{found.text} {_invitation(found, remedies)}",
            blamed=mistake.card or "stock",
            chosen=mistake,
            remedies=remedies,
        )
        for choice, _margin in session.rater.choices_of(history):
            if choice.move == found.losing_move:
                # The choice may have arisen some turns ago, with cards that have gone by since.
                cards = reachable_cards(before.view)
                chances = {card: choice.options[card] for card in cards if card in choice.options}
                message = message._replace(chances=chances)
    session.say(message)


def _remedies(before: State, mistake: Move, found: Review) -> dict[str, tuple[Move, ...]]:
    """The card that the review names, and WAIT if the mistake could have been put off for free."""
    line = remedy_of(found)
    remedies = {str(line[-1]): tuple(line)}
    if mistake.card:
        waiting = harmless_moves(before)
        if not waiting and may_pass(before.view) and line[0] is DRAW:
            waiting = [DRAW]
        if waiting:
            remedies[WAIT] = tuple(waiting)
    return remedies


def _invitation(found: Review, remedies: dict[str, tuple[Move, ...]]) -> str:
    card = label_of(remedy_of(found)[-1])
    if WAIT in remedies:
        return _("You are back before that move. Choose {card}, or wait.").format(card=card)
    return _("You are back before that move. Choose {card}.").format(card=card)


def _tell_verdict(session: Session, solution: Solution) -> None:
    session.note_help("check")
    if solution.winnable:
        message = Message(
            _("Looking at the hidden cards: yes, this game can still be won."), "good"
        )
    elif solution.winnable is None:
        message = Message(_("That is too hard to decide in a second. Ask again after a few moves."))
    else:
        offers = ("review",) if session.game.cursor else ()
        # Translators: the answer to "Can this still be won?"
        verdict = _("Looking at the hidden cards: no.")
        message = Message(f"{verdict} {why_unwinnable(session.game.state)}", offers=offers)
    session.say(message)
