"""A teacher's own site, on the hosts where teachers put it."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.site.output import files_in
from osmosis_widget.site.pyodide import CDN
from tests.browser.hosts import Notebook, write_notebook
from tests.browser.site.languages import pick_language
from tests.browser.site.visiting import (
    STARTING,
    button,
    failures,
    link,
    live_table,
    pyodide_of,
    visitor,
)

BUILD = [sys.executable, "-m", "osmosis_widget", "site"]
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
        name = route.request.url.rpartition("/")[2].replace(".mjs", ".js")
        route.fulfill(path=pyodide_of(www) / name, headers={"Access-Control-Allow-Origin": "*"})

    with (
        built_and_served(folder) as printed,
        visitor(browser, address, service_workers="block") as context,
    ):
        assert files_in(folder / "out/files") == {"week 1/<b>é & _1+.ipynb", "week 1/deal.json"}
        assert not list(folder.glob("out/static/pyodide*"))
        context.route(f"{CDN}/*", answer)
        yield context.new_page(), printed


def test_the_lessons_open_on_a_teachers_site(teachers_site):
    page, printed = teachers_site
    page.goto(printed)
    link(page, "Take the lessons").click()
    expect(live_table(page).root).to_contain_text(LESSONS[0].title)


def test_a_notebook_survives_failed_downloads_and_says_when_nothing_is_kept(teachers_site):
    page, printed = teachers_site
    page.goto(printed)
    held = []
    page.context.route("**/comlink.worker.*", lambda route: held.append(route), times=1)
    page.clock.install()
    link(page, AWKWARD_NAME).click()
    expect(page.get_by_text("Starting Python…")).to_be_visible()
    expect(button(page, "Run all")).to_be_disabled(timeout=STARTING)
    page.evaluate("window.isTheSamePage = true")
    while not held:
        page.wait_for_timeout(50)
    page.clock.fast_forward(30_000)
    expect(page.get_by_text("taking a long time")).to_be_visible()

    failure = page.get_by_text("Python could not be downloaded")
    held[0].abort()
    expect(failure).to_be_visible()
    # The site itself, a script, the interpreter and a package: each fails in a way of its own.
    for pattern in (f"{printed}?*", "**/pyodide.mjs", "**/*.wasm", "**/osmosis_widget-*.whl"):
        with page.context.route(pattern, lambda route: route.abort()):
            button(page, "Try again").click()
            expect(failure).to_be_visible(timeout=STARTING)
        expect(button(page, "Run all")).to_be_disabled()
    button(page, "Try again").click()
    # As soon as it can be pressed, and the new kernel must by then have the visitor's language.
    pick_language(page, "de")
    button(page, "Alles ausführen").click(timeout=STARTING)
    table = live_table(page)
    expect(table.root).to_have_attribute("lang", "de")
    pick_language(page, "en")
    expect(table.root).to_have_attribute("lang", "en")
    notebook = Notebook(page)
    table.click("draw")
    table.click("KS")
    table.expect_played("KS")
    expect(table.root).to_contain_text("Nothing is being kept")
    assert failures(notebook) == []
    assert page.evaluate("window.isTheSamePage")
    expect(page.locator(".site-notice:visible")).to_have_count(0)


@contextmanager
def built_and_served(folder):
    command = [*BUILD, "class", "--output=out", "--serve", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()
