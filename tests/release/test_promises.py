"""Programs written against a release keep working, and what it saved opens whole."""

import base64
import functools
import json
import pickle
import runpy
from pathlib import Path

import pytest

from osmosis_widget import Game, Journal, OsmosisWidget, Quiz, Tutorial, marking
from tests.release import surface
from tests.support import with_fewer_deals

RELEASES = {
    name: json.loads(Path(__file__).with_name(f"{name}.json").read_text())
    for name in ("f9c4c12", "31b3ac1", "ad321fd")
}
WITH_JOURNALS = [name for name, record in RELEASES.items() if "journal" in record]
#: Left out, it is the lesson that a journal was on, and still the first without a journal.
NEW_DEFAULTS = {(".Tutorial", "current"): "None"}


def each(part):
    """The release and the key of each item in this part of the records."""
    return [(release, key) for release, record in RELEASES.items() for key in record[part]]


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_and_parameter_is_still_there(release):
    today = surface.surface()
    for name, released in RELEASES[release]["surface"].items():
        parameters = today[name]
        for place, (parameter, kind, default) in enumerate(released):
            kept = [parameter, kind, NEW_DEFAULTS.get((name, parameter), default)]
            assert kept in parameters, name
            assert "POSITIONAL" not in kind or parameters[place] == kept, name
        added = [p for p in parameters if p[0] not in [old[0] for old in released]]
        assert all(default is not None for _, _, default in added), name


@pytest.mark.parametrize("release", RELEASES)
def test_deals_questions_and_lessons_are_the_same(release):
    assert surface.for_ever() == RELEASES[release]["for_ever"]


@pytest.mark.parametrize(("release", "page"), each("examples"))
def test_its_examples_run(release, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    Path("page.py").write_text(with_fewer_deals(RELEASES[release]["examples"][page]), "utf-8")
    runpy.run_path("page.py", run_name="__main__")


@pytest.mark.parametrize("release", RELEASES)
def test_its_saved_games_open_whole(release):
    for text, position in RELEASES[release]["saved"]:
        game = Game.from_json(text)
        assert (game.to_json(), surface.digest(surface.piles(game.state))) == (text, position)


@pytest.mark.parametrize("release", WITH_JOURNALS)
def test_its_journal_opens_whole_and_play_goes_on_in_it(release, tmp_path):
    saved, path = RELEASES[release]["journal"], tmp_path / "journal"
    path.write_text(saved["text"], "utf-8")
    assert surface.journal_rows(Journal(path)) == saved["rows"]
    table = OsmosisWidget(journal=path)
    assert (table.game.seed, table.game.cursor, list(table.tally)) == (4, 19, saved["tally"])
    assert Tutorial(journal=path).completed == (0,)
    table.game.redo()
    assert [row.moves for row in Journal(path).games][2:] == [20]
    assert path.read_text("utf-8").startswith(saved["text"])


def test_its_hand_ins_get_the_same_marks(tmp_path):
    saved = RELEASES["ad321fd"]["hand-ins"]
    for name, text in saved["files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    quiz = Quiz(seed=2024, length=10, kinds=["playable", "first", "suit", "why-not"])
    marks = [list(row[:-1]) for row in marking.mark_journals(tmp_path, quiz)]
    assert marks == [row[:-1] for row in saved["marks"]]
    assert [list(row) for row in marking.hard_questions(tmp_path, quiz)] == saved["questions"]
    assert surface.journal_rows(Journal(tmp_path / "pupil-2.jsonl")) == saved["rows"]


@pytest.mark.parametrize("release", WITH_JOURNALS)
def test_its_pickled_journal_loads(release):
    journal = pickle.loads(base64.b64decode(RELEASES[release]["pickled journal"]))
    assert (type(journal), journal.path.name) == (Journal, "none.jsonl")


@functools.cache
def todays_values():
    return surface.values()


@pytest.mark.parametrize(("release", "name"), each("pickles"))
def test_its_pickles_load(release, name):
    loaded = pickle.loads(base64.b64decode(RELEASES[release]["pickles"][name]))
    today = todays_values()[name]
    assert type(loaded) is type(today)
    assert repr(loaded)
    if name == "Game":
        assert loaded.to_json() == today.to_json()
    elif name in ("hint", "review", "comparison", "picture"):
        assert all(hasattr(loaded, field) for field in dir(today) if field[0] != "_")
    else:
        assert loaded == today
