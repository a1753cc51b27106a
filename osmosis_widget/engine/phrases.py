"""The names and lists that go into the placeholders of a sentence, in the current language."""

from collections.abc import Iterable

from .cards import RANK_LABELS
from .language import _, pgettext


def suit_name(suit: str) -> str:
    """'hearts'."""
    # Translators: a suit's name has no article, and goes into sentences as {suit}.
    names = {
        "C": pgettext("suit", "clubs"),
        "D": pgettext("suit", "diamonds"),
        "H": pgettext("suit", "hearts"),
        "S": pgettext("suit", "spades"),
    }
    return names[suit]


def rank_name(rank: int) -> str:
    """'7', 'ace'."""
    if 1 < rank < 11:
        return RANK_LABELS[rank]
    # Translators: a rank's name has no article, and goes into sentences as {rank}.
    names = {
        1: pgettext("rank", "ace"),
        11: pgettext("rank", "jack"),
        12: pgettext("rank", "queen"),
        13: pgettext("rank", "king"),
    }
    return names[rank]


def a_rank(rank: int) -> str:
    """'a 7', 'an ace'."""
    # Translators: any one card of a rank. It goes into sentences as {a_rank}.
    names = {1: _("an ace"), 8: _("an 8"), 11: _("a jack"), 12: _("a queen"), 13: _("a king")}
    return names.get(rank) or _("a {number}").format(number=rank)


def all_of(items: Iterable[str]) -> str:
    """'a, b and c'."""
    # Translators: the end of a list. {others} is the items before the last, with commas.
    return _joined(list(items), _("{others} and {last}"))


def one_of(items: Iterable[str]) -> str:
    """'a, b or c'."""
    return _joined(list(items), _("{others} or {last}"))


def percent(share: float) -> str:
    """'38%' for 0.38."""
    return _("{number}%").format(number=f"{100 * share:.0f}")


def sentences(*texts: str) -> str:
    """Whole sentences as one text. Any that is empty is left out."""
    return " ".join(filter(None, texts))


def to_one_decimal(number: float) -> str:
    """'5.2'."""
    whole, tenths = f"{number:.1f}".split(".")
    # Translators: a number with one decimal, such as "5.2". Only the point may need to change.
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths)


def _joined(items: list[str], ending: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return ending.format(others=", ".join(items[:-1]), last=items[-1])
