"""Keeps each game's rating in the journal, so that My games need not work it out again."""

import weakref
from collections.abc import Iterator
from contextlib import suppress

from ..engine.errors import IllegalMoveError
from ..session.rating import BackgroundWork, GameRating, rating_steps
from .choices import MoveLine, lines_of_rows
from .contents import Contents
from .facts import Fields, fingerprint, line_of
from .game_facts import AttemptRecord
from .store import JournalStore

_work: weakref.WeakKeyDictionary[JournalStore, BackgroundWork] = weakref.WeakKeyDictionary()


def rating_fact(contents: Contents, record: AttemptRecord) -> Fields | None:
    """The "score" fact for this game as it now stands, if there is one."""
    return contents.ratings.get(_key(record))


def add_rating(store: JournalStore, record: AttemptRecord, rating: GameRating | None) -> None:
    """None is the rating of a game whose moves cannot be replayed."""
    choices = (
        [[each.choice.move, round(each.choice.given_up, 4)] for each in rating.choices]
        if rating
        else []
    )
    fields = {
        "fact": "score",
        "of": _key(record),
        "choices": choices,
        "winnable": rating and rating.winnable,
    }
    # The last table may have closed while the game was being rated.
    if store.writer.followers and not rating_fact(store.contents, record):
        store.add(line_of(fields))


def rate_in_background(store: JournalStore, rows: list[list[MoveLine]] | None = None) -> None:
    """Rate the games that have no rating, newest first, while a table has the journal open.

    `rows` is `lines_of_rows`, if the caller has them already.
    """
    contents = store.contents
    lines = (line for row in reversed(rows or lines_of_rows(contents)) for line in row)
    records = [line.record for line in lines if not rating_fact(contents, line.record)]
    work = _work.setdefault(store, BackgroundWork())
    if records and not work.is_running:
        work.start(_rate_all(store, records))


def _rate_all(store: JournalStore, records: list[AttemptRecord]) -> Iterator[None]:
    for record in records:
        if not store.writer.followers:
            return
        rating = None
        with suppress(IllegalMoveError):
            rating = yield from rating_steps(record.whole_history())
        add_rating(store, record, rating)
        yield


def _key(record: AttemptRecord) -> str:
    """The attempt's id and a fingerprint of the moves that were rated."""
    return f"{record.attempt_id} {fingerprint(record.moves)}"
