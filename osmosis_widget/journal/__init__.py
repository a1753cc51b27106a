"""A journal: one person's games, lessons and answers. docs/development/formats.md has the format.

Each line of the file is a fact that never changes, and everything else is derived from the set of
facts. Reading goes `file` → `reading` → `contents` → `rows`, by pure functions. Writing goes
`recorder` → `attempt_log` → `store` → `file`. Other packages use only the names below.
"""

from .answers import AnswerRow
from .joined import JoinedJournal, is_journal
from .lessons import add_lesson, lesson_key, saved_lessons
from .opening import reopen, resumed_game
from .problems import damage_text
from .quizzes import latest_like, saved_puzzles, saved_quiz, write_quiz
from .ratings import rate_in_background
from .reader import Journal, open_store
from .recorder import GameRecorder, JournalLink
from .rows import row_of
from .statistics import (
    FEWEST_FOR_A_TREND,
    PastGame,
    RuleSetRecord,
    chances_given_up,
    margin_of,
    past_games,
    records_by_rule_set,
    trend_of,
)
from .store import JournalStore

__all__ = [
    "FEWEST_FOR_A_TREND",
    "AnswerRow",
    "GameRecorder",
    "JoinedJournal",
    "Journal",
    "JournalLink",
    "JournalStore",
    "PastGame",
    "RuleSetRecord",
    "add_lesson",
    "chances_given_up",
    "damage_text",
    "is_journal",
    "latest_like",
    "lesson_key",
    "margin_of",
    "open_store",
    "past_games",
    "rate_in_background",
    "records_by_rule_set",
    "reopen",
    "resumed_game",
    "row_of",
    "saved_lessons",
    "saved_puzzles",
    "saved_quiz",
    "trend_of",
    "write_quiz",
]
