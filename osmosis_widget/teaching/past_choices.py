"""Turns a costly choice in a played game into a question."""

from collections.abc import Mapping

from ..analysis.hints.chances import estimate
from ..analysis.hints.guesses import hides_stock
from ..analysis.hints.harmless import choice_at
from ..analysis.review import COSTLY, Choice, choices_in
from ..engine.cards import DRAW, MOVES, Card
from ..engine.history import History
from ..engine.state import State
from .questions import Question, question_from_chances


def question_about(history: History, move: int) -> Question | None:
    """The choice made by this move, as it looked then, or None if it was not a costly choice."""
    moves = history.moves
    if move >= len(moves):
        return None
    # A choice is judged together with the turns of the stock before it, up to the next card.
    first = max((n + 1 for n in range(move) if moves[n].card), default=0)
    last = next((n for n in range(move, len(moves)) if moves[n].card), len(moves))
    judged = choices_in(history.at(first).state, moves[first : last + 1])
    choice = next((each for each in judged if first + each.move == move), None)
    if choice is None or choice.given_up < COSTLY:
        return None
    return _question_from(choice, history.states[first : move + 1])


def _question_from(choice: Choice, states: list[State]) -> Question:
    """`states` run from the last card played to just before the choice's move."""
    played, options, state = choice.played, choice.options, states[-1]
    chances = {MOVES[card]: chance for card, chance in options.items()}
    view = state.view
    if played.card and (arisen := [each for each in states if _offers(each, options)]):
        # Before the turns that fetched the chosen card, which would be a clue.
        state = arisen[0]
    elif played.card or hides_stock(view):
        # Drawing on, or a harmless card that could have gone first, may have been best.
        estimates = estimate(view)
        best = max(estimates, key=estimates.__getitem__)
        chances |= {each: estimates[each] for each in (played, best, DRAW) if each in estimates}
    else:
        # This turn of a seen stock passed a card that should have been played.
        chances[DRAW] = max(options.values()) - choice.given_up
    return question_from_chances(state, "choice", chances)


def _offers(state: State, options: Mapping[Card, float]) -> bool:
    """Whether this is a real choice, in a seen stock, between exactly these cards."""
    return not hides_stock(state.view) and set(choice_at(state.view)) == set(options)
