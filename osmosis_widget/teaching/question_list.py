"""Which questions a quiz asks: those that a seed generates, or those that it was given."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from ..engine.checks import at_most, checks_keywords, quoted, unknown, whole_number
from ..engine.errors import OsmosisError
from ..engine.shuffles import as_seed
from .answer_keys import SEEDED_KINDS, USUAL_KINDS
from .handout import handout_html
from .puzzles import PuzzleList
from .questions import EndlessQuizError, Question, question_key
from .seeded_questions import question

_LONGEST = 10_000
_MOST_KINDS_LISTED = 100


class SeededQuestions:
    """Questions generated from a seed as they are needed. With no `length`, they never end."""

    def __init__(
        self, seed: int | None, length: int | None = None, kinds: str | Iterable[str] | None = None
    ) -> None:
        if isinstance(seed, Question | list | tuple):
            raise OsmosisError("A quiz's first argument is its seed. Use Quiz(questions=[...]).")
        self.seed = as_seed(seed)
        if length is not None:
            length = whole_number(length, "length, unless None for no end,", 1, _LONGEST)
        self.length = length
        self.kinds = _read_kinds(kinds)

    def at(self, number: int) -> Question:
        return question(self.seed, number, self.kinds)

    @cached_property
    def all(self) -> tuple[Question, ...]:
        if self.length is None:
            raise EndlessQuizError(
                "This quiz has no end, so its questions cannot be listed. Give it a length, as in "
                f"Quiz(seed={self.seed}, length=10)."
            )
        return tuple(map(self.at, range(self.length)))


class GivenQuestions:
    """Exactly the questions that were passed to `Quiz(questions=...)`."""

    seed = None

    def __init__(self, questions: Question | Iterable[Question]) -> None:
        run = (
            [questions]
            if isinstance(questions, str) or not isinstance(questions, Iterable)
            else questions
        )
        given = at_most(run, _LONGEST, "questions")
        for asked in given:
            if not isinstance(asked, Question):
                raise OsmosisError(f"questions must be Question objects, not {quoted(asked)}.")
        if not given:
            raise OsmosisError("questions is empty, so there is nothing to ask.")
        self.all: tuple[Question, ...] = tuple(given)
        self.length = len(given)

    def at(self, number: int) -> Question:
        return self.all[number]

    @cached_property
    def askings(self) -> list[tuple[str, int]]:
        """Each question's key and round, under which a journal keeps its answer.

        A question that is listed again is in a later round, so that it is asked again.
        """
        times_listed: Counter[str] = Counter()
        askings = []
        for asked in self.all:
            key = question_key(asked)
            askings.append((key, asked.round + times_listed[key]))
            times_listed[key] += 1
        return askings


QuestionList = SeededQuestions | GivenQuestions | PuzzleList


class HasQuestions:
    """The part of Quiz that needs no widget, so that a journal can recognise a quiz too."""

    _question_list: QuestionList

    @property
    def seed(self) -> int | None:
        """The number of the quiz, or None if it was given its questions."""
        return self._question_list.seed

    @property
    def questions(self) -> tuple[Question, ...]:
        """All the questions, in order. The quiz must have a length."""
        return self._question_list.all

    @checks_keywords
    def to_html(self, answers: bool = False) -> str:
        """A self-contained page to print: the handout, or with `answers=True` the key."""
        if not isinstance(answers, bool):
            raise OsmosisError(f"answers must be True or False, not {quoted(answers)}.")
        return handout_html(self.questions, answers)


def question_list_of(quiz: HasQuestions | Iterable[Question]) -> QuestionList:
    """What a caller gave as a quiz: a Quiz, or just its questions."""
    if isinstance(quiz, HasQuestions):
        return quiz._question_list
    if not isinstance(quiz, Iterable | Question) or isinstance(quiz, str):
        raise OsmosisError(
            f"A Quiz is needed, such as Quiz(seed=1, length=10), not {quoted(quiz)}."
        )
    return GivenQuestions(quiz)


def _read_kinds(kinds: str | Iterable[str] | None) -> tuple[str, ...]:
    """The kinds in a fixed order, so that the order in which they are listed does not matter."""
    if kinds is None:
        return USUAL_KINDS
    if isinstance(kinds, str):
        kinds = kinds.replace(",", " ").split()
    if not isinstance(kinds, Iterable) or isinstance(kinds, bytes):
        raise OsmosisError(f"kinds must be a list like ['first', 'suit'], not {quoted(kinds)}.")
    given = at_most(kinds, _MOST_KINDS_LISTED, "kinds")
    for kind in given:
        if isinstance(kind, str) and kind == "choice":
            raise OsmosisError(
                "A seed gives no 'choice' questions. Use kinds=['suit'], or set your own with "
                "Quiz(questions=[Question(game, 'choice')])."
            )
        if not isinstance(kind, str) or kind not in SEEDED_KINDS:
            raise OsmosisError(unknown("kind of question", kind, SEEDED_KINDS))
    if not given:
        raise OsmosisError(
            "kinds is empty. Name at least one, or leave it out for the usual three."
        )
    return tuple(kind for kind in SEEDED_KINDS if kind in given)
