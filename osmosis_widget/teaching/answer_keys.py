"""Works out the right answer to each kind of question, or says why there is no clear one.

Everything is judged from the player's view, so no answer depends on where a hidden card lies.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..analysis.hints.chances import UNDECIDED, choice_chances, estimate, is_all_known
from ..analysis.hints.harmless import chooses_a_row, harmless_move
from ..analysis.hints.margins import margin_at
from ..analysis.review import COSTLY
from ..engine.cards import Card, Move
from ..engine.english import listed
from ..engine.errors import OsmosisError
from ..engine.explanations import explain
from ..engine.state import State
from ..engine.view import View

USUAL_KINDS = ("playable", "why-not", "first")
#: The kinds that a seed can generate, in the order in which they take turns.
SEEDED_KINDS = (*USUAL_KINDS, "suit")
KINDS = (*SEEDED_KINDS, "choice")

#: The choices of a "why-not" question, by the engine's code for each reason. Journals hold these,
#: so they are codes that must never change. `answer_label` has the words that are shown.
REASONS = {
    "row-not-started": "Its suit has no row yet.",
    "rank-not-above": "The row directly above lacks its rank.",
    "covered": "Another card lies on top of it.",
    "out-of-order": "It is not the next rank in order.",
}


class AnswerKey(NamedTuple):
    """What the engine supplies for a question."""

    answer: tuple[str, ...]
    card: Card | None = None
    choices: tuple[str, ...] = ()
    options: tuple[tuple[Move, float], ...] = ()


def answer_key(state: State, kind: str, card: Card | None) -> AnswerKey:
    """Raises OsmosisError, with the reason, if the question has no clear answer."""
    if kind in ("why-not", "first"):
        key_for = _why_not if kind == "why-not" else _comes_first
        return key_for(state, card) if card else _for_the_only_card(state, kind, key_for)
    if card:
        raise OsmosisError(f"A {kind!r} question is about the whole position, so it takes no card.")
    if state.status != "playing":
        raise OsmosisError(f"This game is {state.status}, so there is no card left to play.")
    if kind == "playable":
        return _playable(state)
    chances = _suit_options(state.view) if kind == "suit" else _choice_options(state.view)
    _check_one_is_best(state.view, chances)
    return key_from_chances(chances)


def key_from_chances(chances: Mapping[Move, float]) -> AnswerKey:
    """The key of a choice whose chances are known. Any option close to the best is right."""
    # In deck order, so that their order is no clue.
    moves = sorted(chances, key=lambda move: (not move.card, move.card and move.card.bit))
    best = max(chances.values())
    right = sorted((m for m in moves if best - chances[m] < COSTLY), key=lambda m: -chances[m])
    options = tuple((move, chances[move]) for move in moves)
    return AnswerKey(tuple(move.card or move for move in right), options=options)


def has_one_fault(state: State, card: Card) -> bool:
    """Whether exactly one of `REASONS` is true of a card that cannot be played."""
    rows = state.foundations
    if card not in state.top_cards():
        return state.row_for(card) is not None
    return card.suit in rows.suits or any(
        above.rank == card.rank for above in rows[len(rows.suits) - 1]
    )


def _playable(state: State) -> AnswerKey:
    if not (playable := state.playable_cards()):
        raise OsmosisError("None of the top cards can be played here, so there is none to pick.")
    return AnswerKey(tuple(playable))


def _why_not(state: State, card: Card) -> AnswerKey:
    reason, choices = _blocking_reason(state, card), dict(REASONS)
    if not has_one_fault(state, card):
        if reason == "covered":
            raise OsmosisError(
                f"There are two reasons why {card.label} cannot be played: it is covered, and it "
                "does not fit on the rows."
            )
        # Its suit has no row, and the last row lacks its rank too, so this could be argued for.
        del choices["rank-not-above"]
    return AnswerKey((REASONS[reason],), card, tuple(choices.values()))


def _comes_first(state: State, card: Card) -> AnswerKey:
    _blocking_reason(state, card)
    for first in state.playable_cards():
        if card in state.after(first).playable_cards():
            return AnswerKey((first,), card)
    raise OsmosisError(
        f"No single card that can be played now would make {card.label} playable. "
        f"{explain(state.view, Move(card)).text}"
    )


def _blocking_reason(state: State, card: Card) -> str:
    """The engine's code for why a card cannot be played. Refuses a card that cannot be asked of."""
    if card not in state.cards_in_sight():
        raise OsmosisError(f"{card.label} is not in sight, so a question cannot point at it.")
    explanation = explain(state.view, Move(card))
    if explanation.reason not in REASONS:
        raise OsmosisError(f"The question needs a card that has to wait, but {explanation.text}")
    return explanation.reason


def _for_the_only_card(
    state: State, kind: str, key_for: Callable[[State, Card], AnswerKey]
) -> AnswerKey:
    """Where no card was named: the key for the one card that the question could be about."""
    keys = {}
    for card in sorted(state.cards_in_sight(), key=lambda card: card.bit):
        try:
            keys[card] = key_for(state, card)
        except OsmosisError:
            continue
    if len(keys) == 1:
        return keys.popitem()[1]
    if not keys:
        raise OsmosisError(f"No card in sight makes a {kind!r} question with one clear answer.")
    cards = listed((repr(str(card)) for card in keys), "or")
    raise OsmosisError(f"Say which card this {kind!r} question is about: card={cards}.")


def _name(move: Move) -> str:
    return move.card.label if move.card else "drawing on"


def _suit_options(view: View) -> dict[Move, float]:
    chances = estimate(view).items()
    options = {move: chance for move, chance in chances if _starts_a_chosen_row(view, move)}
    if len(options) < 2:
        which = f"Only {_name(*options)}" if options else "No card"
        raise OsmosisError(
            f"There is no choice of suit here. {which} can start a row that another suit could "
            "have, and the question needs two such cards within reach."
        )
    return options


def _starts_a_chosen_row(view: View, move: Move) -> bool:
    return move.card is not None and chooses_a_row(view, move.card)


def _choice_options(view: View) -> dict[Move, float]:
    if move := harmless_move(view):
        what = f"playing {move.card.label}" if move.card else "turning the stock"
        raise OsmosisError(
            f"There is no real choice here, because {what} can do no harm. Make the harmless "
            "moves first, as Play on does."
        )
    return choice_chances(view)


def _check_one_is_best(view: View, chances: dict[Move, float]) -> None:
    best, second = sorted(chances, key=lambda move: -chances[move])[:2]
    if is_all_known(view) and UNDECIDED in chances.values():
        raise OsmosisError("The search could not decide every option. Use a simpler position.")
    needed = max(COSTLY, margin_at(view))
    if chances[best] - chances[second] < needed:
        raise OsmosisError(
            f"No option is clearly best: the chance to win is {chances[best]:.0%} with "
            f"{_name(best)} and {chances[second]:.0%} with {_name(second)}. "
            f"The best needs a lead of {needed * 100:.0f} points."
        )
