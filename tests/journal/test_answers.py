"""A teacher's questions in a journal, `answers_to`, and practice on mistakes."""

import dataclasses
import json
import random
import shutil
from pathlib import Path

import pytest

from osmosis_widget import (
    LESSONS,
    Game,
    Journal,
    OsmosisError,
    OsmosisWidget,
    Question,
    Quiz,
    Tutorial,
    players,
    review,
)
from osmosis_widget.analysis.review import COSTLY
from osmosis_widget.engine.game import history_of
from osmosis_widget.journal.ratings import rate_in_background
from osmosis_widget.journal.reader import open_store
from osmosis_widget.teaching.past_choices import question_about
from tests.support import (
    PRESETS,
    Browser,
    answer_quiz,
    draw_on_choice,
    eventually,
    face_down,
    greedy_game,
)

FORMAT_1 = Path(__file__).with_name("data") / "journal-format-1.jsonl"
OWN = [
    Question(LESSONS[4].position, "why-not", "QD", text="Warum\n<b>nicht</b>?"),
    Question(draw_on_choice(), "choice"),
    Question(LESSONS[3].position, "playable"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


def reloaded(path):
    """A copy of the file, as another kernel finds it, with its lines shuffled and repeated."""
    assert Journal(path).problems == []
    lines = path.read_text("utf-8").splitlines(keepends=True) * 2
    random.Random(0).shuffle(lines)
    copy = path.with_name(f"copy-{len(list(path.parent.iterdir()))}")
    copy.write_text("".join(lines), "utf-8")
    return copy


def test_a_teachers_quiz_is_resumed_with_its_answers_and_picks(path):
    quiz = Quiz(questions=OWN, journal=path)
    answer_quiz(quiz, [0, 1]).click("9S")
    later = Quiz(questions=OWN, journal=reloaded(path))
    assert (later.results, later.snapshot["course"]) == (quiz.results, quiz.snapshot["course"])
    assert [(row.seed, row.correct) for row in Journal(path).answers] == [(None, 0), (None, 1)]


def test_answers_outlast_rewording_and_reordering_but_not_a_change_of_the_question(path):
    answer_quiz(Quiz(questions=OWN, journal=path), [0, 1])
    changed = Question(LESSONS[4].position, "why-not", "QC")
    edited = [changed, OWN[1], dataclasses.replace(OWN[0], text="Why not?")]
    quiz = Quiz(questions=edited, journal=reloaded(path))
    for rows in (quiz.results, Journal(reloaded(path)).answers_to(quiz)):
        assert [(row.number, row.correct) for row in rows] == [(1, True), (2, False)]
    assert quiz.game.state == changed.state


def test_answers_to_gives_the_first_answer_whichever_quiz_asked(path):
    answer_quiz(Quiz(1, journal=path), [0, 1, 1, 1, 1])
    quiz = Quiz(1, 5, ["playable", "why-not", "first", "suit"], journal=path)
    answer_quiz(quiz, [1, 0, 0, 0])
    rows = Journal(reloaded(path)).answers_to(quiz)
    assert [(row.number, row.correct) for row in rows] == [(0, 0), (1, 1), (2, 1), (3, 0)]
    assert rows[:3] == Journal(path).answers[:3]
    assert Journal(path).answers_to(Quiz(1)) == Journal(path).answers[:5]
    assert Journal(path).answers_to(Quiz(2, 5)) == []
    with pytest.raises(OsmosisError, match="A Quiz is needed"):
        Journal(path).answers_to(1)


def test_a_format_1_journal_can_be_marked_and_practised(path):
    path.write_text(
        FORMAT_1.read_text("utf-8").replace('"correct":true', '"correct":false'), "utf-8"
    )
    journal, asked = Journal(path), Quiz(7, 1).questions
    assert journal.answers_to(Quiz(7, 3)) == journal.answers != []
    assert journal.answers_to(Quiz(questions=asked)) == journal.answers
    assert journal.mistakes()[-1] == asked[0]
    answer_quiz(Quiz(questions=journal.mistakes()[-1:], journal=path), [1])
    assert asked[0] not in journal.mistakes()


def test_an_answer_of_no_known_kind_is_reported_and_not_passed_over_in_silence(path):
    path.write_text(FORMAT_1.read_text("utf-8").replace(':"playable",', ':"Playable",'), "utf-8")
    with pytest.warns(UserWarning, match="not a kind of question"):
        assert Journal(path).answers == []


def play(path, seed, hint_first=False):
    browser = Browser(OsmosisWidget(seed=seed, journal=path))
    if hint_first:
        browser.do("hint")
    browser.widget.game.play(greedy_game(seed).moves)


def test_mistakes_are_own_costly_choices_worst_first_and_then_wrong_answers(path):
    assert Journal(path).mistakes() == []
    answer_quiz(Quiz(questions=OWN, journal=path), [0, 0, 1])
    answer_quiz(Quiz(5, journal=path), [1, 0])
    for seed in range(1, 9):
        play(path, seed)
    journal = Journal(reloaded(path))
    *choices, first, second, third = journal.mistakes()
    assert [first, second, third] == [*OWN[:2], Quiz(5, 2).questions[1]]
    costly = [row for row in journal.choices if row.given_up >= COSTLY]
    assert len(costly) > 1
    for row, asked in zip(sorted(costly, key=lambda row: -row.given_up), choices, strict=True):
        game = journal.game(row.game)
        game.goto(row.move)
        assert asked.state.foundations == game.state.foundations
        assert row.played in asked.options and row.played not in asked.answer
        sent = json.dumps(Quiz(questions=asked).snapshot)
        assert not [card for card in face_down(asked.state) if f'"{card}"' in sent]


def test_saved_scores_and_a_limit_change_nothing_but_the_length(path):
    for seed in range(1, 9):
        play(path, seed)
    unscored = Journal(path).mistakes()
    store = open_store(path)
    rate_in_background(store)
    eventually(lambda: Journal(path).games and path.read_text("utf-8").count('"score","of"') >= 8)
    assert Journal(reloaded(path)).mistakes() == unscored
    assert Journal(path).mistakes(limit=1) == unscored[:1] != unscored


def test_a_choice_made_with_help_is_not_the_persons_own(tmp_path):
    play(tmp_path / "alone", 8)
    play(tmp_path / "helped", 8, hint_first=True)
    assert Journal(tmp_path / "alone").mistakes() and not Journal(tmp_path / "helped").mistakes()


def test_a_mistake_is_asked_afresh_until_it_is_answered_rightly(path):
    play(path, 8)
    answer_quiz(Quiz(questions=OWN[:1], journal=path), [0])
    count = len(Journal(path).mistakes())
    for rightly in (0, 0, 1):
        path = reloaded(path)
        practice = Quiz(questions=Journal(path).mistakes(), journal=path)
        assert (practice.results, len(practice.questions)) == ((), count)
        answer_quiz(practice, [rightly] * count)
    assert Journal(reloaded(path)).mistakes() == []
    assert [row.correct for row in Journal(path).answers_to(OWN)] == [False]


@pytest.mark.parametrize(
    "damage", [None, {}, {"position": 3}, {"options": {}}, {"options": {"7H": 1}}]
)
def test_an_answer_whose_question_was_edited_into_nonsense_is_not_practised(path, damage):
    answer_quiz(Quiz(questions=OWN[1], journal=path), [0])
    facts = [json.loads(line) for line in reloaded(path).read_text("utf-8").splitlines()]
    for fields in facts:
        if "asked" in fields:
            fields["asked"] = damage and fields["asked"] | damage
    edited = path.with_name("edited")
    edited.write_text("".join(f"{json.dumps(fields)}\n" for fields in facts), "utf-8")
    assert (len(Journal(edited).answers), Journal(edited).mistakes()) == (1, [])


@pytest.mark.parametrize("rules", PRESETS)
def test_the_question_about_a_costly_choice_shows_what_it_cost(rules):
    first_offered, asked = players.choosing(lambda view, cards: cards[0]), 0
    for seed in range(100):
        game, chance = Game(seed, rules), random.Random(seed)
        player = first_offered if seed % 2 else players.greedy
        while game.status == "playing":
            is_random = chance.random() < 0.3
            game.play(chance.choice(game.legal_moves()) if is_random else player(game.view))
        for row in review(game).choices:
            if row.given_up >= COSTLY:
                options = question_about(history_of(game), row.move).options
                played = options[row.played if row.played.card else "draw"]
                assert max(options.values()) - played == pytest.approx(row.given_up)
                asked += 1
        if asked >= 3:
            break
    assert asked


def test_the_whole_game_lesson_keeps_the_credit_earned_on_its_earlier_deal(path):
    shutil.copy(FORMAT_1, path)
    line = {"lesson": "6b1a1fbea456", "when": "2026-12-25T11:35:10Z", "title": "A whole game"}
    line |= {"completed": True, "mistakes": 2, "hints": 1, "shown": False, "at": 1, "moves": "QH"}
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{json.dumps(line)}\n")
    row = ("A whole game", True, 2, 1, False)
    assert (Journal(path).problems, Journal(path).lessons[-1][:5]) == ([], row)
    tutorial = Tutorial(current=10, journal=path)
    assert (tutorial.completed, tutorial.results[10], tutorial.game.moves) == ((0, 10), row, [])
    tutorial.game.play("QH")
    assert [each[:5] for each in Journal(path).lessons if each.title == row[0]] == [row]
