"""A teacher's own site, on the hosts where teachers put it."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.site.output import files_in
from tests.browser.hosts import Notebook, write_notebook
from tests.browser.site.visiting import SITE, STARTING, button, failures, link, live_table, visitor

BUILD = [sys.executable, "-m", "osmosis_widget.site"]
AWKWARD_NAME = "<b>é & #1+"


@pytest.fixture(scope="module")
def teachers_site(browser, www, address, tmp_path_factory):
    """A page, and the address of a site that takes Pyodide from its usual address.

    That address is answered here, from the self-contained site's copy. The browser has no service
    worker, so that one kernel serves for that case too.
    """
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "class/week 1").mkdir(parents=True)
    (folder / "class/week 1/deal.json").write_text("{}")
    (folder / "class/week 1/pupil-1.jsonl").write_text("{}")
    write_notebook(
        folder / f"class/week 1/{AWKWARD_NAME}.ipynb",
        "%pip install osmosis-widget",
        "from osmosis_widget import OsmosisWidget\nOsmosisWidget(seed=1, journal='mine.jsonl')",
    )

    def answer(route):
        file = www / SITE / "static/pyodide" / route.request.url.rpartition("/")[2]
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    with (
        built_and_served(folder) as printed,
        visitor(browser, address, service_workers="block") as context,
    ):
        assert files_in(folder / "out/files") == {"week 1/<b>é & _1+.ipynb", "week 1/deal.json"}
        assert not (folder / "out/static/pyodide").exists()
        context.route(f"{PYODIDE_CDN_URL}/*", answer)
        yield context.new_page(), printed


def test_the_lessons_open_on_a_teachers_site(teachers_site):
    page, printed = teachers_site
    page.goto(printed)
    link(page, "Take the lessons").click()
    expect(live_table(page).root).to_contain_text(LESSONS[0].title)


def test_a_teachers_notebook_runs_and_without_a_service_worker_says_that_nothing_is_kept(
    teachers_site,
):
    page, printed = teachers_site
    page.goto(printed)
    link(page, AWKWARD_NAME).click()
    # As soon as it can be pressed.
    button(page, "Run all").click(timeout=STARTING)
    table = live_table(page)
    notebook = Notebook(page)
    table.click("draw")
    table.click("KS")
    table.expect_played("KS")
    expect(table.root).to_contain_text("Nothing is being kept")
    assert failures(notebook) == []


@contextmanager
def built_and_served(folder):
    command = [*BUILD, "class", "--output=out", "--serve", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()
