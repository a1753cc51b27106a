"""Breaks a caption into lines that fit. SVG does not wrap, and the viewer chooses the font.

So widths are estimates, in ems, taken from the wide end of the usual sans-serif fonts.
"""

import unicodedata

_JOINER = "\u200d"
_EMOJI_STYLE = "\ufe0f"
_EMOJI_WIDTH = 1.4
_SKIN_TONES = range(0x1F3FB, 0x1F400)
#: Japanese and Chinese may break between any two characters, but no line starts with these.
_NEVER_FIRST = "、。，．：；！？）」』】〉》ー"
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
        line = ""
        for word in _words(" ".join(paragraph.split())):
            for piece in _glyphs(word) if _width(word.rstrip()) > ems else [word]:
                if line and _width(line + piece.rstrip()) > ems:
                    lines.append(line.rstrip())
                    line = ""
                line = (line + piece).lstrip()
        lines.append(line)
    return lines


def _words(paragraph: str) -> list[str]:
    """The pieces between which a line may break, each with the space after it."""
    words: list[str] = []
    before = " "
    for glyph in _glyphs(paragraph):
        may_break = before == " " or _is_wide(before[0]) or _is_wide(glyph[0])
        if words and (not may_break or glyph == " " or glyph in _NEVER_FIRST):
            words[-1] += glyph
        else:
            words.append(glyph)
        before = glyph
    return words


def _glyphs(text: str) -> list[str]:
    """Each character, with the accents, skin tones and joined emoji that belong to it."""
    glyphs: list[str] = []
    for character in text:
        is_attached = _takes_no_room(character) or ord(character) in _SKIN_TONES
        if glyphs and (
            is_attached or glyphs[-1].endswith(_JOINER) or _is_flag(glyphs[-1] + character)
        ):
            glyphs[-1] += character
        else:
            glyphs.append(character)
    return glyphs


def _is_flag(text: str) -> bool:
    return len(text) == 2 and all("\U0001f1e6" <= letter <= "\U0001f1ff" for letter in text)


def _takes_no_room(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _width(text: str) -> float:
    """The width in ems. Each part of a joined emoji counts, since some fonts draw them apart."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented in _WIDTHS:
        return _WIDTHS[unaccented]
    if character == _EMOJI_STYLE:
        return 0.6
    if _takes_no_room(character):
        return 0
    if character < _NARROW_SCRIPTS_END:
        return 0.66 if character.islower() or character.isdigit() else 0.82
    is_emoji = _is_wide(character) and unicodedata.category(character).startswith("S")
    return _EMOJI_WIDTH if is_emoji or character > "\uffff" else 1.02
