"""The real choices of a finished game, for its timeline."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..analysis.review import COSTLY, Choice, choices_in
from ..engine.cards import label_of
from ..engine.checks import listed
from ..engine.history import History
from .attempt import outcome_of
from .commentary.messages import Message
from .scheduler import Task

_MOST_CHOICES = 60
#: A script that plays game after game has moved on by then.
_DELAY = 0.2


class Decisions:
    """Works them out one at a time from the scheduler, so that no click waits for them."""

    def __init__(self, on_done: Callable[[], None]) -> None:
        self._on_done = on_done
        self._history: History | None = None
        self._work: tuple[Iterator[Choice], list[Choice]] | None = None
        self._found: list[Choice] = []
        self._task = Task(self._find_next, needs_lock=False)

    @property
    def is_working(self) -> bool:
        return self._work is not None

    def of(self, history: History) -> list[Choice]:
        """Those found so far. Asking starts the search."""
        known = self._history
        if known and known.length == history.length and history.extends(known):
            return self._found
        self._history, self._found, self._work = history, [], None
        if history.length and outcome_of(history) != "unfinished":
            self._work = (choices_in(history.start, history.line), self._found)
            self._task.run_in(_DELAY)
        return self._found

    def _find_next(self) -> None:
        if not (work := self._work):
            return
        choices, found = work
        if len(found) < _MOST_CHOICES and (choice := next(choices, None)):
            found.append(choice)
            self._task.run_in(0)
        elif work is self._work:
            self._work = None
            self._on_done()


def is_costly(choice: Choice) -> bool:
    return choice.given_up >= COSTLY


def decision_message(choice: Choice) -> Message:
    """A past choice, told on the position in which it was made."""
    ranked = sorted(choice.options.items(), key=lambda option: -option[1])
    chances = listed(f"{chance:.0%} with {card.label}" for card, chance in ranked)
    did = f"played {label_of(choice.played)}" if choice.played.card else "turned the stock"
    points = round(choice.given_up * 100)
    if is_costly(choice):
        verdict = f"which gave up {points} points"
    else:
        verdict = "which was about as good as any" if points else "which was as good as any"
    text = f"A real choice. The chance to win looked like {chances}. You {did}, {verdict}."
    return Message(text, chances=choice.options, chosen=choice.played)
