"""Lessons and quizzes in a journal."""

from collections.abc import Iterable
from contextlib import suppress

from ....engine.errors import IllegalMoveError
from ....engine.game import history_of
from ....engine.history import History, replayed
from ....teaching.lesson import Lesson, lesson_key
from ....teaching.lesson_attempt import LessonAttempt, LessonResult
from ....teaching.quiz_attempt import Answer, QuizAttempt
from .contents import Contents
from .lines import Fields, line_of, moves_in, moves_text, time_text
from .store import JournalStore


def saved_lesson(contents: Contents, lesson: Lesson) -> tuple[LessonAttempt, History]:
    """The attempt at a lesson as it was left, or a fresh one."""
    history = history_of(lesson.position)
    if not (saved := contents.lessons.get(lesson_key(lesson))):
        return LessonAttempt(lesson), history
    with suppress(IllegalMoveError):
        moves = moves_in(saved["moves"])
        history = replayed(history.start, None, moves, min(saved["at"], len(moves)))
    return LessonAttempt(
        lesson, LessonResult(*map(saved.__getitem__, LessonResult._fields))
    ), history


def last_visited(contents: Contents, lessons: Iterable[Lesson]) -> int:
    numbers = {lesson_key(lesson): number for number, lesson in enumerate(lessons)}
    return next((numbers[key] for key in reversed(list(contents.lessons)) if key in numbers), 0)


def write_lesson(
    store: JournalStore, attempt: LessonAttempt, history: History, has_moved: bool
) -> None:
    """A table that has not moved leaves the moves as they are: they may be another's, and newer."""
    key = lesson_key(attempt.lesson)
    fields = {"lesson": key, "when": time_text(), **attempt.result._asdict()}
    own = {"at": history.cursor, "moves": moves_text(history.line)}

    def lines(contents: Contents) -> list[str]:
        place = own if has_moved else contents.lessons.get(key, own)
        return [line_of(fields | {name: place[name] for name in own})]

    store.write((attempt, has_moved), lines)


def saved_quiz(
    contents: Contents, seed: int | None, length: int | None, kinds: str | Iterable[str] | None
) -> QuizAttempt:
    """The quiz as it was left. Without a seed, the latest of this length and these kinds."""
    fresh = QuizAttempt(seed, length, kinds)
    names = " ".join(fresh.kinds)
    alike = [
        int(key[0])
        for key, quiz in contents.quizzes.copy().items()
        if (key[1], quiz["length"]) == (names, fresh.length)
    ]
    seed = alike[-1] if seed is None and alike else fresh.seed
    answers = [
        answer_in(fields)
        for key, fields in contents.answers.copy().items()
        if key[:2] == (str(seed), names)
    ]
    place = contents.quizzes.get((str(seed), names), {"at": None, "picked": ""})
    return QuizAttempt(seed, length, fresh.kinds, answers, place["at"], place["picked"].split())


def answer_in(fields: Fields) -> Answer:
    answer = Answer(*map(fields.__getitem__, Answer._fields))
    return answer._replace(given=tuple(answer.given), answer=tuple(answer.answer))


def write_quiz(store: JournalStore, attempt: QuizAttempt) -> None:
    seed, kinds = str(attempt.seed), " ".join(attempt.kinds)
    if answer := attempt.answer:
        key = (seed, kinds, answer.number)
        row = {
            "question": "",
            "when": time_text(),
            "seed": seed,
            "kinds": kinds,
            **answer._asdict(),
        }
        store.write(key, lambda contents: [] if key in contents.answers else [line_of(row)])
    place = {"quiz": seed, "kinds": kinds, "length": attempt.length, "at": attempt.number}
    place["picked"] = " ".join(attempt.picked)
    store.write(
        (seed, kinds),
        lambda contents: [] if [*contents.quizzes.values()][-1:] == [place] else [line_of(place)],
    )
