"""The widget for answering questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..engine.display.marks import read_marks
from ..engine.formats.files import FilePath
from ..engine.game import game_at
from ..engine.locking import LOCK
from ..session.commentary.messages import Message
from ..session.storage.journal.courses import saved_quiz, write_quiz
from ..session.storage.journal.reader import Journal, open_store
from ..teaching.quiz_attempt import QuizAttempt
from .actions import Action, handles
from .board_snapshot import Json, memory_of
from .course import Course, tie_to_journal
from .snapshot import option_list
from .table import Layout, TableWidget, Theme, not_none


class Quiz(Course, TableWidget):
    """Questions on real positions. The same seed gives the same questions.

    Arguments
        seed     the number of the quiz; random if left out
        length   how many questions to ask before giving a score; endless if left out
        kinds    any of "playable", "why-not", "first" and "suit"
        journal  a file that keeps the answers, and resumes the quiz

    The settings are those of OsmosisWidget, but for `assist`, which would give the answer away.

    To read: `seed`, `completed`, `results`.
    """

    _keywords = ("seed", "length", "kinds", "journal")
    # Assist would give the answer away, so it comes on only once that has been given.
    _settings = ("four_color", "theme", "controls", "disabled")

    def __init__(
        self,
        seed: int | None = None,
        length: int | None = None,
        kinds: str | Iterable[str] | None = None,
        *,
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
        store = None if journal is None else open_store(journal)
        if store:
            self._attempt = saved_quiz(store.read(), seed, length, kinds)
        else:
            self._attempt = QuizAttempt(seed, length, kinds)
        with LOCK:
            game = game_at(self._attempt.question.position)
            super().__init__(game, store, assist=self._attempt.answer is not None, **settings)
            self._take_in("")
            self._stores = tie_to_journal(self._session, store)

    @property
    def seed(self) -> int:
        return self._attempt.seed

    def _take_in(self, sentence: str) -> None:
        """Follow what the attempt has just done. Without a sentence, its verdict is said."""
        attempt = self._attempt
        self._session.say(Message(sentence) if sentence else self._commentary())
        self.assist = attempt.answer is not None
        if self._journal:
            write_quiz(self._journal, attempt)
        self._publish("results", attempt.answers)
        self._publish("completed", tuple(answer.number for answer in attempt.answers))

    def _commentary(self) -> Message:
        attempt = self._attempt
        if not (answer := attempt.answer):
            return Message(attempt.verdict_text)
        is_on_table = not attempt.question.choices and not attempt.question.options
        marks = read_marks(attempt.question.answer) if is_on_table else ()
        return Message(attempt.verdict_text, "good" if answer.correct else "bad", marks)

    def _all_marks(self) -> tuple[str, ...]:
        subject = self._attempt.question.subject
        return (*self._marks, subject) if subject else self._marks

    def _picture_caption(self) -> str:
        asked = self._attempt.question
        lines = [asked.text, *(f"– {choice}" for choice in asked.choices)]
        return self._caption or "\n".join(lines)

    def _controls(self) -> dict[str, bool]:
        attempt = self._attempt
        if attempt.answer:
            return {} if attempt.is_over else {"next": True}
        return {"answer": bool(attempt.picked)} if attempt.takes_several else {}

    def _own_parts(self) -> Json:
        attempt, asked, answer = self._attempt, self._attempt.question, self._attempt.answer
        of = "" if attempt.length is None else f" of {attempt.length}"
        told = Message("", chances=asked.options, chosen=answer.given[0]) if answer else Message("")
        shows_picks = attempt.takes_several or attempt.picked
        return {
            # No card moves in a quiz, and where one would land is the answer.
            "landings": {},
            "memory": memory_of(asked.position.view) if asked.options else None,
            "options": option_list(asked.options, told),
            "course": {
                "title": f"Question {attempt.number + 1}{of}",
                "text": asked.text,
                "goal": "",
                "progress": attempt.progress_text,
                "steps": [],
                "choices": self._choices(),
                "picked": list(map(str, attempt.picked)) if shows_picks else None,
            },
        }

    def _choices(self) -> list[str]:
        asked, answer = self._attempt.question, self._attempt.answer
        signs = dict.fromkeys(answer.given, "✗ ") | {asked.answer[0]: "✓ "} if answer else {}
        return [signs.get(choice, "") + choice for choice in asked.choices]

    @handles()
    def _do_play(self, action: Action) -> None:
        self._take_in(self._attempt.click(action.value))

    _do_option = _do_play

    @handles()
    def _do_turn(self, _action: Action) -> None:
        self._session.say(Message("The cards stay as they lie in the quiz."))

    @handles()
    def _do_choose(self, action: Action) -> None:
        self._attempt.choose(action.number("A choice", 100))
        self._take_in("")

    @handles()
    def _do_answer(self, _action: Action) -> None:
        self._take_in(self._attempt.check())

    @handles()
    def _do_next(self, _action: Action) -> None:
        if self._attempt.next():
            self.assist = False
            with self._session.user_action(None):
                self.game.restore(game_at(self._attempt.question.position))
            self._take_in("")
