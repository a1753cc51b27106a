"""Makes layouts: thousands of ways in which the unseen cards could lie in the hidden places.

A set of layouts is an int with a bit for each, so one `&` or `|` asks a question of them all.
"""

import functools
import math
import random


@functools.lru_cache(maxsize=32)
def layouts(cards: int, places: int, count: int) -> list[list[int]]:
    """`[place][card]` is the set of those among `count` layouts that have this card there.

    Cards beyond the number of places lie elsewhere. This is the inside-out shuffle: each card in
    turn takes a place that is already filled, whose card moves to the end, or goes there itself.
    """
    lying = [[0] * cards for _ in range(places)]
    for card in range(cards):
        for place, chosen in zip(range(places), _split_evenly(card + 1, count), strict=False):
            for displaced in range(card if place < card else 0):
                moved = lying[place][displaced] & chosen
                lying[place][displaced] ^= moved
                if card < places:
                    lying[card][displaced] |= moved
            lying[place][card] = chosen
    return lying


@functools.cache
def _split_evenly(ways: int, count: int) -> list[int]:
    """Splits the layouts into `ways` sets that are equally likely.

    While `count` is enough for every order of so many cards, the split is exact. Then it is random.
    """
    if count % math.factorial(ways) == 0:
        run = math.factorial(ways - 1)
        lots = b"".join(bytes([way]) * run for way in range(ways)) * (count // run // ways)
    else:
        # Dropping the highest bytes leaves every remainder equally likely.
        uneven = bytes(range(256 - 256 % ways, 256))
        lots = random.Random(ways).randbytes(2 * count).translate(None, uneven)[:count]
    remainders = lots.translate(bytes(lot % ways for lot in range(256)))
    as_digits = [(b"0" * way + b"1").ljust(256, b"0") for way in range(ways)]
    return [int(remainders.translate(table), 2) for table in as_digits]
