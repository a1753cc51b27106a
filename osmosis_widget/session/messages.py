"""The sentence under the table, which is also what a screen reader hears."""

import traceback
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.checks import listed
from ..engine.display.marks import printable
from ..engine.display.text import pass_text
from ..engine.explanations import a_rank, why_lost
from ..engine.state import State
from ..notebook.feed import Moment

_LONGEST_ERROR = 200
_PACKAGE = str(Path(__file__).parents[1])


class Message(NamedTuple):
    text: str
    tone: Literal["plain", "good", "bad"] = "plain"
    #: Cards and places to point at for as long as the message stands.
    marks: tuple[str, ...] = ()
    #: The card that was refused.
    culprit: str | None = None
    #: Controls to show beside it.
    offers: tuple[str, ...] = ()


def failure(who: str, error: Exception) -> Message:
    detail = printable(str(error))[:_LONGEST_ERROR]
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    place = f" in {own[-1].name}, line {own[-1].lineno}" if own else ""
    return Message(f"{who} raised {type(error).__name__}{place}: {detail}", "bad")


def narrate(before: Moment, now: Moment, name_playable: bool) -> Message:
    """What has just happened, whoever did it, and how the game stands."""
    state = now.state
    if state.status == "won":
        return Message("All 52 cards are on the rows.", "good")
    if state.status == "lost":
        return Message(f"No more moves. {why_lost(state.view)}", "bad")
    text = _event(before, now)
    playable = [card.label for card in state.playable_cards()]
    if playable and name_playable:
        is_just_named = len(playable) == 1 and playable[0] in text
        text += f" {'It' if is_just_named else listed(playable)} can be played."
    return Message(text)


def _event(before: Moment, now: Moment) -> str:
    state = now.state
    steps = now.cursor - before.cursor if now.deal == before.deal else 0
    if steps == 1:
        return _move(before.state, state)
    if steps == -1:
        card = _card_played(state, before.state)
        return f"Took back {card or ('a draw' if state.stock else 'the redeal')}."
    if now.cursor == 0:
        base = state.foundations[0][0]
        return f"The base card is {base.label}, so {a_rank(base.rank)} starts each new row."
    waste = f", with {state.waste[-1].label} on the waste" if state.waste else ""
    return f"At move {now.cursor}{waste}."


def _move(before: State, after: State) -> str:
    new_cards = [card.label for card in after.top_cards() if card not in before.top_cards()]
    if card := _card_played(before, after):
        row = next(n for n in range(4) if before.foundations[n] != after.foundations[n])
        text = f"{card} {'went to' if before.foundations[row] else 'started'} row {row + 1}."
    elif after.waste:
        text = f"Drew {after.waste[-1].label}." + " The stock is now empty." * (not after.stock)
        new_cards = new_cards[1:]
    else:
        text = f"{'Shuffled' if after.rules.reshuffle else 'Redealt'}: {pass_text(after)}."
    return f"{text} {new_cards[0]} is now on top." if new_cards else text


def _card_played(before: State, after: State) -> str | None:
    gained = after.foundations.played & ~before.foundations.played
    return next((card.label for card in before.top_cards() if card.bit & gained), None)
