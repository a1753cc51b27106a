"""Breaks a caption into lines that fit. SVG does not wrap, and the viewer chooses the font.

So widths are estimates, in ems, taken from the wide end of the usual sans-serif fonts.
"""

import itertools
import unicodedata

_EMOJI_STYLE = "\ufe0f"
_EMOJI_WIDTH = 1.4
_WIDTHS = {
    letter: width
    for letters, width in [
        (" ijlI.,:;'", 0.34),
        ("frt!()-", 0.42),
        ("mwMW@%æœжмфшщыюω", 1.0),
        ("ÆŒЖМФШЩЫЮЉЊ", 1.1),
        ("‰‱⟵⟶⟷⟸⟹⟺", 1.9),
    ]
    for letter in letters
}
#: Below this lie Latin, Greek, Cyrillic, Hebrew and Arabic.
_NARROW_SCRIPTS_END = "\u0900"


def wrapped(text: str, ems: float) -> list[str]:
    """The lines of the text, with its own line breaks kept."""
    lines = []
    for paragraph in text.strip().splitlines():
        rest = " ".join(paragraph.split())
        while (end := _line_end(rest, ems)) < len(rest):
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines


def _line_end(text: str, ems: float) -> int:
    """Where the first line ends: at the last break that fits, or else at the edge."""
    fitting = sum(width <= ems for width in itertools.accumulate(map(_width, text)))
    if fitting == len(text):
        return fitting
    breaks = [place for place in range(1, fitting + 1) if _may_break_before(text[place])]
    return breaks[-1] if breaks else max(fitting, 1)


def _may_break_before(character: str) -> bool:
    """Chinese and Japanese have no spaces, and break before any of their letters."""
    return character == " " or (_is_wide(character) and unicodedata.category(character) == "Lo")


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _width(character: str) -> float:
    """The width in ems. Each part of a joined emoji counts, since some fonts draw them apart."""
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented in _WIDTHS:
        return _WIDTHS[unaccented]
    if character == _EMOJI_STYLE:
        return 0.6
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if character < _NARROW_SCRIPTS_END:
        return 0.66 if character.islower() or character.isdigit() else 0.82
    is_emoji = _is_wide(character) and unicodedata.category(character).startswith("S")
    return _EMOJI_WIDTH if is_emoji or character > "\uffff" else 1.02
