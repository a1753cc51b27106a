"""Quizzes in a journal: records each answer and the place reached, and resumes from them."""

from collections.abc import Iterator

from ..engine.shuffles import as_seed
from ..teaching.puzzles import RECENT, PuzzleList
from ..teaching.question_list import GivenQuestions, QuestionList, SeededQuestions
from ..teaching.questions import Question, question_key
from ..teaching.quiz_attempt import PuzzleAttempt, QuizAttempt
from .answers import answer_in, asking_of, first_answers, question_fields, question_in, seed_in
from .facts import Fields, fingerprint, time_text
from .mistakes import to_practise
from .store import JournalStore


def latest_like(store: JournalStore, fresh: SeededQuestions) -> SeededQuestions:
    """The latest quiz of the same length and kinds, or `fresh` if there has been none."""
    places = store.contents.facts("quiz")
    for fields in reversed(places):
        if (fields["kinds"], fields.get("length")) == (" ".join(fresh.kinds), fresh.length):
            return SeededQuestions(int(fields["quiz"]), fresh.length, fresh.kinds)
    return fresh


def saved_quiz(store: JournalStore, questions: SeededQuestions | GivenQuestions) -> QuizAttempt:
    """The quiz as it was left."""
    name = _name_of(questions).items()
    places = [fields for fields in store.contents.facts("quiz") if name <= fields.items()]
    answered = first_answers(store.contents)
    if isinstance(questions, SeededQuestions):
        own = questions.seed, " ".join(questions.kinds)
        answers = [
            answer_in(each) for each in answered if (seed_in(each), each.get("kinds")) == own
        ]
    else:
        by_asking = {asking_of(fields): fields for fields in answered}
        answers = [
            answer_in(by_asking[asking])._replace(number=number)
            for number, asking in enumerate(questions.askings)
            if asking in by_asking
        ]
    number, picked = (places[-1]["at"], places[-1]["picked"].split()) if places else (None, [])
    return QuizAttempt(questions, answers, number, picked)


def saved_puzzles(store: JournalStore) -> PuzzleAttempt:
    """The puzzles as they were left."""
    places = [each for each in store.contents.facts("quiz") if isinstance(each.get("series"), int)]
    series = places[-1]["series"] if places else as_seed(None)
    puzzles, answered = PuzzleList(series, lambda: _mistakes_due(store)), _puzzle_answers(store)
    # They are numbered afresh, since the journal may have been joined from several.
    answers = [answer_in(fields)._replace(number=number) for number, fields in enumerate(answered)]
    is_on_last = (
        places and answers and places[-1]["at"] == answered[-1]["number"] == len(answers) - 1
    )
    if is_on_last and (last := question_in(answered[-1])):
        puzzles.chosen[len(answers) - 1] = last
        return PuzzleAttempt(puzzles, answers, len(answers) - 1)
    return PuzzleAttempt(puzzles, answers, None, places[-1]["picked"].split() if places else ())


def _puzzle_answers(store: JournalStore) -> list[Fields]:
    return [fields for fields in first_answers(store.contents) if fields.get("puzzle")]


def _mistakes_due(store: JournalStore) -> Iterator[Question]:
    """The mistakes to practise, but for those that were among the latest puzzles."""
    recent = {fields.get("key") for fields in _puzzle_answers(store)[-RECENT:]}
    return (asked for asked in to_practise(store) if question_key(asked) not in recent)


def write_quiz(store: JournalStore, attempt: QuizAttempt) -> None:
    """Record the answer to the question on the table, if it is new, and the place reached."""
    known = {asking_of(fields) for fields in store.contents.facts("answer")}
    latest = store.contents.facts("quiz")[-1:]
    if attempt.answer:
        fields = {"when": time_text(), **attempt.answer._asdict(), **_origin_of(attempt)}
        if asking_of(fields) not in known:
            store.add_fact("answer", fields)
    place = _name_of(attempt.questions) | {
        "length": attempt.questions.length,
        "at": attempt.number,
        "picked": " ".join(attempt.picked),
    }
    if not latest or not place.items() <= latest[0].items():
        store.add_fact("quiz", place)


def _name_of(questions: QuestionList) -> Fields:
    """The fields that say which quiz a "quiz" fact is about."""
    if isinstance(questions, SeededQuestions):
        return {"quiz": str(questions.seed), "kinds": " ".join(questions.kinds)}
    if isinstance(questions, PuzzleList):
        return {"quiz": "puzzles", "kinds": "", "series": questions.series}
    askings = " ".join(f"{key}/{number}" for key, number in questions.askings)
    return {"quiz": fingerprint(askings), "kinds": ""}


def _origin_of(attempt: QuizAttempt) -> Fields:
    """The fields that say which question an "answer" fact is about."""
    questions, asked = attempt.questions, attempt.question
    if isinstance(questions, SeededQuestions):
        kinds = " ".join(questions.kinds)
        return {"key": question_key(asked), "seed": str(questions.seed), "kinds": kinds}
    if isinstance(questions, PuzzleList):
        key = question_key(asked)
        return {"key": key, "round": asked.round, "puzzle": True, "asked": question_fields(asked)}
    key, number = questions.askings[attempt.number]
    return {"key": key, "round": number, "asked": question_fields(asked)}
