"""Finds the cards that a teacher's text names, and from them which written hints still apply.

Nothing here looks at the words around the cards, so a lesson can be in any language. It reads the
text as it was written, and never a translation, so a lesson behaves the same in every language.
"""

import re

from ..engine.cards import Card, read_cards
from ..engine.state import State
from .lesson import Lesson

_RANK = "10|[2-9AJQKT]"
_RANK_WORD = "10|[2-9]|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_SYMBOL = "[♣♦♥♠♧♢♡♤]\ufe0f?"
# Suit letters count only as capitals, or "as" and "the 7s" would be cards. Word edges are
# those of ASCII, because Japanese sets no space round a card's name.
_CARD = re.compile(
    rf"\b(?:{_RANK})(?:{_SYMBOL}|[CDHS]\b)|{_SYMBOL}(?:{_RANK})\b"
    rf"|(?i:\b(?:{_RANK_WORD}) of (?:clubs|diamonds|hearts|spades)\b)",
    re.ASCII,
)


def cards_named(text: str) -> list[Card]:
    """The cards that a sentence writes like 9♠, ♠9, 9S or "nine of spades"."""
    return read_cards(_CARD.findall(text))


def played_since(start: State, state: State) -> int:
    """The cards played between the two positions, as a sum of `Card.bit`."""
    return state.foundations.played & ~start.foundations.played


def hints_that_apply(lesson: Lesson, state: State) -> list[int]:
    """The numbers of the written hints that are still worth giving.

    Hints are taken to be steps in order. Once a card named in one has been played, that hint and
    those before it are dropped, and all later ones apply. Until then, a hint applies as long as
    nothing has changed for the cards that it names or, if it names none, for the goal's cards.
    """
    start = lesson.position.state
    played = played_since(start, state)
    named = [cards_named(hint) for hint in lesson.hints]
    finished = [n for n, cards in enumerate(named) if any(card.bit & played for card in cards)]
    if finished:
        return list(range(finished[-1] + 1, len(named)))
    goal = lesson.goal if isinstance(lesson.goal, tuple) else ()
    return [
        number
        for number, cards in enumerate(named)
        if all(_is_unchanged(card, start, state) for card in cards or goal)
    ]


def _is_unchanged(card: Card, start: State, state: State) -> bool:
    """Whether the card has not been played, covered or uncovered, and has not come to fit."""
    return (
        not card.bit & played_since(start, state)
        and (start.row_for(card) is None) == (state.row_for(card) is None)
        and (card in start.top_cards()) == (card in state.top_cards())
    )
