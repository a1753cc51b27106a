"""Quiz questions, found in real games and marked by the engine."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..analysis.hints.chances import fair_chances
from ..analysis.hints.choice_reasons import choice_reason
from ..engine.board import RESERVES
from ..engine.cards import Card, Move
from ..engine.checks import listed
from ..engine.explanations import explain
from ..engine.formats.notation import SUIT_NAMES
from ..engine.rules import PRESETS
from ..engine.state import State, deal
from .suit_choices import clear_choice

USUAL_KINDS = ("playable", "why-not", "first")
KINDS = (*USUAL_KINDS, "suit")

_RULES = (PRESETS["classic"], PRESETS["draw-three"])
_REASONS = {
    "row-not-started": "Its suit has no row yet.",
    "rank-not-above": "The row directly above lacks its rank.",
    "covered": "Another card lies on top of it.",
    "out-of-order": "It is not the next rank in order.",
}


@dataclass(frozen=True)
class Question:
    kind: str
    text: str
    position: State
    #: The right cards, or the one right choice.
    answer: tuple[str, ...]
    #: The card that it is about, if it is about one.
    subject: Card | None = None
    #: The sentences to choose from. With none, it is answered with cards on the table.
    choices: tuple[str, ...] = ()
    #: The cards of a choice of suit, wherever they lie, each with its fair chance of a win.
    options: dict[Card, float] = field(default_factory=dict, hash=False)


class Answer(NamedTuple):
    """One answered question. `number` counts from 0."""

    number: int
    kind: str
    question: str
    given: tuple[str, ...]
    answer: tuple[str, ...]
    correct: bool
    explanation: str


#: Its released name, under which results may have been pickled.
Result = Answer


def kind_of(number: int, kinds: tuple[str, ...]) -> str:
    return kinds[number % len(kinds)]


def question(seed: int, number: int, kinds: tuple[str, ...] = USUAL_KINDS) -> Question:
    """Depends on nothing but its arguments, so that a whole class gets the same questions."""
    # Only random() is the same on every Python version.
    chance = random.Random(f"quiz {seed} {number}").random
    kind = kind_of(number, kinds)
    if kind == "suit":
        return _which_suit(clear_choice(chance))
    finders: dict[str, Callable[[State], Question | None]] = {
        "playable": _which_can_be_played,
        "why-not": _why_not(list(_REASONS)[int(chance() * 3)]),
        "first": _which_comes_first,
    }
    # Left to chance, the answer would nearly always be the waste card.
    pile = int(chance() * (RESERVES + 1))
    for asked in filter(None, map(finders[kind], _positions(chance))):
        cards = (*asked.position.reserves, asked.position.waste)[pile]
        if asked.choices or (cards and cards[-1] in asked.answer):
            return asked
    raise AssertionError("The positions never run out.")


def mark(number: int, asked: Question, given: tuple[str, ...]) -> Answer:
    explanation = _explanation(asked, given)
    is_correct = set(given) == set(asked.answer)
    return Answer(number, asked.kind, asked.text, given, asked.answer, is_correct, explanation)


def _explanation(asked: Question, given: tuple[str, ...]) -> str:
    view = asked.position.view
    if chances := asked.options:
        ranked = sorted(chances, key=lambda card: -chances[card])
        odds = listed(f"{chances[card]:.0%} with {card.label}" for card in ranked)
        return f"{ranked[0].label} is best. {choice_reason(view)} Chance to win: {odds}."
    if asked.subject:
        about: list[str] = [asked.subject]
    else:
        about = sorted(set(given) ^ set(asked.answer)) or list(asked.answer)
    return " ".join(explain(view, Move(card)).text for card in about)


def _positions(chance: Callable[[], float]) -> Iterator[State]:
    """Endless positions, from the middle of carelessly played games."""
    while True:
        state = deal(int(chance() * 10**9), _RULES[chance() < 0.3])
        skipped = 15 + int(chance() * 40)
        for count in range(skipped + 20):
            if state.status != "playing":
                break
            if count >= skipped and len(state.foundations.suits) > 1:
                yield state
            moves = state.legal_moves()
            state = state.after(moves[int(chance() * len(moves))])


def _which_can_be_played(state: State) -> Question | None:
    tops = state.top_cards()
    playable = tuple(state.playable_cards())
    # A card for row 1 alone would not test the rule.
    if len(tops) < 4 or len(playable) == len(tops) or not any(map(state.row_for, playable)):
        return None
    text = "Which of these cards can be played? Click each one, then check your answer."
    return Question("playable", text, state, playable)


def _why_not(reason: str) -> Callable[[State], Question | None]:
    def find(state: State) -> Question | None:
        for card in (*state.top_cards(), *state.shown_waste()):
            if explain(state.view, Move(card)).reason == reason and _has_one_fault(state, card):
                text = f"Why can {card.label} not be played?"
                choices = tuple(_REASONS.values())
                return Question("why-not", text, state, (_REASONS[reason],), card, choices)
        return None

    return find


def _has_one_fault(state: State, card: Card) -> bool:
    """Whether just one of the choices is true of this card."""
    rows = state.foundations
    if card not in state.top_cards():
        return state.row_for(card) is not None
    return card.suit in rows.suits or any(
        above.rank == card.rank for above in rows[len(rows.suits) - 1]
    )


def _which_suit(state: State) -> Question:
    view = state.view
    # In deck order, so that their order is no clue.
    options = dict(sorted(fair_chances(view).items(), key=lambda option: option[0].bit))
    by_suit = (
        " ".join(card.label for card in view.unseen if card.suit == suit) for suit in SUIT_NAMES
    )
    text = (
        f"Which should start row 2: {listed((card.label for card in options), 'or')}? "
        "You have been through the stock, so the cards that you have not seen lie face down in "
        f"the reserves: {', '.join(filter(None, by_suit))}."
    )
    return Question("suit", text, state, (max(options, key=options.__getitem__),), options=options)


def _which_comes_first(state: State) -> Question | None:
    for card in state.top_cards():
        first = state.foundations.prerequisite(card)
        if first in state.playable_cards() and card in state.after(first).playable_cards():
            text = f"Which card must come first, before {card.label} can be played? Click it."
            return Question("first", text, state, (first,), card)
    return None
