"""Quizzes in a journal: the answers given, and the place reached in each quiz."""

from collections.abc import Iterable

from ....teaching.quiz_attempt import Answer, QuizAttempt
from .contents import Contents
from .facts import Fields, time_text
from .store import JournalStore


def first_answers(contents: Contents) -> list[Fields]:
    """The first answer to each question, oldest first."""
    first: dict[tuple[int, str, int], Fields] = {}
    for fields in contents.facts("answer"):
        first.setdefault((int(fields["seed"]), fields["kinds"], fields["number"]), fields)
    return list(first.values())


def answer_in(fields: Fields) -> Answer:
    answer = Answer(*map(fields.__getitem__, Answer._fields))
    return answer._replace(given=tuple(answer.given), answer=tuple(answer.answer))


def saved_quiz(
    store: JournalStore, seed: int | None, length: int | None, kinds: str | Iterable[str] | None
) -> QuizAttempt:
    """The quiz as it was left. Without a seed, the latest of this length and these kinds."""
    fresh = QuizAttempt(seed, length, kinds)
    names = " ".join(fresh.kinds)
    with store.contents() as contents:
        places = [fields for fields in contents.facts("quiz") if fields["kinds"] == names]
        answered = [fields for fields in first_answers(contents) if fields["kinds"] == names]
    alike = [int(fields["quiz"]) for fields in places if fields.get("length") == fresh.length]
    seed = alike[-1] if seed is None and alike else fresh.seed
    answers = [answer_in(fields) for fields in answered if int(fields["seed"]) == seed]
    own = [fields for fields in places if int(fields["quiz"]) == seed]
    number, picked = (own[-1]["at"], own[-1]["picked"].split()) if own else (None, [])
    return QuizAttempt(seed, length, fresh.kinds, answers, number, picked)


def write_quiz(store: JournalStore, attempt: QuizAttempt) -> None:
    """Record the answer to the question on the table, if it is new, and the place reached."""
    seed, kinds = str(attempt.seed), " ".join(attempt.kinds)
    with store.contents() as contents:
        known = {(each["seed"], each["kinds"], each["number"]) for each in contents.facts("answer")}
        latest = contents.facts("quiz")[-1:]
    if (answer := attempt.answer) and (seed, kinds, answer.number) not in known:
        store.add_fact(
            "answer", {"when": time_text(), "seed": seed, "kinds": kinds, **answer._asdict()}
        )
    place = {"quiz": seed, "kinds": kinds, "length": attempt.length, "at": attempt.number}
    place["picked"] = " ".join(attempt.picked)
    if not latest or not place.items() <= latest[0].items():
        store.add_fact("quiz", place)
