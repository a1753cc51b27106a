"""Programs written against a release keep working, and what it saved opens whole."""

import base64
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from osmosis_widget import Game
from tests.release import surface

RELEASE = json.loads(Path(__file__).with_name("f9c4c12.json").read_text())
#: Left out, it is the lesson that a journal was on, and still the first without a journal.
NEW_DEFAULTS = {(".Tutorial", "current"): "None"}


def test_every_name_and_parameter_is_still_there():
    today = surface.surface()
    for name, released in RELEASE["surface"].items():
        parameters = today[name]
        for place, (parameter, kind, default) in enumerate(released):
            kept = [parameter, kind, NEW_DEFAULTS.get((name, parameter), default)]
            assert kept in parameters, name
            assert "POSITIONAL" not in kind or parameters[place] == kept, name
        added = [p for p in parameters if p[0] not in [old[0] for old in released]]
        assert all(default is not None for _, _, default in added), name


def test_deals_questions_and_lessons_are_the_same():
    assert surface.for_ever() == RELEASE["for_ever"]


@pytest.mark.parametrize("page", RELEASE["examples"])
def test_its_examples_run(page, tmp_path):
    (tmp_path / "page.py").write_text(RELEASE["examples"][page], "utf-8")
    subprocess.run([sys.executable, "-X", "utf8", "page.py"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(("text", "position"), RELEASE["saved"], ids=range(7))
def test_its_saved_games_open_whole(text, position):
    game = Game.from_json(text)
    assert (game.to_json(), surface.digest(surface.piles(game.state))) == (text, position)


@pytest.mark.parametrize("name", RELEASE["pickles"])
def test_its_pickles_load(name):
    loaded, today = pickle.loads(base64.b64decode(RELEASE["pickles"][name])), surface.values()[name]
    assert type(loaded) is type(today)
    assert repr(loaded)
    if name == "Game":
        assert loaded.to_json() == today.to_json()
    elif name in ("hint", "review"):
        assert all(hasattr(loaded, field) for field in dir(today) if field[0] != "_")
    else:
        assert loaded == today
