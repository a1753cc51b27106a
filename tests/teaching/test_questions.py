import hashlib
import random

from osmosis_widget import solve
from osmosis_widget.analysis.hints.guesses import filled
from osmosis_widget.analysis.hints.harmless import choice_at, fetch
from osmosis_widget.engine.game import game_at
from osmosis_widget.teaching.questions import mark
from osmosis_widget.teaching.seeded_questions import question

QUESTIONS = [question(seed, number) for seed in range(10) for number in range(15)]
SUIT_QUESTIONS = [question(7, number, ("suit",)) for number in range(12)]


def digest(questions):
    rows = []
    for asked in questions:
        state = asked.state
        words = (asked.kind, asked.text, asked.answer, asked.card, asked.choices)
        piles = (state.reserves, tuple(state.foundations), state.waste, state.stock)
        rows.append((*words, state.rules.draw, *piles))
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]


def test_a_seed_gives_the_same_questions_for_ever():
    assert [question(7, number).answer for number in range(3)] == [
        ("5H", "2C"),
        ("Another card lies on top of it.",),
        ("TS",),
    ]
    # Taken from the first release.
    assert digest(QUESTIONS) == "6570a56c078913cc"


def test_so_it_does_on_the_choice_of_suit():
    assert [asked.answer for asked in SUIT_QUESTIONS[:3]] == [("8D",), ("3H",), ("3C",)]
    assert digest(SUIT_QUESTIONS) == "ec2c036d14c4db0e"


def test_a_suit_question_is_a_real_choice_with_the_unseen_cards_told_and_a_clear_best():
    for asked in SUIT_QUESTIONS:
        view = asked.state.view
        assert view.rules.name == "classic"
        assert sorted(asked.options) == sorted(choice_at(view))
        assert all(card.label in asked.text for card in view.unseen)
        best, second = sorted(asked.options.values(), reverse=True)[:2]
        assert asked.options[asked.answer[0]] == best > second + 0.15
        explanation = mark(0, asked, asked.answer).explanation
        assert any(card.label in explanation for card in view.unseen)


def test_the_solver_wins_most_often_with_the_best_suit():
    chance = random.Random(0)
    for asked in SUIT_QUESTIONS[:4]:
        view, wins = asked.state.view, dict.fromkeys(asked.options, 0)
        for _ in range(40):
            state = filled(view, chance.sample(list(view.unseen), len(view.unseen)))
            for card in wins:
                game = game_at(state)
                game.play(fetch(state, card))
                wins[card] += solve(game).winnable
        assert (max(wins, key=wins.get),) == asked.answer


def test_questions_vary():
    assert len({asked.state for asked in QUESTIONS}) == len(QUESTIONS)
    assert len({asked.answer for asked in QUESTIONS if asked.choices}) == 3


def test_the_game_bears_out_every_answer():
    for asked in QUESTIONS:
        game = game_at(asked.state)
        if asked.kind == "playable":
            assert list(asked.answer) == [move for move in game.legal_moves() if move.card]
        else:
            assert not game.explain(asked.card).legal
        if asked.kind == "first":
            game.play(asked.answer)
            assert game.view.row_for(asked.card) is not None
        assert mark(0, asked, asked.answer[::-1]).correct
        assert not mark(0, asked, asked.answer[1:]).correct


def test_the_waste_is_not_the_usual_answer():
    on_table = [asked for asked in QUESTIONS if not asked.choices]
    assert 5 < sum(asked.answer == asked.state.waste[-1:] for asked in on_table) < 35
