"""Lessons in a journal. A lesson is known by its position and goal, so its words may change."""

import functools
import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine.errors import IllegalMoveError
from ..engine.game import history_of
from ..engine.history import History, replayed
from ..engine.language import in_english
from ..engine.rules import changed_options
from ..teaching.curriculum import LESSONS, REPLACED
from ..teaching.lesson import Lesson
from ..teaching.lesson_attempt import LessonResult
from .contents import Contents
from .facts import Fields, moves_in, moves_text, time_text
from .store import JournalStore


class SavedLesson(NamedTuple):
    """A lesson as it was left."""

    result: LessonResult
    history: History
    #: The stamp of the latest visit, or 0 if there has been none.
    visited: int
    key: str
    #: The keys under which format 1 knew it, separated by spaces.
    old_keys: str


def lesson_key(lesson: Lesson, title: str | None = None) -> str:
    """A hash of the lesson's position and goal, which must never change.

    Format 1 hashed the title too. Giving `title` makes the key that the lesson had under it.
    """
    start, goal = lesson.position.state, lesson.goal
    rows = [[*row[:1], *sorted(row[1:])] for row in start.foundations]
    piles = [rows, start.reserves, start.waste, start.stock, start.redeals_used]
    content = [
        title,
        changed_options(start.rules),
        piles,
        sorted(goal) if isinstance(goal, tuple) else goal,
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def saved_lessons(store: JournalStore | None, lessons: Sequence[Lesson]) -> list[SavedLesson]:
    """Each lesson as the journal has it. Without a journal, each is at its start."""
    facts = store.contents.facts("lesson") if store else []
    titled_keys = {(fields["lesson"], fields["title"]) for fields in facts}
    saved = []
    for lesson, key in zip(lessons, _keys_of(lessons, facts), strict=True):
        is_repeat = key != lesson_key(lesson)
        was = {old for old, title in titled_keys if old == lesson_key(lesson, title)}
        old_keys = [] if is_repeat else sorted(was)
        own = [fields for fields in facts if fields["lesson"] in (key, *old_keys)]
        history = _history_of(lesson, own)
        if not is_repeat and (credit := _credit_from_earlier_deal(lesson, facts)):
            own, old_keys = credit + own, [*old_keys, credit[0]["lesson"]]
        result = result_of(own)._replace(title=lesson.title) if own else LessonResult(lesson.title)
        visited = own[-1]["stamp"] if own else 0
        saved.append(SavedLesson(result, history, visited, key, " ".join(old_keys)))
    return saved


def _keys_of(lessons: Sequence[Lesson], facts: list[Fields]) -> list[str]:
    """A key of its own for each lesson. A repeated position and goal gets "/1", "/2" and so on.

    Among such twins, a key goes to the only one under whose title it was first completed, or else
    first used, so that reordering them moves no credit. The other keys go in order.
    """
    titles: dict[str, str] = {}
    for fields in sorted(facts, key=lambda fields: not fields["completed"]):
        titles.setdefault(fields["lesson"], fields["title"])
    twins: dict[str, list[int]] = {}
    for number, lesson in enumerate(lessons):
        twins.setdefault(lesson_key(lesson), []).append(number)
    keys: dict[int, str] = {}
    for shared, numbers in twins.items():
        free = []
        for key in [shared, *(f"{shared}/{n}" for n in range(1, len(numbers)))]:
            owners = [n for n in numbers if lessons[n].title == titles.get(key)]
            if len(owners) == 1 and owners[0] not in keys:
                keys[owners[0]] = key
            else:
                free.append(key)
        keys.update(zip([n for n in numbers if n not in keys], free, strict=True))
    return [keys[number] for number in range(len(lessons))]


def _credit_from_earlier_deal(lesson: Lesson, facts: list[Fields]) -> list[Fields]:
    """The format 1 facts of the lesson that this one replaced, if it was completed."""
    for present, earlier in REPLACED.items():
        if lesson_key(present) == lesson_key(lesson):
            key = lesson_key(earlier, earlier.title)
            own = [fields for fields in facts if fields["lesson"] == key]
            if any(fields["completed"] for fields in own):
                return own
    return []


def facts_by_lesson(contents: Contents) -> list[list[Fields]]:
    """Each lesson's facts, oldest first, with the most lately visited lesson last."""
    facts = contents.facts("lesson")
    # A format 1 key belongs to the lesson that names it, or to a built-in one that had it.
    renamed = _built_in_keys() | {
        old: fields["lesson"] for fields in facts for old in (fields.get("was") or "").split()
    }
    grouped: dict[str, list[Fields]] = {}
    for fields in facts:
        key: str = fields["lesson"]
        grouped.setdefault(renamed.get(key, key), []).append(fields)
    return sorted(grouped.values(), key=lambda own: own[-1]["stamp"])


@functools.cache
@in_english
def _built_in_keys() -> dict[str, str]:
    """The key of each built-in lesson, by its format 1 key."""
    return {lesson_key(lesson, lesson.title): lesson_key(lesson) for lesson in LESSONS}


def result_of(facts: list[Fields]) -> LessonResult:
    """What one lesson's facts add up to. Each count is the highest that any fact has."""
    completions = [fields for fields in facts if fields["completed"]]
    until_completed = facts[: facts.index(completions[0]) + 1] if completions else facts
    return LessonResult(
        facts[-1]["title"],
        bool(completions),
        max(fields["mistakes"] for fields in facts),
        max(fields["hints"] for fields in facts),
        any(fields["shown"] for fields in until_completed),
    )


def add_lesson(
    store: JournalStore, saved: SavedLesson, result: LessonResult, history: History | None
) -> None:
    """Record a visit. Without `history` the moves stay as they are: they may be another table's."""
    fields = {"when": time_text(), "lesson": saved.key, **result._asdict()}
    if saved.old_keys:
        fields["was"] = saved.old_keys
    if history is not None:
        fields |= {"at": history.cursor, "moves": moves_text(history.line)}
    store.add_fact("lesson", fields)


def _history_of(lesson: Lesson, facts: list[Fields]) -> History:
    history = history_of(lesson.position)
    for fields in reversed(facts):
        if fields.get("moves") is not None:
            with suppress(IllegalMoveError):
                moves = moves_in(fields["moves"])
                return replayed(history.start, None, moves, min(fields.get("at") or 0, len(moves)))
    return history
