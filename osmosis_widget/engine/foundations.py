"""The four foundation rows, and the osmosis rule that says what they take."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn

from .cards import Card, card_of
from .formats.notation import SUIT_LETTERS

ROWS = 4
_SHIFTS = {suit: 13 * index for index, suit in enumerate(SUIT_LETTERS)}
_ALL_RANKS = (1 << 13) - 1


class Foundations(tuple[tuple[Card, ...], ...]):
    """Four rows of cards in the order of play. A tuple, which also knows what fits."""

    #: The suits of the started rows, from the top.
    suits: str
    #: The cards on the rows, and those that the rows would take now, as sets of `Card.bit`.
    played: int
    fitting: int

    @classmethod
    def of(cls, rows: Iterable[Iterable[Card]]) -> Foundations:
        """Foundations with these started rows, which must be ones that play could give."""
        started = [tuple(row) for row in rows]
        foundations = cls(started + [()] * (ROWS - len(started)))
        played = sum(card.bit for row in started for card in row)
        return foundations._with_attributes("".join(row[0].suit for row in started), played)

    @property
    def base_rank(self) -> int:
        """The rank that starts a row."""
        return self[0][0].rank

    def with_card(self, card: Card) -> Foundations:
        """The rows after a card that fits has been played."""
        suits = self.suits if card.suit in self.suits else self.suits + card.suit
        rows = list(self)
        rows[suits.index(card.suit)] += (card,)
        return Foundations(rows)._with_attributes(suits, self.played | card.bit)

    def _with_attributes(self, suits: str, played: int) -> Foundations:
        """Sets the three attributes of new foundations. This is the osmosis rule."""
        fitting = 0
        ranks_above = _ALL_RANKS
        for suit in suits:
            shift = _SHIFTS[suit]
            ranks = played >> shift & _ALL_RANKS
            fitting |= (ranks_above & ~ranks) << shift
            ranks_above = ranks
        if len(suits) < ROWS:
            for suit, shift in _SHIFTS.items():
                if suit not in suits:
                    fitting |= 1 << (shift + self.base_rank - 1)
        fields = self.__dict__
        fields["suits"], fields["played"], fields["fitting"] = suits, played, fitting
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        # A view shares this object with the game, so a player must not be able to change it.
        raise AttributeError("The foundations cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def home_row(self, card: Card) -> int:
        """The row of this card's suit, or the next empty row if its suit has none yet."""
        row = self.suits.find(card.suit)
        return row if row >= 0 else len(self.suits)

    def prerequisite(self, card: Card) -> Card | None:
        """The card that this one needs, if any: its row's first card, or the one above its slot."""
        row = self.suits.find(card.suit)
        if row < 0:
            first = card_of(self.base_rank, card.suit)
            return None if first == card else first
        return card_of(card.rank, self.suits[row - 1]) if row else None

    def open_ranks(self, row: int) -> list[int]:
        """The ranks that this row would take now."""
        if row >= len(self.suits):
            return [self.base_rank] if row == len(self.suits) else []
        ranks = self.fitting >> _SHIFTS[self.suits[row]]
        return [index + 1 for index in range(13) if ranks >> index & 1]
