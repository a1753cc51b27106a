"""Why cards can never be played, told in cards where a cycle is the cause."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.checks import counted, listed
from ...engine.formats.notation import SUIT_NAMES
from ...engine.state import State
from .suit_orders import cards_in, needs_under, suit_orders
from .talon import ENDLESS, redeals_that_count

_MOST_NAMED = 4

#: Pairs of suits, the first in a higher row than the second.
Condition = tuple[tuple[str, str], ...]
#: For each card, those that must be played before it, with the word for why.
Links = dict[Card, dict[Card, str]]


class _Case(NamedTuple):
    """A cycle, and the orders of the suits that it rules out."""

    orders: set[str]
    condition: Condition
    chain: str


def why_not(state: State, goal: int) -> str:
    """Why `goal` cannot be got onto the rows, in a position where a search has shown that."""
    orders = suit_orders(state.foundations.suits)
    cases: list[_Case] = []
    for condition in _conditions(state.foundations.suits):
        meeting = {order for order in orders if _meets(order, condition)}
        if meeting - _covered(cases) and (chain := _cycle_text(state, sorted(meeting), goal)):
            cases.append(_Case(meeting, condition, chain))
    for case in cases[::-1]:
        if case.orders <= _covered([other for other in cases if other is not case]):
            cases.remove(case)
    sentences = [
        f"{_with([case.condition for case in cases if case.chain == chain])}{chain}."
        for chain in dict.fromkeys(case.chain for case in cases)
    ]
    if _covered(cases) != set(orders):
        lead = "With any other order of the rows, however" if cases else "However"
        sentences.append(f"{lead} you play, {_talon_text(state, goal)}.")
    return " ".join(sentences)


def _covered(cases: list[_Case]) -> set[str]:
    return {order for case in cases for order in case.orders}


def _conditions(started: str) -> list[Condition]:
    """What might be assumed of the suits without a row, the least first."""
    free = suit_orders(started)[0][len(started) :]
    pairs = list(itertools.permutations(free, 2))
    return [chosen for size in range(3) for chosen in itertools.combinations(pairs, size)]


def _meets(order: str, condition: Condition) -> bool:
    return all(order.index(higher) < order.index(lower) for higher, lower in condition)


def _with(conditions: list[Condition]) -> str:
    choices = [
        listed(f"{SUIT_NAMES[higher]} above {SUIT_NAMES[lower]}" for higher, lower in condition)
        for condition in conditions
    ]
    return f"With {', or with '.join(choices)}, " if all(choices) else ""


def _cycle_text(state: State, orders: Sequence[str], goal: int) -> str | None:
    links = _links(state, orders)
    # Needs alone run upwards, so every cycle passes through a covered card.
    covered = [card for pile in state.reserves for card in pile[:-1]]
    cycles = [cycle for card in covered if (cycle := _chains_from(card, links).get(card))]
    chains = [cycle for cycle in cycles if cycle[0].bit & goal]
    if cycles and not chains:
        for card in cards_in(goal & ~state.foundations.played):
            leads = _chains_from(card, links)
            chains += [_closed(leads[c[0]] + c[1:]) for c in cycles if c[0] in leads]
    if not chains:
        return None
    chain = min(chains, key=len)
    steps = [
        f"{links[card][then]} {then.label}"
        + " to start its row" * (links[card][then] == "needs" and card.rank != then.rank)
        for card, then in itertools.pairwise(chain)
    ]
    return f"{chain[0].label} {', which '.join(steps)}"


def _links(state: State, orders: Sequence[str]) -> Links:
    """What holds under every one of these orders."""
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


def _talon_text(state: State, goal: int) -> str:
    cards = cards_in(goal & ~state.foundations.played)
    few = len(cards) <= _MOST_NAMED
    left = redeals_that_count(state)
    if left == ENDLESS:
        stuck = listed((card.label for card in cards), "or") if few else "some cards"
        return f"turning three at a time keeps {stuck} from being played"
    names = listed(card.label for card in cards) if few else "every card"
    redeals = counted(left, "redeal") if left else "no redeal"
    return f"the stock runs out before {names} can be played ({redeals} left)"
