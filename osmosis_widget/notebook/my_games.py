"""The My games panel, as the browser gets it."""

from statistics import fmean

from ..analysis.hints.margins import has_rough_chances
from ..engine.checks import counted
from ..engine.rules import title_of
from ..engine.state import deal
from ..journal.opening import row_id
from ..journal.reader import row_of
from ..journal.scores import score_in_background
from ..journal.statistics import (
    FEWEST_CHOICES,
    FEWEST_GAMES,
    RuleSetRecord,
    ScoredGame,
    Trend,
    chances_given_up,
    records_by_rule_set,
    scored_games,
    trend_of,
)
from ..journal.store import JournalStore
from ..session.clock import clock_text
from . import snapshot_types as shapes

_GAMES_PER_PAGE = 8
_NO_JOURNAL = (
    'Games are kept only in a journal. To have one, make the table with journal="my-journal.jsonl".'
)
_NO_GAME = "No game yet: one counts from its first move."
_HELP_NAMES = {"check": "solver", "show": "Show me", "watch": "played by a script"}
_VERDICTS = {
    "better": "You are improving",
    "worse": "Lately you have given up more",
    "unclear": "There is no clear change yet",
}


def my_games(store: JournalStore | None, page: int) -> shapes.MyGames:
    """One page of past games, newest first, under the figures for all of them.

    Games that have no score yet are scored in the background, and the panel then asks again.
    """
    empty: shapes.MyGames = {
        "note": "",
        "skill": None,
        "records": [],
        "games": [],
        "page": 0,
        "pages": 1,
        "unscored": 0,
    }
    if not store:
        return {**empty, "note": _NO_JOURNAL}
    store.refresh()
    with store.contents() as contents:
        games, in_play = scored_games(contents), contents.deal_in_play
        if not games:
            return {**empty, "note": _NO_GAME}
        pages = -(-len(games) // _GAMES_PER_PAGE)
        page = min(page, pages - 1)
        shown = games[::-1][page * _GAMES_PER_PAGE :][:_GAMES_PER_PAGE]
        ids = [row_id(game.record, contents.games.records_of(game.record.game)) for game in shown]
    unscored = [game.record for game in reversed(games) if game.given_up is None]
    score_in_background(store, unscored)
    return {
        "note": f"Scoring {counted(len(unscored), 'more game')}…" if unscored else "",
        "skill": _skill(games),
        "records": [_record(record) for record in records_by_rule_set(games, in_play)],
        "games": [_game(id, game) for id, game in zip(ids, shown, strict=True)],
        "page": page,
        "pages": pages,
        "unscored": len(unscored),
    }


def _skill(games: list[ScoredGame]) -> shapes.Skill:
    given_up, trend = chances_given_up(games), trend_of(games)
    choices = f"{len(given_up):,} choice{'' if len(given_up) == 1 else 's'}"
    rule_sets = {game.record.rules for game in games if game.given_up}
    is_rough = any(has_rough_chances(deal(0, rules).view) for rules in rule_sets)
    caveat = " Under some of your rule sets the chances are rough." if is_rough else ""
    return {
        "figure": _points(given_up),
        "meaning": (
            f"points of your chance to win given up for each choice, over {choices} that you made "
            f"unaided. Lower is better, and 0 is the best.{caveat}"
            if given_up
            else "No unaided choice has been scored yet."
        ),
        "trend": [round(100 * point, 1) for point in trend.points] if trend else [],
        "trend_text": _trend_text(trend),
    }


def _trend_text(trend: Trend | None) -> str:
    if not trend:
        return (
            f"There are too few choices to show a trend: it takes {FEWEST_CHOICES}, "
            f"in at least {FEWEST_GAMES} games."
        )
    return (
        f"{_VERDICTS[trend.direction]}: {_points([trend.earlier])} points in the earlier half "
        f"of your choices, and {_points([trend.later])} in the later."
    )


def _points(given_up: list[float]) -> str:
    """The mean, in points. "" if there is nothing to take the mean of."""
    return f"{100 * fmean(given_up):.1f}" if given_up else ""


def _record(record: RuleSetRecord) -> shapes.RuleSetRecord:
    won, winnable = record.tally.won, record.winnable
    return {
        "rules": title_of(record.rules.name),
        "given_up": _points(record.given_up),
        "played": record.tally.played,
        "won": won,
        "streak": record.tally.streak,
        "longest": record.longest_streak,
        "share": f"{won} of {winnable} ({won / winnable:.0%})" if winnable else "",
    }


def _game(id: str, game: ScoredGame) -> shapes.PastGame:
    row = row_of(game.record)
    if game.given_up is None:
        given_up = "…"
    else:
        given_up = _points(game.given_up) or (
            "not counted" if game.has_helped_choices else "no choice"
        )
    return {
        "id": id,
        "when": f"{row.when.astimezone():%Y-%m-%d %H:%M}",
        "seed": "" if row.seed is None else str(row.seed),
        "rules": title_of(game.record.rules.name),
        "outcome": row.outcome,
        "given_up": given_up,
        "score": row.score,
        "moves": row.moves,
        "time": clock_text(row.time),
        "help": ", ".join(_HELP_NAMES.get(kind, kind) for kind in game.record.notes.help),
    }
