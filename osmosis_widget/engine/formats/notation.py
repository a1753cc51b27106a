"""Reads cards and moves as people type them, into their one spelling: "7H", "TH", "draw"."""

import re
import unicodedata
from collections.abc import Iterator

from ..checks import quoted
from ..errors import NotationError

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LONGEST_TEXT = 1_000_000

CARD_FORMS = "Write a card as its rank and its suit, like 7H, 10h, Q♠ or 'seven of hearts'."
MOVE_FORMS = f"{CARD_FORMS} The other moves are 'draw' and 'redeal'."

_NUMBER_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANK_WORDS = dict(zip(["ace", *_NUMBER_WORDS, "jack", "queen", "king"], RANK_LETTERS, strict=True))
_SHORT_RANKS = {letter.lower(): letter for letter in RANK_LETTERS} | {"10": "T"}
_RANKS = _SHORT_RANKS | _RANK_WORDS
_SUITS = {
    form: suit
    for suit, name in SUIT_NAMES.items()
    for form in (suit.lower(), name, name[:-1], SUIT_SYMBOLS[suit])
}
# A rank word and a suit letter are not glued together: "aces" is not the ace of spades.
_WHOLE_MOVES = {"draw": "draw", "redeal": "redeal"} | {
    word: rank + suit
    for rank_form, rank in _RANKS.items()
    for suit_form, suit in _SUITS.items()
    if rank_form in _SHORT_RANKS or suit_form != suit.lower()
    for word in (rank_form + suit_form, suit_form + rank_form)
}

# Outline and emoji suits become plain ones, and invisible marks go. Brackets and quotes come
# along when a printed list is pasted.
_TIDY = str.maketrans(
    "♧♢♡♤❤", "♣♦♥♠♥", "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"
) | dict.fromkeys(map(ord, "[]()'\"‘’“”"), ord(" "))
_SEPARATORS = re.compile(r"[,;\n\r]")


def spellings(text: str) -> Iterator[str]:
    """Each move in `text`, in its one spelling. Raises at the first word that is none."""
    if len(text) > LONGEST_TEXT:
        raise NotationError(f"The text is longer than the limit of {LONGEST_TEXT:,} characters.")
    for phrase in _SEPARATORS.split(unicodedata.normalize("NFKC", text).translate(_TIDY)):
        typed = phrase.split()
        words = [word.lower().removesuffix(".") for word in typed]
        at = 0
        while at < len(words):
            spelling, length = _move_at_start(words[at : at + 3])
            if spelling is None:
                raise NotationError(f"{quoted(' '.join(typed[at : at + length]))} is not a card.")
            yield spelling
            at += length


def _move_at_start(words: list[str]) -> tuple[str | None, int]:
    """The move that the first words spell, or None, and how many words that took."""
    first = words[0]
    if first in _WHOLE_MOVES:
        return _WHOLE_MOVES[first], 1
    length = 3 if words[1:2] == ["of"] else 2
    last = words[length - 1] if len(words) >= length else ""
    for rank, suit in ((first, last), (last, first)):
        if rank in _RANKS and suit in _SUITS:
            return _RANKS[rank] + _SUITS[suit], length
    return None, 3 if length == 3 else 1
