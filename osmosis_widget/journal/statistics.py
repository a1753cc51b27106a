"""The figures of My games. None depends on the fate of an unfinished deal."""

import itertools
import math
import statistics
from typing import NamedTuple

from ..engine.rules import Rules
from ..session.tally import Tally, standings_of
from .choices import MoveLine, lines_of_rows
from .contents import Contents
from .game_facts import AttemptRecord
from .opening import row_id
from .ratings import rate_in_background, rating_fact
from .store import JournalStore

#: With fewer choices than this, a chart would have too few bars, or too few choices in each.
FEWEST_FOR_A_TREND = 40
_MOST_RUNS, _SHORTEST_RUN = 12, 10
#: Most choices give up nothing and a few give up a lot, so a short record that happens to have no
#: blunder looks steadier than it is. Its spread is reckoned as if it had these two choices more.
_IMAGINED_CHOICES = [0.0, 0.4]
#: Two would do for figures that were less lopsided.
_STANDARD_ERRORS = 2.2


class PastGame(NamedTuple):
    """A row of the journal, with as much of its rating as is known."""

    #: What `reopen` knows it by.
    id: str
    record: AttemptRecord
    #: The chance given up at each unaided choice. None until the game has been rated.
    given_up: list[float] | None
    #: Whether it had choices that are left out, because they were helped.
    has_helped_choices: bool
    winnable: bool


class RuleSetRecord(NamedTuple):
    """How it has gone under one rule set, or under all together if `rules` is None."""

    rules: Rules | None
    tally: Tally
    longest_streak: int
    #: How many of the finished deals could be won. None until all have been rated.
    winnable: int | None


def past_games(store: JournalStore) -> list[PastGame]:
    """Every row, oldest first. Those that have no rating yet are then rated in the background."""
    contents = store.contents
    rows = lines_of_rows(contents)
    rate_in_background(store, rows)
    return [_past_game(contents, lines) for lines in rows]


def chances_given_up(games: list[PastGame], rules: Rules) -> list[float]:
    """Those of one rule set, since choices are far costlier under some than under others."""
    return [each for game in games if game.record.rules == rules for each in game.given_up or ()]


def margin_of(given_up: list[float], count: int | None = None) -> float:
    """How far luck may take the mean of these choices, or of `count` like them, 19 times in 20."""
    values = given_up + _IMAGINED_CHOICES
    mean = statistics.fmean(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return _STANDARD_ERRORS * math.sqrt(variance / (count or len(given_up)))


def trend_of(given_up: list[float]) -> list[float]:
    """The mean in equal runs of choices, oldest first. Empty if there are too few."""
    if len(given_up) < FEWEST_FOR_A_TREND:
        return []
    runs = min(len(given_up) // _SHORTEST_RUN, _MOST_RUNS)
    bounds = [len(given_up) * run // runs for run in range(runs + 1)]
    return [statistics.fmean(given_up[start:end]) for start, end in itertools.pairwise(bounds)]


def records_by_rule_set(store: JournalStore, games: list[PastGame]) -> list[RuleSetRecord]:
    """One for each rule set. With several, one more for all, which has the table's tally."""
    rule_sets = dict.fromkeys(game.record.rules for game in games)
    records = [_record(store.contents, rules, games) for rules in rule_sets]
    records = [record for record in records if record.tally.played]
    return [*records, _record(store.contents, None, games)] if len(records) > 1 else records


def _past_game(contents: Contents, lines: list[MoveLine]) -> PastGame:
    record = lines[-1].record
    id, unaided, listed, winnable = row_id(contents, record), [], 0, False
    for line in lines:
        if not (fact := rating_fact(contents, line.record)):
            return PastGame(id, record, None, False, False)
        unaided += [float(given_up) for move, given_up in fact["choices"] if line.counts(move)]
        listed += sum(line.lists(move) for move, _ in fact["choices"])
        winnable = bool(fact.get("winnable"))
    return PastGame(id, record, unaided, len(unaided) < listed, winnable)


def _record(contents: Contents, rules: Rules | None, games: list[PastGame]) -> RuleSetRecord:
    records = [each for each in contents.records if each.moves and rules in (None, each.rules)]
    standings = standings_of(record.result for record in records)
    own = (game for game in games if rules in (None, game.record.rules))
    finished = [game for game in own if game.record.notes.end is not None]
    winnable = {game.record.deal for game in finished if game.winnable} & standings.played
    is_rated = all(game.given_up is not None for game in finished)
    return RuleSetRecord(
        rules,
        standings.tally(contents.deal_in_play),
        standings.longest_streak,
        len(winnable) if is_rated else None,
    )
