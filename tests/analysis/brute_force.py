"""Small random positions, and answers for them that use nothing but the engine's moves."""

import dataclasses
import functools
import random

from osmosis_widget import Card, Game, Rules, State
from osmosis_widget.engine.cards import DECK
from osmosis_widget.engine.foundations import Foundations
from tests.support import ALL_RULES

#: With six redeals, a small position is on the verge of having as many as it could ever use.
MIXES = [
    *ALL_RULES,
    *(dataclasses.replace(rules, redeals=6) for rules in ALL_RULES if rules.redeals == 2),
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
    # A position is tried again only with more redeals left, since unused ones do no harm.
    most_redeals, waiting = {}, [start]
    while waiting:
        state = waiting.pop()
        if not goal & ~state.foundations.played:
            return True
        key = (state.reserves, state.stock, state.waste, state.foundations.suits)
        redeals = state.redeals_left or 0
        if redeals > most_redeals.get(key, -1):
            most_redeals[key] = redeals
            waiting += [state.after(move) for move in reversed(state.legal_moves())]
    return False


def after(state: State, moves) -> State:
    for move in moves:
        state = state.after(move)
    return state


def rearranged(state: State, rng: random.Random) -> State:
    """The same view over another arrangement of the unseen cards."""
    unseen = list(state.view.unseen)
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    reserves = tuple(tuple(swap.get(card, card) for card in pile) for pile in state.reserves)
    stock = tuple(swap.get(card, card) for card in state.stock)
    return dataclasses.replace(state, reserves=reserves, stock=stock)


def next_cards(start: State) -> set[Card]:
    """The cards that could be the next one played, however the stock is turned."""
    cards, state = set(start.playable_cards()), start
    while (turn := state.stock_move()) and state.redeals_used < start.redeals_used + 2:
        state = state.after(turn)
        cards.update(state.playable_cards())
    return cards


def exact_chance(view, suit: str) -> float:
    """In a classic game whose stock has been seen, the best player's chance with `suit` next.

    It averages over every card that could turn up, and takes the best suit for each later row.
    """

    @functools.cache
    def needed_by(card, order):
        rows = order[: order.index(card.suit) + 1]
        return {
            other
            for other in DECK
            if other != card and other.suit in rows and other.rank in (card.rank, view.base_rank)
        }

    @functools.cache
    def chance(piles, unseen, order):
        in_reserves = [*unseen, *(top for top, _ in piles)]
        for pile in piles:
            top, under = pile
            if top.suit in order and needed_by(top, order).isdisjoint(in_reserves):
                rest = piles - {pile}
                if not under:
                    return chance(rest, unseen, order)
                turned = [chance(rest | {(c, under - 1)}, unseen - {c}, order) for c in unseen]
                return sum(turned) / len(turned)
        if not piles:
            return 1.0
        buried_firsts = [card.suit for card in unseen if card.rank == view.base_rank]
        starters = [other for other in "CDHS" if other not in [*order, *buried_firsts]]
        return max((chance(piles, unseen, order + other) for other in starters), default=0.0)

    tops = frozenset((pile[-1], len(pile) - 1) for pile in view.reserves if pile)
    return chance(tops, frozenset(view.unseen), view.foundations.suits + suit)
