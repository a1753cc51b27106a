"""A journal: one person's games, lessons and answers. docs/journal.md describes the format.

Each line of the file is a fact that never changes, and everything else is derived from the set of
facts. Reading goes `file` → `parser` → `contents` → `rows`. Writing goes `recorder` → `store` →
`file`. `reader` has the public class.
"""

from .reader import Journal

__all__ = ["Journal"]
