"""Counts deals played and won."""

from typing import NamedTuple

from ..engine.state import State
from ..notebook.feed import Progress


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0


class Scorekeeper:
    """A deal counts from its first move, and only once however often it is replayed."""

    def __init__(self) -> None:
        self._is_won: dict[State, bool] = {}
        self._given_up: set[State] = set()
        self._won = 0
        self._streak = 0
        # The deal that can still lengthen the streak. Leaving it unwon ends the streak.
        self._at_stake: State | None = None

    def give_up(self, deal: State) -> None:
        """Keep a win by the solver from counting as the player's."""
        self._given_up.add(deal)

    def note(self, progress: Progress) -> Tally:
        deal = progress.start
        if progress.begun and deal not in self._is_won:
            self._is_won[deal] = False
        if progress.begun and not self._is_won[deal]:
            if self._at_stake not in (None, deal):
                self._streak = 0
            self._at_stake = deal
            if progress.status == "won" and deal not in self._given_up:
                self._is_won[deal], self._at_stake = True, None
                self._won += 1
                self._streak += 1
        is_alive = self._at_stake is None or (
            self._at_stake == deal and progress.status == "playing"
        )
        return Tally(len(self._is_won), self._won, self._streak if is_alive else 0)
