"""The row and the moves of every game in a run, in a few bytes each.

The moves have to be kept. A player that is asked again may draw on a clock, or have been edited.
"""

import itertools
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from ...engine.game import Game
from ...engine.rules import Rules
from .rows import Outcome, Row

_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_GAMES_PER_BLOCK = 256
#: A small window suits short blocks, and zlib's usual one would take a quarter of a megabyte.
_WINDOW_BITS = 11
_MEMORY_LEVEL = 4


class MoveNumber:
    """A game's moves as one number, with a digit for each move: its place among the legal ones.

    The first move is the lowest digit, and each digit's base is the number of legal moves. So a
    forced move costs nothing, and neither does a game of first moves only.
    """

    def __init__(self) -> None:
        self.number = 0
        self._weight = 1

    def add(self, place: int, legal_moves: int) -> None:
        self.number += place * self._weight
        self._weight *= legal_moves


class Played(NamedTuple):
    row: Row
    #: The `number` of its `MoveNumber`. The solver has none, since it can find its moves again.
    choices: int = 0


def replayed(played: Played, rules: Rules) -> Game:
    game = Game(played.row.seed, rules)
    choices = played.choices
    for _ in range(played.row.moves or 0):
        legal = game.legal_moves()
        choices, place = divmod(choices, len(legal))
        game.play(legal[place])
    return game


class _Block(NamedTuple):
    lowest_seed: int
    highest_seed: int
    #: How many games had each of `_OUTCOMES`.
    counts: tuple[int, ...]
    row_type: type[Row]
    packed: bytes


class GameLog:
    """Games are added, then `pack` is called, and from then on it is only read."""

    def __init__(self, deals_asked_for: int) -> None:
        self.deals_asked_for = deals_asked_for
        self._blocks: list[_Block] = []
        self._loose: list[Played] = []

    def add(self, played: Played) -> None:
        self._loose.append(played)
        if len(self._loose) >= _GAMES_PER_BLOCK:
            self.pack()

    def pack(self) -> None:
        if self._loose:
            # One assignment, so that an interrupt cannot leave a game in both lists.
            self._blocks, self._loose = [*self._blocks, _block_of(self._loose)], []

    def outcomes(self) -> Counter[Outcome]:
        totals = map(sum, zip(*(block.counts for block in self._blocks), strict=True))
        return Counter(dict(zip(_OUTCOMES, totals, strict=False)))

    def rows(self) -> Iterator[Row]:
        shared: dict[object, Any] = {}
        for block in self._blocks:
            yield from (played.row for played in _games_in(block, shared))

    def find(self, seed: int) -> Played | None:
        """The first game with this seed."""
        for block in self._blocks:
            if block.lowest_seed <= seed <= block.highest_seed:
                for played in _games_in(block, {}):
                    if played.row.seed == seed:
                        return played
        return None


def _block_of(games: list[Played]) -> _Block:
    """Columns compress better than rows, and a seed's step from the last is nearly free."""
    rows = [played.row for played in games]
    seeds, _won, outcomes, *other_columns = zip(*rows, strict=True)
    steps = [seed - last for last, seed in itertools.pairwise([0, *seeds])]
    codes = [_OUTCOMES.index(outcome) for outcome in outcomes]
    # In hexadecimal, since Python refuses to write a very long number in decimal.
    choices = " ".join(f"{played.choices:x}" for played in games)
    text = json.dumps([steps, codes, choices, *other_columns], separators=(",", ":"))
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)
    packed = packer.compress(text.encode()) + packer.flush()
    counts = tuple(outcomes.count(outcome) for outcome in _OUTCOMES)
    return _Block(min(seeds), max(seeds), counts, type(rows[0]), packed)


def _games_in(block: _Block, shared: dict[object, Any]) -> Iterator[Played]:
    """Rows that are read with the same `shared` hold one copy of each length and error."""
    steps, codes, choices, *other_columns = json.loads(zlib.decompress(block.packed))
    columns = itertools.accumulate(steps), codes, choices.split(), *other_columns
    for seed, code, digits, *others in zip(*columns, strict=True):
        outcome = _OUTCOMES[code]
        values = [shared.setdefault(value, value) for value in others]
        yield Played(block.row_type(seed, outcome == "won", outcome, *values), int(digits, 16))
