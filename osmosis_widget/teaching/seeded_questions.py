"""Generates quiz questions from a seed, by finding suitable positions in random games.

A seed must give the same questions in every release, so the way in which this module draws
random numbers and picks positions must not change.
"""

import functools
import random
from collections.abc import Callable, Iterator

from ..analysis.hints.chances import choice_chances
from ..engine.board import RESERVES
from ..engine.cards import Move
from ..engine.explanations import explain
from ..engine.game import game_at
from ..engine.rules import PRESETS
from ..engine.state import State, deal
from .answer_keys import REASONS, USUAL_KINDS, has_one_fault
from .questions import Question, question_from_chances
from .suit_choices import clear_choice

_RULES = (PRESETS["classic"], PRESETS["draw-three"])


def question(seed: int, number: int, kinds: tuple[str, ...] = USUAL_KINDS) -> Question:
    """Question `number`, from 0, of the quiz with this seed and these kinds."""
    return _generate(seed, number, kinds[number % len(kinds)])


# Marking a class asks for the same few questions once for each pupil.
@functools.lru_cache(maxsize=256)
def _generate(seed: int, number: int, kind: str) -> Question:
    # Only random() is the same on every Python version.
    chance = random.Random(f"quiz {seed} {number}").random
    if kind == "suit":
        state = clear_choice(chance)
        return question_from_chances(state, kind, choice_chances(state.view))
    finders: dict[str, Callable[[State], Question | None]] = {
        "playable": _find_playable,
        "why-not": functools.partial(_find_why_not, list(REASONS)[int(chance() * 3)]),
        "first": _find_first,
    }
    # The answer must lie on this pile. Otherwise it would nearly always be the waste card.
    pile = int(chance() * (RESERVES + 1))
    for asked in filter(None, map(finders[kind], _positions(chance))):
        cards = (*asked.state.reserves, asked.state.waste)[pile]
        if asked.choices or (cards and cards[-1] in asked.answer):
            return asked
    raise AssertionError("The positions never run out.")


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


def _find_playable(state: State) -> Question | None:
    tops, playable = state.top_cards(), state.playable_cards()
    # A card for row 1 alone would not test the rule.
    if len(tops) < 4 or len(playable) == len(tops) or not any(map(state.row_for, playable)):
        return None
    return Question(game_at(state), "playable")


def _find_why_not(reason: str, state: State) -> Question | None:
    for card in (*state.top_cards(), *state.shown_waste()):
        if explain(state.view, Move(card)).reason == reason and has_one_fault(state, card):
            return Question(game_at(state), "why-not", card)
    return None


def _find_first(state: State) -> Question | None:
    for card in state.top_cards():
        first = state.foundations.prerequisite(card)
        if first in state.playable_cards() and card in state.after(first).playable_cards():
            return Question(game_at(state), "first", card)
    return None
