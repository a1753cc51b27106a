"""Judges whether a lesson is done, failed or still open, and words the hints towards its goal.

The solver sees every card, but no sentence here names a card that the learner has not seen.
"""

import bisect
import functools
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..analysis.hints.harmless import choice_at, chooses_a_row
from ..analysis.solver.budget import DEFAULT_NODES
from ..analysis.solver.loss_reasons import cards_in_reason
from ..engine.cards import Card, Move
from ..engine.explanations import explain, why_lost
from ..engine.language import _, cached_per_language
from ..engine.phrases import sentences, suit_name
from ..engine.state import State
from .goals import NODES_PER_MOVE, Goal, cards_wanted, is_out_of_reach, way_to
from .lesson import Lesson
from .written_text import cards_named, played_since


class Standing(NamedTuple):
    """Whether a lesson is still open, done or failed, and what to tell the learner of it."""

    outcome: Literal["open", "done", "failed"]
    text: str = ""


def judge(lesson: Lesson, states: Sequence[State]) -> Standing:
    """Judge the last of these positions. The first is the lesson's start."""
    state = states[-1]
    if _is_reached(lesson.goal, states):
        return Standing("done", sentences(_("Well done!"), _(lesson.success)))
    if state.status == "lost":
        why = _written_mistake(lesson, states) or why_lost(state.view)
        return Standing("failed", sentences(_("You are stuck."), why))
    # A real game gives no warning that it is doomed.
    is_real_game = lesson.goal == "win" and bool(state.view.unseen)
    if is_real_game or not is_out_of_reach(lesson.goal, state):
        return Standing("open")
    why = _written_mistake(lesson, states) or _solvers_reason(lesson.goal, state)
    return Standing("failed", sentences(_("Now the goal cannot be reached."), why))


def _is_reached(goal: Goal, states: Sequence[State]) -> bool:
    """Whether the goal has been reached. Moves made after that do not undo it."""
    if isinstance(goal, tuple):
        return all(card.bit & states[-1].foundations.played for card in goal)
    if goal == "win":
        return states[-1].status == "won"
    after_a_card = next((state for state in states if state.score > states[0].score), None)
    return after_a_card is not None and not is_out_of_reach(goal, after_a_card, DEFAULT_NODES)


def _last_good_index(goal: Goal, states: Sequence[State]) -> int:
    """The index of the last position, before the final one, from which the goal was in reach."""
    is_lost = functools.partial(is_out_of_reach, goal)
    return bisect.bisect_left(states, True, 1, len(states) - 1, key=is_lost) - 1


def _written_mistake(lesson: Lesson, states: Sequence[State]) -> str:
    """The lesson's `mistake` text, or "" if the cards that it names did not cause this failure."""
    start, state = states[0], states[-1]
    named = [c for c in cards_named(lesson.mistake) if not c.bit & start.foundations.played]
    if not named:
        return _(lesson.mistake)
    last_good = _last_good_index(lesson.goal, states)
    goal = lesson.goal if isinstance(lesson.goal, tuple) else ()
    blamed = played_since(states[last_good], states[last_good + 1])
    for card in named:
        if card.bit & played_since(start, state) and (card.bit != blamed or card in goal):
            return ""
    # Named cards that fitted before the losing move were its options. The rest must now be stuck.
    stuck = tuple(card for card in named if states[last_good].row_for(card) is None)
    return _(lesson.mistake) if not stuck or is_out_of_reach(stuck, state) else ""


@cached_per_language
def _solvers_reason(goal: Goal, state: State) -> str:
    """Why the goal is out of reach, or "" if saying so would name an unseen card."""
    wanted = cards_wanted(goal, state)
    named = cards_in_reason(state, wanted).union(goal if isinstance(goal, tuple) else ())
    return way_to(goal, state, NODES_PER_MOVE).text if state.view.unseen.isdisjoint(named) else ""


def way_back_text(goal: Goal, states: Sequence[State]) -> str:
    """The hint for a position with no known way to the goal: how far to undo."""
    last_good = _last_good_index(goal, states)
    count = len(states) - 1 - last_good
    lead = _("No way to the goal can be found from here.")
    for card in states[last_good].playable_cards():
        if count and card.bit & states[last_good + 1].foundations.played:
            advice = _("Undo until {card} is back, or press Retry.").format(card=card.label)
            return sentences(lead, advice)
    return sentences(lead, _("Undo and ask again, or press Retry."))


def step_text(lesson: Lesson, state: State, way: Sequence[Move]) -> str:
    """The hint for the first move of `way`, which is a list of moves that reach the goal."""
    view = state.view
    if card := way[0].card:
        text = explain(view, way[0]).text
        if not chooses_a_row(view, card):
            return text
        # Translators: "there" is the row that the sentence before has named.
        promise = _("With {suit} there, the goal can be reached.")
        return sentences(text, promise.format(suit=suit_name(card.suit)))
    aim = next(move.card for move in way if move.card)
    if _has_buried(lesson, state, aim):
        return _(
            "Drawing has buried {card}. Undo, or press Retry. Or the long way: Turn the stock "
            "until {card} comes up."
        ).format(card=aim.label)
    if aim in view.unseen:
        turn = _("Turn the stock.")
    else:
        turn = _("Turn the stock until {card} comes up.").format(card=aim.label)
    if aim in choice_at(view):
        choose = _("Choose {card}: after it the goal can still be reached.")
        return sentences(choose.format(card=aim.label), turn)
    for card in state.playable_cards():
        if is_out_of_reach(lesson.goal, state.after(card)):
            leave = _("Leave {card} for now: after it the goal could not be reached.")
            return sentences(turn, leave.format(card=card.label))
    return turn


def _has_buried(lesson: Lesson, state: State, card: Card) -> bool:
    """Whether a card that lay ready on the waste has been covered by needless drawing."""
    needs_no_turn = all(move.card for move in lesson.solution)
    return needs_no_turn and card in lesson.position.state.waste[-1:] and card in state.waste
