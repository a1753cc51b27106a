"""A generated language that shows which text did not come from the catalogue.

Each message is put between ⟦ and ⟧, its letters get accents, and it grows by two fifths, as German
does. So any plain English word that a player can read was missed.
"""

import functools
import re
from contextlib import contextmanager

from osmosis_widget.engine.language import ENGLISH, compiled_language, use_language
from tests.language.catalogues import mo_bytes, po_bytes, template

ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ",
)
#: Card names in move notation, such as "KS", are the same in every language.
NOTATION = re.compile(r"[2-9TJQKA][CDHS]")


def pseudo(english):
    def lengthened(word):
        accented = word[0].translate(ACCENTED)
        return accented + accented[-1] * round(len(accented) * 0.4)

    parts = re.split(r"(\{\w+\})", english)
    parts[::2] = [re.sub("[A-Za-z]+", lengthened, part) for part in parts[::2]]
    return f"⟦{''.join(parts)}⟧"


@functools.cache
def pseudo_catalogue():
    catalogue = template()
    for message in catalogue:
        if message.id:
            is_plural = message.pluralizable
            message.string = tuple(map(pseudo, message.id)) if is_plural else pseudo(message.id)
    return catalogue


def write_pseudo_po(folder, code="qps"):
    """The path of the language's .po file, for `set_language` in a kernel, or for the site."""
    path = folder / f"{code}.po"
    path.write_bytes(po_bytes(pseudo_catalogue(), code))
    return path


@functools.cache
def pseudo_language():
    return compiled_language("qps", mo_bytes(pseudo_catalogue()))


@contextmanager
def in_pseudo_language():
    """Sets the language of this process, as `set_language` does."""
    use_language(pseudo_language())
    try:
        yield
    finally:
        use_language(ENGLISH)


def english_in(*texts):
    """The words of two or more plain letters in the texts."""
    words = {word for text in texts for word in re.findall("[A-Za-z]{2,}", str(text))}
    return sorted(word for word in words if not NOTATION.fullmatch(word))
