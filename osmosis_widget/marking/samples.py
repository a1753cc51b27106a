"""Generates sample hand-ins, so that the marking notebook can be tried without a class."""

import json
import random
import tempfile
from pathlib import Path

from ..analysis import players
from ..engine.checks import checks_keywords
from ..journal import open_store, write_quiz
from ..notebook.tutorial import Tutorial
from ..notebook.widget import OsmosisWidget
from ..teaching.question_list import HasQuestions, QuestionList, question_list_of
from ..teaching.questions import possible_answers
from ..teaching.quiz_attempt import QuizAttempt

_CHOOSER = """from osmosis_widget import players


@players.choosing
def mine(view, cards):
    return {}
"""
_BURIED = "(cards, key=lambda card: sum(other.suit == card.suit for other in view.unseen))"
#: For each pupil: lessons done, the share of answers that are right, and their chooser's pick.
_PUPILS = {
    "pupil-1": (12, 0.9, f"min{_BURIED}"),
    "pupil-2": (9, 0.6, f"max{_BURIED}"),
    "pupil-3": (4, 0.4, "cards[3]"),
}
#: Each is deleted when Python exits.
_folders: list[tempfile.TemporaryDirectory[str]] = []


@checks_keywords
def sample_hand_ins(quiz: HasQuestions) -> Path:
    """A temporary folder with three pupils' work on this quiz, and a file that is not a journal."""
    questions = question_list_of(quiz)
    _folders.append(tempfile.TemporaryDirectory(prefix="sample-hand-ins-"))
    folder = Path(_folders[-1].name)
    for pupil, (lessons, share_right, choice) in _PUPILS.items():
        journal = folder / f"{pupil}.jsonl"
        chance = random.Random(pupil)
        _take_quiz(journal, questions, share_right, chance)
        _take_lessons(journal, lessons)
        _play_games(journal, [chance.randrange(1000) for _ in range(3)])
        _write_notebook(folder / f"{pupil}.ipynb", _CHOOSER.format(choice))
    (folder / "pupil-4.jsonl").write_text("This sample is the wrong file.\n")
    return folder


def _take_quiz(
    journal: Path, questions: QuestionList, share_right: float, chance: random.Random
) -> None:
    store, attempt = open_store(journal), QuizAttempt(questions)
    for asked in questions.all:
        wrong = [each for each in possible_answers(asked) if each not in asked.answer]
        if wrong and chance.random() > share_right:
            attempt.submit((chance.choice(wrong),))
        else:
            attempt.submit(asked.answer[:1] if asked.options else asked.answer)
        write_quiz(store, attempt)
        attempt.next()


def _take_lessons(journal: Path, count: int) -> None:
    tutorial = Tutorial(journal=journal)
    for number, lesson in enumerate(tutorial.lessons[:count]):
        tutorial.current = number
        tutorial.game.play(lesson.solution)
    tutorial.close()


def _play_games(journal: Path, seeds: list[int]) -> None:
    table = OsmosisWidget(journal=journal)
    for seed in seeds:
        table.game.new_deal(seed)
        while table.game.status == "playing":
            table.game.play(players.greedy(table.game.view))
    table.close()


def _write_notebook(path: Path, code: str) -> None:
    cells = [
        {"cell_type": "code", "metadata": {}, "source": code, "outputs": [], "execution_count": 1},
        {"cell_type": "markdown", "metadata": {"tags": ["answer"]}, "source": "A sample answer."},
    ]
    path.write_text(
        json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    )
