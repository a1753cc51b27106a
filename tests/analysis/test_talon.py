"""The search for drawing three, and what it prunes, against the engine's turning of the stock."""

import itertools
import random
from collections import Counter

import pytest

from osmosis_widget import Game, solve
from osmosis_widget.analysis.solver import talon
from osmosis_widget.analysis.solver.budget import Budget
from osmosis_widget.analysis.solver.talon import ENDLESS, PacketSearch, Talon
from osmosis_widget.engine.stock import turn_stock


def random_talon(rng):
    """Cards that wait for one another in chains, so that most of them have few ways out."""
    cards = tuple(1 << place for place in range(rng.randint(8, 14)))
    waits = {}
    for card in rng.sample(cards, len(cards)):
        waits[card] = 0
        for earlier in rng.sample([*waits][:-1], min(len(waits) - 1, rng.choice([0, 1, 1, 2]))):
            waits[card] |= earlier | waits[earlier]
    return Talon(cards, rng.randint(0, len(cards)), rng.choice([ENDLESS, ENDLESS, 3, 5])), waits


def wins_by_turning(start, waits, wanted):
    seen, waiting = set(), [tuple(start)]
    while waiting:
        cards, cursor, redeals = position = waiting.pop()
        if not sum(cards) & wanted:
            return True
        if position in seen:
            continue
        seen.add(position)
        turned = len(turn_stock(cards[cursor:], cards[:cursor], 3)[1])
        if cursor < len(cards):
            waiting.append((cards, turned, redeals))
        elif redeals:
            waiting.append((cards, turned, redeals if redeals == ENDLESS else redeals - 1))
        if cursor and not waits[cards[cursor - 1]] & sum(cards):
            waiting.append((cards[: cursor - 1] + cards[cursor:], cursor - 1, redeals))
    return False


@pytest.mark.parametrize(("front_step", "detours_after"), [(6, 0), (3, 0), (4, 0), (3, 10)])
def test_no_pruning_loses_a_win(front_step, detours_after, monkeypatch):
    monkeypatch.setattr(talon, "_FRONT_STEP", front_step)
    monkeypatch.setattr(talon, "_NODES_BEFORE_DETOURS", detours_after)
    rng = random.Random(front_step + detours_after)
    answers = Counter()
    for _ in range(500):
        first, waits = random_talon(rng)
        wanted = sum(rng.sample(first.cards, rng.choice([3, len(first.cards)])))
        search = PacketSearch(first.cards, waits, wanted, Budget(10**6), hasty=rng.random() < 0.5)
        # One search may be asked about several positions, and keeps what it learnt from each.
        starts = [first, first._replace(cursor=0), first._replace(cursor=4)]
        wins = [search.wins(start, 10**6) for start in starts]
        assert wins == [wins_by_turning(start, waits, wanted) for start in starts]
        for start in itertools.compress(starts, wins):
            left = sum(start.cards)
            for card in search.picks(start):
                assert not waits[card] & left
                left ^= card
            assert not left & wanted
        answers.update(wins)
    assert min(answers[True], answers[False]) > 300


@pytest.mark.parametrize(("seed", "winnable"), [(99982, True), (47269, False), (83471, False)])
def test_deals_that_hang_on_a_detour_take_few_positions(seed, winnable):
    game = Game(seed, "draw-three")
    solution = solve(game, max_nodes=30_000)
    assert solution.winnable is winnable
    game.play(solution.moves)
    assert (game.status == "won") is winnable
