"""A journal: one person's games, lessons and answers. docs/development/formats.md has the format.

Each line of the file is a fact that never changes, and everything else is derived from the set of
facts. Other packages use only the names below.
"""

from .answers import AnswerRow
from .lessons import add_lesson, lesson_key, saved_lessons
from .opening import reopen, resumed_game
from .quizzes import latest_like, saved_puzzles, saved_quiz, write_quiz
from .reader import Journal, damage_text, open_store
from .recorder import GameRecorder, JournalLink
from .store import JournalStore

__all__ = [
    "AnswerRow",
    "GameRecorder",
    "Journal",
    "JournalLink",
    "JournalStore",
    "add_lesson",
    "damage_text",
    "latest_like",
    "lesson_key",
    "open_store",
    "reopen",
    "resumed_game",
    "saved_lessons",
    "saved_puzzles",
    "saved_quiz",
    "write_quiz",
]
