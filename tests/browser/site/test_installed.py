"""The wheel, in a new environment outside the checkout. It also builds the other tests' site."""

import subprocess

from osmosis_widget import Journal, __version__
from osmosis_widget.site.output import files_in
from tests.command.installing import programs_in

PLAY_AND_LEARN = """
from osmosis_widget import LESSONS, OsmosisWidget, Tutorial, solve
table = OsmosisWidget(seed=5367, journal="my-journal.jsonl")
table.game.play(" ".join(solve(table.game).moves))
tutorial = Tutorial(journal="my-journal.jsonl")
tutorial.game.play(" ".join(LESSONS[0].solution))
table.close(), tutorial.close()
"""


def test_one_install_is_enough_and_nothing_is_written_inside_it(installed, tmp_path):
    def run(program, *arguments):
        command = [programs_in(installed) / program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    def package_files():
        (package,) = installed.glob("[lL]ib/**/site-packages/osmosis_widget")
        return {name for name in files_in(package) if "__pycache__" not in name}

    before = package_files()
    assert run("osmosis-widget", "--version") == f"osmosis-widget {__version__}\n"
    assert str(tmp_path) in run("python", "-m", "osmosis_widget", "examples", ".")
    assert len(list(tmp_path.glob("*.ipynb"))) == 6
    (advice,) = run("osmosis-widget", "play", "--folder=.").splitlines()
    assert "pip install" in advice and "notebook>=" in advice

    assert run("python", "-c", PLAY_AND_LEARN) == ""
    journal = Journal(tmp_path / "my-journal.jsonl")
    assert [row.outcome for row in journal.games] == ["won"]
    assert journal.lessons[0].completed
    assert package_files() == before
