"""A notebook that nbconvert has exported with its widgets' state, read with no kernel."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.hosts import Table, centre, write_notebook

#: What the page fetches from CDNs: the address's pattern, and the npm package and file to serve.
FROM_NPM = {
    "**/embed-amd.js": ("@jupyter-widgets/html-manager@1.0.15", "package/dist/embed-amd.js"),
    "**/require.min.js": ("requirejs@2.3.8", "package/require.js"),
}
ANYWIDGET = Path(sys.prefix, "share/jupyter/nbextensions/anywidget/index.js")
PAGE = "http://127.0.0.1/exported.html"


def from_npm(package, name, folder):
    if not (npm := shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Opt in by installing npm.")
    command = [npm, "pack", "--silent", "--prefer-offline", package]
    archive = subprocess.check_output(command, cwd=folder, text=True).strip()
    with tarfile.open(folder / archive) as files:
        return files.extractfile(name).read()


def test_an_exported_page_shows_still_tables(browser, tmp_path):
    scripts = {pattern: from_npm(*source, tmp_path) for pattern, source in FROM_NPM.items()}
    scripts["**/anywidget@*/dist/index.js"] = ANYWIDGET.read_bytes()
    write_notebook(
        tmp_path / "page.ipynb",
        "from osmosis_widget import *\nw = OsmosisWidget(seed=1); w.game.play('draw'); w",
        "Quiz(seed=1, kinds=['why-not'])",
        "OsmosisWidget(seed=2)",
    )
    notebook = NotebookClient(nbformat.read(tmp_path / "page.ipynb", 4)).execute()
    # The last table is saved as a sleeping one is.
    saved = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    shown = notebook.cells[-1].outputs[0].data["application/vnd.jupyter.widget-view+json"]
    saved[shown["model_id"]]["state"]["snapshot"] = {}
    html, _ = HTMLExporter().from_notebook_node(notebook)
    with browser.new_page() as page:
        page.route("**", lambda route: route.abort())
        page.route(PAGE, lambda route: route.fulfill(body=html, content_type="text/html"))
        for pattern, body in scripts.items():
            page.route(pattern, lambda route, _, body=body: route.fulfill(body=body))
        page.clock.install()
        page.goto(PAGE)
        expect(page.locator(".osmosis")).to_have_count(2)
        expect(page.get_by_text("This table was not saved")).to_be_visible()
        table, quiz = map(Table, page.locator(".osmosis").all())
        expect(table.card("KS")).to_be_disabled()
        expect(table.button("New")).to_be_hidden()
        expect(quiz.root.get_by_role("group", name="Answers")).to_be_visible()
        text = table.root.inner_text()
        for target in (table.card("KS"), table.stock):
            page.mouse.click(*centre(target))
        page.clock.run_for(10_000)
        assert table.root.inner_text() == text
        assert "run the cell" not in page.locator("body").inner_text()
