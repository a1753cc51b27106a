"""How well the lessons' rule of thumb chooses: `python -m tests.benchmarks.suit_rule`.

The rule is written here as a pupil would write it. The package has no such player, because that is
the assignment.
"""

import argparse

from osmosis_widget import Quiz, compare, players, simulate
from tests.benchmarks.players import seeds_for


def buried(view, suit):
    return sum(card.suit == suit for card in view.unseen)


def held_up(view, suit):
    """For each reserve whose top card would wait for this suit, the number of cards under it."""
    ranks = {card.rank for card in view.unseen if card.suit == suit}
    return [
        len(pile) - 1
        for pile in view.reserves
        if len(pile) > 1 and pile[-1].rank in ranks and pile[-1].suit not in view.foundations.suits
    ]


def counting(view, cards):
    return min(cards, key=lambda card: buried(view, card.suit))


def fewest_piles(view, cards):
    return min(cards, key=lambda card: (len(held_up(view, card.suit)), buried(view, card.suit)))


def rule_of_thumb(view, cards):
    return min(cards, key=lambda card: (sum(held_up(view, card.suit)), buried(view, card.suit)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    seeds = seeds_for(parser.parse_args().games)
    questions = Quiz(seed=1, length=150, kinds="suit").questions
    results = {}
    for chooser in (counting, fewest_piles, rule_of_thumb):
        results[chooser] = simulate(players.choosing(chooser), seeds, progress=False)
        right = sum(
            chooser(asked.state.view, [move.card for move in asked.options]) in asked.answer
            for asked in questions
        )
        print(f"{results[chooser]!r}; {right} of {len(questions)} questions right", flush=True)
    for rival in (counting, fewest_piles):
        print(compare(results[rule_of_thumb], results[rival]), flush=True)


if __name__ == "__main__":
    main()
