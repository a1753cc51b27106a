"""The real choices in a journal's games, and which of them the person made unaided."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from ....analysis.review import Choice, choices_in
from ....engine.cards import Card, Move
from ....engine.errors import IllegalMoveError
from ...attempt import Deal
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
    #: Whether an earlier attempt at the deal had already shown how it turns out.
    is_replay: bool

    def is_helped(self, move: int) -> bool:
        notes = self.record.notes
        is_after_help = bool(notes.help) and move >= (notes.helped_from or 0)
        return self.is_replay or is_after_help or bool(notes.automatic >> move & 1)


def authorships(rows: list[GameRecord]) -> Iterator[Authorship]:
    """One for each row, in the same order."""
    by_deal: dict[Deal, list[GameRecord]] = {}
    for record in rows:
        earlier = by_deal.setdefault(record.deal, [])
        inherited = record.notes.inherited or 0
        if inherited:
            shared = (count_shared_moves(record.moves, other.moves) for other in reversed(earlier))
            inherited = _largest_up_to(inherited, shared)
        is_replay = any(
            other.notes.end is not None and other.played < record.begun for other in earlier
        )
        earlier.append(record)
        yield Authorship(record, inherited, is_replay)


def choice_rows(rows: list[GameRecord]) -> list[ChoiceRow]:
    return [
        ChoiceRow(
            index,
            choice.move,
            choice.played,
            choice.options.copy(),
            choice.given_up,
            authorship.is_helped(choice.move),
        )
        for index, authorship in enumerate(authorships(rows))
        for choice in _choices_of(authorship.record)
        if choice.move >= authorship.inherited
    ]


def _largest_up_to(most: int, counts: Iterator[int]) -> int:
    largest = 0
    for count in counts:
        if (largest := max(largest, count)) >= most:
            return most
    return largest


@functools.lru_cache(maxsize=_GAMES_CACHED)
def _choices_of(record: GameRecord) -> list[Choice]:
    try:
        history = record.history_to_score()
    except IllegalMoveError:
        return []  # `journal.game` says what is wrong with it.
    return list(choices_in(history.start, history.moves))
