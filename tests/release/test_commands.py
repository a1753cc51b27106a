"""Each release has a version of its own, and the commands of earlier ones keep working."""

import os
from pathlib import Path

import pytest
from packaging.version import Version

import run
from osmosis_widget import __version__
from osmosis_widget.command.main import make_parser

#: The version that each recorded release gave itself. pip upgrades only to a higher one.
VERSIONS = {"f9c4c12": "0.1.0", "31b3ac1": "0.1.0", "ad321fd": "0.1.0"}


def test_the_version_is_higher_than_that_of_every_release():
    assert set(VERSIONS) == {record.stem for record in Path(__file__).parent.glob("*.json")}
    assert Version(__version__) > max(map(Version, VERSIONS.values()))


@pytest.fixture
def run_py(tmp_path, monkeypatch):
    """Returns the module and the arguments that run.py would run, when called from elsewhere."""
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(run, "install", lambda _: None)
    monkeypatch.setattr(os, "execv", lambda _, command: started.append(command))
    monkeypatch.setattr(run, "wait_for", started.append)
    monkeypatch.setattr(run.sys, "exit", lambda _: None)

    def call(line):
        run.main(line.split())
        return started[0][started[0].index("-m") + 1 :]

    return call


def test_run_py_play_finds_the_journal_in_examples_and_passes_jupyter_its_arguments(run_py):
    module, *arguments = run_py("play --no-browser --port 9000 --ip=127.0.0.1")
    options, for_jupyter = make_parser().parse_known_args(arguments)
    assert (module, options.folder) == ("osmosis_widget", run.ROOT / "examples")
    assert for_jupyter == ["--no-browser", "--port", "9000", "--ip=127.0.0.1"]


def test_run_py_site_builds_in_the_clone_unless_told_otherwise(run_py):
    options = make_parser().parse_args(run_py("site")[1:])
    assert (options.folder, options.output, options.port) == (None, run.ROOT / "_site", 8000)


def test_run_py_site_takes_its_paths_from_the_current_folder(run_py, tmp_path):
    arguments = run_py("site class --output out --self-contained --serve --port 0")[1:]
    options = make_parser().parse_args(arguments)
    assert (options.folder, options.output) == (tmp_path / "class", tmp_path / "out")
    assert (options.self_contained, options.serve, options.port) == (True, True, 0)


def test_run_py_test_passes_pytest_its_arguments(run_py):
    module, *arguments = run_py("test -k hint")
    assert (module, arguments[-2:]) == ("pytest", ["-k", "hint"])
    assert Path.cwd() == run.ROOT
