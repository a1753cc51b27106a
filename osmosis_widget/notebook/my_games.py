"""The My games panel, as the browser gets it."""

from statistics import fmean

from ..analysis.hints.margins import has_rough_chances
from ..engine.language import _, ngettext, pgettext
from ..engine.phrases import percent, to_one_decimal
from ..engine.rules import Rules, title_of
from ..engine.state import deal
from ..journal import (
    FEWEST_FOR_A_TREND,
    JournalStore,
    PastGame,
    RuleSetRecord,
    chances_given_up,
    margin_of,
    past_games,
    records_by_rule_set,
    row_of,
    trend_of,
)
from ..session.clock import clock_text
from . import snapshot_types as shapes

_GAMES_PER_PAGE = 8


def my_games(store: JournalStore | None, rules: Rules, page: int) -> shapes.MyGames:
    """One page of past games, newest first, under the figure for the table's `rules`.

    Games that have no score yet are scored in the background, and the panel then asks again.
    """
    if not store:
        note = _(
            "Games are kept only in a journal. "
            'To have one, make the table with journal="my-journal.jsonl".'
        )
        return _without_games(note)
    store.refresh()
    if not (games := past_games(store)):
        return _without_games(_("No game yet: one counts from its first move."))
    pages = -(-len(games) // _GAMES_PER_PAGE)
    page = min(page, pages - 1)
    shown = games[::-1][page * _GAMES_PER_PAGE :][:_GAMES_PER_PAGE]
    unscored = sum(game.given_up is None for game in games)
    note = ngettext("Scoring {count} more game…", "Scoring {count} more games…", unscored)
    return {
        "note": note.format(count=unscored) if unscored else "",
        "skill": _skill(rules, chances_given_up(games, rules)),
        "records": [_record(record, games) for record in records_by_rule_set(store, games)],
        "games": [_game(game) for game in shown],
        "page": page,
        "pages": pages,
        "unscored": unscored,
    }


def _without_games(note: str) -> shapes.MyGames:
    return {
        "note": note,
        "skill": None,
        "records": [],
        "games": [],
        "page": 0,
        "pages": 1,
        "unscored": 0,
    }


def _skill(rules: Rules, given_up: list[float]) -> shapes.Skill:
    """The figure and its chart. There is no verdict: progress takes hundreds of games to show."""
    title, count = title_of(rules.name), len(given_up)
    if not given_up:
        # Translators: {rules} is the name of a rule set, such as "Classic".
        meaning = _("{rules}: no unaided choice has been scored yet.").format(rules=title)
        return {"figure": "", "meaning": meaning, "trend": [], "trend_text": ""}
    sentences = [
        # Translators: this follows a large figure, such as "3.4 ± 1.2".
        ngettext(
            "points of your chance to win given up for each choice, over {count} choice that you "
            "made unaided. Rules: {rules}.",
            "points of your chance to win given up for each choice, over {count} choices that you "
            "made unaided. Rules: {rules}.",
            count,
        ).format(count=count, rules=title),
        _("Lower is better, and 0 is the best. The ± is how far luck may have moved it."),
    ]
    if has_rough_chances(deal(0, rules).view):
        sentences.append(_("Under these rules the chances are rough."))
    if trend := trend_of(given_up):
        margin = _points(margin_of(given_up, count // len(trend)))
        trend_text = _("Luck alone can move a bar of the chart by {points} points.")
        trend_text = trend_text.format(points=margin)
    else:
        trend_text = _("There are too few choices for a chart: it takes {number}.")
        trend_text = trend_text.format(number=FEWEST_FOR_A_TREND)
    return {
        "figure": _figure(given_up),
        "meaning": " ".join(sentences),
        "trend": [round(100 * mean, 1) for mean in trend],
        "trend_text": trend_text,
    }


def _figure(given_up: list[float]) -> str:
    """'3.4 ± 1.2', or "" if there are no choices."""
    return f"{_points(fmean(given_up))} ± {_points(margin_of(given_up))}" if given_up else ""


def _points(chance: float) -> str:
    return to_one_decimal(100 * chance)


def _record(record: RuleSetRecord, games: list[PastGame]) -> shapes.RuleSetRecord:
    rules, won, winnable = record.rules, record.tally.won, record.winnable
    # Translators: the wins among the deals that could be won, such as "3 of 4 (75%)".
    share = _("{won} of {winnable} ({percent})")
    return {
        "rules": title_of(rules.name) if rules else _("All rules"),
        "given_up": _figure(chances_given_up(games, rules)) if rules else "",
        "played": record.tally.played,
        "won": won,
        "streak": record.tally.streak,
        "longest": record.longest_streak,
        "share": (
            share.format(won=won, winnable=winnable, percent=percent(won / winnable))
            if winnable
            else ""
        ),
    }


def _game(game: PastGame) -> shapes.PastGame:
    row = row_of(game.record)
    return {
        "id": game.id,
        "when": f"{row.when.astimezone():%Y-%m-%d %H:%M}",
        "seed": "" if row.seed is None else str(row.seed),
        "rules": title_of(game.record.rules.name),
        "outcome": row.outcome,
        "given_up": _given_up_in(game),
        "score": row.score,
        "moves": row.moves,
        "time": clock_text(row.time),
        "help": ", ".join(map(_help_name, game.record.notes.help)),
    }


def _given_up_in(game: PastGame) -> str:
    if game.given_up is None:
        return "…"
    if game.given_up:
        return _points(fmean(game.given_up))
    # Translators: in a narrow column, in place of a game's figure.
    return _("not counted") if game.has_helped_choices else _("no choice")


def _help_name(kind: str) -> str:
    # Translators: the kinds of help that a game had, listed in a narrow column.
    names = {
        "hint": pgettext("help", "hint"),
        "undo": pgettext("help", "undo"),
        "check": pgettext("help", "solver"),
        "review": pgettext("help", "review"),
        "show": pgettext("help", "Show me"),
        "watch": pgettext("help", "played by a script"),
        "loaded": pgettext("help", "played elsewhere"),
    }
    return names[kind]
