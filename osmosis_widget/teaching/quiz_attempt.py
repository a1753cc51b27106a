"""One learner's run through a quiz: the question on the table, the picks, and the score."""

import itertools
from collections.abc import Iterable

from ..engine.cards import Card, Move
from ..engine.checks import at_most, quoted, unknown, whole_number
from ..engine.errors import OsmosisError
from ..engine.explanations import explain
from ..engine.shuffles import as_seed
from .questions import KINDS, USUAL_KINDS, Answer, kind_of, mark, question

__all__ = ["Answer", "QuizAttempt"]

_LONGEST = 10_000
_MOST_KINDS_LISTED = 100


class QuizAttempt:
    """`answers`, `number` and `picked` take up an earlier run. What does not fit it is left out."""

    def __init__(
        self,
        seed: int | None,
        length: int | None = None,
        kinds: str | Iterable[str] | None = None,
        answers: Iterable[Answer] = (),
        number: int | None = None,
        picked: Iterable[str] = (),
    ) -> None:
        self.seed = as_seed(seed)
        if length is not None:
            length = whole_number(length, "length, unless None for no end,", 1, _LONGEST)
        self.length = length
        self.kinds = _read_kinds(kinds)
        self.picked: tuple[Card, ...] = ()
        self._answers: dict[int, Answer] = {}
        for answer in answers:
            if self._has(answer.number) and answer.kind == kind_of(answer.number, self.kinds):
                self._answers.setdefault(answer.number, answer)
        if number is None or not self._has(number):
            number = max(self._answers) if self.is_over else self._first_unanswered()
        self._ask(number)
        if self.takes_several and not self.answer:
            tops = self.question.position.top_cards()
            self.picked = tuple(Card(card) for card in dict.fromkeys(picked) if card in tops)

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(self._answers[number] for number in sorted(self._answers))

    @property
    def answer(self) -> Answer | None:
        """That of the question on the table, once it is given."""
        return self._answers.get(self.number)

    @property
    def is_over(self) -> bool:
        return len(self._answers) == self.length

    @property
    def takes_several(self) -> bool:
        """Whether cards are picked and then checked, rather than one click being the answer."""
        return self.question.kind == "playable"

    @property
    def verdict_text(self) -> str:
        """What the answer earned, or before one is given, a prompt."""
        if not (answer := self.answer):
            has_buttons = self.question.choices or self.question.options
            return "Choose an answer." if has_buttons else "Your answer?"
        text = f"{'Right.' if answer.correct else 'Not quite.'} {answer.explanation}"
        return f"{text} Final score: {self._score_text()}." if self.is_over else text

    @property
    def progress_text(self) -> str:
        parts = [f"{self._score_text()} right"]
        if self.length is not None:
            parts.append(
                "finished" if self.is_over else f"{self.length - len(self._answers)} to go"
            )
        return " · ".join([*parts, f"seed {self.seed}"])

    def click(self, card: str) -> str:
        """The sentence that answers a click on a card, or "" if `verdict_text` does."""
        card, asked = Card(card), self.question
        if self.answer:
            return explain(asked.position.view, Move(card)).text
        if asked.choices or (asked.options and card not in asked.options):
            return "Choose one of the answers under the table."
        if not asked.options and card not in asked.position.top_cards():
            return "Choose among the top cards of the reserves and the waste."
        if not self.takes_several:
            self._submit((card,))
            return ""
        if card in self.picked:
            self.picked = tuple(other for other in self.picked if other != card)
            return f"{card.label} is not chosen."
        self.picked += (card,)
        return f"{card.label} is chosen."

    def choose(self, index: int) -> None:
        """Answer with one of the question's sentences."""
        if (choices := self.question.choices) and not self.answer:
            self._submit((choices[whole_number(index, "A choice", 0, len(choices) - 1)],))

    def check(self) -> str:
        """Answer with the picked cards. Returns a sentence as `click` does."""
        if self.takes_several and not self.answer:
            if not self.picked:
                return "At least one card can be played. Click it first."
            self._submit(self.picked)
        return ""

    def next(self) -> bool:
        """Go on from an answered question, and say whether there was another."""
        if not self.answer or self.is_over:
            return False
        self._ask(self._first_unanswered())
        return True

    def _has(self, number: int) -> bool:
        return number >= 0 and (self.length is None or number < self.length)

    def _first_unanswered(self) -> int:
        return next(number for number in itertools.count() if number not in self._answers)

    def _ask(self, number: int) -> None:
        self.number, self.question = number, question(self.seed, number, self.kinds)
        self._mark_given()

    def _submit(self, given: tuple[str, ...]) -> None:
        self._answers[self.number] = mark(self.number, self.question, given)
        self._mark_given()

    def _mark_given(self) -> None:
        given = self.answer.given if self.answer else ()
        on_offer = (*self.question.position.top_cards(), *self.question.options)
        self.picked = tuple(Card(card) for card in given if card in on_offer)

    def _score_text(self) -> str:
        return f"{sum(answer.correct for answer in self._answers.values())} of {len(self._answers)}"


def _read_kinds(kinds: str | Iterable[str] | None) -> tuple[str, ...]:
    """In one fixed order, so that the same kinds ask the same questions however they are listed."""
    if kinds is None:
        return USUAL_KINDS
    if isinstance(kinds, str):
        kinds = kinds.replace(",", " ").split()
    if not isinstance(kinds, Iterable) or isinstance(kinds, bytes):
        raise OsmosisError(f"kinds must be a list like ['first', 'suit'], not {quoted(kinds)}.")
    given = at_most(kinds, _MOST_KINDS_LISTED, "kinds")
    for kind in given:
        if not isinstance(kind, str) or kind not in KINDS:
            raise OsmosisError(unknown("kind of question", kind, KINDS))
    if not given:
        raise OsmosisError(
            "kinds is empty. Name at least one, or leave it out for the usual three."
        )
    return tuple(kind for kind in KINDS if kind in given)
