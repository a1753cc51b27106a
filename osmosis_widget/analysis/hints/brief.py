"""The hint as a table shows it: a few words, one reason, and the cards to mark.

The chances are left to the buttons. `wording` has the full text, for `hint()`.
"""

from __future__ import annotations

from typing import NamedTuple

from ...engine.cards import Card, Move
from ...engine.language import _
from ...engine.phrases import all_of, suit_name
from ...engine.view import View
from .advice import advise
from .chances import UNDECIDED, choice_chances, is_all_known
from .choice_reasons import brought_up, waits_if_next
from .guesses import shows_game_over
from .harmless import chooses_a_row, is_safe
from .suit_odds import suit_chances
from .wording import give_row_text, harmless_hint, points, row_start

_MOST_CARDS_NAMED = 3


class BriefHint(NamedTuple):
    """A hint for a table to say and to show."""

    text: str
    #: What to press next (a card or "stock") and, at a real choice, the card to aim for.
    marks: tuple[str, ...]
    #: The other cards that the text names.
    mentions: tuple[Card, ...]
    #: At a real choice, the chance with each option.
    chances: dict[Move, float]


def brief_hint(view: View) -> BriefHint | None:
    """The advice of `hint`, in a line or two. None if the view shows that the game is over."""
    if shows_game_over(view):
        return None
    advice = advise(view)
    target = advice.move.card or "stock"
    chances = choice_chances(view)
    if not chances:
        return BriefHint(harmless_hint(view, advice, is_brief=True).text, (target,), (), {})
    best = advice.card
    if best is None:
        lead = _("Draw on.")
    elif chooses_a_row(view, best):
        lead = give_row_text(view, best)
    elif any(option.card and chooses_a_row(view, option.card) for option in chances):
        lead = _("Play {card} next, and leave row {row} open.").format(**row_start(view, best))
    else:
        lead = _("Play {card} next.").format(card=best.label)
    reason, named = _reason(view, best, chances)
    marks = (target, best) if best and best != target else (target,)
    return BriefHint(f"{lead} {reason}", marks, tuple(named), chances)


def _reason(view: View, best: Card | None, chances: dict[Move, float]) -> tuple[str, list[Card]]:
    """Why `best` beats the worst option, and the cards that this names. None is drawing on."""
    highest = max(chances.values())
    worst = min(chances, key=chances.__getitem__)
    is_exact = is_all_known(view) and UNDECIDED not in chances.values()
    if points(chances[worst]) == points(highest):
        if is_exact:
            return (_("Every option can win.") if highest else _("But a win is out of reach.")), []
        return _("By what can be seen, the options are as good as each other."), []
    rival = worst.card
    if rival and (against := _against_its_suit(view, rival)):
        return against
    if best and view.rules.draw > 1 and (freed := brought_up(view, best)[:_MOST_CARDS_NAMED]):
        labels = all_of(card.label for card in freed)
        return _("That brings {cards} within reach.").format(cards=labels), freed
    if rival is None:
        if best and best in view.waste[-1:]:
            return _("Drawing on would cover it."), []
        return _("Drawing on could let useful cards go by."), []
    if best is None and chooses_a_row(view, rival):
        text = _("Row {row} is better left open until more of the stock has been seen.")
        return text.format(**row_start(view, rival)), []
    if is_exact:
        return _("After {card}, the game could not be won.").format(card=rival.label), [rival]
    return _against_its_timing(view, best, rival), [rival]


def _against_its_suit(view: View, card: Card) -> tuple[str, list[Card]] | None:
    """The worst hold-up that a buried card would cause, if this card starts a poor suit's row."""
    if not chooses_a_row(view, card):
        return None
    by_suit = suit_chances(view)
    waits = waits_if_next(view, card.suit)
    if not waits or points(by_suit[card.suit]) == points(max(by_suit.values())):
        return None
    waiting, buried = waits[0].card, waits[0].buried
    text = _("With {suit} in row {row}, {card} would wait for the buried {buried}.").format(
        suit=suit_name(card.suit),
        row=len(view.foundations.suits) + 1,
        card=waiting.label,
        buried=buried.label,
    )
    return text, [waiting, buried]


def _against_its_timing(view: View, best: Card | None, rival: Card) -> str:
    """What playing `rival` would settle or put off, where no buried card explains its chance."""
    starts_a_row = best is not None and chooses_a_row(view, best)
    if chooses_a_row(view, rival) and not starts_a_row:
        text = _("{card} would give row {row} to {suit} for good.")
    elif view.rules.draw > 1 and rival in (view.waste + view.stock)[:-1]:
        text = _("Taking {card} would regroup the packets behind it.")
    elif starts_a_row and is_safe(view, rival):
        text = _("Waiting for {card} could let useful cards go by.")
    else:
        # Translators: "it" is the advised move.
        text = _("It wins more often than {card}, over the ways that the hidden cards could lie.")
    return text.format(**row_start(view, rival))
