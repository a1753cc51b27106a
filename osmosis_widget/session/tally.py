"""The tally: deals played, deals won and the streak, worked out from the results of attempts."""

import itertools
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from .attempt import Deal, Notes, Outcome


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0


class AttemptResult(NamedTuple):
    """As much of an attempt with moves as the tally needs."""

    #: The stamp of its latest move, and its id. Results are sorted by these.
    order: tuple[int, str]
    deal: Deal
    outcome: Outcome
    notes: Notes

    @property
    def is_counted(self) -> bool:
        return not self.notes.taken_back and "loaded" not in self.notes.help

    @property
    def bars_a_win(self) -> str | None:
        """The help, if any, that keeps this deal from counting as won from now on."""
        if "show" in self.notes.help:
            return "show"
        return "loaded" if self.outcome == "won" and "loaded" in self.notes.help else None


class Standings(NamedTuple):
    """What a set of results adds up to. `standings_of` works it out."""

    played: Set[Deal]
    won: Set[Deal]
    #: The deals that can no longer count as won, each with the help that is the reason.
    barred: Mapping[Deal, str]
    #: The deals that have been finished or helped with, each with the stamp of the first such try.
    revealed: Mapping[Deal, int]
    streak: int
    longest_streak: int
    #: The deal that was played last, if it is unfinished. Leaving it ends the streak.
    open_deal: Deal | None
    #: The result that was added last.
    latest: AttemptResult | None

    def tally(self, in_play: Deal | None) -> Tally:
        """`in_play` is the unfinished deal on the table, if there is one."""
        is_alive = self.open_deal in (None, in_play)
        return Tally(len(self.played), len(self.won), self.streak if is_alive else 0)

    def can_add(self, new: list[AttemptResult], replaced: list[AttemptResult]) -> bool:
        """Whether adding `new` to these standings is as good as adding up everything again.

        It is in ordinary play: a game begins, or the latest game goes on or ends.
        """
        latest = self.latest
        if len(new) != 1 or not latest or new[0].order <= latest.order:
            return False
        goes_on = (
            latest.outcome == "unfinished"
            and new[0].is_counted
            and new[0].deal == latest.deal
            and latest.bars_a_win in (None, new[0].bars_a_win)
        )
        return not replaced or (replaced == [latest] and goes_on)


NO_STANDINGS = Standings(frozenset(), frozenset(), {}, {}, 0, 0, None, None)


def standings_of(results: Iterable[AttemptResult], before: Standings = NO_STANDINGS) -> Standings:
    """Add up results, which may come in any order, after the standings of any earlier ones.

    A deal counts from its first move, and only once: after it is won, replays are ignored. A loss
    ends the streak, even if the deal is won at a later try. So does leaving a deal for another.
    """
    played, won = set(before.played), set(before.won)
    barred, revealed = dict(before.barred), dict(before.revealed)
    streak, longest_streak, open_deal = before.streak, before.longest_streak, before.open_deal
    in_order = sorted(results, key=lambda result: result.order)
    for result in in_order:
        deal = result.deal
        if deal in won:
            continue
        if result.notes.help or result.outcome != "unfinished":
            revealed.setdefault(deal, result.order[0])
        if bar := result.bars_a_win:
            barred.setdefault(deal, bar)
        if not result.is_counted:
            continue
        played.add(deal)
        if open_deal not in (None, deal):
            streak = 0
        open_deal = deal if result.outcome == "unfinished" else None
        if result.outcome == "won" and deal not in barred:
            won.add(deal)
            streak += 1
            longest_streak = max(longest_streak, streak)
        elif result.outcome != "unfinished":
            streak = 0
    latest = in_order[-1] if in_order else before.latest
    return Standings(played, won, barred, revealed, streak, longest_streak, open_deal, latest)


class Results(NamedTuple):
    """The results of a session's or a journal's attempts, and what they add up to."""

    #: By the attempt's id. One that has forked in a journal has several.
    by_attempt: Mapping[str, list[AttemptResult]]
    standings: Standings

    def including(self, changed: Mapping[str, list[AttemptResult]]) -> "Results":
        """These results, with those of some attempts added or replaced."""
        old = [result for id in changed for result in self.by_attempt.get(id, ())]
        new = [result for results in changed.values() for result in results]
        if new == old:
            return self
        by_attempt = {**self.by_attempt, **changed}
        if self.standings.can_add(new, old):
            return Results(by_attempt, standings_of(new, self.standings))
        return Results(by_attempt, standings_of(itertools.chain(*by_attempt.values())))


NO_RESULTS = Results({}, NO_STANDINGS)
