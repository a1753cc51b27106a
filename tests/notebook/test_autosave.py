import errno
import os
import subprocess
import sys

import pytest

from osmosis_widget import Game, OsmosisWidget
from tests.support import Browser


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_without_autosave_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = OsmosisWidget(seed=1)
    widget.game.play("draw")
    widget.close()
    assert not list(tmp_path.iterdir())


def test_the_game_is_kept_as_it_is_played_and_resumed(path, eventually):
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
    assert OsmosisWidget(autosave=path).game.cursor == 3
    assert Browser(widget).widget.snapshot["notice"] == ""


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


def test_a_file_that_another_widget_has_changed_is_left_alone(path, eventually):
    first, second = OsmosisWidget(seed=1, autosave=path), OsmosisWidget(autosave=path)
    second.game.play("draw draw")
    second.close()
    first.game.play("draw")
    eventually(lambda: "something else has changed it" in first.snapshot["notice"])
    assert Game.load(path).cursor == 2


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_is_said_and_made_up_for_later(path, code, monkeypatch, eventually):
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
