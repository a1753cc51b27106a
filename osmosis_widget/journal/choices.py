"""The real choices in a journal's games, and which of them show the person's own skill.

A choice counts as it was first made, and once. So a move is *unaided* only if the person made it
themselves, before any help, and further into the deal than they had ever been. It stays so even if
it is taken back and replaced.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..analysis.review import Choice, choices_in
from ..engine.cards import Card, Move
from ..engine.errors import IllegalMoveError
from ..session.attempt import Deal
from .contents import Contents
from .facts import count_moves, count_shared_moves, moves_in
from .game_facts import AttemptRecord

_GAMES_CACHED = 2000


class ChoiceRow(NamedTuple):
    """One real choice. The four fields after `game` are those of `review(game).choices`."""

    #: The index of its game in `journal.games`.
    game: int
    move: int
    played: Move
    options: dict[Card, float]
    given_up: float
    #: Whether it came after help, or was made again, or was not the person's.
    helped: bool


class MoveLine(NamedTuple):
    """Some of the moves of a record. Each set of moves is a number with a bit for each."""

    record: AttemptRecord
    #: The moves whose choices are listed. The others are listed with another line.
    listed: int
    unaided: int

    def lists(self, move: int) -> bool:
        return bool(self.listed >> move & 1)

    def counts(self, move: int) -> bool:
        return bool((self.listed & self.unaided) >> move & 1)


def lines_of_rows(contents: Contents) -> list[list[MoveLine]]:
    """For each row: the unaided lines that other moves have replaced, and last its own line."""
    # A seed gives the same cards under any rules.
    by_deal: dict[int | Deal, list[AttemptRecord]] = {}
    for record in contents.records:
        by_deal.setdefault(record.deal if record.seed is None else record.seed, []).append(record)
    lines: dict[str, list[MoveLine]] = {}
    for records in by_deal.values():
        ids = dict.fromkeys(record.attempt_id for record in records)
        # The checkpoints hold the attempts as they stood before, with any moves since replaced.
        earlier = [record for id in ids for record in contents.attempts[id].checkpoints.values()]
        unaided = list(_unaided_lines(dict.fromkeys(earlier + records)))
        rows = [record for record in records if record.is_row]
        lines |= {row.id: _lines_of(row, rows, unaided) for row in rows}
    return [lines[row.id] for row in contents.rows]


def choice_rows(contents: Contents) -> list[ChoiceRow]:
    return [
        ChoiceRow(index, move, played, options.copy(), given_up, not line.counts(move))
        for index, lines in enumerate(lines_of_rows(contents))
        for line in lines
        for move, played, options, given_up in choices_of(line.record)
        if line.lists(move)
    ]


@functools.lru_cache(maxsize=_GAMES_CACHED)
def choices_of(record: AttemptRecord) -> list[Choice]:
    try:
        history = record.whole_history()
    except IllegalMoveError:
        return []  # `journal.game` says what is wrong with it.
    return list(choices_in(history.start, history.moves))


def _unaided_lines(records: Iterable[AttemptRecord]) -> Iterator[MoveLine]:
    """Go through one deal's records in the order of play, and find each one's new moves."""
    most_moves, cards_played = 0, set[Move]()
    # The attempts that have given the deal away to any other, by ending or by having help.
    revealing: set[str] = set()
    for record in sorted(records, key=_order_of_play):
        moves, notes = moves_in(record.moves), record.notes
        if revealing <= {record.attempt_id} and cards_played.issubset(moves):
            first = max([most_moves, *(moves.index(card) + 1 for card in cards_played)])
            if new := _first(_moves_before_help(record)) & ~_first(first) & ~notes.automatic:
                yield MoveLine(record, new, new)
        most_moves = max(most_moves, len(moves))
        cards_played.update(move for move in moves if move.card)
        if notes.help or notes.end is not None:
            revealing.add(record.attempt_id)


def _order_of_play(record: AttemptRecord) -> tuple[int, int, int, str]:
    # Updates have no stamps, so two records can tie. Replacing moves leaves fewer before the help.
    return record.played, record.changed, -_moves_before_help(record), record.id


def _moves_before_help(record: AttemptRecord) -> int:
    length, notes = count_moves(record.moves), record.notes
    return min(notes.helped_from or 0, length) if notes.help else length


def _lines_of(
    row: AttemptRecord, rows: list[AttemptRecord], unaided: list[MoveLine]
) -> list[MoveLine]:
    """A row's lines, given all the rows and all the unaided lines of its deal."""
    replaced, own = [], 0
    for line in unaided:
        if line.record.attempt_id != row.attempt_id:
            continue
        shared = _first(count_shared_moves(line.record.moves, row.moves))
        own |= line.unaided & shared
        if (dropped := line.unaided & ~shared) and row is _closest_row(line.record, rows):
            replaced.append(MoveLine(line.record, dropped, dropped))
    return [*replaced, MoveLine(row, ~_first(_moves_in_an_earlier_row(row, rows)), own)]


def _closest_row(record: AttemptRecord, rows: list[AttemptRecord]) -> AttemptRecord:
    """Of the rows with this record's attempt, the first that shares the most moves with it."""
    own = (row for row in rows if row.attempt_id == record.attempt_id)
    return max(own, key=lambda row: count_shared_moves(record.moves, row.moves))


def _moves_in_an_earlier_row(row: AttemptRecord, rows: list[AttemptRecord]) -> int:
    """How many of its first moves belong to the row that it branched off from."""
    if not (inherited := row.notes.inherited):
        return 0
    earlier = (other for other in rows[: rows.index(row)] if other.deal == row.deal)
    shared = (count_shared_moves(row.moves, other.moves) for other in earlier)
    return min(inherited, max(shared, default=0))


def _first(count: int) -> int:
    """The set of a game's first `count` moves."""
    return (1 << count) - 1
