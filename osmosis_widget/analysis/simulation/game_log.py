"""Stores the row and the moves of every game in a run, in a few bytes each.

The moves are stored because asking the player again might give others: it may depend on the clock,
or have been edited since.
"""

import functools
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
    """One game of a run: its row, and its moves as a number."""

    row: Row
    #: The `number` of its `MoveNumber`. The solver has none, since it can find its moves again.
    move_number: int = 0


def replayed(played: Played, rules: Rules) -> Game:
    """The game with the moves that were played in it."""
    game = Game(played.row.seed, rules)
    number = played.move_number
    for _ in range(played.row.moves or 0):
        legal = game.legal_moves()
        number, place = divmod(number, len(legal))
        game.play(legal[place])
    return game


class _Block(NamedTuple):
    """Some games, compressed together, with what can be known without unpacking them."""

    lowest_seed: int
    highest_seed: int
    #: How many games had each of `_OUTCOMES`.
    counts: tuple[int, ...]
    row_type: type[Row]
    packed: bytes


class GameLog:
    """The games of one run, compressed. Add them all, call `pack`, and only then read them."""

    # How the run was made, which is also how its games are judged later.
    # Pickles of earlier releases have neither, and so get these.
    n_jobs = 1
    progress = True

    def __init__(self, deals_asked_for: int, n_jobs: int, progress: bool) -> None:
        self.deals_asked_for, self.n_jobs, self.progress = deals_asked_for, n_jobs, progress
        self._blocks: list[_Block] = []
        self._loose: list[Played] = []

    def __getstate__(self) -> dict[str, object]:
        # The pickle may be opened where there is no joblib, or fewer cores.
        return vars(self) | {"n_jobs": 1}

    @functools.cached_property
    def given_up(self) -> dict[Played, float]:
        """The chance given up in each game that has been judged so far."""
        return {}

    def add(self, played: Played) -> None:
        self._loose.append(played)
        if len(self._loose) >= _GAMES_PER_BLOCK:
            self.pack()

    def pack(self) -> None:
        """Compress the games that have been added since the last block."""
        if self._loose:
            # One assignment, so that an interrupt cannot leave a game in both lists.
            self._blocks, self._loose = [*self._blocks, _block_of(self._loose)], []

    def outcomes(self) -> Counter[Outcome]:
        totals = map(sum, zip(*(block.counts for block in self._blocks), strict=True))
        return Counter(dict(zip(_OUTCOMES, totals, strict=False)))

    def games(self) -> Iterator[Played]:
        shared: dict[object, Any] = {}
        for block in self._blocks:
            yield from _games_in(block, shared)

    def rows(self) -> Iterator[Row]:
        return (played.row for played in self.games())

    def find(self, seed: int) -> Played | None:
        """The first game with this seed."""
        for block in self._blocks:
            if block.lowest_seed <= seed <= block.highest_seed:
                for played in _games_in(block, {}):
                    if played.row.seed == seed:
                        return played
        return None


def _block_of(games: list[Played]) -> _Block:
    """Compresses games. They go by column, and each seed as a step from the last, to be smaller."""
    rows = [played.row for played in games]
    seeds, _won, outcomes, *other_columns = zip(*rows, strict=True)
    steps = [seed - last for last, seed in itertools.pairwise([0, *seeds])]
    codes = [_OUTCOMES.index(outcome) for outcome in outcomes]
    # In hexadecimal, since Python refuses to write a very long number in decimal.
    moves = " ".join(f"{played.move_number:x}" for played in games)
    text = json.dumps([steps, codes, moves, *other_columns], separators=(",", ":"))
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)
    packed = packer.compress(text.encode()) + packer.flush()
    counts = tuple(outcomes.count(outcome) for outcome in _OUTCOMES)
    return _Block(min(seeds), max(seeds), counts, type(rows[0]), packed)


def _games_in(block: _Block, shared: dict[object, Any]) -> Iterator[Played]:
    """Unpacks a block. Equal values are looked up in `shared`, so that rows hold one copy."""
    steps, codes, moves, *other_columns = json.loads(zlib.decompress(block.packed))
    columns = itertools.accumulate(steps), codes, moves.split(), *other_columns
    for seed, code, digits, *others in zip(*columns, strict=True):
        outcome = _OUTCOMES[code]
        values = [shared.setdefault(value, value) for value in others]
        yield Played(block.row_type(seed, outcome == "won", outcome, *values), int(digits, 16))
