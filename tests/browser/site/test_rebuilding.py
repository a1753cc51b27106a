"""A site that is built again, on a host that lets browsers keep its files."""

import shutil

import pytest
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.command.main import main
from osmosis_widget.site import lite, packages, play_downloads
from tests.browser.hosts import Notebook, write_notebook
from tests.browser.site.visiting import (
    SITE,
    STARTING,
    StaticHost,
    button,
    download,
    hosted,
    moves_in,
    pyodide_of,
    sources_in,
    visitor,
    wait_until_stored,
)
from tests.support import greedy_game

BUILD_OF_THE_PAGE = "document.querySelector('[data-osmosis-build]')?.dataset.osmosisBuild"
PLAY = "w = OsmosisWidget(journal='me.jsonl'); w"
LEARN = "t = Tutorial(journal='me.jsonl'); t"
WON = greedy_game(5367)


class CachingHost(StaticHost):
    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


@pytest.fixture
def build(www, tmp_path, monkeypatch):
    """Builds with the given word in the package and in each file. Pyodide is the shared site's."""

    def build(edition):
        (tmp_path / "class").mkdir(exist_ok=True)
        write_notebook(tmp_path / "class/a.ipynb", repr(edition))
        (tmp_path / "class/helper.py").write_text(f"EDITION = {edition!r}")
        (tmp_path / "class/deals.csv").write_text(edition)
        added = {"osmosis_widget/edition.py": f"EDITION = {edition!r}".encode()}
        monkeypatch.setattr(packages, "installed_files", lambda name: installed_files(name) | added)
        main(["site", str(tmp_path / "class"), f"--output={tmp_path / SITE}", "--self-contained"])

    installed_files, pyodide = packages.installed_files, pyodide_of(www)
    monkeypatch.setattr(
        lite, "add_pyodide", lambda site: shutil.copytree(pyodide, site / "static" / pyodide.name)
    )
    monkeypatch.setattr(play_downloads, "precompile", lambda packages, _: (packages, b""))
    return build


def editions(notebook):
    notebook.python("import helper, osmosis_widget.edition as package")
    return notebook.value("[package.EDITION, helper.EDITION, open('deals.csv').read()]")


def take_a_lesson_win_a_game_and_begin_another(notebook):
    table = notebook.show(LEARN)
    for move in LESSONS[0].solution:
        table.click(move)
    expect(table.root).to_contain_text(f"1 of {len(LESSONS)} done")

    table = notebook.show(PLAY)
    *most, last = WON.moves
    notebook.python(f"w.game.new_deal(5367); w.game.play({' '.join(most)!r})")
    table.expect_moves(len(most))
    table.click(last)
    expect(table.root).to_have_attribute("data-status", "won")
    notebook.python("w.game.new_deal(1)")
    table.expect_moves(0)
    table.click("draw")
    table.click("KS")
    table.expect_moves(2)


@pytest.mark.long
def test_after_a_rebuild_a_browser_keeps_the_work_and_uses_nothing_old(browser, build, tmp_path):
    with hosted(tmp_path, CachingHost) as address, visitor(browser, address) as context:
        page = context.new_page()
        build("old")
        page.goto("notebooks/index.html?path=a.ipynb")
        notebook = Notebook(page)
        assert editions(notebook) == ["old"] * 3
        old_build = page.evaluate(BUILD_OF_THE_PAGE)
        take_a_lesson_win_a_game_and_begin_another(notebook)
        wait_until_stored(page, "me.jsonl", lambda kept: moves_in(kept)[-1:] == [2], tmp_path)
        notebook.command("docmanager:save")

        # A hard reload, which bypasses the service worker.
        context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
        expect(page.get_by_text("run the cells again")).to_be_visible(timeout=STARTING)
        assert page.evaluate("navigator.serviceWorker.controller !== null")

        page.goto("about:blank")
        build("new")
        page.goto("notebooks/index.html?path=a.ipynb")
        page.wait_for_function(f"old => ({BUILD_OF_THE_PAGE} ?? old) !== old", arg=old_build)
        with page.expect_navigation(timeout=STARTING):
            button(page, "Open the newer version").click(timeout=STARTING)
        notebook.wait_for_kernel()
        assert editions(notebook) == ["new"] * 3
        assert notebook.cell_sources() == ["'new'"]
        expect(page.get_by_text("newer version")).to_have_count(0)
        assert sources_in(download(page), "a (my copy).ipynb") == [PLAY]
        notebook.show(PLAY).expect_played("KS")
        expect(notebook.show(LEARN).root).to_contain_text(f"1 of {len(LESSONS)} done")
        assert notebook.value("Journal('me.jsonl').game(0).moves") == WON.moves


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
