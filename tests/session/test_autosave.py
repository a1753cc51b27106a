import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from osmosis_widget import Game, Journal, OsmosisWidget, players
from tests.support import Browser, close_tables, eventually, full_disk, greedy_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_without_autosave_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = OsmosisWidget(seed=1)
    widget.game.play("draw")
    widget.close()
    assert not list(tmp_path.iterdir())


def test_the_game_is_kept_as_it_is_played_and_resumed(path):
    widget = OsmosisWidget(seed=1, rules="peek", autosave=path)
    widget.game.play("draw draw")
    eventually(lambda: Game.load(path).cursor == 2)
    widget.game.undo()
    widget.close()
    resumed = OsmosisWidget(seed=2, rules="classic", autosave=path)
    assert resumed.game.to_json() == widget.game.to_json()
    assert resumed.snapshot["message"]["text"] == "Resumed from game.json, at move 1."


def test_the_last_moves_are_written_when_python_exits(path):
    code = (
        "import sys, osmosis_widget as o; o.OsmosisWidget(autosave=sys.argv[1]).game.play('draw')"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)
    assert Game.load(path).moves == ["draw"]


def test_running_the_cell_again_loses_no_move(path):
    game = Game(1)
    for _ in range(3):
        widget = OsmosisWidget(game, autosave=path)
        game.turn_stock()
    assert Browser(widget).widget.snapshot["notice"] == ""
    assert OsmosisWidget(autosave=path).game.cursor == 3


@pytest.mark.parametrize("has_journal", [False, True])
@pytest.mark.parametrize("has_game", [False, True])
def test_running_the_cell_again_keeps_undo_the_clock_and_the_tally(path, has_game, has_journal):
    def run_cell():
        journal = path.with_name("journal") if has_journal else None
        return Browser(OsmosisWidget(Game(1) if has_game else None, autosave=path, journal=journal))

    browser = run_cell()
    browser.do("seed", "1")
    browser.widget.game.play(greedy_game(1).moves)
    browser.do("seed", "17")
    browser.click("draw", "draw")
    browser.widget._session.attempt.clock.advance_to(600)
    assert "Undo brings back" in browser.do("seed", "3")
    for action in ("turn", "undo", "undo"):
        browser.do("goodbye")
        browser = run_cell()
        browser.do(action)
    widget = browser.widget
    assert (widget.game.seed, widget.game.cursor, widget.tally) == (17, 2, (2, 1, 1))
    assert widget.snapshot["session"]["seconds"] >= 600
    if has_journal:
        assert [row.seed for row in Journal(path.with_name("journal")).games] == [1, 17]


def test_a_share_that_refuses_chmod_is_saved_to(path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    Game(1).save(path)
    monkeypatch.setattr(Path, "chmod", refuse)
    widget = OsmosisWidget(autosave=path)
    widget.game.play("draw")
    widget.close()
    assert Game.load(path).cursor == 1


def test_another_game_on_the_table_is_followed(path):
    widget = OsmosisWidget(seed=1, autosave=path)
    widget.game = Game(2)
    assert Game.load(path).seed == 2


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "rul', b"my diary", b'{"format": 2}'])
def test_a_damaged_or_foreign_file_is_left_alone(path, content):
    path.write_bytes(content)
    browser = Browser(OsmosisWidget(seed=1, autosave=path))
    browser.click("draw")
    browser.widget.close()
    assert (path.read_bytes(), browser.widget.game.cursor) == (content, 1)
    assert "could not be opened" in browser.widget.snapshot["notice"]


def test_neither_a_given_game_nor_a_different_saved_one_is_lost(path):
    Game(2).save(path)
    game = Game(1)
    game.play("draw")
    widget = OsmosisWidget(game, autosave=path)
    assert (game.seed, Game.load(path).seed) == (1, 2)
    assert "another game" in widget.snapshot["notice"]


def test_a_replaced_writer_never_writes_again_and_says_so(path):
    first, second = Browser(OsmosisWidget(seed=1, autosave=path)), OsmosisWidget(autosave=path)
    second.game.play("draw draw")
    second.close()
    first.click("draw", "draw", "draw")
    assert "no longer saves to game.json" in first.widget.snapshot["notice"]
    first.widget.game = Game(5)
    assert "no longer saves" in first.refresh()["notice"]
    first.widget.close()
    assert Game.load(path).cursor == 2


def test_the_unseen_player_of_a_cell_that_is_run_again_is_stopped(path):
    first = OsmosisWidget(seed=1, autosave=path).watch(players.greedy, delay=100)
    OsmosisWidget(seed=1, autosave=path)
    assert first.status == "stopped"


def test_a_move_and_a_close_in_the_middle_of_a_write_are_not_lost(path, monkeypatch):
    widget, is_writing = OsmosisWidget(seed=1, autosave=path), threading.Event()
    (autosave,) = widget._session.files.values()

    def slow_disk(_descriptor):
        is_writing.set()
        eventually(lambda: not autosave._is_active)

    monkeypatch.setattr(os, "fsync", slow_disk)
    widget.game.play("draw")
    is_writing.wait()
    monkeypatch.setattr(autosave._file.writer._throttle, "request_later", lambda: None)
    widget.game.play("KS")
    widget.close()
    assert Game.load(path).cursor == 2


@pytest.mark.parametrize("times", [1, 2])
def test_undo_brings_back_the_game_that_an_assigned_one_replaced(path, times):
    browser = Browser(OsmosisWidget(seed=1, autosave=path, journal=path.with_name("journal")))
    browser.click("draw", "KS")
    for _ in range(times):
        browser.widget.game = Game(seed=9)
    assert "Undo brings back the game that you left" in browser.do("sync")
    for _ in range(times):
        browser.do("undo")
    browser.click("draw")
    browser.widget.close()
    assert (Game.load(path).seed, Game.load(path).cursor) == (1, 3)
    assert [row.moves for row in Journal(path.with_name("journal")).games] == [3]


def test_a_game_that_never_reached_the_file_is_not_said_to_come_from_it(path):
    path = path.parent / "no such folder/k.json"
    OsmosisWidget(seed=1, autosave=path).game.play("draw")
    said = OsmosisWidget(seed=1, autosave=path).snapshot["message"]["text"]
    assert said == "Resumed the game that could not be saved, at move 1."


def test_a_file_that_another_program_has_changed_is_left_alone(path):
    widget = OsmosisWidget(seed=1, autosave=path)
    Game(2).save(path)
    widget.game.play("draw")
    eventually(lambda: "something else has changed it" in widget.snapshot["notice"])
    assert Game.load(path).seed == 2


@pytest.mark.parametrize("then", [Game.turn_stock, Game.new_deal])
def test_saving_by_hand_onto_its_own_file_stops_nothing(path, then, any_host):
    widget = OsmosisWidget(seed=1, autosave=path)
    widget.game.play("draw KS")
    widget.game.save(path)
    then(widget.game)
    widget.close()
    assert path.read_text() == widget.game.to_json()


def test_closing_a_second_table_on_the_game_and_file_stops_nothing(path):
    first = OsmosisWidget(seed=1, autosave=path)
    OsmosisWidget(first.game, autosave=path).close()
    first.game.play("draw")
    eventually(lambda: Game.load(path).cursor == 1)


def test_the_newest_game_wins_after_a_full_disk(path, monkeypatch):
    OsmosisWidget(seed=1, autosave=path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        for moves in range(3):
            widget = OsmosisWidget(seed=1, autosave=path)
            assert widget.game.cursor == moves
            widget.game.turn_stock()
    assert OsmosisWidget(autosave=path).game.cursor == Game.load(path).cursor == 3


def test_a_cell_that_plays_opening_moves_resumes_the_game_further_on(path):
    for cursor in (2, 3, 4):
        game = Game(1)
        game.play("draw KS")
        widget = OsmosisWidget(game, autosave=path)
        assert (game.cursor, widget.snapshot["notice"]) == (cursor, "")
        game.turn_stock()


def test_a_won_game_that_is_resumed_is_not_counted(path):
    greedy_game(1).save(path)
    browser = Browser(OsmosisWidget(autosave=path))
    browser.do("undo")
    assert "not counted" in browser.do("redo")
    assert (browser.widget.status, browser.widget.tally) == ("won", (0, 0, 0))


RIVAL = """
import os, sys, time
from osmosis_widget import OsmosisWidget
widget = OsmosisWidget(autosave=sys.argv[1])
# A slow disk, so that without taking turns both would look before either has written.
os.fsync = lambda _: time.sleep(0.3)
print(flush=True)
input()
widget.game.new_deal(int(sys.argv[2]))
widget.close()
print(bool(widget._files[0].notice))
"""


def test_of_two_processes_that_save_at_once_one_is_told(path):
    Game(1).save(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, path, n], **pipes) for n in "23"]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        print(file=rival.stdin, flush=True)
    told = [rival.communicate()[0].strip() for rival in rivals]
    assert told == (["False", "True"] if Game.load(path).seed == 2 else ["True", "False"])


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_is_said_and_made_up_for_later(path, code, monkeypatch):
    widget = OsmosisWidget(seed=1, autosave=path)

    def fail(_descriptor):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        widget.game.play("draw")
        eventually(lambda: os.strerror(code) in widget.snapshot["notice"])
    assert Game.load(path).cursor == 0
    widget.game.play("draw")
    eventually(lambda: not widget.snapshot["notice"])
    assert Game.load(path).cursor == 2


def test_undo_after_resuming_takes_back_a_move_and_not_the_resuming(path):
    greedy_game(1, until=lambda game: game.cursor == 14).save(path)
    browser = Browser(OsmosisWidget(autosave=path))
    for _ in range(20):
        browser.do("undo")
    assert (browser.widget.game.seed, browser.widget.game.length) == (1, 14)


def test_show_me_on_a_resumed_loss_is_not_counted_as_a_win(path):
    greedy_game(8).save(path)
    browser = Browser(OsmosisWidget(autosave=path))
    browser.do("restart")
    browser.do("show")
    browser.widget._session.playback.hurry()
    assert (browser.widget.status, browser.widget.tally) == ("won", (1, 0, 0))


def test_a_file_goes_with_the_last_table_that_asked_for_it(path):
    game = Game(1)
    OsmosisWidget(game, autosave=path.parent / "no such folder/game.json")
    saving = OsmosisWidget(game, autosave=path)
    assert saving.snapshot["notice"] == ""
    game.play("draw")
    saving.close()
    game.new_deal(2)
    close_tables()
    assert (Game.load(path).seed, Game.load(path).cursor) == (1, 1)


def test_beside_a_journal_it_decides_which_game_goes_on(path):
    for _ in range(2):
        widget = OsmosisWidget(seed=8, autosave=path, journal=path.with_name("journal"))
        assert widget.snapshot["notice"] == ""
        for seed in (8, 3):
            widget.game.new_deal(seed)
            widget.game.turn_stock()
        widget.close()
