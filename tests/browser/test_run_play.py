"""What `osmosis-widget play` starts, used on one day and again on the next."""

import json
import os
import re
import secrets
import signal
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import (
    PANEL,
    STOP_JUPYTERS_SPINNERS,
    Notebook,
    Table,
    free_port,
    server_options,
    serving,
)
from tests.support import eventually

ROOT = Path(__file__).parents[2]
SHIPPED = (ROOT / "examples/play.ipynb").read_bytes()


@contextmanager
def a_day_of_play(folder):
    """Starts the command, and gives the address that it prints."""
    port, token = free_port(), secrets.token_hex(12)
    arguments = ["osmosis_widget", "play", "--folder=mine", *server_options(port, token)]
    with serving(arguments, port, folder) as url:
        printed = re.compile(rf"({url}\S+)\?token=")
        log = folder / ".server.log"
        eventually(lambda: printed.search(log.read_text()))
        yield f"{printed.search(log.read_text())[1]}?token={token}"


def fetch(address, path):
    with urlopen(urlsplit(address)._replace(path=path).geturl()) as answer:
        return answer.read()


def is_trusted(address):
    """Whether the server tells a page to trust the outputs that play.ipynb was saved with."""
    cells = json.loads(fetch(address, "/api/contents/play.ipynb"))["content"]["cells"]
    return all(cell["metadata"]["trusted"] for cell in cells if cell.get("outputs"))


def come_back_in_each_way(notebook, table):
    """Makes a move before and after a restart of the kernel, and a third after a reload."""
    table.click("draw")
    table.expect_moves(1)
    notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    table.click("draw")
    table.expect_moves(2)
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    table.expect_moves(2)
    notebook.command("notebook:run-all-cells")
    table.click("draw")
    table.expect_moves(3)
    table.more("My games")
    expect(table.root).to_contain_text("unfinished", ignore_case=True)


@pytest.fixture
def hang_up():
    """The signal of a closing terminal, which a server started under nohup would ignore."""
    number = getattr(signal, "SIGHUP", signal.SIGTERM)
    before = signal.signal(number, signal.SIG_DFL)
    yield number
    signal.signal(number, before)


def test_the_printed_address_opens_on_the_game_and_playing_leaves_the_notebook_as_it_was(
    browser, tmp_path, hang_up
):
    file, phone = tmp_path / "mine/play.ipynb", {"width": 390, "height": 844}
    with (
        a_day_of_play(tmp_path) as address,
        browser.new_page(viewport=phone, reduced_motion="reduce") as page,
    ):
        page.add_init_script(STOP_JUPYTERS_SPINNERS)
        page.goto(address)
        notebook, table = Notebook(page), Table(page.locator(".osmosis").first)
        expect(table.stock).to_be_in_viewport()
        assert table.root.bounding_box()["width"] >= 345
        come_back_in_each_way(notebook, table)
        with_outputs = file.read_bytes()
        assert b"model_id" in with_outputs
        assert is_trusted(address)
        (server,) = tmp_path.glob(".JUPYTER_RUNTIME_DIR/jpserver-*.json")
        os.kill(json.loads(server.read_text())["pid"], hang_up)
        eventually(lambda: file.read_bytes() == SHIPPED)

    # One that stays as it was saved, as an edited one does, is not trusted on another day. It then
    # has a picture for its table, as test_hosts.py shows, and not "model not found".
    file.write_bytes(with_outputs)
    with a_day_of_play(tmp_path) as address:
        assert not is_trusted(address)
        assert b"JupyterLab" in fetch(address, "/lab/tree/play.ipynb")
