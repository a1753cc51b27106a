"""One person's record of games, lessons and answers. docs/journal.md describes the format."""

from .reader import Journal

__all__ = ["Journal"]
