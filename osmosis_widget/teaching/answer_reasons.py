"""Says why the answer to a question is right, in the current language."""

from collections.abc import Iterable, Mapping, Sequence

from ..analysis.hints.choice_reasons import compared
from ..analysis.hints.guesses import hides_reserves, hides_stock
from ..analysis.hints.harmless import chooses_a_row
from ..analysis.hints.margins import has_rough_chances
from ..engine.cards import Card, Move
from ..engine.explanations import explain
from ..engine.language import _
from ..engine.phrases import all_of, percent, sentences
from ..engine.view import View
from .question_wording import option_name
from .suit_rule import Reason, reason_by_rule

__all__ = ["Reason", "about_cards", "about_chances", "about_choice"]


def about_cards(view: View, cards: Iterable[Card]) -> str:
    """Why each card can be played, or cannot."""
    return " ".join(explain(view, Move(card)).text for card in cards)


def about_choice(
    view: View, chances: Mapping[Move, float], right: Sequence[str], given: Sequence[str]
) -> Reason:
    """Which options are right, and what speaks for them."""
    reason = _in_cards(view, _best_first(chances), right, given)
    return reason._replace(text=sentences(_verdict([Move(each) for each in right]), reason.text))


def about_chances(view: View, chances: Mapping[Move, float]) -> str:
    """The chance of a win with each option."""
    odds = all_of(
        # Translators: one item in the list of chances, such as "38% with A♥".
        _("{chance} with {option}").format(chance=percent(chances[move]), option=option_name(move))
        for move in _best_first(chances)
    )
    if has_rough_chances(view):
        return _("Chance to win, roughly: {chances}.").format(chances=odds)
    return _("Chance to win: {chances}.").format(chances=odds)


def _best_first(chances: Mapping[Move, float]) -> list[Move]:
    return sorted(chances, key=lambda move: -chances[move])


def _verdict(right: Sequence[Move]) -> str:
    cards = [move.card.label for move in right if move.card]
    if not cards:
        return _("Drawing on is best.")
    if len(right) == 1:
        return _("{card} is best.").format(card=cards[0])
    # With the cards first, the sentence needs no capital letter.
    options = all_of(map(option_name, sorted(right, key=lambda move: not move.card)))
    return _("{options} are about equally good.").format(options=options)


def _in_cards(
    view: View, ranked: Sequence[Move], right: Sequence[str], given: Sequence[str]
) -> Reason:
    """The rule of thumb where a right suit stands against a wrong one, else a hint's reason."""
    best, cards = ranked[0].card, [move.card for move in ranked if move.card]
    if hides_stock(view) and hides_reserves(view):
        return Reason(compared(view, best, cards))
    suits = [card for card in cards if chooses_a_row(view, card)]
    wrong = sorted((card for card in suits if card not in right), key=lambda c: c not in given)
    if best not in suits:
        return Reason(compared(view, best, []))
    if not wrong or not any(view.reserves):
        return Reason("")
    return reason_by_rule(view, [card for card in suits if card in right], wrong)
