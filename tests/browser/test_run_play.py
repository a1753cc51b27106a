"""What `python3 run.py play` starts, used on one day and again on the next."""

import json
import os
import secrets
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.play import put_back_unedited
from tests.browser.hosts import Notebook, Table, free_port, server_options, serving
from tests.support import eventually

ROOT = Path(__file__).parents[2]
SHIPPED = (ROOT / "examples/play.ipynb").read_bytes()


@pytest.fixture
def notebook_file(tmp_path):
    """play.ipynb, in a copy of the checkout that holds just what the command needs."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/play.ipynb").write_bytes(SHIPPED)
    return tmp_path / "examples/play.ipynb"


@contextmanager
def a_day_of_play(browser, checkout):
    port, token = free_port(), secrets.token_hex(12)
    arguments = ["scripts.play", *server_options(port, token)]
    with serving(arguments, port, checkout) as url, browser.new_page() as page:
        page.goto(f"{url}/lab/tree/play.ipynb?reset&token={token}")
        yield Notebook(page)


def play_and_save(lab):
    lab.run(lab.cell_sources()[1], cell=1)
    table = Table(lab.page.locator(".osmosis"))
    expect(table.root).to_be_visible()
    lab.command("docmanager:save")
    return table


@pytest.fixture
def hang_up():
    """The signal of a closing terminal, which a server started under nohup would ignore."""
    number = getattr(signal, "SIGHUP", signal.SIGTERM)
    before = signal.signal(number, signal.SIG_DFL)
    yield number
    signal.signal(number, before)


def test_playing_leaves_the_notebook_as_it_was_shipped(browser, notebook_file, hang_up):
    with a_day_of_play(browser, notebook_file.parents[1]) as lab:
        table = play_and_save(lab)
        assert b"model_id" in notebook_file.read_bytes()
        lab.page.reload()
        lab.wait_for_kernel()
        expect(table.root).to_be_visible()
        (server,) = notebook_file.parents[1].glob(".JUPYTER_RUNTIME_DIR/jpserver-*.json")
        os.kill(json.loads(server.read_text())["pid"], hang_up)
        eventually(lambda: notebook_file.read_bytes() == SHIPPED)


def test_an_edited_notebook_is_kept_and_reopens_with_a_picture_for_its_table(
    browser, notebook_file
):
    with a_day_of_play(browser, notebook_file.parents[1]) as lab:
        lab.run("'my own cell'", cell=len(lab.cell_sources()))
        lab.command("notebook:run-all-cells")
        play_and_save(lab)
    with a_day_of_play(browser, notebook_file.parents[1]) as lab:
        assert lab.cell_sources()[-1] == "'my own cell'"
        expect(lab.page.get_by_alt_text("Osmosis table").first).to_be_visible()
        expect(lab.page.get_by_text("model not found")).to_have_count(0)
        play_and_save(lab)


EDITS = {
    "text": lambda notebook: notebook["cells"][0]["source"].append(" "),
    "order": lambda notebook: notebook["cells"].reverse(),
    "kind": lambda notebook: notebook["cells"][0].update(cell_type="raw"),
    "tag": lambda notebook: notebook["cells"][0]["metadata"].update(tags=["mine"]),
    "title": lambda notebook: notebook["metadata"].update(title="Mine"),
    "damage": dict.clear,
}


@pytest.mark.parametrize("edit", EDITS)
def test_no_edit_is_undone(notebook_file, edit):
    notebook = json.loads(SHIPPED)
    EDITS[edit](notebook)
    notebook_file.write_text(json.dumps(notebook))
    put_back_unedited({notebook_file: SHIPPED})
    assert json.loads(notebook_file.read_text()) == notebook
