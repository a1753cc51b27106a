"""Puts the latest change to a game into words. They are also what a screen reader announces."""

from ...analysis.hints.play_on import may_pass
from ...engine.cards import DRAW, Card, Move, label_of
from ...engine.changes import Transition
from ...engine.checks import listed
from ...engine.display.text import pass_text
from ...engine.explanations import why_lost
from ...engine.history import History
from ...engine.language import N_, _
from ...engine.phrases import a_rank
from ...engine.state import State
from ...engine.view import View
from ..undo import UndoName
from .messages import Message

_UNDONE: dict[UndoName, str] = {
    "play_on": N_("Took back Play on."),
    "draw_on": N_("Took back Draw on."),
    "choice": N_("Took back the choice."),
    "seek": N_("Took back the turns of the stock."),
    "show": N_("Took back Show me."),
    "review": N_("Took back the review."),
    "timeline": N_("Took back the jump along the timeline."),
    "restart": N_("Took back Restart."),
    "deal": N_("Took back the new deal."),
    "other_game": N_("Took back the change of game."),
    "script": N_("Took back what the script did."),
    "retry": N_("Took back Retry."),
    "return_to_start": N_("Took back the return to the start."),
}


def narrate(change: Transition, name_playable: bool, barred_by: str | None = None) -> Message:
    """The latest change, whoever made it, and how the game stands."""
    state = change.after.state
    if state.status == "won":
        return Message(why_over(state, barred_by), "good")
    if state.status == "lost":
        return Message(" ".join([_("The game is lost."), why_over(state)]), "bad")
    text, named = _change_text(change)
    playable = state.playable_cards()
    if playable and name_playable:
        subject = "It" if playable == [named] else listed(card.label for card in playable)
        text += f" {subject} can be played."
    return Message(text)


def why_over(state: State, barred_by: str | None = None) -> str:
    """What has ended the game and, if some help keeps a win out of the tally, which."""
    if state.status == "lost":
        return why_lost(state.view)
    sentences = [_("All 52 cards are on the rows.")]
    if barred_by == "show":
        sentences.append(_("Show me was used in this deal, so the win is not counted."))
    elif barred_by == "loaded":
        sentences.append(_("This deal was won with moves made elsewhere, so it is not counted."))
    return " ".join(sentences)


def undo_text(name: UndoName) -> str:
    """What Undo says of anything but a single move, which `narrate` names."""
    return _(_UNDONE[name])


def choice_text(view: View, cards: tuple[Card, ...]) -> str:
    """The question that a real choice asks."""
    started = view.foundations.suits
    if may_pass(view):
        return f"Your choice: play {listed((card.label for card in cards), 'or')}, or draw on?"
    if all(card.suit not in started for card in cards):
        return f"Your choice: which suit gets row {len(started) + 1}?"
    return "Your choice: which card next?"


def arrival(greeting: str, history: History) -> Message:
    """The message for a position that was reached without a move, such as by loading or Undo."""
    return Message(f"{greeting} {position_text(history)}", is_arrival=True)


def position_text(history: History) -> str:
    """Where the game stands: its base card at the start, and later its move and waste."""
    state = history.state
    if not history.cursor:
        base = state.foundations[0][0]
        return f"The base card is {base.label}, so {a_rank(base.rank)} starts each new row."
    waste = f", with {state.waste[-1].label} on the waste" if state.waste else ""
    return f"At move {history.cursor}{waste}."


def _change_text(change: Transition) -> tuple[str, Card | None]:
    """A sentence for the change, and the last card that it names, for a following "It"."""
    kind, before, after = change
    if kind in ("play", "redo") and after.cursor == before.cursor + 1:
        return _move_text(before.state, after.steps[before.cursor][0], after.state)
    if kind == "undo":
        move = before.steps[before.cursor - 1][0]
        return f"Took back {label_of(move) if move.card else f'a {move}'}.", move.card
    return position_text(after), None


def _move_text(before: State, move: Move, after: State) -> tuple[str, Card | None]:
    named = None
    if card := move.card:
        row = after.foundations.home_row(card)
        text = f"{card.label} {'went to' if before.foundations[row] else 'started'} row {row + 1}."
    elif move is DRAW:
        named = after.waste[-1]
        text = f"Drew {named.label}."
        if not after.stock:
            text += " The stock is now empty."
    else:
        text = f"{'Shuffled' if after.rules.reshuffle else 'Redealt'}: {pass_text(after)}."
    for top in after.top_cards():
        if top is after.shown_stock() and top is not before.shown_stock():
            return f"{text} {top.label} is now on top of the stock.", top
        if card and top not in before.top_cards():
            return f"{text} {top.label} is now on top.", top
    return text, named
