"""Catches misspelt keywords and attributes, which a widget would otherwise accept and ignore."""

import difflib
import warnings
from typing import Any, ClassVar

from ...engine.checks import refuse_unknown_keywords


class CheckedAttributes:
    """A mixin for widgets. It refuses an unknown keyword, and warns of an unknown attribute."""

    #: The traits that can be given as keywords, and changed later.
    _settings: ClassVar[tuple[str, ...]] = ()
    #: The other arguments of the constructor.
    _keywords: ClassVar[tuple[str, ...]] = ()
    #: True from the end of the constructor until the widget is closed.
    _is_open = False

    @classmethod
    def _check_keywords(cls, given: dict[str, Any]) -> None:
        refuse_unknown_keywords(given, (*cls._keywords, *cls._settings, "layout"))

    def __setattr__(self, name: str, value: object) -> None:
        if name[0] != "_" and self._is_open and not hasattr(type(self), name):
            self._warn_of_unknown_attribute(name)
        super().__setattr__(name, value)

    def _warn_of_unknown_attribute(self, name: str) -> None:
        similar = difflib.get_close_matches(name, (*self._settings, "game", "layout"), 1, 0.7)
        if name in self._keywords:
            advice = f" Give {name}= when the widget is made."
        elif similar:
            advice = f" Did you mean {similar[0]!r}?"
        elif type(self).__module__.startswith("osmosis_widget."):
            advice = ""
        else:
            return  # A user's subclass may well have attributes of its own.
        warnings.warn(f"Setting {name!r} does nothing to the table.{advice}", stacklevel=3)
