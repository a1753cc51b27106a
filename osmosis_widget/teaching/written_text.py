"""Which of a teacher's sentences still hold, judged by the cards that they name.

The project's own sentences are made from cards. Only a teacher's have to be read for them.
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
_INVITATION = re.compile(r"\btry\b[^.!?]*", re.IGNORECASE)


def cards_named(text: str) -> list[Card]:
    """The cards that a sentence writes like 9♠, ♠9, 9S or "nine of spades"."""
    return read_cards(_CARD.findall(text))


def played_since(start: State, state: State) -> int:
    return state.foundations.played & ~start.foundations.played


def hints_that_hold(lesson: Lesson, state: State) -> list[int]:
    """The numbers of the written hints that are still worth giving.

    Hints are steps: one that names a card played since the start is spent, with those before it,
    and those after it were written for now. Until then they speak of the start, and each holds
    while its cards (or else the goal's) stand as they did.
    """
    start = lesson.position.state
    played = played_since(start, state)
    named = [cards_named(hint) for hint in lesson.hints]
    spent = [number for number, cards in enumerate(named) if any(c.bit & played for c in cards)]
    if spent:
        return list(range(spent[-1] + 1, len(named)))
    goal = lesson.goal if isinstance(lesson.goal, tuple) else ()
    return [
        number
        for number, cards in enumerate(named)
        if all(_stands_as_it_did(card, start, state) for card in cards or goal)
    ]


def invites(lesson: Lesson, card: Card, state: State) -> bool:
    """Whether the lesson's text asks for this card to be tried, or shows it as one that waits."""
    start = lesson.position.state
    if any(card in cards_named(words) for words in _INVITATION.findall(lesson.text)):
        return True
    is_wanted = isinstance(lesson.goal, tuple) and card in lesson.goal
    is_example = card in cards_named(lesson.text) and card in start.top_cards() and not is_wanted
    return is_example and _stands_as_it_did(card, start, state)


def _stands_as_it_did(card: Card, start: State, state: State) -> bool:
    return (
        not card.bit & played_since(start, state)
        and (start.row_for(card) is None) == (state.row_for(card) is None)
        and (card in start.top_cards()) == (card in state.top_cards())
    )
