"""Why a move is allowed or refused, in sentences that a child could follow.

They are written from the player's view, so none can tell where a hidden card lies.
"""

from dataclasses import dataclass

from .cards import DRAW, Card, Move
from .display.text import for_stdout
from .errors import IllegalMoveError
from .foundations import Foundations
from .language import _, cached_per_language, ngettext
from .phrases import a_rank, rank_name, suit_name
from .rules import Rules
from .view import View


@dataclass(frozen=True)
class Explanation:
    """What `game.explain` says of a move.

    `legal` is whether it can be made, `text` says why, and `reason` is a stable code for that.
    """

    legal: bool
    reason: str
    text: str

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        return f"Explanation(legal={self.legal}, reason={self.reason!r}, text={str(self)!r})"


def explain(view: View, move: Move) -> Explanation:
    card = move.card
    if card is None:
        reason, text = _about_draw(view) if move is DRAW else _about_redeal(view)
    elif card in view.top_cards():
        reason, text = about_fit(view.foundations, card)
        if view.row_for(card) is None and (first := view.foundations.prerequisite(card)):
            text += " " + _("Play {card} first.").format(card=first.label)
    else:
        reason, text = _about_reach(view, card)
    return Explanation(move in view.legal_moves(), reason, text)


def refusal(view: View, move: Move) -> IllegalMoveError:
    """The error for an illegal move."""
    explanation = explain(view, move)
    text = explanation.text
    if move.card and explanation.reason == "face-down":
        text = _("{card} cannot be played.").format(card=move.card.label) + " " + text
    return IllegalMoveError(text, explanation.reason)


def about_fit(rows: Foundations, card: Card) -> tuple[str, str]:
    """The reason and the sentence for whether the foundations take a card not yet on them."""
    row = rows.home_row(card)
    needed = rows.prerequisite(card)
    if not rows[row] and needed is None:
        return "starts-row", _("{card} can start row {row}: {a_rank} starts a new row.").format(
            card=card.label, row=row + 1, a_rank=a_rank(rows.base_rank)
        )
    if not rows[row]:
        return "row-not-started", _(
            "{card} has to wait: {suit} have no row yet, and only {a_rank} can start one."
        ).format(card=card.label, suit=suit_name(card.suit), a_rank=a_rank(rows.base_rank))
    if needed is None:
        return "first-row", _("{card} can go to row 1, which takes any of the {suit}.").format(
            card=card.label, suit=suit_name(card.suit)
        )
    if not card.bit & rows.fitting:
        return "rank-not-above", _("{card} has to wait: the row above has no {rank} yet.").format(
            card=card.label, rank=rank_name(card.rank)
        )
    return "rank-above", _("{card} can go to row {row}, because {other} lies above it.").format(
        card=card.label, row=row + 1, other=needed.label
    )


def _about_reach(view: View, card: Card) -> tuple[str, str]:
    """The reason and the sentence for a card that is not on top of a pile."""
    if card.bit & view.foundations.played:
        text = _("{card} is already in row {row}, and cards stay there.")
        row = view.foundations.home_row(card) + 1
        return "already-played", text.format(card=card.label, row=row)
    for number, pile in enumerate(view.reserves, 1):
        if card in pile and (top := pile[-1]):
            return "covered", _(
                "{card} lies under {other} in reserve {number}, "
                "and only the top card can be played."
            ).format(card=card.label, other=top.label, number=number)
    if card in view.waste:
        return "covered", _(
            "{card} lies under {other} in the waste, and only the top card can be played."
        ).format(card=card.label, other=view.waste[-1].label)
    if card not in view.unseen:
        text = _("{card} is in the stock. Turn the stock until it comes up.")
        return "in-stock", text.format(card=card.label)
    return "face-down", _(
        "That card is still face down, and only a face-up top card can be played."
    )


def _about_draw(view: View) -> tuple[str, str]:
    if view.stock:
        count = min(view.rules.draw, len(view.stock))
        return "draw", ngettext(
            "You can turn {count} card from the stock onto the waste.",
            "You can turn {count} cards from the stock onto the waste.",
            count,
        ).format(count=count)
    text = _("The stock is empty, so there is nothing to draw.")
    if view.stock_move():
        text += " " + _("Redeal to turn the waste over.")
    return "stock-empty", text


def _about_redeal(view: View) -> tuple[str, str]:
    if view.stock:
        return "stock-not-empty", ngettext(
            "A redeal needs an empty stock, and it still has {count} card.",
            "A redeal needs an empty stock, and it still has {count} cards.",
            len(view.stock),
        ).format(count=len(view.stock))
    if not view.waste:
        return "waste-empty", _("The stock and the waste are empty, so there is nothing to turn.")
    if view.rules.redeals == 0:
        return "no-redeals-left", _("There is no redeal left: these rules allow none.")
    if view.redeals_left == 0:
        return "no-redeals-left", ngettext(
            "There is no redeal left: these rules allow {count} redeal.",
            "There is no redeal left: these rules allow {count} redeals.",
            view.redeals_used,
        ).format(count=view.redeals_used)
    if view.rules.reshuffle:
        return "redeal", _("You can shuffle the waste to make a new stock.")
    return "redeal", _("You can turn the waste over to make a new stock.")


def why_lost(view: View) -> str:
    """Why a lost game is over, which may be before the whole stock has been seen."""
    if not view.stock and not view.waste:
        return _("No reserve card fits, and the stock is used up.")
    if not view.stock and view.redeals_left == 0:
        return _("No top card fits, and there is no redeal left.")
    if view.redeals_left == 0:
        return _("No top card fits, the rest of the stock brings up none, and no redeal is left.")
    if view.rules.draw > 1:
        return _("No top card fits, and turning three at a time will never bring up one that does.")
    return _("No top card fits, and no card in the stock or the waste does either.")


@cached_per_language
def describe_rules(rules: Rules, base_rank: int) -> tuple[str, ...]:
    """The rules in force, a sentence or two each."""
    base = _("In this deal {a_rank} starts the next empty row. You choose which suit.")
    draw = ngettext(
        "The stock turns {count} card at a time onto the waste.",
        "The stock turns {count} cards at a time onto the waste.",
        rules.draw,
    )
    lines = [
        _("Get all 52 cards onto the four rows. A row holds one suit, in any order."),
        _("Row 1 takes any card of its suit."),
        base.format(a_rank=a_rank(base_rank)),
        _("Any other card needs its row started, and its rank in the row directly above."),
        _describe_sources(rules) + " " + _("Played cards never come back."),
        draw.format(count=rules.draw) + " " + _describe_redeals(rules),
    ]
    if rules.reserves and rules.peek:
        lines.append(_("All reserve cards lie face up."))
    elif rules.reserves:
        lines.append(_("When a reserve card leaves, the one under it turns up."))
    return (*lines, _("The game is lost when no card can be played, however you turn the stock."))


def _describe_sources(rules: Rules) -> str:
    if rules.reserves and rules.open_stock:
        return _("Play the top card of a reserve or of the waste or of the stock.")
    if rules.reserves:
        return _("Play the top card of a reserve or of the waste.")
    if rules.open_stock:
        return _("Play the top card of the waste or of the stock.")
    return _("Play the top card of the waste.")


def _describe_redeals(rules: Rules) -> str:
    if rules.reshuffle:
        return _(
            "When the stock is empty, shuffle the waste to make a new one, as often as you like."
        )
    if rules.redeals is None:
        return _(
            "When the stock is empty, turn the waste over to make a new one, as often as you like."
        )
    if rules.redeals == 0:
        return _("There is no redeal: you go through the stock once.")
    return ngettext(
        "When the stock is empty, turn the waste over to make a new one, {count} time.",
        "When the stock is empty, turn the waste over to make a new one, {count} times.",
        rules.redeals,
    ).format(count=rules.redeals)
