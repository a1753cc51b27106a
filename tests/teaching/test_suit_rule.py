"""The lessons' rule of thumb: what is claimed for it, and what is said with it."""

import functools
import itertools
import re
import statistics
from collections import Counter

from osmosis_widget import LESSONS, Game, Question, Quiz, solve
from osmosis_widget.teaching.puzzles import choices_in_deal
from osmosis_widget.teaching.questions import question_from_chances, reason_for
from tests.benchmarks.suit_rule import buried, counting, held_up, rule_of_thumb
from tests.support import Browser

LESSON = LESSONS[12]
DEALS = range(3_000_001, 3_000_201)
LABEL = "(?:10|[2-9AJQK])[♣♦♥♠]"


@functools.cache
def choices():
    """For each deal, a question on each real choice of a well-played game."""
    return [
        [question_from_chances(state, "choice", odds) for state, odds in choices_in_deal(start)]
        for start in (Game(seed).state for seed in DEALS)
    ]


def pick(chooser, asked):
    return chooser(asked.state.view, [move.card for move in asked.options])


def test_in_the_lesson_counting_loses_and_the_rule_wins():
    asked = Question(LESSON.position, "suit")
    view = asked.state.view
    assert (pick(counting, asked), pick(rule_of_thumb, asked), asked.answer) == (
        "7S",
        "7D",
        ("7D",),
    )
    assert [solve(asked.state.after(card)).winnable for card in ("7S", "7D")] == [False, True]
    assert [(buried(view, suit), held_up(view, suit)) for suit in "SD"] == [(2, [3, 2]), (4, [1])]


def test_the_earlier_lessons_on_the_choice_of_suit_agree_with_the_rule():
    assert pick(rule_of_thumb, Question(LESSONS[11].position, "suit")) == "7D"
    for state, odds in choices_in_deal(LESSONS[10].position.state):
        asked = question_from_chances(state, "choice", odds)
        assert (pick(rule_of_thumb, asked),) == asked.answer


def test_the_rule_wins_four_or_five_more_deals_in_a_hundred_than_counting():
    def points_given_up(chooser):
        return [
            100 * sum(max(q.options.values()) - q.options[pick(chooser, q)] for q in game)
            for game in choices()
        ]

    by_counting, by_rule = points_given_up(counting), points_given_up(rule_of_thumb)
    assert "four or five more deals in a hundred" in LESSON.success
    assert 3.5 < statistics.mean(by_counting) - statistics.mean(by_rule) < 5.5
    assert statistics.mean(by_rule) < 1


def form_of_true_reason(asked, given):
    """Checks what is said after this answer against the cards, and tells which form it has."""
    text, marks, mentions = reason_for(asked, (given,))
    view, cards = asked.state.view, {move.card.label: move.card for move in asked.options}
    cost = {n: (sum(held_up(view, c.suit)), buried(view, c.suit)) for n, c in cards.items()}
    right = {label for label, card in cards.items() if card in asked.answer}
    picks = {label for label in cards if cost[label] == min(cost.values())}
    assert len(text) < 170
    if right == set(cards):
        assert re.fullmatch(r"[^.]* about equally good\.", text)
        return "all good"
    if found := re.search(f"would pick ({LABEL}), but", text):
        assert found[1] in picks and not picks & right
        return "exception"
    if found := re.search(f"cannot tell ({LABEL}) from ({LABEL})", text):
        assert found[1] in picks & right and found[2] in picks - right
        return "tie"
    assert picks <= right
    if found := re.search(rf"({LABEL}) (?:nor|and) ({LABEL}) would .* (\d+) against (\d+)", text):
        card, rival, fewer, more = found.groups()
        each = int(re.search(r"each hold up (\d+)|$", text)[1] or 0)
        assert (cost[card], cost[rival]) == ((each, int(fewer)), (each, int(more)))
        form = "buried, both hold up" if each else "buried"
    else:
        rival, tops, awaited, count, card, fewer = re.search(
            rf"({LABEL}) would make (.*) wait for the buried (.*), and so hold up (\d+) cards?; "
            rf"({LABEL}) holds up (?:none|only (\d+))\.",
            text,
        ).groups()
        assert (cost[card][0], cost[rival][0]) == (int(fewer or 0), int(count))
        assert re.findall(LABEL, tops + awaited) == [each.label for each in marks + mentions]
        assert sum(len(pile) - 1 for pile in view.reserves if {*pile} & {*marks}) == int(count)
        assert [under.rank for under in mentions] == [*dict.fromkeys(top.rank for top in marks)]
        assert all(under in view.unseen and under.suit == cards[rival].suit for under in mentions)
        form = "held up, by both" if fewer else "held up"
    assert card in picks and rival not in right and cost[card] < cost[rival]
    assert given.card.label in (*right, rival)
    return form


def test_every_sentence_about_a_choice_is_true_of_the_cards():
    asked = itertools.chain.from_iterable(choices())
    forms = Counter(form_of_true_reason(q, given) for q in asked for given in q.options)
    assert len(forms) == 7, forms


def test_the_table_marks_the_cards_that_would_wait_only_after_the_answer():
    browser = Browser(Quiz(questions=Question(LESSON.position, "suit")))
    assert browser.widget.snapshot["marks"] == []
    assert browser.do("option", "7S") == (
        "Not quite. 7♦ is best. 7♠ would make 9♦ and 4♦ wait for the buried 9♠ and 4♠, and so hold "
        "up 5 cards; 7♦ holds up only 1. Final score: 0 of 1."
    )
    assert browser.widget.snapshot["marks"] == ["9D", "4D", "slot 3 9", "slot 3 4"]
