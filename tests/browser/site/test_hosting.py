"""A teacher's own site, on the hosts where teachers put it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.command.main import main
from osmosis_widget.site import lite, packages, play_downloads
from osmosis_widget.site.output import files_in
from osmosis_widget.site.pyodide import CDN
from tests.browser.hosts import Notebook, write_notebook
from tests.browser.site.visiting import (
    SITE,
    STARTING,
    StaticHost,
    button,
    failures,
    hosted,
    link,
    live_table,
    visitor,
)

BUILD = [sys.executable, "-m", "osmosis_widget", "site"]
BUILD_OF_THE_PAGE = "document.querySelector('[data-osmosis-build]')?.dataset.osmosisBuild"
AWKWARD_NAME = "<b>é & #1+"


def pyodide_of(www):
    (folder,) = (www / SITE).glob("static/pyodide-*")
    return folder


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
    # As soon as it can be pressed.
    button(page, "Run all").click(timeout=STARTING)
    table = live_table(page)
    notebook = Notebook(page)
    table.click("draw")
    table.click("KS")
    table.expect_played("KS")
    expect(table.root).to_contain_text("Nothing is being kept")
    assert failures(notebook) == []
    assert page.evaluate("window.isTheSamePage")
    expect(page.locator(".site-notice:visible")).to_have_count(0)


class CachingHost(StaticHost):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


def test_after_a_rebuild_a_browser_uses_nothing_old(browser, www, tmp_path, monkeypatch):
    def build(edition):
        """Builds with another release, and corrected files. Pyodide is the shared site's."""
        (tmp_path / "class").mkdir(exist_ok=True)
        write_notebook(tmp_path / "class/a.ipynb", "")
        (tmp_path / "class/helper.py").write_text(f"EDITION = {edition!r}")
        (tmp_path / "class/deals.csv").write_text(edition)
        added = {"osmosis_widget/edition.py": f"EDITION = {edition!r}".encode()}
        monkeypatch.setattr(packages, "installed_files", lambda name: installed_files(name) | added)
        main(["site", str(tmp_path / "class"), f"--output={tmp_path / SITE}", "--self-contained"])

    def editions(page):
        notebook = Notebook(page)
        notebook.python("import helper, osmosis_widget.edition as package")
        return notebook.value("[package.EDITION, helper.EDITION, open('deals.csv').read()]")

    installed_files, pyodide = packages.installed_files, pyodide_of(www)
    monkeypatch.setattr(
        lite, "add_pyodide", lambda site: shutil.copytree(pyodide, site / "static" / pyodide.name)
    )
    monkeypatch.setattr(play_downloads, "precompile", lambda packages, _: (packages, b""))
    with hosted(tmp_path, CachingHost) as address, visitor(browser, address) as context:
        page = context.new_page()
        build("old")
        page.goto("notebooks/index.html?path=a.ipynb")
        assert editions(page) == ["old"] * 3
        old_build = page.evaluate(BUILD_OF_THE_PAGE)
        page.goto("about:blank")
        build("new")
        page.goto("notebooks/index.html?path=a.ipynb")
        page.wait_for_function(f"old => ({BUILD_OF_THE_PAGE} ?? old) !== old", arg=old_build)
        assert editions(page) == ["new"] * 3


def test_a_new_front_page_replaces_the_cached_pages_of_release_0_1(browser, www, tmp_path):
    """Those pages never ask whether they are out of date."""
    notebook = "notebooks/index.html?path=class.ipynb"
    (tmp_path / SITE / "notebooks").mkdir(parents=True)
    (tmp_path / SITE / "jupyter-lite.json").write_text("{}")
    (tmp_path / SITE / "notebooks/index.html").write_text("<title>Old</title>")
    with hosted(tmp_path, CachingHost) as address, visitor(browser, address) as context:
        page = context.new_page()
        page.goto(notebook)
        page.evaluate("fetch('../jupyter-lite.json').then(answer => answer.text())")
        for name in ("index.html", "jupyter-lite.json", "notebooks/index.html"):
            shutil.copy(www / SITE / name, tmp_path / SITE / name)
        with page.expect_event("requestfinished", lambda request: request.url.endswith(notebook)):
            page.goto("")
        assert "data-osmosis-build" in page.goto(notebook).text()


@contextmanager
def built_and_served(folder):
    command = [*BUILD, "class", "--output=out", "--serve", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()
