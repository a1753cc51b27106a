"""Answers in a journal: how one is written, and which question each one belongs to.

An answer to a seeded quiz names the seed, the kinds and the number, from which its question can be
generated again. An answer to any other question carries the question itself.
"""

from datetime import datetime
from typing import NamedTuple

from ..engine.cards import Move
from ..engine.formats.records import read_rules, read_start
from ..engine.game import game_at
from ..engine.positions import position_arguments
from ..engine.rules import changed_options
from ..teaching.answer_keys import SEEDED_KINDS
from ..teaching.question_list import GivenQuestions, QuestionList, SeededQuestions
from ..teaching.questions import Answer, Question, question_from_chances, question_key
from ..teaching.seeded_questions import question
from .contents import Contents
from .facts import Fields, read_time


class AnswerRow(NamedTuple):
    """One row of `journal.answers`. `seed` is None if the quiz was given its questions."""

    seed: int | None
    number: int
    kind: str
    question: str
    given: tuple[str, ...]
    answer: tuple[str, ...]
    correct: bool
    explanation: str
    when: datetime


def seed_in(fields: Fields) -> int | None:
    return None if fields.get("seed") is None else int(fields["seed"])


def answer_in(fields: Fields) -> Answer:
    answer = Answer(*map(fields.__getitem__, Answer._fields))
    return answer._replace(given=tuple(answer.given), answer=tuple(answer.answer))


def answer_row(fields: Fields) -> AnswerRow:
    return AnswerRow(seed_in(fields), *answer_in(fields), read_time(fields["when"]))


def asking_of(fields: Fields) -> tuple[object, ...]:
    """Identifies one asking of a question. Only the first answer to each asking counts."""
    if fields.get("puzzle"):
        return "puzzle", fields.get("key"), fields["number"]
    if (seed := seed_in(fields)) is None:
        return fields["key"], fields["round"]
    return seed, fields["kinds"], fields["number"]


def first_answers(contents: Contents) -> list[Fields]:
    """The first answer to each asking, oldest first."""
    first: dict[tuple[object, ...], Fields] = {}
    for fields in contents.facts("answer"):
        first.setdefault(asking_of(fields), fields)
    return list(first.values())


def question_fields(asked: Question) -> Fields:
    """What `question_in` needs, besides an answer's own fields, to make the question again."""
    return {
        "rules": changed_options(asked.state.rules),
        "position": position_arguments(asked.state),
        "card": asked.card,
        "options": asked.options,
    }


def question_in(fields: Fields) -> Question | None:
    """The question that was answered, or None if the line has been edited into nonsense."""
    kind, text = fields["kind"], fields["question"]
    if (seed := seed_in(fields)) is not None:
        return question(seed, fields["number"], (kind,)) if kind in SEEDED_KINDS else None
    try:
        saved = fields["asked"]
        state, _ = read_start(saved["position"], read_rules(saved["rules"]))
        if kind not in ("suit", "choice"):
            return Question(game_at(state), kind, saved["card"], text)
        chances = {Move(move): float(chance) for move, chance in saved["options"].items()}
        is_sound = all(0 <= chance <= 1 for chance in chances.values()) and all(
            state.row_for(move.card) is not None for move in chances if move.card
        )
        return question_from_chances(state, kind, chances, text) if is_sound else None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return None


def answers_by_question(answers: list[Fields]) -> dict[str, list[Fields]]:
    """The answers under the key of their question, whichever quiz asked it, oldest first."""
    by_key: dict[str, list[Fields]] = {}
    for fields in answers:
        # Format 1 has no keys, so its questions are generated again from their seeds.
        if key := fields.get("key") or ((asked := question_in(fields)) and question_key(asked)):
            by_key.setdefault(key, []).append(fields)
    return by_key


def answers_to(answers: list[Fields], questions: QuestionList) -> list[AnswerRow]:
    """The first answer to each of a quiz's questions, numbered as that quiz numbers them.

    An answer to a puzzle is practice, so it is never one of them.
    """
    if isinstance(questions, SeededQuestions) and questions.length is None:
        numbers = sorted({each["number"] for each in answers if seed_in(each) == questions.seed})
        numbered = [(number, questions.at(number)) for number in numbers]
    else:
        numbered = list(enumerate(questions.all))
    by_question = answers_by_question([fields for fields in answers if not fields.get("puzzle")])
    rows, listed = [], set()
    for number, asked in numbered:
        key = question_key(asked)
        found = by_question.get(key, [])
        if key in listed and isinstance(questions, GivenQuestions):
            # A question that is listed again needs an answer of its own.
            found = [each for each in found[1:] if asking_of(each) == questions.askings[number]]
        listed.add(key)
        if found:
            rows.append(answer_row(found[0])._replace(number=number))
    return rows
