"""Reads a translator's `.po` file, and checks it so that no sentence can fail when it is used."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import OsmosisError
from ..language import compiled_language
from .files import open_file

if TYPE_CHECKING:
    from polib import POEntry

LARGEST_PO_FILE = 5_000_000
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")
#: A line's keyword, and its text in quotation marks, which an editor may have made curly.
_QUOTED_LINE = re.compile(r'(msg\S+\s+)?["“„].*["”“]')
_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", re.IGNORECASE)


def compile_po(path: Path) -> tuple[str, bytes]:
    """The code of the file's language, and its translations as the bytes of a `.mo` file."""
    import polib

    text = _read(path)
    try:
        # polib takes a text of one line for the name of a file.
        catalogue = polib.pofile(f"{text}\n", encoding="utf-8")
    except OSError as error:
        raise OsmosisError(f"{path.name} cannot be read as a .po file. {error}") from None
    _check_quotation_marks(text, path)
    if not catalogue:
        raise OsmosisError(f"{path.name} has no messages. Start it from the template.")
    for entry in catalogue.translated_entries():
        _check_placeholders(entry, path, text)
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    names = (catalogue.metadata.get("Language", ""), path.stem)
    codes = (name.replace("_", "-") for name in names)
    # "und" is the standard code for a language that is not known.
    code, compiled = next(filter(_CODE.fullmatch, codes), "und"), catalogue.to_binary()
    _check_plural_rule(compiled, path)
    return code, compiled


def _read(path: Path) -> str:
    try:
        with open_file(path, "rb") as file:
            content = file.read(LARGEST_PO_FILE + 1)
    except OSError as error:
        raise OsmosisError(f"{path} cannot be opened: {error.strerror}.") from None
    if len(content) > LARGEST_PO_FILE:
        raise OsmosisError(f"{path.name} is larger than the limit of {LARGEST_PO_FILE:,} bytes.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise OsmosisError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def _check_quotation_marks(text: str, path: Path) -> None:
    """polib drops a text's first and last character, without looking at what they are."""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#") and not _QUOTED_LINE.fullmatch(line):
            raise OsmosisError(f'{path.name}, line {number}: the text must start and end with ".')


def _check_placeholders(entry: POEntry, path: Path, text: str) -> None:
    allowed = set(_BRACES.findall(entry.msgid + entry.msgid_plural))
    needed = set(_BRACES.findall(entry.msgid))
    translations = {"msgstr": entry.msgstr}
    if entry.msgid_plural:
        # A form may spell its number out, as in "one card".
        needed -= {"{count}"}
        translations = {f"msgstr[{form}]": each for form, each in entry.msgstr_plural.items()}
    for keyword, translation in translations.items():
        used = set(_BRACES.findall(translation))
        if used - allowed:
            offered = ", ".join(sorted(allowed)) or "no placeholder"
            problem = f"the translation has {min(used - allowed)}, but the English has {offered}"
        elif needed - used:
            problem = f"the translation lacks {min(needed - used)}"
        else:
            continue
        line = _line_of(keyword, entry, text)
        raise OsmosisError(f"{path.name}, line {line}: {problem}. The English is {entry.msgid!r}.")


def _line_of(keyword: str, entry: POEntry, text: str) -> int:
    """The number of the line where one of an entry's translations starts."""
    first = entry.linenum or 1
    lines = enumerate(text.splitlines()[first - 1 :], first)
    return next((number for number, line in lines if line.lstrip().startswith(keyword)), first)


def _check_plural_rule(compiled: bytes, path: Path) -> None:
    try:
        choose_form = compiled_language("", compiled).catalogue.ngettext
        for count in range(200):
            choose_form("one", "many", count)
    except (ValueError, LookupError, ArithmeticError):
        example = "nplurals=2; plural=(n != 1);"
        raise OsmosisError(
            f"{path.name} has a Plural-Forms line that cannot be used. English has {example!r}."
        ) from None
