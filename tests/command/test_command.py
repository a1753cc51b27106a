"""The osmosis-widget command."""

import json
import shlex
import sys

import pytest

from osmosis_widget import __version__
from osmosis_widget.command import examples, extras, play
from osmosis_widget.command.main import main
from osmosis_widget.site.examples import EXAMPLES, PACKAGE
from osmosis_widget.site.steps import read_folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Stands in for the installed examples. Calling it installs a release with this text."""
    folder = tmp_path / "installed"
    folder.mkdir()
    monkeypatch.setattr(examples, "EXAMPLES", folder)

    def install(text):
        for name in ("a.ipynb", "b.ipynb", "journal.jsonl"):
            (folder / name).write_text(text)

    return install


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--version", f"osmosis-widget {__version__}"),
        ("--help", "build a site for a class"),
        ("play --help", "~/Osmosis"),
        ("examples --help", "overwritten"),
        ("site --help", "--self-contained"),
    ],
)
def test_help_needs_no_extra(arguments, said, capsys, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(SystemExit, match="0"):
        main(arguments.split())
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "library"), [("play", "notebook>="), ("site", "jupyterlite-pyodide-kernel")]
)
def test_a_missing_extra_gets_one_line_that_names_only_other_libraries(
    command, library, home, monkeypatch
):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(SystemExit) as stop:
        main([command])
    (line,) = str(stop.value).splitlines()
    words = shlex.split(line.partition("Run: ")[2], posix=sys.platform != "win32")
    assert words[1:4] == ["-m", "pip", "install"]
    assert any(library in word for word in words[4:])
    assert not any("osmosis" in word for word in words[4:])
    assert list(home.iterdir()) == []


def test_play_names_its_folder_and_gives_jupyter_the_other_arguments(home, capsys, monkeypatch):
    served = []
    monkeypatch.setattr(play, "serve", lambda *arguments: served.append(arguments))
    main(["play", "--port", "9000", "--no-browser"])
    assert served == [(home / "Osmosis", ["--port", "9000", "--no-browser"])]
    assert str(home / "Osmosis") in capsys.readouterr().out
    assert (home / "Osmosis/play.ipynb").read_bytes() == (EXAMPLES / "play.ipynb").read_bytes()


def test_an_upgrade_renews_only_the_examples_that_were_not_edited(release, tmp_path, capsys):
    mine = tmp_path / "year 9/é"
    release("first")
    main(["examples", str(mine)])
    (mine / "b.ipynb").write_text("edited")
    for text in ("first", "second", "third"):
        release(text)
        main(["examples", str(mine)])
        copies = {file.name: file.read_text() for file in mine.glob("[!.]*")}
        assert copies == {"a.ipynb": text, "b.ipynb": "edited"}
        assert "Your own b.ipynb is left as it is" in capsys.readouterr().out


def test_somebodys_own_notebook_of_the_same_name_is_kept(release, tmp_path):
    release("ours")
    (tmp_path / "a.ipynb").write_text("theirs")
    for _ in range(2):
        main(["examples", str(tmp_path)])
    assert (tmp_path / "a.ipynb").read_text() == "theirs"


def test_a_folders_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["examples", "~draft"])
    assert (tmp_path / "~draft/play.ipynb").exists()


def test_a_clones_own_examples_gain_no_file():
    before = read_folder(EXAMPLES)
    main(["examples", str(EXAMPLES)])
    assert read_folder(EXAMPLES) == before


@pytest.mark.parametrize(
    ("folder", "reason"),
    [(PACKAGE / "mine", "inside the installed package"), (EXAMPLES / "play.ipynb", "not a folder")],
)
def test_an_unfit_folder_is_refused(folder, reason):
    with pytest.raises(SystemExit, match=reason):
        main(["examples", str(folder)])


@pytest.mark.parametrize("arguments", ["site --port=70000", "site --typo", "examples a b", "deal"])
def test_a_mistaken_argument_is_refused(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert arguments[-4:].split()[-1] in capsys.readouterr().err


EDITS = {
    "text": lambda notebook: notebook["cells"][0]["source"].append(" "),
    "order": lambda notebook: notebook["cells"].reverse(),
    "kind": lambda notebook: notebook["cells"][0].update(cell_type="raw"),
    "tag": lambda notebook: notebook["cells"][0]["metadata"].update(tags=["mine"]),
    "title": lambda notebook: notebook["metadata"].update(title="Mine"),
    "damage": dict.clear,
}


@pytest.mark.parametrize("edit", EDITS)
def test_no_edit_is_undone(tmp_path, edit):
    notebook_file, shipped = tmp_path / "play.ipynb", (EXAMPLES / "play.ipynb").read_bytes()
    notebook = json.loads(shipped)
    EDITS[edit](notebook)
    notebook_file.write_text(json.dumps(notebook))
    play.put_back_unedited({notebook_file: shipped})
    assert json.loads(notebook_file.read_text()) == notebook
