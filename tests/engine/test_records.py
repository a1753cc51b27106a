import json
import os
from pathlib import Path

import pytest

from osmosis_widget import Game, RecordError, Rules

DATA = Path(__file__).parent / "data"
SAVED = (DATA / "format-1-seed.json").read_text()


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes)


def test_a_format_1_game_opens_whole():
    game = Game.load(DATA / "format-1-seed.json")
    assert (game.seed, game.rules) == (10**20 - 1, Rules(reshuffle=True))
    assert (game.cursor, game.length, game.score, game.state.waste[-1]) == (101, 113, 35, "7H")
    game.goto(game.length)
    assert (game.score, game.state.redeals_used, game.state.waste[-1:]) == (38, 3, ("7C",))


def test_a_format_1_position_opens_whole():
    game = Game.load(DATA / "format-1-position.json")
    assert (game.seed, game.rules.name, game.moves) == (None, "three-passes", ["draw", "KD"])
    assert (game.redo(), game.status, game.view.redeals_left) == (True, "won", 1)


@pytest.mark.parametrize(
    "content",
    [
        SAVED.encode("utf-8-sig"),
        SAVED.encode("utf-16"),
        SAVED.encode("utf-16-be"),
        SAVED.encode("utf-32"),
        SAVED.replace("\n", "\r\n").encode(),
        SAVED.lower().encode(),
        SAVED.replace('"TH"', '"10♥"').encode(),
        json.dumps(json.loads(SAVED), indent="\t", sort_keys=True).encode(),
        edited(start={"seed": 10**20 - 1}, rules={"reshuffle": True}).encode(),
        edited(format=1.0, game=" Osmosis ").encode(),
    ],
    ids=range(10),
)
def test_a_file_that_an_editor_touched_reads_like_a_clean_one(content, tmp_path):
    (tmp_path / "game.json").write_bytes(content)
    assert Game.load(tmp_path / "game.json").to_json() == SAVED


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        (SAVED[:300], "cut short"),
        (SAVED.encode("utf-16")[:301], "cut short"),
        (b"\x80\x04pickle", "not Unicode"),
        ("hello", "not valid JSON"),
        ("[]", 'no "format"'),
        ("[" * 100_000, "nested too deeply"),
        (SAVED + " " * 1_000_000, "limit of 1 MB"),
        ('{"format": ' + "9" * 5000 + "}", "far too long"),
        ('{"format": 1, "format": 1}', "twice"),
        ('{"format": 1}', 'no "rules"'),
        (edited(format=2, extra=1), "newer osmosis-widget"),
        (edited(format=True), "must be 1"),
        (edited(game="chess"), "not of Osmosis"),
        (edited(move=[]), "Did you mean 'moves'"),
        (edited(moves=["draw", "redeal"]), r"Move 2 of \d+ \(redeal\)"),
        (edited(moves=["draw", 7]), "Move 2"),
        (edited(rules={"draw": 2}), "1 or 3"),
        (edited(start={"seed": None}), "whole number"),
        (edited(start={"seed": "-1"}), "whole number"),
        (edited(start={"seed": 1e19}), "whole number"),
        (None, "JSON text"),
    ],
    ids=range(22),
)
def test_a_bad_record_is_refused_by_cause(content, words):
    with pytest.raises(RecordError, match=words):
        Game.from_json(content)


def test_save_refuses_what_load_could_not_read(tmp_path):
    game = Game(1)
    game.play((["draw"] * 35 + ["redeal"]) * 3400)
    with pytest.raises(RecordError, match="limit of 1 MB"):
        game.save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    Game(1).save(path)

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        Game(2).save(path)
    assert (Game.load(path).seed, list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.skipif(os.name == "nt", reason="Links and modes are POSIX's.")
def test_saving_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    Game(1).save(real)
    real.chmod(0o640)
    link.symlink_to(real)
    Game(2).save(link)
    assert (link.is_symlink(), Game.load(real).seed, real.stat().st_mode & 0o777) == (
        True,
        2,
        0o640,
    )


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="mine"):
        Game(1).save(tmp_path / "nowhere/mine.json")
    with pytest.raises(RecordError, match="folder"):
        Game.load(tmp_path)


def test_a_record_cut_anywhere_is_called_cut_short():
    text = Game.from_position(["7H"], ["2H"]).to_json().rstrip()
    for end in range(1, len(text)):
        with pytest.raises(RecordError, match="cut short"):
            Game.from_json(text[:end])


@pytest.mark.parametrize("key", ["format", "game", "rules", "start", "moves", "undone"])
@pytest.mark.parametrize("depth", [9, 700, 200_000])
def test_nesting_of_any_depth_is_refused_with_a_record_error(key, depth):
    text = json.dumps(json.loads(Game(1).to_json()) | {key: "HERE"})
    with pytest.raises(RecordError):
        Game.from_json(text.replace('"HERE"', "[" * depth + "]" * depth))
