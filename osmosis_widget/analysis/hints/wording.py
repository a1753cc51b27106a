"""`hint()`: the advised move, with its reasons and chances in full. It sees no hidden card."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field

from ...engine.cards import DRAW, MOVES, REDEAL, Card, Move
from ...engine.checks import quoted
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from ...engine.explanations import about_fit
from ...engine.game import Game
from ...engine.language import N_, _
from ...engine.phrases import one_of, percent, sentences, suit_name
from ...engine.view import View
from .advice import Advice, advise
from .chances import UNDECIDED, choice_chances, estimate, fair_chances, is_all_known
from .choice_reasons import compared
from .guesses import guesses, shows_game_over
from .harmless import chooses_a_row, fetch
from .suit_odds import suit_chances

_WHY_HARMLESS = {
    "safe": N_("Playing it can do no harm."),
    "only": N_("No other card can be played first."),
    "certain-win": N_("From here, playing each card as soon as it fits wins."),
}
#: How to bring a card up, by the kinds of turn that this takes.
_ROUTES: dict[tuple[Move, ...], str] = {
    (DRAW,): N_("Draw until {card} comes up."),
    (REDEAL,): N_("Redeal, and {card} comes up."),
    (REDEAL, DRAW): N_("Redeal, then draw until {card} comes up."),
    (DRAW, REDEAL): N_("Draw to the end of the stock and redeal, and {card} comes up."),
    (DRAW, REDEAL, DRAW): N_(
        "Draw to the end of the stock and redeal, then draw until {card} comes up."
    ),
}


@dataclass(frozen=True)
class Hint:
    """A legal move and the reason for it.

    At a real choice, `options` has the estimated chance of a win for each card that could be
    chosen, wherever it lies. `chances` has it for each card that can be played now, and for
    turning the stock if that leads to another card; it is also filled when a card should wait.
    """

    move: Move
    text: str
    chances: dict[Move, float] = field(default_factory=dict, hash=False)
    options: dict[Card, float] = field(default_factory=dict, hash=False)

    def __setstate__(self, state: dict[str, object]) -> None:
        """Older pickles have no `options`."""
        vars(self).update({"options": {}, **state})

    def __str__(self) -> str:
        return for_stdout(self.text)

    def __repr__(self) -> str:
        odds = f"chances={self.chances}, options={self.options}"
        return f"Hint(move={self.move!r}, text={str(self)!r}, {odds})"


def hint(game: Game | View) -> Hint | None:
    """What to do next, judged from `game.view` alone. None if that shows the game to be over."""
    view = game.view if isinstance(game, Game) else game
    if not isinstance(view, View):
        raise OsmosisError(
            f"hint needs a Game, such as Game(seed=17), or its view, not {quoted(game)}."
        )
    if shows_game_over(view):
        return None
    advice = advise(view)
    if advice.basis == "best":
        return _at_a_choice(view, advice)
    return harmless_hint(view, advice, is_brief=False)


def harmless_hint(view: View, advice: Advice, is_brief: bool) -> Hint:
    """The hint where there is no real choice. A brief one says less after a long route."""
    move, card = advice.move, advice.card
    stages = _stages_to(view, card) if card else ()
    lead = sentences(_route(card, stages), about_fit(view.foundations, card)[1]) if card else ""
    at_hand = view.playable_cards()
    if move.card or not at_hand:
        if card is None:
            return Hint(move, _("Draw: no face-up card can be played now."))
        reason = "" if is_brief and len(stages) > 2 else _(_WHY_HARMLESS[advice.basis])
        return Hint(move, sentences(lead, reason))

    # The stock is turned past a card that could be played.
    estimates = estimate(view)
    chances = {option: estimates[option] for option in view.legal_moves()[:-1]}
    # A harmless turn keeps every option, so it is worth at least the best of them.
    chances[move] = max(estimates.values())
    lead = lead or _("Draw: it costs nothing to see more of the stock first.")
    warning = _about_waiting(view, chances, move)
    if is_brief and len(stages) > 1:
        return Hint(move, lead, chances)
    has_long_figures = len(at_hand) > 1 or is_all_known(view)
    if is_brief and (warning or (stages and has_long_figures)):
        return Hint(move, sentences(lead, warning), chances)
    return Hint(move, sentences(lead, warning, _chances_text(view, chances, move)), chances)


def _at_a_choice(view: View, advice: Advice) -> Hint:
    options, stated = fair_chances(view), choice_chances(view)
    card = advice.card
    advised = MOVES[card] if card else DRAW
    if card is None:
        lead = sentences(_("Draw."), _about_waiting(view, stated, advised))
    elif chooses_a_row(view, card):
        lead = sentences(give_row_text(view, card), _route(card, _stages_to(view, card)))
    else:
        lead = sentences(_route(card, _stages_to(view, card)), about_fit(view.foundations, card)[1])
        if not advice.move.card:
            lead = sentences(lead, _about_waiting(view, stated, advised))
    text = sentences(
        lead, compared(view, card, _worst_suit(view, options)), _chances_text(view, stated, advised)
    )
    return Hint(advice.move, text, _by_move(view, stated), options)


def _worst_suit(view: View, options: dict[Card, float]) -> list[Card]:
    """The one card worth warning of, if what is buried tells against its suit."""
    by_suit = suit_chances(view)
    best = points(max(by_suit.values()))
    starters = [card for card in options if chooses_a_row(view, card)]
    worse = [card for card in starters if points(by_suit[card.suit]) != best]
    return sorted(worse, key=options.__getitem__)[:1]


def _by_move(view: View, stated: dict[Move, float]) -> dict[Move, float]:
    """The chance after each legal move. A turn is worth the best of the cards that it leads to."""
    legal = view.legal_moves()
    if len(legal) == 1:
        return {}
    chances = {move: stated[move] for move in legal if move in stated}
    if later := [chance for option, chance in stated.items() if option not in legal]:
        chances[legal[-1]] = max(later)
    return chances


def _stages_to(view: View, card: Card) -> tuple[Move, ...]:
    """The kinds of turn that bring a seen card up, in order. There are none if it is on top."""
    if card in view.top_cards():
        return ()
    if not view.rules.reshuffle:
        turns = fetch(next(guesses(view)), card)[:-1]
        return tuple(turn for turn, _run in itertools.groupby(turns))
    if card not in view.waste:
        return (DRAW,)
    return (DRAW, REDEAL, DRAW) if view.stock else (REDEAL, DRAW)


def _route(card: Card, stages: tuple[Move, ...]) -> str:
    """How to bring a seen card up, if it is not on top."""
    return _(_ROUTES[stages]).format(card=card.label) if stages else ""


def _about_waiting(view: View, chances: dict[Move, float], advised: Move) -> str:
    """A warning against a card that could be played now, if the chances shown are against it."""
    for card in view.playable_cards():
        if points(chances[MOVES[card]]) != points(chances[advised]):
            if chooses_a_row(view, card):
                text = _("Leave {card} for now: it would give row {row} to {suit} for good.")
            else:
                text = _("Leave {card} for now: it would regroup the packets behind it.")
            return text.format(**row_start(view, card))
    return ""


def _chances_text(view: View, chances: dict[Move, float], advised: Move) -> str:
    ranked = sorted(chances, key=lambda option: (-chances[option], option != advised))
    if len(set(map(points, chances.values()))) == 1:
        figures = _equal_figures(ranked, chances[advised])
    else:
        figures = ", ".join(_figure(option, chances[option]) for option in ranked)
    if not is_all_known(view):
        # Translators: {figures} is a list, like "60% with 7♥, 38% if you draw".
        text = _("Estimated chance to win: {figures}.")
    elif UNDECIDED in chances.values():
        text = _("Chance to win, with {chance} where it is too hard to tell: {figures}.")
    elif any(chances.values()):
        text = _("Chance to win, with the best play: {figures}.")
    else:
        text = _("But a win is out of reach: {figures}.")
    return text.format(figures=figures, chance=percent(UNDECIDED))


def _figure(option: Move, chance: float) -> str:
    """'60% with 7♥', or '38% if you draw'."""
    if option.card:
        return _("{chance} with {card}").format(chance=percent(chance), card=option.card.label)
    text = _("{chance} if you draw") if option is DRAW else _("{chance} if you redeal")
    return text.format(chance=percent(chance))


def _equal_figures(options: list[Move], chance: float) -> str:
    """'60% with 7♥, and the same with 7♠ or 7♦'."""
    first, *others = options
    cards = one_of(option.card.label for option in others if option.card)
    if DRAW not in others:
        # Translators: {figure} is like "60% with 7♥", and the other options have the same chance.
        text = _("{figure}, and the same with {cards}")
    elif cards:
        text = _("{figure}, and the same with {cards} or if you draw")
    else:
        text = _("{figure}, and the same if you draw")
    return text.format(figure=_figure(first, chance), cards=cards)


def points(chance: float) -> int:
    """A chance in whole percentage points. Those that are shown alike count as equal."""
    return round(100 * chance)


def give_row_text(view: View, card: Card) -> str:
    return _("Give row {row} to {suit} with {card}.").format(**row_start(view, card))


def row_start(view: View, card: Card) -> dict[str, object]:
    """The placeholders of a sentence about a card that would start the next row."""
    row = len(view.foundations.suits) + 1
    return {"card": card.label, "row": row, "suit": suit_name(card.suit)}
