"""Coming back tomorrow. A copy of the file stands for it as a new kernel finds it."""

import itertools
import shutil
from pathlib import Path

import pytest

from osmosis_widget import (
    LESSONS,
    Game,
    Journal,
    Lesson,
    OsmosisWidget,
    Quiz,
    Rules,
    Tutorial,
    hint,
    solve,
)
from tests.support import Browser, endgame, eventually, greedy_game

FIXTURE = Path(__file__).parent / "data/journal-format-1.jsonl"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.jsonl"


@pytest.fixture
def tomorrow(path):
    numbers = itertools.count()

    def copy():
        Journal(path)
        return shutil.copy(path, path.with_name(f"copy-{next(numbers)}"))

    return copy


def play_out(widget, seed, rules="classic"):
    widget.game.new_deal(seed, rules)
    widget.game.play(greedy_game(seed, rules).moves)


def test_a_format_1_journal_opens_whole(path):
    shutil.copy(FIXTURE, path)
    journal = Journal(path)
    assert [tuple(row)[1:] for row in journal.games] == [
        (5367, "classic", "won", 52, 92, 187.3, "hint, undo"),
        (4, "draw-three", "lost", 17, 37, 61.0, ""),
        (None, "Rules(redeals=1)", "unfinished", 2, 1, 5.0, ""),
        (1, "classic", "unfinished", 2, 2, 6.0, "undo"),
    ]
    assert [(row.title, row.completed, row.mistakes) for row in journal.lessons] == [
        ("The table and the aim", True, 1),
        ("The first row", False, 0),
    ]
    assert [(row.seed, row.number, row.correct) for row in journal.answers] == [(7, 0, True)]
    assert [journal.game(row).status for row in range(3)] == ["won", "lost", "playing"]
    widget = OsmosisWidget(journal=journal)
    assert (widget.game.moves, widget.game.length) == (["draw", "KS"], 3)
    assert (widget.four_color, widget.tally) == (True, (4, 1, 0))
    assert Tutorial(journal=path).game.moves == ["KH"]
    assert Quiz(journal=path).results[0].given == ("5H", "2C")


def test_the_game_its_undone_moves_clock_settings_and_tally_are_picked_up(path, tomorrow, any_host):
    browser = Browser(OsmosisWidget(journal=path, theme="dark"))
    widget = browser.widget
    play_out(widget, 1)
    widget.game.new_deal(10**20 - 1, Rules(draw=3, redeals=4))
    widget.set_state({"assist": False})
    browser.click("draw", "draw", "draw")
    browser.do("undo")
    widget._session.attempt.clock.advance_to(75)
    browser.do("hidden")
    later = OsmosisWidget(journal=tomorrow())
    assert later.game.to_json() == widget.game.to_json()
    assert (later.theme, later.assist, later.tally) == ("dark", False, (2, 1, 1))
    assert 75 <= later.snapshot["session"]["seconds"] < 135
    assert later.snapshot["message"]["text"].startswith("Welcome back. At move 2")


def test_a_game_picked_up_at_a_choice_asks_its_question(path, tomorrow):
    game = OsmosisWidget(seed=8, journal=path).game
    while not (advice := hint(game)).options:
        game.play(advice.move)
    later = OsmosisWidget(journal=tomorrow())
    text = later.snapshot["message"]["text"]
    assert text.startswith("Welcome back.") and text.endswith("which suit gets row 2?")
    later.assist = False
    shown = Browser(later).refresh()
    assert not shown["options"] and "choice" not in shown["message"]["text"]


@pytest.mark.parametrize("moves", ["", "draw"])
def test_opening_a_second_table_does_not_displace_the_game_in_progress(path, tomorrow, moves):
    OsmosisWidget(seed=3, rules="peek", journal=path).game.play(moves)
    OsmosisWidget(seed=1, journal=path).game.play("draw KS")
    later = tomorrow()
    for _ in range(3):
        assert OsmosisWidget(journal=later).game.moves == ["draw", "KS"]
        assert OsmosisWidget(seed=3, rules="peek", journal=later).game.moves == moves.split()


def test_an_untouched_deal_of_other_rules_is_there_on_a_second_run(path):
    OsmosisWidget(journal=path).game.play("draw")
    assert len({OsmosisWidget(rules="peek", journal=path).game.seed for _ in range(3)}) == 1


def test_a_table_resumes_the_game_that_was_last_played_whatever_was_opened_since(path, tomorrow):
    first = OsmosisWidget(seed=1, journal=path).game
    assert OsmosisWidget(journal=tomorrow()).game.seed == 1
    second = OsmosisWidget(seed=2, journal=path).game
    for game in (first, second, first):
        game.turn_stock()
        OsmosisWidget(seed=3, journal=path)
        assert OsmosisWidget(journal=tomorrow()).game.seed == game.seed


def test_new_is_remembered_when_another_table_is_played(path, tomorrow):
    other = Browser(OsmosisWidget(rules="classic", journal=path))
    peek = Browser(OsmosisWidget(seed=1, rules="peek", journal=path))
    peek.click("draw")
    peek.do("new")
    other.click("draw")
    assert OsmosisWidget(rules="peek", journal=tomorrow()).game.seed == peek.widget.game.seed != 1


@pytest.mark.parametrize("moves", [greedy_game(2).moves, "draw"], ids=["lost", "unfinished"])
def test_looking_at_a_past_game_keeps_the_streak_and_playing_it_does_not(path, moves):
    browser = Browser(OsmosisWidget(seed=2, journal=path))
    widget = browser.widget
    widget.game.play(moves)
    past = browser.ask("games")["games"]["games"][0]["id"]
    play_out(widget, 1)
    browser.do("reopen", past)
    assert (widget.game.seed, widget.tally) == (2, (2, 1, 1))
    widget.game.restart()
    widget.game.play("draw")
    widget.game.new_deal(5)
    assert widget.tally == (2, 1, 0)


def test_two_tables_on_a_journal_keep_one_tally(path):
    first, second = OsmosisWidget(seed=1, journal=path), OsmosisWidget(seed=17, journal=path)
    for widget in (first, second):
        widget.game.play(solve(widget.game).moves)
    assert first.tally == second.tally == (2, 2, 2)


@pytest.mark.parametrize("current, action", [(0, ["open", "10"]), (10, ["hint"])])
def test_an_older_tutorial_does_not_wipe_the_moves_of_a_newer(path, tomorrow, current, action):
    older = Browser(Tutorial(current=current, journal=path))
    Browser(Tutorial(LESSONS[10], journal=path)).click("draw", "draw", "draw")
    older.do(*action)
    assert older.widget.game.cursor == (3 if "open" in action else 0)
    assert Tutorial(LESSONS[10], journal=tomorrow()).game.cursor == 3


def test_undo_takes_back_retry_after_the_cell_is_run_again(path):
    browser = Browser(Tutorial(LESSONS[10], journal=path))
    browser.click("draw", "draw", "draw")
    browser.do("retry")
    again = Browser(Tutorial(LESSONS[10], journal=path))
    assert again.widget.game.cursor == 0
    again.do("undo")
    assert again.widget.game.cursor == 3


@pytest.mark.parametrize("table", [0, 1], ids=["on an older table", "on the same"])
def test_show_me_after_a_lesson_is_done_takes_no_credit_away(path, table):
    browsers = [Browser(Tutorial(journal=path)) for _ in range(2)]
    browsers[1].click(*LESSONS[0].solution)
    browsers[table].do("show")
    (row,) = Journal(path).lessons
    assert row.completed and not row.shown


def test_what_is_given_outright_wins(path, tomorrow):
    widget = OsmosisWidget(seed=1, journal=path, four_color=True)
    widget.game.play("draw")

    def opened(**given):
        game = OsmosisWidget(journal=tomorrow(), **given).game
        return game.seed == 1, game.rules.name, game.cursor

    assert opened(seed=1) == opened(rules="classic") == (True, "classic", 1)
    assert opened(seed=2) == (False, "classic", 0)
    assert opened(seed=1, rules="peek") == (True, "peek", 0)
    assert opened(game=Game(1)) == (True, "classic", 0)
    assert not OsmosisWidget(journal=path, four_color=False).four_color
    OsmosisWidget(seed=2, journal=path)
    assert solve(OsmosisWidget(journal=path, winnable_only=True).game).winnable


def test_running_the_cell_again_keeps_the_one_game_and_its_undo(path):
    browser = Browser(OsmosisWidget(seed=1, journal=path))
    browser.click("draw")
    browser.do("new")
    again = Browser(OsmosisWidget(journal=str(path)))
    again.do("undo")
    assert again.widget.game is browser.widget.game
    assert (again.widget.game.seed, len(Journal(path).games)) == (1, 1)


def test_every_game_begun_is_kept_with_its_help(path):
    browser = Browser(OsmosisWidget(seed=4, journal=path))
    widget, journal = browser.widget, Journal(path)
    play_out(widget, 8)
    browser.do("review")
    widget.game.new_deal(1)
    browser.do("hint")
    widget.game.play(greedy_game(1).moves)
    widget.game.goto(1)
    widget.game.turn_stock()
    widget.game = endgame(stock="KC KD")
    browser.do("sync")
    browser.do("show")
    browser.finish()
    assert [(row.seed, row.outcome, row.score, row.help) for row in journal.games] == [
        (8, "lost", greedy_game(8).score, ""),
        (1, "won", 52, "hint"),
        (1, "unfinished", 1, "hint, undo"),
        (None, "won", 52, "show"),
    ]
    assert journal.game(1).length == journal.games[1].moves == greedy_game(1).length
    assert journal.game(-1).state == widget.game.state
    assert widget.tally == OsmosisWidget(journal=path).tally == (3, 1, 0)


@pytest.mark.parametrize("way", ["My games", "given", "assigned", "restored"])
def test_a_past_game_goes_on_in_its_own_row(path, way):
    browser = Browser(OsmosisWidget(seed=1, journal=path))
    widget, journal = browser.widget, Journal(path)
    browser.click("draw")
    play_out(widget, 5367)
    if way == "My games":
        browser.do("reopen", browser.ask("games")["games"]["games"][1]["id"])
    elif way == "given":
        widget = OsmosisWidget(journal.game(0), journal=journal)
    elif way == "assigned":
        widget.game = journal.game(0)
    else:
        widget.game.restore(journal.game(0))
    widget.game.play("KS")
    assert [(row.seed, row.moves) for row in journal.games][:-1] == [(1, 2)]


def test_lessons_are_known_by_their_content(path, tomorrow):
    first, second = Tutorial(LESSONS[:2], journal=path), Tutorial(LESSONS[2:5], journal=path)
    first.game.play("3H")
    first.current = 1
    Browser(first).click("KH", "4S")
    second.current = 2
    assert Tutorial(LESSONS[2:5], journal=tomorrow()).current == 2
    reordered = Tutorial([LESSONS[1], LESSONS[9], LESSONS[0]], journal=tomorrow())
    assert (reordered.current, reordered.completed, reordered.game.moves) == (0, (2,), ["KH"])
    assert reordered.results[0].mistakes == 1
    chosen = Tutorial(current=0, journal=tomorrow())
    assert chosen.snapshot["message"]["text"].startswith("Well done!")
    assert Journal(path).games == []


def test_a_quiz_picks_up_its_seed_its_answers_and_its_picks(path, tomorrow):
    browser = Browser(Quiz(length=4, journal=path))
    quiz = browser.widget
    for _ in range(3):
        asked = quiz._attempt.question
        browser.do("choose", "0") if asked.choices else browser.click(*asked.answer)
        browser.do("answer")
        assert Quiz(length=4, journal=tomorrow()).snapshot["message"]["text"] == browser.said
        browser.do("next")
    browser.click(quiz.game.state.top_cards()[0])
    later = Quiz(length=4, journal=tomorrow())
    assert (later.seed, later.results) == (quiz.seed, quiz.results)
    assert later.snapshot["course"] == quiz.snapshot["course"]
    assert Quiz(quiz.seed + 1, journal=path).results == ()
    assert [row.correct for row in Journal(path).answers] == [r.correct for r in quiz.results]


def test_the_rows_go_to_pandas(path):
    pandas = pytest.importorskip("pandas")
    journal = Journal(shutil.copy(FIXTURE, path))
    assert pandas.DataFrame(journal.games).when.dt.year.min() == 2026
    assert pandas.DataFrame(journal.lessons).completed.sum() == 1
    assert pandas.DataFrame(journal.answers).correct.all()


def test_the_file_is_only_ever_appended_to_and_soon(path):
    widget, seen = OsmosisWidget(seed=1, journal=path), b""
    for change in (Game.turn_stock, Game.undo, Game.new_deal):
        seen = path.read_bytes()
        change(widget.game)
        eventually(lambda seen=seen: len(path.read_bytes()) > len(seen))
        assert path.read_bytes().startswith(seen)


def test_an_idle_table_does_not_put_back_what_another_has_changed(path, tomorrow):
    idle = OsmosisWidget(seed=1, journal=path)
    idle.game.play("draw KS draw")
    active = Browser(OsmosisWidget(Journal(path).game(0), journal=path))
    active.do("goto", "1")
    active.do("hint")
    Journal(path)
    Browser(idle).do("turn", revision=0)
    idle.close()
    assert [(row.moves, row.help) for row in Journal(path).games] == [(1, "undo, hint")]
    assert OsmosisWidget(journal=tomorrow()).game.cursor == 1


def test_replaying_the_last_move_of_a_win_adds_no_row_and_a_restore_drops_none(path):
    widget, journal = OsmosisWidget(journal=path), Journal(path)
    play_out(widget, 1)
    game, last = widget.game, widget.game.moves[-1]
    game.undo()
    game.play(last)
    game.new_deal(3)
    game.play("draw draw")
    game.restore(Game(3))
    assert [(row.seed, row.outcome) for row in journal.games] == [(1, "won"), (3, "unfinished")]


@pytest.mark.parametrize("is_format_1", [False, True])
def test_correcting_a_lessons_title_loses_no_progress(path, tomorrow, is_format_1):
    if is_format_1:
        shutil.copy(FIXTURE, path)
    else:
        Tutorial(LESSONS[0], journal=path).game.play("3H")
        Tutorial(LESSONS[1], journal=path).game.play("KH")
    renamed = [
        Lesson(f"Lektion {n}", "", old.position, old.goal) for n, old in enumerate(LESSONS[:2])
    ]
    tutorial = Tutorial(renamed, journal=(later := tomorrow()))
    assert (tutorial.completed, tutorial.current, tutorial.game.moves) == ((0,), 1, ["KH"])
    tutorial.game.play("2H TH")
    rows = [(row.title, row.completed) for row in Journal(later).lessons]
    assert rows == [(LESSONS[0].title, True), ("Lektion 1", True)]


def test_a_table_whose_game_has_gone_to_another_journal_says_so(path):
    first = Browser(OsmosisWidget(journal=path))
    OsmosisWidget(first.widget.game, journal=path.with_name("other"))
    assert "no longer kept in mine.jsonl" in first.refresh()["notice"]
