"""What `osmosis-widget play` starts, used on one day and again on the next."""

import json
import os
import re
import secrets
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Notebook, Table, free_port, server_options, serving
from tests.support import eventually

ROOT = Path(__file__).parents[2]
SHIPPED = (ROOT / "examples/play.ipynb").read_bytes()


@pytest.fixture
def notebook_file(tmp_path):
    return tmp_path / "mine/play.ipynb"


@contextmanager
def a_day_of_play(browser, folder, path=None, **page_options):
    """Starts the command, and opens the address that it prints, or another path on its server."""
    port, token = free_port(), secrets.token_hex(12)
    arguments = ["osmosis_widget", "play", "--folder=mine", *server_options(port, token)]
    with serving(arguments, port, folder) as url, browser.new_page(**page_options) as page:
        printed = re.compile(rf"({url}\S+)\?token=")
        log = folder / ".server.log"
        eventually(lambda: printed.search(log.read_text()))
        page.goto(f"{url + path if path else printed.search(log.read_text())[1]}?token={token}")
        yield Notebook(page)


@pytest.fixture
def hang_up():
    """The signal of a closing terminal, which a server started under nohup would ignore."""
    number = getattr(signal, "SIGHUP", signal.SIGTERM)
    before = signal.signal(number, signal.SIG_DFL)
    yield number
    signal.signal(number, before)


def test_the_printed_address_opens_on_the_game_and_playing_leaves_the_notebook_as_it_was(
    browser, notebook_file, hang_up
):
    phone = {"width": 390, "height": 844}
    with a_day_of_play(browser, notebook_file.parents[1], viewport=phone) as notebook:
        table = Table(notebook.page.locator(".osmosis"))
        expect(table.stock).to_be_in_viewport()
        assert table.root.bounding_box()["width"] >= 345
        table.click("draw")
        table.expect_moves(1)
        notebook.command("docmanager:save")
        with_outputs = notebook_file.read_bytes()
        assert b"model_id" in with_outputs
        notebook.page.reload()
        notebook.wait_for_kernel()
        table.expect_moves(1)
        (server,) = notebook_file.parents[1].glob(".JUPYTER_RUNTIME_DIR/jpserver-*.json")
        os.kill(json.loads(server.read_text())["pid"], hang_up)
        eventually(lambda: notebook_file.read_bytes() == SHIPPED)

    # One that stays as it was saved, as an edited one does, reopens with a picture for its table.
    notebook_file.write_bytes(with_outputs)
    with a_day_of_play(browser, notebook_file.parents[1], "/lab/tree/play.ipynb") as lab:
        expect(lab.page.get_by_alt_text("Osmosis table").first).to_be_visible()
        expect(lab.page.get_by_text("model not found")).to_have_count(0)
