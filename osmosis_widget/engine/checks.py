"""Checks on arguments, with messages that say what is accepted."""

import difflib
import functools
import inspect
import itertools
import operator
from collections.abc import Callable, Collection, Iterable
from typing import Any, ParamSpec, TypeVar

from .english import listed
from .errors import KeywordError, OsmosisError

P = ParamSpec("P")
R = TypeVar("R")
Item = TypeVar("Item")

_LONGEST_QUOTE = 40


def quoted(value: object) -> str:
    """A short form of a caller's value, safe to put in a message whatever its size."""
    if isinstance(value, str):
        return repr(f"{value[:_LONGEST_QUOTE]}…" if len(value) > _LONGEST_QUOTE else str(value))
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, type):
        return f"the class {value.__name__} itself"
    return f"a value of type {type(value).__name__}"


def unknown(kind: str, name: object, accepted: Collection[str]) -> str:
    """The message for a name that is not among those accepted."""
    close = difflib.get_close_matches(name[:80], accepted, 1) if isinstance(name, str) else []
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"Unknown {kind}: {quoted(name)}.{guess} Use {listed(map(repr, accepted), 'or')}."


def whole_number(value: Any, what: str, lowest: int, highest: int) -> int:
    """`value` as a plain int. NumPy integers pass; booleans, floats and text do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not lowest <= number <= highest:
        got = quoted(value if number is None else number)
        if isinstance(value, str):
            got = f"the text {got}"
        raise OsmosisError(f"{what} must be a whole number from {lowest} to {highest}, not {got}.")
    return number


def at_most(items: Iterable[Item], most: int, noun: str) -> list[Item]:
    """The items as a list, refused if there are more than `most`. They may be endless."""
    given = list(itertools.islice(items, most + 1))
    if len(given) > most:
        raise OsmosisError(f"There are more {noun} than the limit of {most:,}.")
    return given


def refuse_unknown_keywords(given: Iterable[str], accepted: Collection[str]) -> None:
    for name in given:
        if name not in accepted:
            raise KeywordError(unknown("keyword", name, accepted))


def checks_keywords(function: Callable[P, R]) -> Callable[P, R]:
    """A decorator that refuses a misspelt keyword with a list of those that `function` takes."""
    accepted = [
        name for name in inspect.signature(function).parameters if name not in ("self", "cls")
    ]

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        refuse_unknown_keywords(kwargs, accepted)
        return function(*args, **kwargs)

    return checked
