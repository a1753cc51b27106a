"""The languages that a site offers: the package's own, and those of a teacher's `.po` files.

Each has a folder of its own, which a page fetches only when it is wanted: see js/site/language.ts.
"""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ..engine.catalogues import LANGUAGES, browser_messages, compiled_catalogue
from ..engine.errors import OsmosisError
from ..engine.language import compiled_language, in_language
from .steps import SiteError, publish


class SiteLanguages(NamedTuple):
    """The languages on offer, and the one that the teacher has chosen, if any."""

    #: The bytes of each language's `.mo` file, by its code. English needs none.
    catalogues: dict[str, bytes]
    #: The code of the language that visitors get at first, whatever their browser's is.
    default: str | None


def choose_languages(default: str | None = None, added: Iterable[Path] = ()) -> SiteLanguages:
    """`default` is a code or the path of a `.po` file. A file replaces a language of its code."""
    catalogues = {code: b"" if code == "en" else compiled_catalogue(code)[1] for code in LANGUAGES}
    try:
        own = [compiled_catalogue(path) for path in added]
        if default is not None and default not in catalogues | dict(own):
            own.append(compiled_catalogue(default))
            default = own[-1][0]
    except OsmosisError as error:
        raise SiteError(str(error)) from None
    for code, compiled in own:
        if compiled != dict(own)[code]:
            raise SiteError(f'Two .po files are for the language "{code}". Give only one of them.')
    return SiteLanguages(catalogues | dict(own), default)


def publish_languages(site: Path, languages: SiteLanguages, picture: Callable[[], str]) -> str:
    """Write each language's folder, and return `Offer` of language.ts as JSON.

    `picture` draws the front page's table in the current language.
    """
    offered = []
    for code, compiled in languages.catalogues.items():
        folder = None
        if compiled:
            language = compiled_language(code, compiled)
            messages = in_language(language, browser_messages, "site")
            files = {
                "pages.json": json.dumps(messages, ensure_ascii=False).encode(),
                "python.bin": compiled,
                "table.svg": in_language(language, picture).encode(),
            }
            folder = publish(site, f"language-{code}", files)
        offered.append({"code": code, "name": LANGUAGES.get(code), "folder": folder})
    return json.dumps({"default": languages.default, "languages": offered})
