"""Keeps each game's score in the journal, so that My games need not work it out again."""

import weakref
from collections.abc import Iterator
from contextlib import suppress

from ..engine.errors import IllegalMoveError
from ..session.scoring import BackgroundWork, GameScore, scoring_steps
from .contents import Contents
from .facts import Fields, fingerprint, line_of
from .game_facts import AttemptRecord
from .store import JournalStore

_work: weakref.WeakKeyDictionary[JournalStore, BackgroundWork] = weakref.WeakKeyDictionary()


def score_fact(contents: Contents, record: AttemptRecord) -> Fields | None:
    """The "score" fact for this game as it now stands, if there is one."""
    return contents.scores.get(_key(record))


def add_score(store: JournalStore, record: AttemptRecord, score: GameScore | None) -> None:
    """None is the score of a game whose moves cannot be replayed."""
    choices = (
        [[each.choice.move, round(each.choice.given_up, 4)] for each in score.choices]
        if score
        else []
    )
    fields = {
        "fact": "score",
        "of": _key(record),
        "choices": choices,
        "winnable": score and score.winnable,
    }
    # The last table may have closed while the game was being scored.
    if store.writer.followers and not score_fact(store.contents, record):
        store.add(line_of(fields))


def score_in_background(store: JournalStore, records: list[AttemptRecord]) -> None:
    """Score these games one by one, for as long as a table has the journal open."""
    work = _work.setdefault(store, BackgroundWork())
    if records and not work.is_running:
        work.start(_score_all(store, records))


def _score_all(store: JournalStore, records: list[AttemptRecord]) -> Iterator[None]:
    for record in records:
        if not store.writer.followers:
            return
        score = None
        with suppress(IllegalMoveError):
            score = yield from scoring_steps(record.history_to_score())
        add_score(store, record, score)
        yield


def _key(record: AttemptRecord) -> str:
    """The attempt's id and a fingerprint of the moves that were scored."""
    return f"{record.attempt_id} {fingerprint(record.moves)}"
