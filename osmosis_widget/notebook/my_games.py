"""My games, as the browser gets it."""

from ..engine.rules import title_of
from ..session.clock import clock_text
from ..session.storage.journal.games import GameEntry
from ..session.storage.journal.reader import begun_games, row_of
from ..session.storage.journal.statistics import Record, records_of
from ..session.storage.journal.store import JournalStore
from .board_snapshot import Json

_GAMES_PER_PAGE = 8
_NO_JOURNAL = (
    'Games are kept only in a journal. To have one, make the table with journal="my-journal.jsonl".'
)
_HELP_NAMES = {"check": "solver", "show": "Show me", "watch": "played by a script"}


def my_games(store: JournalStore | None, page: int) -> Json:
    if not store:
        return {"note": _NO_JOURNAL, "records": [], "games": [], "page": 0, "pages": 1}
    contents = store.read()
    games = begun_games(contents)[::-1]
    pages = max(-(-len(games) // _GAMES_PER_PAGE), 1)
    page = min(page, pages - 1)
    return {
        "note": "" if games else "No game yet: one counts from its first move.",
        "records": [_record(record) for record in records_of(contents)],
        "games": [_game(entry) for entry in games[page * _GAMES_PER_PAGE :][:_GAMES_PER_PAGE]],
        "page": page,
        "pages": pages,
    }


def _record(record: Record) -> Json:
    won, winnable = record.tally.won, record.winnable
    return {
        "rules": title_of(record.rules.name),
        **record.tally._asdict(),
        "longest": record.longest_streak,
        "best": "" if record.best_time is None else clock_text(record.best_time),
        "share": f"{won} of {winnable} ({won / winnable:.0%})" if winnable else "",
    }


def _game(entry: GameEntry) -> Json:
    row = row_of(entry)
    return {
        "id": entry.id,
        "when": f"{row.when.astimezone():%Y-%m-%d %H:%M}",
        "seed": "" if row.seed is None else str(row.seed),
        "rules": title_of(entry.rules.name),
        "outcome": row.outcome,
        "score": row.score,
        "moves": row.moves,
        "time": clock_text(row.time),
        "help": ", ".join(_HELP_NAMES.get(kind, kind) for kind in entry.help),
    }
