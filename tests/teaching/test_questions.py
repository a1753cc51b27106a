from osmosis_widget.engine.game import game_at
from osmosis_widget.teaching.questions import mark, question

QUESTIONS = [question(seed, number) for seed in range(10) for number in range(15)]


def test_a_seed_gives_the_same_questions_for_ever():
    assert [question(7, number).answer for number in range(3)] == [
        ("5H", "2C"),
        ("Another card lies on top of it.",),
        ("TS",),
    ]


def test_questions_vary():
    assert len({asked.position for asked in QUESTIONS}) == len(QUESTIONS)
    assert len({asked.answer for asked in QUESTIONS if asked.choices}) == 3


def test_the_game_bears_out_every_answer():
    for asked in QUESTIONS:
        game = game_at(asked.position)
        if asked.kind == "playable":
            assert list(asked.answer) == [move for move in game.legal_moves() if move.card]
        else:
            assert not game.explain(asked.subject).legal
        if asked.kind == "first":
            game.play(asked.answer)
            assert game.view.row_for(asked.subject) is not None
        assert mark(0, asked, asked.answer[::-1]).correct
        assert not mark(0, asked, asked.answer[1:]).correct


def test_the_waste_is_not_the_usual_answer():
    on_table = [asked for asked in QUESTIONS if not asked.choices]
    assert 5 < sum(asked.answer == asked.position.waste[-1:] for asked in on_table) < 35
