"""How a learner's attempt stands, and what to hint. Neither ever names an unseen card."""

from typing import Literal, NamedTuple

from ..analysis.hints.wording import hint
from ..engine.cards import Card, Move
from ..engine.explanations import explain, why_lost
from ..engine.state import State
from ..engine.view import View
from .goals import way_to
from .lesson import Lesson

#: Small enough that judging a move never makes a click feel slow.
NODES_PER_MOVE = 20_000


class Verdict(NamedTuple):
    outcome: Literal["open", "done", "failed"]
    text: str = ""


def judge(lesson: Lesson, state: State) -> Verdict:
    goal = lesson.goal
    done = Verdict("done", f"Well done! {lesson.success}".strip())
    if state.status == "won" or (
        isinstance(goal, tuple) and all(card.bit & state.foundations.played for card in goal)
    ):
        return done
    if state.status == "lost":
        return Verdict("failed", f"You are stuck. {lesson.mistake or why_lost(state.view)}")
    unseen = state.view.unseen
    if goal == "win" and unseen:
        # A real game gives no warning that it is doomed.
        return Verdict("open")
    way = way_to(goal, state, NODES_PER_MOVE)
    if way.winnable is False:
        names_unseen = any(card.label in way.text for card in unseen)
        why = lesson.mistake or ("" if names_unseen else way.text)
        return Verdict("failed", f"Now the goal cannot be reached. {why}".strip())
    if goal == "keep-winnable" and way.winnable and state.score > lesson.position.score:
        return done
    return Verdict("open")


def has_strayed(lesson: Lesson, state: State) -> bool:
    """Whether needless drawing has buried a card that the solution takes from the waste."""
    if not all(move.card for move in lesson.solution):
        return False
    start, reachable = lesson.position.state, state.top_cards()
    return any(
        Move(card) in lesson.solution
        and card not in reachable
        and card in (*state.waste, *state.stock)
        for card in start.waste[-1:]
    )


def next_step(lesson: Lesson, state: State) -> tuple[Move, str] | None:
    """A move towards the goal and the reason for it, for when the teacher's hints are used up."""
    view = state.view
    if not view.unseen:
        moves = way_to(lesson.goal, state, NODES_PER_MOVE).moves
        move = moves[0] if moves else None
    else:
        move = _playable_towards(view, lesson.goal) if isinstance(lesson.goal, tuple) else None
    if move:
        return move, explain(view, move).text if move.card else "Turn the stock."
    fair = hint(view)
    return (fair.move, fair.text) if fair else None


def _playable_towards(view: View, goal: tuple[Card, ...]) -> Move | None:
    """A goal card that can be played now, or a card that one of them is waiting for."""
    for wanted in goal:
        card: Card | None = wanted
        while card and not card.bit & view.foundations.played:
            if card in view.playable_cards():
                return Move(card)
            card = view.foundations.prerequisite(card)
    return None
