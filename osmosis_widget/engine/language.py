"""The language of the sentences that players read. It is one setting for the whole kernel.

A sentence stays in the code, whole and in English, as in `_("{card} has to wait.").format(...)`.
docs/development/translating.md has the rules for writing one.
"""

import functools
import gettext
import io
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Language(NamedTuple):
    """A language's code, as a page's `lang` takes it, and its translations."""

    code: str
    catalogue: gettext.NullTranslations


ENGLISH = Language("en", gettext.NullTranslations())

_chosen = ENGLISH
_override: ContextVar[Language | None] = ContextVar("language", default=None)
_listeners: list[Callable[[], None]] = []


def current_language() -> Language:
    return _override.get() or _chosen


def compiled_language(code: str, compiled: bytes) -> Language:
    """The language that the bytes of a `.mo` file hold."""
    return Language(code, gettext.GNUTranslations(io.BytesIO(compiled)))


def use_language(language: Language) -> None:
    """Make this the kernel's language, and tell the listeners."""
    global _chosen
    _chosen = language
    for listener in _listeners:
        listener()


def on_language_change(listener: Callable[[], None]) -> None:
    _listeners.append(listener)


def in_language(
    language: Language, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs
) -> R:
    """Call a function, and have its sentences in a language. Other threads are not affected."""
    # A copy of the context needs no putting back, which an interrupt could prevent.
    context = copy_context()
    context.run(_override.set, language)
    return context.run(function, *args, **kwargs)


def in_english(function: Callable[P, R]) -> Callable[P, R]:
    """A decorator for a function whose text is stored, hashed, compared or for a programmer."""

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return in_language(ENGLISH, function, *args, **kwargs)

    return wrapper


def _(message: str) -> str:
    """The message in the current language, or as it is if the catalogue lacks it."""
    # For the empty message, gettext gives the catalogue's heading.
    return current_language().catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that suits `count`."""
    return current_language().catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """A message whose English has more than one meaning. `context` tells them apart."""
    return current_language().catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue, and leave it in English until `_` is called on it."""
    return message


def cached_per_language(function: Callable[P, R]) -> Callable[P, R]:
    """A decorator like `lru_cache`, for a function whose result holds sentences."""

    @functools.lru_cache(maxsize=128)
    def cached(language: Language, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return in_language(language, function, *args, **kwargs)

    @functools.wraps(function)
    def in_current_language(*args: P.args, **kwargs: P.kwargs) -> R:
        return cached(current_language(), *args, **kwargs)  # type: ignore[arg-type]

    return in_current_language
