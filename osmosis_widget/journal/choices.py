"""The real choices in a journal's games, and which of them the person made unaided."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.review import Choice, choices_in
from ..engine.cards import Card, Move
from ..engine.errors import IllegalMoveError
from ..session.attempt import Deal
from .facts import count_shared_moves
from .game_facts import GameRecord

_GAMES_CACHED = 2000


class ChoiceRow(NamedTuple):
    """One real choice. The four fields after `game` are those of `review(game).choices`."""

    #: The index of its game in `journal.games`.
    game: int
    move: int
    played: Move
    options: dict[Card, float]
    given_up: float
    #: Whether it came after help, or after seeing the deal to its end, or was not the person's.
    helped: bool


class Authorship(NamedTuple):
    """Which of a row's moves are its own, and which of those show the person's skill."""

    record: GameRecord
    #: How many of its first moves belong to an earlier row, which it branched off from.
    inherited: int
    #: Whether another attempt at the deal had already ended, or had help.
    is_replay: bool

    def is_helped(self, move: int) -> bool:
        notes = self.record.notes
        is_after_help = bool(notes.help) and move >= (notes.helped_from or 0)
        return self.is_replay or is_after_help or bool(notes.automatic >> move & 1)


def authorships(records: list[GameRecord]) -> Iterator[Authorship]:
    """One for each of the records that is a row. The others can have given help too."""
    # A seed gives the same cards under any rules.
    by_deal: dict[int | Deal, list[GameRecord]] = {}
    attempts_at_its_deal = [
        by_deal.setdefault(record.deal if record.seed is None else record.seed, [])
        for record in records
    ]
    for record, attempts in zip(records, attempts_at_its_deal, strict=True):
        attempts.append(record)
    for record, attempts in zip(records, attempts_at_its_deal, strict=True):
        if record.is_row:
            is_replay = len(attempts) > 1 and any(_told_of(record, other) for other in attempts)
            yield Authorship(record, _moves_in_an_earlier_row(record, attempts), is_replay)


def choice_rows(records: list[GameRecord]) -> list[ChoiceRow]:
    return [
        ChoiceRow(
            index,
            choice.move,
            choice.played,
            choice.options.copy(),
            choice.given_up,
            authorship.is_helped(choice.move),
        )
        for index, authorship in enumerate(authorships(records))
        for choice in _choices_of(authorship.record)
        if choice.move >= authorship.inherited
    ]


def _told_of(record: GameRecord, other: GameRecord) -> bool:
    """Whether another attempt at the deal had ended, or had help, before this one's latest move.

    A branch does not count, since going back from it is noted as this attempt's own help.
    """
    is_separate = other.game != record.game and other.notes.inherited is None
    has_told = other.notes.end is not None or bool(other.notes.help)
    return is_separate and has_told and other.played < record.played


def _moves_in_an_earlier_row(record: GameRecord, attempts: list[GameRecord]) -> int:
    if not (inherited := record.notes.inherited):
        return 0
    most = 0
    for other in reversed(attempts[: attempts.index(record)]):
        if other.is_row and other.deal == record.deal:
            most = max(most, count_shared_moves(record.moves, other.moves))
        if most >= inherited:
            return inherited
    return most


@functools.lru_cache(maxsize=_GAMES_CACHED)
def _choices_of(record: GameRecord) -> list[Choice]:
    try:
        history = record.history_to_score()
    except IllegalMoveError:
        return []  # `journal.game` says what is wrong with it.
    return list(choices_in(history.start, history.moves))
