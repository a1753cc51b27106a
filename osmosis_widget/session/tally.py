"""Counts deals played and won."""

from collections.abc import Collection
from typing import NamedTuple

from .attempt import Deal, Outcome


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0


class Scorekeeper:
    """A deal counts from its first move, and only once however often it is replayed."""

    def __init__(self) -> None:
        self.won: set[Deal] = set()
        self.longest_streak = 0
        self._played: set[Deal] = set()
        #: The deals that cannot count as won, each with the help that is the reason.
        self._barred: dict[Deal, str] = {}
        self._streak = 0
        # The deal that can still lengthen the streak. Leaving it unwon ends the streak.
        self._at_stake: Deal | None = None

    def note(self, deal: Deal, outcome: Outcome, help: Collection[str], has_moved: bool) -> None:
        """Take in how a begun game stands. Only looking at an old one leaves the streak alone."""
        if deal in self.won:
            return
        if "loaded" in help:
            if outcome == "won":
                self._barred.setdefault(deal, "loaded")
            return
        if "show" in help:
            self._barred.setdefault(deal, "show")
        is_win = outcome == "won" and deal not in self._barred
        if deal in self._played and not (has_moved or is_win):
            return
        self._played.add(deal)
        if self._at_stake not in (None, deal):
            self._streak = 0
        self._at_stake = deal
        if is_win:
            self.won.add(deal)
            self._at_stake = None
            self._streak += 1
            self.longest_streak = max(self.longest_streak, self._streak)

    def barred_by(self, deal: Deal) -> str | None:
        return self._barred.get(deal)

    def tally(self, in_play: Deal | None) -> Tally:
        """`in_play` is the deal on the table, unless that is over."""
        is_alive = self._at_stake in (None, in_play)
        return Tally(len(self._played), len(self.won), self._streak if is_alive else 0)
