"""`hint()`: the advised move, with its reasons and chances in full. It sees no hidden card."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...engine.cards import DRAW, MOVES, Card, Move
from ...engine.checks import listed, quoted
from ...engine.display.text import for_stdout
from ...engine.errors import OsmosisError
from ...engine.explanations import about_fit
from ...engine.formats.notation import SUIT_NAMES
from ...engine.game import Game
from ...engine.view import View
from .advice import Advice, advise
from .chances import UNDECIDED, choice_chances, estimate, fair_chances, is_all_known
from .choice_reasons import compared
from .guesses import guesses, shows_game_over
from .play_on import chooses_a_row, fetch
from .suit_odds import suit_chances

_WHY_HARMLESS = {
    "safe": "Playing it can do no harm.",
    "only": "No other card can be played first.",
    "certain-win": "From here, playing each card as soon as it fits wins.",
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
    sentences, chances = _about_harmless_move(view, advice)
    return Hint(advice.move, _joined(*sentences), chances)


def harmless_hint_within(words: int, view: View, advice: Advice) -> str:
    """The text of a hint where there is no real choice, less its last sentences if it is long."""
    sentences, _ = _about_harmless_move(view, advice)
    while len(_joined(*sentences).split()) > words:
        sentences.pop()
    return _joined(*sentences)


def _at_a_choice(view: View, advice: Advice) -> Hint:
    options, stated = fair_chances(view), choice_chances(view)
    card = advice.card
    advised = MOVES[card] if card else DRAW
    if card is None:
        lead = _joined("Draw.", _about_waiting(view, stated, advised))
    elif chooses_a_row(view, card):
        lead = _joined(f"Give {row_to(view, card)} with {card.label}.", _route(view, card))
    else:
        lead = _joined(_route(view, card), about_fit(view.foundations, card)[1])
        if not advice.move.card:
            lead = _joined(lead, _about_waiting(view, stated, advised))
    text = _joined(
        lead, compared(view, card, _worst_suit(view, options)), _chances_text(view, stated, advised)
    )
    return Hint(advice.move, text, _by_move(view, stated), options)


def _worst_suit(view: View, options: dict[Card, float]) -> list[Card]:
    """The one card worth warning of, if what is buried tells against its suit."""
    by_suit = suit_chances(view)
    best = percent(max(by_suit.values()))
    starters = [card for card in options if chooses_a_row(view, card)]
    worse = [card for card in starters if percent(by_suit[card.suit]) != best]
    return sorted(worse, key=options.__getitem__)[:1]


def _about_harmless_move(view: View, advice: Advice) -> tuple[list[str], dict[Move, float]]:
    """The hint's sentences and, if it turns the stock past a playable card, the chances."""
    card = advice.card
    about_card = [_route(view, card), about_fit(view.foundations, card)[1]] if card else []
    if advice.move.card or not view.playable_cards():
        if card is None:
            return ["Draw: no face-up card can be played now."], {}
        return [*about_card, _WHY_HARMLESS[advice.basis]], {}
    estimates = estimate(view)
    chances = {move: estimates[move] for move in view.legal_moves()[:-1]}
    # A harmless turn keeps every option, so it is worth at least the best of them.
    chances[advice.move] = max(estimates.values())
    lead = about_card or ["Draw: it costs nothing to see more of the stock first."]
    waiting = _about_waiting(view, chances, advice.move)
    return [*lead, waiting, _chances_text(view, chances, advice.move)], chances


def _by_move(view: View, stated: dict[Move, float]) -> dict[Move, float]:
    """The chance after each legal move. A turn is worth the best of the cards that it leads to."""
    legal = view.legal_moves()
    if len(legal) == 1:
        return {}
    chances = {move: stated[move] for move in legal if move in stated}
    if later := [chance for option, chance in stated.items() if option not in legal]:
        chances[legal[-1]] = max(later)
    return chances


def _route(view: View, card: Card) -> str:
    """How to bring a seen card up, if it is not on top."""
    if card in view.top_cards():
        return ""
    if view.rules.reshuffle:
        needs_redeal, draws_last = card in view.waste, True
    else:
        turns = fetch(next(guesses(view)), card)[:-1]
        needs_redeal, draws_last = set(turns) != {DRAW}, turns[-1] is DRAW
    if not needs_redeal:
        return f"Draw until {card.label} comes up."
    redeal = "Draw to the end of the stock and redeal" if view.stock else "Redeal"
    if draws_last:
        return f"{redeal}, then draw until {card.label} comes up."
    return f"{redeal}, and {card.label} comes up."


def _about_waiting(view: View, chances: dict[Move, float], advised: Move) -> str:
    """A warning against a card that could be played now, if the chances shown are against it."""
    for card in view.playable_cards():
        if percent(chances[MOVES[card]]) != percent(chances[advised]):
            if chooses_a_row(view, card):
                return f"Leave {card.label} for now: it would give {row_to(view, card)} for good."
            return f"Leave {card.label} for now: it would regroup the packets behind it."
    return ""


def _chances_text(view: View, chances: dict[Move, float], advised: Move) -> str:
    ranked = sorted(chances, key=lambda option: (-chances[option], option != advised))
    if len({percent(chance) for chance in chances.values()}) == 1:
        figures = f"{percent(chances[advised])} {_by(ranked[:1])}, and the same {_by(ranked[1:])}"
    else:
        figures = ", ".join(f"{percent(chances[move])} {_by([move])}" for move in ranked)
    if not is_all_known(view):
        return f"Estimated chance to win: {figures}."
    if UNDECIDED in chances.values():
        return f"Chance to win, with {percent(UNDECIDED)} where it is too hard to tell: {figures}."
    if any(chances.values()):
        return f"Chance to win, with the best play: {figures}."
    return f"But a win is out of reach: {figures}."


def _by(moves: list[Move]) -> str:
    """The options as a phrase, such as 'with 7♥ or 7♠' or 'if you draw'."""
    labels = [move.card.label for move in moves if move.card]
    ways = [f"with {listed(labels, 'or')}"] if labels else []
    return " or ".join(ways + [f"if you {move}" for move in moves if not move.card])


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def row_to(view: View, card: Card) -> str:
    """'row 2 to hearts', for a card that would start the next row."""
    return f"row {len(view.foundations.suits) + 1} to {SUIT_NAMES[card.suit]}"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
