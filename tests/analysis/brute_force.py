"""Small random positions, and answers for them that use nothing but the engine's moves."""

import itertools
import random

from osmosis_widget import Card, Game, Rules, State
from osmosis_widget.engine.cards import DECK
from osmosis_widget.engine.foundations import Foundations

MIXES = [
    *(
        Rules(draw=draw, open_stock=open_stock, redeals=redeals, reserves=reserves, peek=peek)
        for draw, open_stock in ((1, False), (1, True), (3, False))
        for redeals in (None, 0, 1, 2, 6)
        for reserves, peek in ((True, False), (True, True), (False, False))
    ),
    *(
        Rules(reshuffle=True, open_stock=open_stock, reserves=reserves)
        for open_stock, reserves in itertools.product((False, True), repeat=2)
    ),
]


def random_position(rng: random.Random, rules: Rules, cards_left: int, most_talon: int) -> Game:
    """Fills the rows by legal steps, top rows first if many cards stay, and scatters the rest."""
    rows = Foundations.of([[rng.choice(DECK)]])
    while 52 - rows.played.bit_count() > cards_left:
        fitting = [card for card in DECK if card.bit & rows.fitting]
        started = [card for card in fitting if card.suit in rows.suits]
        rows = rows.with_card(rng.choice(started if started and cards_left > 20 else fitting))
    cards = [card for card in DECK if not card.bit & rows.played]
    rng.shuffle(cards)
    reserves: list[list[Card]] = [[], [], [], []]
    if rules.reserves:
        for pile in rng.sample(reserves * 4, max(len(cards) - most_talon, rng.randrange(6))):
            pile.append(cards.pop())
    cursor = rng.randint(0, len(cards))
    used = rng.randint(0, 2 if rules.redeals is None else rules.redeals)
    return Game.from_position(
        rows, reserves, cards[:cursor], cards[cursor:], redeals_used=used, rules=rules
    )


def small_position(rng: random.Random, rules: Rules) -> Game:
    # Every order of a reshuffled stock is another position, so that one is kept short.
    most_talon = 5 if rules.reshuffle else 14 if rules.draw == 3 else 9
    cards_left = rng.randint(5, most_talon + 4 * rules.reserves)
    return random_position(rng, rules, cards_left, most_talon)


def can_play(start: State, cards=DECK) -> bool:
    """Whether some line of legal moves gets all these cards onto the rows."""
    goal = sum(card.bit for card in cards)
    seen, waiting = set(), [start]
    while waiting:
        state = waiting.pop()
        if not goal & ~state.foundations.played:
            return True
        key = (state.reserves, state.stock, state.waste, state.foundations.suits)
        if (key, state.redeals_left) not in seen:
            seen.add((key, state.redeals_left))
            waiting += [state.after(move) for move in reversed(state.legal_moves())]
    return False


def after(state: State, moves) -> State:
    for move in moves:
        state = state.after(move)
    return state
