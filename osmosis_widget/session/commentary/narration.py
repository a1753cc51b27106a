"""Puts the latest change to a game into words. They are also what a screen reader announces."""

from ...analysis.hints.harmless import may_pass
from ...engine.cards import DRAW, Card, Move
from ...engine.changes import Transition
from ...engine.display.text import pass_text
from ...engine.explanations import why_lost
from ...engine.history import History
from ...engine.language import N_, _, ngettext
from ...engine.phrases import a_rank, all_of, one_of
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
    if not playable or not name_playable:
        return Message(text)
    if playable == [named]:
        # Translators: "It" is the card that the sentence before has named.
        fits = _("It can be played.")
    else:
        fits = ngettext("{cards} can be played.", "{cards} can be played.", len(playable))
    return Message(f"{text} {fits.format(cards=all_of(card.label for card in playable))}")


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
        options = one_of(card.label for card in cards)
        return _("Your choice: play {cards}, or draw on?").format(cards=options)
    if all(card.suit not in started for card in cards):
        return _("Your choice: which suit gets row {row}?").format(row=len(started) + 1)
    return _("Your choice: which card next?")


def arrival(greeting: str, history: History) -> Message:
    """The message for a position that was reached without a move, such as by loading or Undo."""
    return Message(f"{greeting} {position_text(history)}", is_arrival=True)


def position_text(history: History) -> str:
    """Where the game stands: its base card at the start, and later its move and waste."""
    state = history.state
    if not history.cursor:
        base = state.foundations[0][0]
        text = _("The base card is {card}, so {a_rank} starts each new row.")
        return text.format(card=base.label, a_rank=a_rank(base.rank))
    if state.waste:
        text = _("At move {move}, with {card} on the waste.")
        return text.format(move=history.cursor, card=state.waste[-1].label)
    return _("At move {move}.").format(move=history.cursor)


def _change_text(change: Transition) -> tuple[str, Card | None]:
    """A sentence for the change, and the last card that it names, for a following "It"."""
    kind, before, after = change
    if kind in ("play", "redo") and after.cursor == before.cursor + 1:
        return _move_text(before.state, after.entries[before.cursor][0], after.state)
    if kind == "undo":
        move = before.entries[before.cursor - 1][0]
        if move.card:
            return _("Took back {card}.").format(card=move.card.label), move.card
        return _("Took back a draw.") if move is DRAW else _("Took back a redeal."), None
    return position_text(after), None


def _move_text(before: State, move: Move, after: State) -> tuple[str, Card | None]:
    """What a move did, and which card it has turned up."""
    text = _card_text(before, move.card, after) if move.card else _turn_text(move, after)
    for top in after.top_cards():
        if top is after.shown_stock() and top is not before.shown_stock():
            turned_up = _("{card} is now on top of the stock.")
        elif move.card and top not in before.top_cards():
            turned_up = _("{card} is now on top.")
        else:
            continue
        return f"{text} {turned_up.format(card=top.label)}", top
    return text, after.waste[-1] if move is DRAW else None


def _card_text(before: State, card: Card, after: State) -> str:
    row = after.foundations.home_row(card)
    if before.foundations[row]:
        return _("{card} went to row {row}.").format(card=card.label, row=row + 1)
    return _("{card} started row {row}.").format(card=card.label, row=row + 1)


def _turn_text(move: Move, after: State) -> str:
    if move is DRAW:
        drew = _("Drew {card}.").format(card=after.waste[-1].label)
        return drew if after.stock else " ".join([drew, _("The stock is now empty.")])
    if after.rules.reshuffle:
        # Translators: {which_pass} is like "pass 2" or "pass 2 of 3".
        return _("Shuffled: {which_pass}.").format(which_pass=pass_text(after))
    # Translators: the waste has become the stock. {which_pass} is like "pass 2" or "pass 2 of 3".
    return _("Redealt: {which_pass}.").format(which_pass=pass_text(after))
