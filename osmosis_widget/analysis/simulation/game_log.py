"""The moves of every game in a run, in a few bytes each.

Asking the player again would not do: it may draw on a clock, or have been redefined since.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules import Rules

_GAMES_PER_BLOCK = 256
#: A small window suits short blocks, and zlib's usual one would take a quarter of a megabyte.
_WINDOW_BITS = 11
_MEMORY_LEVEL = 4


class Choices:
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


class Entry(NamedTuple):
    seed: int
    #: The `number` of its `Choices`.
    choices: int
    #: The number of moves, if the game was stopped before it was won or lost.
    stopped_at: int | None = None


class _Block(NamedTuple):
    lowest_seed: int
    highest_seed: int
    packed: bytes


class MoveLog:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._blocks: list[_Block] = []
        self._loose: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self._loose.append(entry)
        if len(self._loose) >= _GAMES_PER_BLOCK:
            self.pack()

    def pack(self) -> None:
        if self._loose:
            seeds = [entry.seed for entry in self._loose]
            self._blocks.append(_Block(min(seeds), max(seeds), _packed(self._loose)))
            self._loose = []

    def game(self, seed: int) -> Game | None:
        """The first game that was played with this seed, among those packed."""
        for block in self._blocks:
            if block.lowest_seed <= seed <= block.highest_seed:
                for entry in _unpacked(block.packed):
                    if entry.seed == seed:
                        return _replayed(entry, self._rules)
        return None


def _packed(entries: list[Entry]) -> bytes:
    """A line for each game. A seed is written as its step from the last, which is nearly free."""
    lines = []
    last_seed = 0
    for seed, choices, stopped_at in entries:
        numbers = [seed - last_seed, choices]
        if stopped_at is not None:
            numbers.append(stopped_at)
        lines.append(" ".join(f"{number:x}" for number in numbers))
        last_seed = seed
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)
    return packer.compress("\n".join(lines).encode()) + packer.flush()


def _unpacked(packed: bytes) -> Iterator[Entry]:
    seed = 0
    for line in zlib.decompress(packed).splitlines():
        step, *rest = (int(number, 16) for number in line.split())
        seed += step
        yield Entry(seed, *rest)


def _replayed(entry: Entry, rules: Rules) -> Game:
    game = Game(entry.seed, rules)
    choices = entry.choices
    while game.status == "playing" and game.length != entry.stopped_at:
        legal = game.legal_moves()
        choices, place = divmod(choices, len(legal))
        game.play(legal[place])
    return game
