"""The Question class, and the marking of an answer to one."""

from __future__ import annotations

import copy
import hashlib
import json
from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..engine.cards import CARDS, Card, Move
from ..engine.checks import checks_keywords, unknown
from ..engine.display.marks import LONGEST_CAPTION, read_words
from ..engine.display.picture import Svg, picture_svg
from ..engine.display.text import for_stdout
from ..engine.errors import OsmosisError
from ..engine.game import Game, as_game, game_at
from ..engine.language import ENGLISH, _, in_english, in_language
from ..engine.phrases import sentences
from ..engine.rules import changed_options
from ..engine.state import State
from ..engine.view import unseen_line
from .answer_keys import KINDS, AnswerKey, answer_key, key_from_chances
from .answer_reasons import Reason, about_cards, about_chances, about_choice
from .question_wording import answer_label, asking_text, table_note

_LONGEST_TEXT = 2000


class EndlessQuizError(OsmosisError, AttributeError):
    """Also an AttributeError, so that tools which read every attribute of a quiz pass over it."""


class _UsualText(str):
    """A question's default wording, which `dataclasses.replace` must not pass on to another."""


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Question:
    """A question on a position, whose answer the engine works out.

    `kind` is "playable" (which cards can be played), "why-not" (why `card` cannot), "first" (which
    card must come before `card`), "suit" (which suit should get the next row) or "choice" (the
    best option at a real choice). `text` replaces the usual wording. A question with no clear
    answer is refused, with the reason.
    """

    kind: str
    card: Card | None
    if not TYPE_CHECKING:
        text: str  # It is a field, which the property of this name gives.
    #: The position, hidden cards included.
    state: State = field(init=False)
    #: The cards that can be played, or the right sentence, card or "draw". Where options of a
    #: choice are about equally good, as in `journal.mistakes()`, any one of those listed is right.
    answer: tuple[str, ...] = field(init=False)
    #: The sentences to choose from, in a "why-not" question. They are English in any language.
    choices: tuple[str, ...] = field(init=False)
    #: Each option of a "suit" or "choice" question, with its chance of a win.
    options: Mapping[Move, float] = field(init=False)
    #: Above 0 when it is asked again for practice. Each round takes an answer of its own.
    round: int = field(init=False)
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
        # A refusal quotes the engine's sentences.
        key = in_language(ENGLISH, answer_key, state, kind, None if card is None else Card(card))
        _fill(self, state, kind, key, text)

    @property
    def text(self) -> str:
        """Your own words as you wrote them, or else the usual ones, in the current language."""
        return _own_text(self) or _usual_text(self)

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
        return picture_of(self, (), caption_of(self), four_color)

    def _repr_html_(self) -> str:
        return self.to_svg()._repr_html_()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and _identity(self) == _identity(other)

    def __hash__(self) -> int:
        return hash(_identity(self))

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
    _fill(asked, state, kind, key_from_chances(chances), text)
    return asked


def in_round(asked: Question, number: int) -> Question:
    """The same question, to be answered afresh in this round of practice."""
    again = copy.copy(asked)
    vars(again)["round"] = number
    return again


def _fill(asked: Question, state: State, kind: str, key: AnswerKey, text: str | None) -> None:
    if text is None or isinstance(text, _UsualText):
        text = _UsualText()
    elif not (text := read_words(text, "A question's text", _LONGEST_TEXT)).strip():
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
    # A journal gives back the usual wording as plain English text.
    if text and text == in_language(ENGLISH, _usual_text, asked):
        vars(asked)["text"] = _UsualText()


def _own_text(asked: Question) -> str:
    """The teacher's words, or "" if the question has the usual ones."""
    text: str = vars(asked)["text"]
    return "" if isinstance(text, _UsualText) else text


def _usual_text(asked: Question) -> str:
    view = asked.state.view
    question = asking_text(view, asked.kind, asked.card, asked.options)
    return _UsualText(sentences(question, table_note(view, asked.kind)))


def _identity(asked: Question) -> tuple[object, ...]:
    """What makes two questions equal. It is the same in every language."""
    return asked.kind, asked.card, _own_text(asked), asked.state, asked.answer, asked.choices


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


def shown_text(asked: Question) -> str:
    """The text for the table. A teacher's own catalogue may translate their words."""
    return _(_own_text(asked)) or _usual_text(asked)


def printed_text(asked: Question) -> str:
    """The text to go with a picture, which cannot be clicked and has the unseen cards itself."""
    usual = asking_text(asked.state.view, asked.kind, asked.card, asked.options)
    return _(_own_text(asked)) or usual


def picture_of(
    asked: Question, marks: tuple[Card, ...] = (), caption: str = "", four_color: bool = False
) -> Svg:
    """The position without assist, but with the Unseen line if the question is a choice."""
    view = asked.state.view
    unseen = unseen_line(view) if asked.options else None
    return picture_svg(view, "", asked.card or marks, caption, False, four_color, unseen=unseen)


def caption_of(asked: Question) -> str:
    """The text and its choices as a picture's caption, with the text shortened if need be."""
    choices = "".join(f"\n– {answer_label(choice)}" for choice in asked.choices)
    return shortened(shortened(printed_text(asked), LONGEST_CAPTION - len(choices)) + choices)


def shortened(text: str, room: int = LONGEST_CAPTION) -> str:
    return text if len(text) <= room else f"{text[: room - 1]}…"


@in_english
def mark(number: int, asked: Question, given: tuple[str, ...]) -> Answer:
    """The row for this answer. It goes into journals, so it is English in any language."""
    if asked.options:
        is_correct = len(given) == 1 and given[0] in asked.answer
    else:
        is_correct = set(given) == set(asked.answer)
    text, explanation = str(asked.text), _explanation(asked, given)
    return Answer(number, asked.kind, text, given, asked.answer, is_correct, explanation)


def _explanation(asked: Question, given: tuple[str, ...]) -> str:
    """The reason in full, with the chances that the table shows on its buttons."""
    chances = about_chances(asked.state.view, asked.options) if asked.options else ""
    return sentences(reason_for(asked, given).text, chances)


def reason_for(asked: Question, given: tuple[str, ...]) -> Reason:
    """Why the answer is right, for someone who gave this one."""
    view = asked.state.view
    if asked.options:
        return about_choice(view, asked.options, asked.answer, given)
    marks = () if asked.choices else tuple(map(Card, asked.answer))
    # After a wrong answer, only the cards that were missed or wrongly picked.
    slips = sorted(CARDS[each] for each in {*given} ^ {*marks} if each in CARDS)
    return Reason(about_cards(view, [asked.card] if asked.card else slips or marks), marks)
