"""The figures of My games. None depends on the fate of an unfinished deal."""

import itertools
import math
import statistics
from typing import Literal, NamedTuple

from ..engine.rules import Rules
from ..session.attempt import Deal
from ..session.tally import Scoreboard, Tally
from .choices import authorships
from .contents import Contents
from .game_facts import GameRecord
from .rows import results_of
from .scores import score_fact

#: With fewer choices or games than these, a trend would be mostly noise.
FEWEST_CHOICES, FEWEST_GAMES = 20, 5
_FEWEST_POINTS, _MOST_POINTS, _CHOICES_PER_POINT = 4, 12, 10
#: The halves of a record differ if they are this many standard errors apart.
_CLEAR_DIFFERENCE = 2


class ScoredGame(NamedTuple):
    record: GameRecord
    #: The chance given up at each unaided choice. None until the game has been scored.
    given_up: list[float] | None
    #: Whether it had choices that are left out, because they were helped.
    has_helped_choices: bool
    winnable: bool


class Trend(NamedTuple):
    """How the chance given up for each choice has changed."""

    #: Its mean in equal runs of choices, oldest first.
    points: list[float]
    #: Its mean in the earlier half of the choices, and in the later.
    earlier: float
    later: float
    direction: Literal["better", "worse", "unclear"]


class RuleSetRecord(NamedTuple):
    """How it has gone under one rule set."""

    rules: Rules
    tally: Tally
    longest_streak: int
    given_up: list[float]
    #: How many of the finished deals could be won. None until all have been scored.
    winnable: int | None


def scored_games(contents: Contents) -> list[ScoredGame]:
    """Every row of the journal, with as much of its score as is known."""
    games = []
    for authorship in authorships(contents.games.records()):
        record = authorship.record
        if not (fact := score_fact(contents, record)):
            games.append(ScoredGame(record, None, False, False))
            continue
        own = [choice for choice in fact["choices"] if choice[0] >= authorship.inherited]
        unaided = [float(given_up) for move, given_up in own if not authorship.is_helped(move)]
        games.append(
            ScoredGame(record, unaided, len(unaided) < len(own), bool(fact.get("winnable")))
        )
    return games


def chances_given_up(games: list[ScoredGame]) -> list[float]:
    return [given_up for game in games for given_up in game.given_up or ()]


def trend_of(games: list[ScoredGame]) -> Trend | None:
    """None if there are too few choices to tell."""
    values = chances_given_up(games)
    if len(values) < FEWEST_CHOICES or sum(bool(game.given_up) for game in games) < FEWEST_GAMES:
        return None
    count = min(max(len(values) // _CHOICES_PER_POINT, _FEWEST_POINTS), _MOST_POINTS)
    halves = _split(values, 2)
    earlier, later = means = [statistics.fmean(half) for half in halves]
    variance = sum(
        math.fsum((value - mean) ** 2 for value in half) / (len(half) - 1) / len(half)
        for half, mean in zip(halves, means, strict=True)
    )
    # A tenth of a point is too little to speak of, however steady.
    is_clear = abs(later - earlier) > max(_CLEAR_DIFFERENCE * math.sqrt(variance), 0.001)
    return Trend(
        [statistics.fmean(run) for run in _split(values, count)],
        earlier,
        later,
        ("better" if later < earlier else "worse") if is_clear else "unclear",
    )


def records_by_rule_set(games: list[ScoredGame], in_play: Deal | None) -> list[RuleSetRecord]:
    """`in_play` is the deal that is being played, which has not yet ended a streak."""
    by_rules: dict[Rules, list[ScoredGame]] = {}
    for game in sorted(games, key=lambda game: game.record.played):
        by_rules.setdefault(game.record.rules, []).append(game)
    records = (_record(rules, own, in_play) for rules, own in by_rules.items())
    return [record for record in records if record.tally.played]


def _record(rules: Rules, games: list[ScoredGame], in_play: Deal | None) -> RuleSetRecord:
    scoreboard = Scoreboard({"all": results_of([game.record for game in games])})
    finished = [game for game in games if game.record.notes.end is not None]
    winnable = {game.record.deal for game in finished if game.winnable} & scoreboard.played
    is_scored = all(game.given_up is not None for game in finished)
    return RuleSetRecord(
        rules,
        scoreboard.tally(in_play),
        max(scoreboard.streaks(in_play)),
        chances_given_up(games),
        len(winnable) if is_scored else None,
    )


def _split(values: list[float], parts: int) -> list[list[float]]:
    bounds = [len(values) * part // parts for part in range(parts + 1)]
    return [values[start:end] for start, end in itertools.pairwise(bounds)]
