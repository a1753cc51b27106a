"""Seeds and shuffles. Saved games depend on every order made here, so none may ever change."""

import random
from collections.abc import Callable, Sequence

from .cards import RANKS, Card, card_of
from .checks import whole_number
from .errors import OsmosisError
from .rules import PRESETS

HIGHEST_SEED = 10**20 - 1
_FIRST_LONG_SEED = 32000
_BY_RANK = [card_of(rank, suit) for rank in RANKS for suit in "CDHS"]
_BY_SUIT = [card_of(rank, suit) for suit in "CSHD" for rank in RANKS]


def as_seed(seed: object) -> int:
    """A caller's `seed` argument, checked. None gives a random seed, short enough to read out."""
    if seed is None:
        return random.SystemRandom().randrange(1, 10**9)
    if isinstance(seed, str) and seed in PRESETS:
        raise OsmosisError(f"The seed comes first. To choose the rules, write rules={seed!r}.")
    return whole_number(seed, "A seed", 0, HIGHEST_SEED)


def shuffled_deck(seed: int) -> list[Card]:
    """The deck in dealing order, as for that game number in PySolFC."""
    if seed >= _FIRST_LONG_SEED:
        return _shuffled(_BY_SUIT, random.Random(seed).random)[::-1]
    deck = _BY_RANK.copy()
    for i in range(51, 0, -1):
        seed = (214013 * seed + 2531011) & 0x7FFFFFFF
        j = (seed >> 16) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck[::-1]


def reshuffled(waste: Sequence[Card], redeals_used: int) -> tuple[Card, ...]:
    """The shuffled waste. The order depends only on the arguments, so undo and replay agree."""
    seed = redeals_used
    for card in waste:
        seed = seed * 53 + card.bit.bit_length()
    return tuple(_shuffled(waste, random.Random(seed).random))


def _shuffled(cards: Sequence[Card], fraction: Callable[[], float]) -> list[Card]:
    # Of the random module, only random() is promised to stay the same across Python versions.
    deck = list(cards)
    for i in range(len(deck) - 1, 0, -1):
        j = int(fraction() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    return deck
