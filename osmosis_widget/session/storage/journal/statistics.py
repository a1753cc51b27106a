"""The figures of My games. None depends on the fate of an unfinished deal."""

from typing import NamedTuple

from ....engine.rules import Rules
from ...tally import Scorekeeper, Tally
from .contents import Contents
from .games import GameEntry

#: A script wins in no time at all.
_QUICKEST_BY_HAND = 1


class Record(NamedTuple):
    """How it has gone under one rule set."""

    rules: Rules
    tally: Tally
    longest_streak: int
    best_time: float | None
    #: How many of the finished deals could be won.
    winnable: int


def scorekeeper_of(contents: Contents) -> Scorekeeper:
    return _scored(_played(contents))


def records_of(contents: Contents) -> list[Record]:
    by_rules: dict[Rules, list[GameEntry]] = {}
    for entry in _played(contents):
        if "loaded" not in entry.help:
            by_rules.setdefault(entry.rules, []).append(entry)
    return [_record(rules, entries) for rules, entries in by_rules.items()]


def _played(contents: Contents) -> list[GameEntry]:
    entries = (contents.games[game] for game in list(contents.order_of_play))
    return [entry for entry in entries if entry.moves]


def _scored(entries: list[GameEntry]) -> Scorekeeper:
    scorekeeper = Scorekeeper()
    for entry in entries:
        scorekeeper.note(entry.deal, entry.outcome, entry.help, has_moved=True)
    return scorekeeper


def _record(rules: Rules, entries: list[GameEntry]) -> Record:
    scorekeeper, last = _scored(entries), entries[-1]
    times = [
        entry.seconds
        for entry in entries
        if entry.outcome == "won"
        and entry.seconds >= _QUICKEST_BY_HAND
        and entry.deal in scorekeeper.won
        and not {"show", "watch"} & set(entry.help)
    ]
    unfinished = {entry.deal for entry in entries if entry.outcome == "unfinished"}
    winnable = {entry.deal for entry in entries if entry.outcome == "won" or entry.winnable}
    return Record(
        rules,
        scorekeeper.tally(last.deal if last.outcome == "unfinished" else None),
        scorekeeper.longest_streak,
        min(times, default=None),
        len(winnable - unfinished | scorekeeper.won),
    )
