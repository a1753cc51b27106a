"""The widget for answering questions."""

from __future__ import annotations

from typing import Any

from ..engine.cards import Card
from ..engine.checks import whole_number
from ..engine.display.marks import read_marks
from ..engine.game import game_at
from ..engine.shuffles import as_seed
from ..session.messages import Message
from ..teaching.questions import Result, mark, question
from .actions import read_index
from .course import CourseWidget
from .feed import Feed
from .snapshot import Json


class Quiz(CourseWidget):
    """Endless questions on real positions. The same seed gives the same questions."""

    _keywords = ("seed",)
    # Assist would give the answer away, so it comes on only once that has been given.
    _settings = ("four_color", "theme")

    def __init__(self, seed: int | None = None, **settings: Any) -> None:
        self._check_keywords(settings)
        self._seed = as_seed(seed)
        self._ask(0)
        super().__init__(game_at(self._question.position), assist=False, **settings)

    @property
    def seed(self) -> int:
        return self._seed

    def _ask(self, number: int) -> None:
        self._number, self._question = number, question(self._seed, number)
        self._picked: tuple[str, ...] = ()
        self._result: Result | None = None

    def _submit(self, given: tuple[str, ...]) -> None:
        self._result, self._message = mark(self._number, self._question, given), None
        self._picked = ()
        self.assist = True
        results = (*self.results, self._result)
        self._publish(results=results, completed=tuple(range(len(results))))

    def _commentary(self, feed: Feed) -> Message:
        if not (result := self._result):
            return Message("Choose an answer." if self._question.choices else "Your answer?")
        marks = () if self._question.choices else read_marks(result.answer)
        if result.correct:
            return Message(f"Right. {result.explanation}", "good", marks=marks)
        return Message(f"Not quite. {result.explanation}", "bad", marks=marks)

    def _all_marks(self) -> tuple[str, ...]:
        subject = self._question.subject
        return (*self._marks, subject) if subject else self._marks

    def _picture_caption(self) -> str:
        return self._caption or self._question.text

    def _takes_several(self) -> bool:
        return self._question.subject is None

    def _controls(self) -> dict[str, bool]:
        if self._result:
            return {"next": True}
        return {"answer": bool(self._picked)} if self._takes_several() else {}

    def _panels(self) -> Json:
        right = sum(result.correct for result in self.results)
        return {
            "course": {
                "title": f"Question {self._number + 1}",
                "text": self._question.text,
                "goal": "",
                "progress": f"{right} of {len(self.results)} right · seed {self._seed}",
                "steps": [],
                "choices": self._choices(),
                "picked": list(map(str, self._picked)) if self._takes_several() else None,
            }
        }

    def _choices(self) -> list[str]:
        result = self._result
        signs = dict.fromkeys(result.given, "✗ ") | {result.answer[0]: "✓ "} if result else {}
        return [signs.get(choice, "") + choice for choice in self._question.choices]

    def _do_play(self, name: str) -> None:
        card = Card(name)
        if self._result:
            self._say(Message(self.game.explain(card).text))
        elif self._question.choices:
            self._say(Message("Choose one of the answers under the table."))
        elif card not in self._question.position.top_cards():
            self._say(Message("Choose among the top cards of the reserves and the waste."))
        elif self._takes_several():
            others = tuple(picked for picked in self._picked if picked != card)
            self._picked = others if card in self._picked else (*others, card)
            self._say(Message(f"{card.label} is {'' if card in self._picked else 'not '}chosen."))
        else:
            self._submit((card,))

    def _do_turn(self, _value: str) -> None:
        self._say(Message("The cards stay as they lie in the quiz."))

    def _do_choose(self, value: str) -> None:
        if (choices := self._question.choices) and not self._result:
            number = whole_number(read_index(value), "A choice", 0, len(choices) - 1)
            self._submit((choices[number],))

    def _do_answer(self, _value: str) -> None:
        if self._takes_several() and not self._result:
            if self._picked:
                self._submit(self._picked)
            else:
                self._say(Message("At least one card can be played. Click it first."))

    def _do_next(self, _value: str) -> None:
        if self._result:
            self._ask(self._number + 1)
            self.assist = False
            self.game.restore(game_at(self._question.position))
