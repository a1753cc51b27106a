"""The Quiz widget: questions on real positions, answered on the table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from ..engine.cards import DRAW
from ..engine.english import listed
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath
from ..engine.locking import LOCK
from ..journal import Journal, JournalStore, latest_like, open_store, saved_quiz, write_quiz
from ..session.commentary.messages import Message
from ..teaching.question_list import GivenQuestions, HasQuestions, SeededQuestions
from ..teaching.question_wording import answer_label, stock_order_text
from ..teaching.questions import Question, caption_of, reason_for, shown_text
from ..teaching.quiz_attempt import QuizAttempt
from .actions import Action, handles
from .board_snapshot import memory_of
from .course import Course, tie_to_journal, warn_of_repeats
from .snapshot_types import Option, OwnParts
from .table import Layout, TableWidget, Theme, not_none

_REPEATED = (
    "questions[{first}] and questions[{again}] ask the same thing of the same position. Each needs "
    "an answer of its own, but the first one's explanation gives the second away."
)


class Quiz(HasQuestions, Course, TableWidget):
    """Questions on real positions. The same seed gives the same questions.

    Arguments
        seed       the number of the quiz; random if left out
        length     how many questions to ask before giving a score; endless if left out
        kinds      any of "playable", "why-not", "first" and "suit"
        questions  your own list of Question objects, in place of the three above
        journal    a file that keeps the answers, and resumes the quiz

    The settings are those of OsmosisWidget, but for `assist`, which would give the answer away.

    To read: `seed`, `questions`, `completed`, `results`. To print: `to_html()`.
    """

    _keywords: ClassVar[tuple[str, ...]] = ("seed", "length", "kinds", "questions", "journal")
    # Assist would give the answer away, so it comes on only once that has been given.
    _settings = ("four_color", "theme", "controls", "disabled")

    def __init__(
        self,
        seed: int | None = None,
        length: int | None = None,
        kinds: str | Iterable[str] | None = None,
        *,
        questions: Question | Iterable[Question] | None = None,
        journal: Journal | FilePath | None = None,
        four_color: bool | None = None,
        theme: Theme | None = None,
        controls: bool = True,
        disabled: bool = False,
        layout: Layout | None = None,
        **settings: Any,
    ) -> None:
        self._check_keywords(settings)
        settings = {"controls": controls, "disabled": disabled} | not_none(
            four_color=four_color, theme=theme, layout=layout
        )
        if questions is not None and (given := not_none(seed=seed, length=length, kinds=kinds)):
            raise OsmosisError(
                f"With questions=, a quiz asks exactly those, so leave out {listed(given)}."
            )
        asked = (
            SeededQuestions(seed, length, kinds) if questions is None else GivenQuestions(questions)
        )
        store = None if journal is None else open_store(journal)
        if store and seed is None and isinstance(asked, SeededQuestions):
            asked = latest_like(store, asked)
        if isinstance(asked, GivenQuestions):
            warn_of_repeats([key for key, _round in asked.askings], _REPEATED)
        self._begin(saved_quiz(store, asked) if store else QuizAttempt(asked), store, settings)

    def _begin(
        self, attempt: QuizAttempt, store: JournalStore | None, settings: dict[str, Any]
    ) -> None:
        """Put the attempt's question on a new table."""
        self._question_list, self._attempt = attempt.questions, attempt
        with LOCK:
            game = attempt.question.position
            super().__init__(game, store, assist=attempt.answer is not None, **settings)
            self._update("")
            self._files = tie_to_journal(self._session, store)

    def _update(self, sentence: str) -> None:
        """Show and journal the attempt's new state. Without a sentence, say its verdict."""
        attempt = self._attempt
        self._session.say(Message(sentence) if sentence else self._commentary())
        self.assist = attempt.answer is not None
        if self._store:
            write_quiz(self._store, attempt)
        self._publish("results", attempt.answers)
        self._publish("completed", tuple(answer.number for answer in attempt.answers))

    def _commentary(self) -> Message:
        attempt = self._attempt
        if not (answer := attempt.answer):
            return Message(attempt.verdict_text)
        _text, marks, mentions = reason_for(attempt.question, answer.given)
        return Message(attempt.verdict_text, "good" if answer.correct else "bad", marks, mentions)

    def _all_marks(self) -> tuple[str, ...]:
        card = self._attempt.question.card
        return (*self._marks, card) if card else self._marks

    def _shows_unseen(self) -> bool:
        return bool(self._attempt.question.options)

    def _picture_caption(self) -> str:
        return self._caption or caption_of(self._attempt.question)

    def _controls(self) -> dict[str, bool]:
        attempt = self._attempt
        if attempt.answer:
            return {} if attempt.is_over else {"next": True}
        return {"answer": bool(attempt.picked)} if attempt.takes_several else {}

    def _own_parts(self) -> OwnParts:
        attempt, asked = self._attempt, self._attempt.question
        # When drawing three, the table shows the order of the stock as packets.
        needs_order = asked.options and asked.state.rules.draw == 1
        order = stock_order_text(asked.state.view) if needs_order else ""
        shows_picks = attempt.takes_several or attempt.picked
        return {
            # No card moves in a quiz, and where one would land is the answer.
            "landings": {},
            "memory": memory_of(asked.state.view) if self._shows_unseen() else None,
            "options": self._options(),
            "course": {
                "title": attempt.title,
                "text": f"{shown_text(asked)}\n{order}" if order else shown_text(asked),
                "goal": "",
                "progress": attempt.progress_text,
                "steps": [],
                "choices": self._choices(),
                "picked": list(map(str, attempt.picked)) if shows_picks else None,
                "wrong": list(map(str, attempt.wrong_picks)),
            },
        }

    def _options(self) -> list[Option]:
        """The buttons of a choice. Their chances would give the answer away, so they come later."""
        answer = self._attempt.answer
        return [
            {
                "card": str(move),
                "chance": round(chance * 100) if answer else None,
                "played": bool(answer and move in answer.given),
            }
            for move, chance in self._attempt.question.options.items()
        ]

    def _choices(self) -> list[str]:
        asked, answer = self._attempt.question, self._attempt.answer
        signs = dict.fromkeys(answer.given, "✗ ") | {asked.answer[0]: "✓ "} if answer else {}
        return [signs.get(choice, "") + answer_label(choice) for choice in asked.choices]

    @handles()
    def _do_play(self, action: Action) -> None:
        self._update(self._attempt.click(action.value))

    @handles()
    def _do_option(self, action: Action) -> None:
        is_draw = action.value == DRAW
        self._update(self._attempt.draw_on() if is_draw else self._attempt.click(action.value))

    @handles()
    def _do_turn(self, _action: Action) -> None:
        self._update(self._attempt.draw_on())

    @handles()
    def _do_choose(self, action: Action) -> None:
        self._attempt.choose(action.number("A choice", 100))
        self._update("")

    @handles()
    def _do_answer(self, _action: Action) -> None:
        self._update(self._attempt.check())

    @handles()
    def _do_next(self, _action: Action) -> None:
        if self._attempt.next():
            self.assist = False
            with self._session.user_action(None):
                self.game.restore(self._attempt.question.position)
            self._update("")
