"""Finds a language's catalogue, and gives the browser its share of it."""

import json
import os
from pathlib import Path
from typing import Literal, TypedDict

from .checks import unknown
from .errors import OsmosisError
from .formats.files import FilePath, as_path
from .formats.po_files import compile_po
from .language import (
    ENGLISH,
    _,
    cached_per_language,
    compiled_language,
    current_language,
    ngettext,
    pgettext,
    use_language,
)

LOCALE = Path(__file__).parents[1] / "locale"
#: The languages that come with the package, each named in itself.
LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch"}
#: Every language's plural rule repeats itself after this count, in steps of 100.
_COUNTS = range(200)


class Plural(TypedDict):
    """A message that counts. The digit of `index` at each count says which of `forms` to use."""

    forms: list[str]
    index: str


class BrowserMessages(TypedDict):
    """The translations that a script needs, by their English."""

    language: str
    messages: dict[str, str | Plural]


def set_language(language: FilePath) -> None:
    """Set the language of all that players read: "en", "es", "fr", "de", or a `.po` file's path.

    Tables that are open change at once. Whatever the catalogue lacks stays in English.
    """
    use_language(ENGLISH if language == "en" else compiled_language(*compiled_catalogue(language)))


def compiled_catalogue(language: FilePath) -> tuple[str, bytes]:
    """The code of a language other than English, and its catalogue as the bytes of a `.mo` file."""
    if isinstance(language, str) and language in LANGUAGES:
        return language, (LOCALE / f"{language}.mo").read_bytes()
    is_file_name = isinstance(language, str) and language.lower().endswith((".po", ".pot"))
    if is_file_name or isinstance(language, os.PathLike):
        return compile_po(as_path(language))
    message = unknown("language", language, LANGUAGES)
    raise OsmosisError(f"{message} For another, give the path of a .po file.")


@cached_per_language
def browser_messages(part: Literal["table", "site"]) -> BrowserMessages:
    """The messages of js/src or of js/site, in the current language. English needs none."""
    language = current_language()
    messages: dict[str, str | Plural] = {}
    if language is not ENGLISH:
        for context, english, plural in json.loads((LOCALE / "browser.json").read_bytes())[part]:
            if plural:
                messages[english] = _plural(english, plural)
            elif context:
                messages[f"{context}\x04{english}"] = pgettext(context, english)
            else:
                messages[english] = _(english)
    return {"language": language.code, "messages": messages}


def _plural(singular: str, plural: str) -> Plural:
    texts = [ngettext(singular, plural, count) for count in _COUNTS]
    forms = list(dict.fromkeys(texts))
    return {"forms": forms, "index": "".join(str(forms.index(text)) for text in texts)}
