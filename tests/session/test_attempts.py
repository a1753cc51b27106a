"""Which moves make a row of the journal, and what can never happen to one."""

import shutil

import pytest

from osmosis_widget import Game, Journal, OsmosisWidget, review, solve
from tests.support import Browser, greedy_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.jsonl"


def table(path, seed):
    return Browser(OsmosisWidget(seed=seed, journal=path))


def rows(path):
    """As this kernel has them, which must be as a new one reads them."""
    games = Journal(path).games
    copy = shutil.copy(path, path.with_name(f"copy-{path.stat().st_size}"))
    assert Journal(copy).games == games
    return [(row.outcome, row.moves, row.help) for row in games]


def test_a_loss_stays_beside_the_win_that_corrects_it(path):
    game = table(path, 8).widget.game
    game.play(lost := greedy_game(8).moves)
    found = review(game)
    game.goto(found.losing_move)
    game.play(found.winning_moves)
    assert rows(path) == [("lost", len(lost), ""), ("won", game.length, "undo")]
    assert Journal(path).game(0).moves == lost


def test_restart_and_a_draw_keep_the_moves_before_and_undo_takes_the_new_row_back(path):
    browser, moves = table(path, 17), greedy_game(17).moves[:50]
    browser.click(*moves)
    assert "Undo" in browser.do("restart")
    browser.click("draw")
    assert rows(path) == [("unfinished", 50, ""), ("unfinished", 1, "undo")]
    browser.do("undo")
    browser.do("undo")
    assert (rows(path), browser.widget.game.moves) == ([("unfinished", 50, "")], moves)


@pytest.mark.parametrize("moves", [1, 5, 50])
@pytest.mark.parametrize("slip", [("restart",), ("goto", "0"), ("new",)])
def test_a_slip_that_is_taken_back_at_once_is_not_help(path, slip, moves):
    browser = table(path, 17)
    browser.widget.game.play(greedy_game(17).moves[:moves])
    for action in (slip, ["undo"], ["redo"], ["undo"]):
        browser.do(*action)
    browser.click(greedy_game(17).moves[moves])
    assert rows(path) == [("unfinished", moves + 1, "")]


@pytest.mark.parametrize("actions", [["undo"], ["restart", "turn"]])
def test_taking_a_move_back_or_playing_it_again_is_help(path, actions):
    browser = table(path, 17)
    browser.click("draw", "draw")
    for action in actions:
        browser.do(action)
    assert rows(path) == [("unfinished", 1, "undo")]


@pytest.mark.parametrize(("undone", "lengths"), [(9, [22]), (10, [30, 21])])
def test_fewer_than_ten_moves_are_a_correction(path, undone, lengths):
    game = table(path, 17).widget.game
    game.play(["draw"] * 30)
    game.goto(30 - undone)
    game.play("draw")
    assert [moves for _, moves, _ in rows(path)] == lengths


def test_help_after_the_end_leaves_the_row_alone_and_counts_against_the_next(path):
    browser = table(path, 8)
    browser.widget.game.play(greedy_game(8).moves)
    before = Journal(path).games
    browser.click("redeal" if not browser.widget.game.state.stock else "draw")
    browser.do("review")
    assert Journal(path).games == before
    later = shutil.copy(path, path.with_name("later"))
    OsmosisWidget(journal=later).game.play(
        "7C" if "7C" in browser.widget.game.legal_moves() else browser.widget.game.legal_moves()[-1]
    )
    assert [help for _, _, help in rows(later)] == ["", "undo, review"]


@pytest.mark.parametrize("way", ["given", "assigned", "restored"])
def test_a_shared_opening_does_not_take_over_a_row(path, way):
    solved = Game(17)
    solved.play(solve(solved).moves)
    browser = table(path, 17)
    browser.click(solved.moves[0])
    browser.do("hint")
    browser.widget._session.attempt.clock.advance_to(600)
    browser.do("hidden")
    if way == "given":
        OsmosisWidget(solved, journal=path)
    elif way == "assigned":
        browser.widget.game = solved
    else:
        browser.widget.game.restore(solved)
    assert rows(path) == [("unfinished", 1, "hint"), ("won", solved.length, "loaded")]
    assert Journal(path).games[0].time >= 600
    assert OsmosisWidget(journal=path).tally == (1, 0, 0)


def test_exactly_the_rows_moves_go_on_with_its_help_and_clock(path):
    browser = table(path, 1)
    browser.click("draw")
    browser.do("hint")
    browser.widget._session.attempt.clock.advance_to(600)
    browser.widget.close()
    twin = Game(1)
    twin.play("draw")
    OsmosisWidget(twin, journal=path).game.play("KS")
    assert rows(path) == [("unfinished", 2, "hint")]
    assert Journal(path).games[0].time >= 600


def test_a_game_from_the_journal_goes_on_in_its_row_even_if_played_before_it_is_shown(path):
    table(path, 1).click("draw", "draw", "draw")
    game = Journal(path).game(0)
    game.goto(1)
    game.play("KS")
    OsmosisWidget(game, journal=path)
    assert rows(path) == [("unfinished", 2, "undo")]


@pytest.mark.parametrize("has_journal", [True, False])
@pytest.mark.parametrize("draws", [1, 12])
def test_a_deal_that_is_taken_back_whole_leaves_no_trace_in_the_tally(path, draws, has_journal):
    browser = table(path if has_journal else None, 1)
    browser.widget.game.play(greedy_game(1).moves)
    browser.do("seed", "17")
    browser.click(*["draw"] * draws)
    for _ in range(draws + 1):
        browser.do("undo")
    assert browser.widget.tally == (1, 1, 1)
    if has_journal:
        assert [moves for _, moves, _ in rows(path)][1:] == [draws] * (draws >= 10)
        assert OsmosisWidget(journal=shutil.copy(path, path.with_name("later"))).tally == (1, 1, 1)
    browser.do("redo")
    browser.do("redo")
    assert browser.widget.tally == (2, 1, 1)


def test_undo_does_not_wind_the_clock_back(path):
    browser = table(path, 1)
    browser.click("draw", "KS")
    browser.widget._session.attempt.clock.advance_to(300)
    browser.click("draw")
    for _ in range(3):
        browser.do("undo")
    assert browser.widget.snapshot["session"]["seconds"] >= 300 <= Journal(path).games[0].time


def test_undoing_past_a_correction_does_not_undo_the_win(path):
    browser, moves = table(path, 1), greedy_game(1).moves
    browser.click("draw", "draw")
    browser.do("undo")
    browser.click(*moves[1:])
    for _ in moves:
        browser.do("undo")
    assert (rows(path), browser.widget.game.cursor) == ([("won", len(moves), "undo")], 0)
