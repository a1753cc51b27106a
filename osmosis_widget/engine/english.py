"""Lists and plurals for text that is never translated: errors, reprs and marking's rows."""

from collections.abc import Iterable


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """'a, b and c'."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """'1 card', '2 cards'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
