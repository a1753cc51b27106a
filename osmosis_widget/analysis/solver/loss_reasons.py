"""Explains why cards can never be played: a cycle of cards that wait, or else the stock."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.state import State
from .loss_wording import Chain, Condition, cycle_text, stock_text
from .suit_orders import cards_in, needs_under, suit_orders
from .talon import redeals_that_count

_MOST_NAMED = 4

#: For each card, those that must be played before it, with the word for why.
Links = dict[Card, dict[Card, str]]


class Case(NamedTuple):
    """A cycle, and the orders of the suits that it rules out."""

    orders: set[str]
    condition: Condition
    chain: Chain


class Reason(NamedTuple):
    """The cycles that between them rule out the orders of the suits."""

    cases: list[Case]
    #: Whether some order of the suits has no cycle, and fails only by how the stock turns.
    blames_stock: bool


def reason_for(state: State, goal: int) -> Reason:
    """Why `goal` cannot be got onto the rows, in a position where a search has shown that."""
    orders = suit_orders(state.foundations.suits)
    cases: list[Case] = []
    for condition in _conditions(state.foundations.suits):
        meeting = {order for order in orders if _meets(order, condition)}
        if meeting - _covered(cases) and (chain := _shortest_cycle(state, sorted(meeting), goal)):
            cases.append(Case(meeting, condition, chain))
    for case in cases[::-1]:
        if case.orders <= _covered([other for other in cases if other is not case]):
            cases.remove(case)
    return Reason(cases, _covered(cases) != set(orders))


def cards_in_reason(state: State, goal: int) -> set[Card]:
    """The cards that `why_not` names."""
    cases, blames_stock = reason_for(state, goal)
    cards = {card for case in cases for card, _ in case.chain}
    return cards.union(_few_cards(state, goal)) if blames_stock else cards


def why_not(state: State, goal: int) -> str:
    """The reason in words."""
    cases, blames_stock = reason_for(state, goal)
    sentences = [
        cycle_text(chain, [case.condition for case in cases if case.chain == chain])
        for chain in dict.fromkeys(case.chain for case in cases)
    ]
    if blames_stock:
        labels = [card.label for card in _few_cards(state, goal)]
        sentences.append(stock_text(labels, redeals_that_count(state), after_cycles=bool(cases)))
    return " ".join(sentences)


def _covered(cases: list[Case]) -> set[str]:
    return {order for case in cases for order in case.orders}


def _conditions(started: str) -> list[Condition]:
    """The conditions that could be put on the suits that have no row yet, simplest first."""
    free = suit_orders(started)[0][len(started) :]
    pairs = list(itertools.permutations(free, 2))
    return [chosen for size in range(3) for chosen in itertools.combinations(pairs, size)]


def _meets(order: str, condition: Condition) -> bool:
    return all(order.index(higher) < order.index(lower) for higher, lower in condition)


def _shortest_cycle(state: State, orders: Sequence[str], goal: int) -> Chain:
    """The shortest chain from a card of the goal into a cycle, or () if there is none."""
    links = _links(state, orders)
    # Needs alone cannot form a cycle, so every cycle passes through a covered card.
    covered = [card for pile in state.reserves for card in pile[:-1]]
    cycles = [cycle for card in covered if (cycle := _chains_from(card, links).get(card))]
    chains = [cycle for cycle in cycles if cycle[0].bit & goal]
    if cycles and not chains:
        for card in cards_in(goal & ~state.foundations.played):
            leads = _chains_from(card, links)
            chains += [_closed(leads[c[0]] + c[1:]) for c in cycles if c[0] in leads]
    if not chains:
        return ()
    cards = min(chains, key=len)
    waits = [links[card][then] for card, then in itertools.pairwise(cards)]
    return tuple(itertools.zip_longest(cards, waits))


def _links(state: State, orders: Sequence[str]) -> Links:
    """The waits that hold under every one of these orders."""
    tables = [needs_under(order, state.base_rank) for order in orders]
    unplayed = ~state.foundations.played
    links: Links = {}
    for card in cards_in(unplayed):
        needed = functools.reduce(operator.and_, (needs[card] for needs in tables), unplayed)
        # The first cards of other rows are needed by way of this row's, which reads better.
        links[card] = {
            other: "needs"
            for other in cards_in(needed)
            if other.rank == card.rank or other.suit == card.suit
        }
    for pile in state.reserves:
        for card, cover in itertools.combinations(pile, 2):
            links[card][cover] = "lies under"
    return links


def _chains_from(start: Card, links: Links) -> dict[Card, list[Card]]:
    """The shortest chain of links to each card that `start` waits for, itself included."""
    shortest: dict[Card, list[Card]] = {}
    queue = [[start]]
    for chain in queue:
        for card in links[chain[-1]]:
            if card not in shortest:
                shortest[card] = [*chain, card]
                queue.append(shortest[card])
    return shortest


def _closed(chain: list[Card]) -> list[Card]:
    """The chain up to the first card that it meets twice."""
    end = next(place for place, card in enumerate(chain) if card in chain[:place])
    return chain[: end + 1]


def _few_cards(state: State, goal: int) -> list[Card]:
    """What is left of the goal, if that is few enough to name."""
    cards = cards_in(goal & ~state.foundations.played)
    return cards if len(cards) <= _MOST_NAMED else []
