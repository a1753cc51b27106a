"""The Question class, and the marking of an answer to one."""

from __future__ import annotations

import copy
import hashlib
import json
from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..analysis.hints.choice_reasons import compared
from ..analysis.hints.margins import has_rough_chances
from ..engine.cards import Card, Move
from ..engine.checks import checks_keywords, listed, unknown
from ..engine.display.marks import LONGEST_CAPTION, read_words
from ..engine.display.picture import Svg
from ..engine.display.text import for_stdout
from ..engine.errors import OsmosisError
from ..engine.explanations import explain
from ..engine.game import Game, as_game, game_at
from ..engine.rules import changed_options
from ..engine.state import State
from .answer_keys import KINDS, AnswerKey, answer_key, key_from_chances, option_name

_LONGEST_TEXT = 2000


class EndlessQuizError(OsmosisError, AttributeError):
    """Also an AttributeError, so that tools which read every attribute of a quiz pass over it."""


class _UsualText(str):
    """A question's default wording, which `dataclasses.replace` must not pass on to another."""


@dataclass(frozen=True, init=False, repr=False)
class Question:
    """A question on a position, whose answer the engine works out.

    `kind` is "playable" (which cards can be played), "why-not" (why `card` cannot), "first" (which
    card must come before `card`), "suit" (which suit should get the next row) or "choice" (the
    best option at a real choice). `text` replaces the usual wording. A question with no clear
    answer is refused, with the reason.
    """

    kind: str
    card: Card | None
    text: str
    #: The position, hidden cards included.
    state: State = field(init=False)
    #: The cards that can be played, or the right sentence, card or "draw". Where options of a
    #: choice are about equally good, as in `journal.mistakes()`, any one of those listed is right.
    answer: tuple[str, ...] = field(init=False)
    #: The sentences to choose from, in a "why-not" question.
    choices: tuple[str, ...] = field(init=False)
    #: Each option of a "suit" or "choice" question, with its chance of a win.
    options: Mapping[Move, float] = field(init=False, compare=False)
    #: Above 0 when it is asked again for practice. Each round takes an answer of its own.
    round: int = field(init=False, compare=False)
    if not TYPE_CHECKING:
        # Declared so that `dataclasses.replace` passes on the property of this name.
        position: InitVar[Game]

    @checks_keywords
    def __init__(
        self, position: Game, kind: str, card: str | None = None, text: str | None = None
    ) -> None:
        state = as_game(position).state
        if not isinstance(kind, str) or kind not in KINDS:
            raise OsmosisError(unknown("kind of question", kind, KINDS))
        _fill(
            self, state, kind, answer_key(state, kind, None if card is None else Card(card)), text
        )

    @property
    def position(self) -> Game:
        """A new game at the question's position. Playing it leaves the question as it is."""
        return game_at(self.state)

    @property
    def explanation(self) -> str:
        """Why the answer is right."""
        return _explanation(self, self.answer)

    @checks_keywords
    def to_svg(self, four_color: bool = False) -> Svg:
        """A picture of the position, captioned with the question. It does not show the answer."""
        return self.state.view.to_svg(self.card or (), caption_of(self), False, four_color)

    def _repr_html_(self) -> str:
        return self.to_svg()._repr_html_()

    def __repr__(self) -> str:
        return for_stdout(f"<Question, {self.kind}: {self.text!r}>")


class Answer(NamedTuple):
    """One answered question: a row of `quiz.results`. `number` counts from 0."""

    number: int
    kind: str
    question: str
    given: tuple[str, ...]
    answer: tuple[str, ...]
    correct: bool
    explanation: str


#: Its released name, under which results may have been pickled.
Result = Answer


def question_from_chances(
    state: State, kind: str, chances: Mapping[Move, float], text: str | None = None
) -> Question:
    """A "suit" or "choice" question whose chances are already known. It is never refused."""
    asked = Question.__new__(Question)
    _fill(asked, state, kind, key_from_chances(state.view, kind, chances), text)
    return asked


def in_round(asked: Question, number: int) -> Question:
    """The same question, to be answered afresh in this round of practice."""
    again = copy.copy(asked)
    vars(again)["round"] = number
    return again


def _fill(asked: Question, state: State, kind: str, key: AnswerKey, text: str | None) -> None:
    if text is None or isinstance(text, _UsualText):
        text = _UsualText(key.default_text)
    else:
        text = read_words(text, "A question's text", _LONGEST_TEXT)
    if not text.strip():
        raise OsmosisError("A question's text is empty. Leave it out for the usual wording.")
    vars(asked).update(
        kind=kind,
        card=key.card,
        text=text,
        state=state,
        answer=key.answer,
        choices=key.choices,
        options=dict(key.options),
        round=0,
    )


def question_key(asked: Question) -> str:
    """What journals know a question by, for ever: a hash of its kind, its card and the view.

    The text is left out, so that correcting or translating it loses nobody's answer.
    """
    view = asked.state.view
    rows = [[*row[:1], *sorted(row[1:])] for row in view.foundations]
    piles = [rows, view.reserves, view.waste, view.stock, view.redeals_used]
    content = [asked.kind, asked.card, changed_options(view.rules), piles]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def possible_answers(asked: Question) -> list[str]:
    """The sentences, options or top cards from which the answer is picked."""
    top_cards = [card for card in asked.state.top_cards() if card != asked.card]
    return [*(asked.choices or asked.options or top_cards)]


def caption_of(asked: Question) -> str:
    """The text and its choices as a picture's caption, with the text shortened if need be."""
    choices = "".join(f"\n– {choice}" for choice in asked.choices)
    room = LONGEST_CAPTION - len(choices)
    return (asked.text if len(asked.text) <= room else f"{asked.text[: room - 1]}…") + choices


def stock_order_text(asked: Question) -> str:
    """The order of the stock and the waste, where the player has seen it and a choice needs it."""
    view = asked.state.view
    if not asked.options or (view.rules.draw == 1 and view.redeals_left is None):
        return ""
    piles = {"The waste, from the bottom": view.waste, "The stock, from the top": view.stock}
    return " ".join(
        f"{name}: {' '.join(card.label for card in pile if card)}."
        for name, pile in piles.items()
        if len(pile) > 1 and all(pile)
    )


def mark(number: int, asked: Question, given: tuple[str, ...]) -> Answer:
    if asked.options:
        is_correct = len(given) == 1 and given[0] in asked.answer
    else:
        is_correct = set(given) == set(asked.answer)
    explanation = _explanation(asked, given)
    return Answer(number, asked.kind, str(asked.text), given, asked.answer, is_correct, explanation)


def _explanation(asked: Question, given: tuple[str, ...]) -> str:
    if asked.options:
        return _choice_explanation(asked)
    if asked.card:
        about: list[str] = [asked.card]
    else:
        # After a wrong answer, only the cards that were missed or wrongly picked.
        about = sorted(set(given) ^ set(asked.answer)) or list(asked.answer)
    return " ".join(explain(asked.state.view, Move(card)).text for card in about)


def _choice_explanation(asked: Question) -> str:
    view, chances = asked.state.view, asked.options
    ranked = sorted(chances, key=lambda move: -chances[move])
    right = listed(option_name(Move(answer)) for answer in asked.answer)
    verdict = "is best" if len(asked.answer) == 1 else "are about equally good"
    odds = listed(f"{chances[move]:.0%} with {option_name(move)}" for move in ranked)
    sentences = [
        f"{right[0].upper()}{right[1:]} {verdict}.",
        compared(view, ranked[0].card, [move.card for move in ranked if move.card]),
        f"Chance to win{', roughly' if has_rough_chances(view) else ''}: {odds}.",
    ]
    return " ".join(filter(None, sentences))
