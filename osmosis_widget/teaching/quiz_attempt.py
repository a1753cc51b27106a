"""Follows one learner through a quiz: takes clicks, marks answers, and keeps the score."""

import itertools
from collections.abc import Iterable, Sequence

from ..engine.cards import DRAW, Card, Move
from ..engine.checks import whole_number
from ..engine.explanations import explain
from ..engine.language import _, ngettext, pgettext
from ..engine.phrases import sentences
from .puzzles import RECENT
from .question_list import QuestionList
from .questions import Answer, mark, reason_for

__all__ = ["Answer", "PuzzleAttempt", "QuizAttempt"]


class QuizAttempt:
    """A learner's place in a quiz, and the answers given so far.

    `answers`, `number` and `picked` resume an earlier run. Any that do not fit it are ignored.
    """

    def __init__(
        self,
        questions: QuestionList,
        answers: Iterable[Answer] = (),
        number: int | None = None,
        picked: Iterable[str] = (),
    ) -> None:
        self.questions, self.length = questions, questions.length
        #: The cards chosen so far or, once the question is answered, those given as the answer.
        self.picked: tuple[Card, ...] = ()
        self._answers: dict[int, Answer] = {}
        for answer in answers:
            if self._has(answer.number):
                self._answers.setdefault(answer.number, answer)
        if number is None or not self._has(number):
            number = max(self._answers) if self.is_over else self._first_unanswered()
        self._ask(number)
        if self.takes_several and not self.answer:
            tops = self.question.state.top_cards()
            self.picked = tuple(Card(card) for card in dict.fromkeys(picked) if card in tops)

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(self._answers[number] for number in sorted(self._answers))

    @property
    def answer(self) -> Answer | None:
        """The answer to the question on the table, once it is given."""
        return self._answers.get(self.number)

    @property
    def wrong_picks(self) -> list[Card]:
        """The cards that were given as the answer and are not part of the right one."""
        return [card for card in self.picked if self.answer and card not in self.answer.answer]

    @property
    def is_over(self) -> bool:
        return len(self._answers) == self.length

    @property
    def takes_several(self) -> bool:
        """Whether cards are picked and then checked, rather than one click being the answer."""
        return self.question.kind == "playable"

    @property
    def title(self) -> str:
        number = self.number + 1
        if self.length is None:
            return _("Question {number}").format(number=number)
        return _("Question {number} of {count}").format(number=number, count=self.length)

    @property
    def verdict_text(self) -> str:
        """Whether the answer was right, and why. Before one is given, a prompt."""
        if not (answer := self.answer):
            has_buttons = self.question.choices or self.question.options
            return _("Choose an answer.") if has_buttons else _("Your answer?")
        final = _("Final score: {right} of {count}.").format(**_score_of(self.answers))
        return sentences(
            # Translators: "Right." says that an answer is correct.
            _("Right.") if answer.correct else _("Not quite."),
            reason_for(self.question, answer.given).text,
            final if self.is_over else "",
        )

    @property
    def progress_text(self) -> str:
        # Translators: {right} of the {count} answers so far were correct. Keep it short.
        parts = [_("{right} of {count} right").format(**_score_of(self.answers))]
        if self.is_over:
            parts.append(pgettext("quiz", "finished"))
        elif self.length is not None:
            count = self.length - len(self._answers)
            # Translators: the number of questions that are left.
            parts.append(ngettext("{count} to go", "{count} to go", count).format(count=count))
        if self.questions.seed is not None:
            parts.append(_("seed {seed}").format(seed=self.questions.seed))
        return " · ".join(parts)

    def click(self, card: str) -> str:
        """Take a click on a card. Returns what to say, or "" if `verdict_text` says it."""
        card, asked = Card(card), self.question
        if self.answer:
            return explain(asked.state.view, Move(card)).text
        if asked.choices or (asked.options and Move(card) not in asked.options):
            return _("Choose one of the answers under the table.")
        if not asked.options and card not in asked.state.top_cards():
            return _("Choose among the top cards of the reserves and the waste.")
        if not self.takes_several:
            self.submit((card,))
            return ""
        if card in self.picked:
            self.picked = tuple(other for other in self.picked if other != card)
            return _("{card} is not chosen.").format(card=card.label)
        self.picked += (card,)
        return _("{card} is chosen.").format(card=card.label)

    def draw_on(self) -> str:
        """Take a click on the stock, which answers a choice where drawing on is an option."""
        if self.answer or DRAW not in self.question.options:
            return _("The cards stay as they lie in the quiz.")
        self.submit((DRAW,))
        return ""

    def choose(self, index: int) -> None:
        """Answer with one of the question's sentences."""
        if (choices := self.question.choices) and not self.answer:
            self.submit((choices[whole_number(index, "A choice", 0, len(choices) - 1)],))

    def check(self) -> str:
        """Answer with the picked cards. Returns a sentence as `click` does."""
        if self.takes_several and not self.answer:
            if not self.picked:
                return _("At least one card can be played. Click it first.")
            self.submit(self.picked)
        return ""

    def submit(self, given: tuple[str, ...]) -> None:
        """Mark this as the answer to the question on the table."""
        self._answers[self.number] = mark(self.number, self.question, given)
        self._pick_given_cards()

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
        self.number, self.question = number, self.questions.at(number)
        self._pick_given_cards()

    def _pick_given_cards(self) -> None:
        given = self.answer.given if self.answer else ()
        on_offer = (*self.question.state.top_cards(), *self.question.options)
        self.picked = tuple(Card(card) for card in given if card in on_offer and card != DRAW)


class PuzzleAttempt(QuizAttempt):
    """A run of puzzles, whose score is of the latest ones only."""

    @property
    def title(self) -> str:
        return _("Puzzle {number}").format(number=self.number + 1)

    @property
    def progress_text(self) -> str:
        if not (recent := self.answers[-RECENT:]):
            return ""
        # Translators: the score in the latest puzzles, of which there are 1 to 20. Keep it short.
        text = ngettext(
            "{right} of your last {count} right", "{right} of your last {count} right", len(recent)
        )
        return text.format(**_score_of(recent))


def _score_of(answers: Sequence[Answer]) -> dict[str, int]:
    return {"right": sum(answer.correct for answer in answers), "count": len(answers)}
