"""The site's front page, with Play and the lessons."""

from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.site.notebooks import read_notebook
from tests.browser.site.visiting import (
    DESKTOP,
    EXAMPLES,
    PHONE,
    axe_violations,
    button,
    download,
    journal_in,
    link,
    live_table,
    moves_in,
    visitor,
    wait_until_stored,
)


def assert_fits_and_is_accessible(page):
    for window, colours in ((DESKTOP, "dark"), (PHONE, "light")):
        page.set_viewport_size(window)
        page.emulate_media(color_scheme=colours)
        expect(page.locator(f".osmosis:not([data-theme={colours}])")).to_have_count(0)
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert axe_violations(page) == []


def test_from_the_link_to_a_game_a_lesson_and_a_hand_in(browser, address, www, tmp_path):
    """test_sharing.py reloads the page in mid-game."""
    with visitor(browser, address, viewport=PHONE) as context:
        asked = set()
        context.on("request", lambda request: asked.add(unquote(urlsplit(request.url).path)))
        page = context.new_page()
        with page.expect_request("**/*python.wasm*"):
            page.goto("")
        expect(link(page, read_notebook(EXAMPLES / "class.ipynb").title)).to_be_visible()
        assert_fits_and_is_accessible(page)

        link(page, "Play").press("Enter")
        table = live_table(page)
        assert table.root.bounding_box()["width"] >= 345
        table.click("draw")
        table.expect_moves(1)
        files = [www / path.lstrip("/") for path in asked]
        assert 7e6 < sum(file.stat().st_size for file in files if file.is_file()) < 8.1e6
        wait_until_stored(page, "my-journal.jsonl", lambda kept: moves_in(kept) == [1], tmp_path)
        assert_fits_and_is_accessible(page)

        link(page, "Lessons").click()
        expect(table.root).to_contain_text(LESSONS[0].title)
        for move in LESSONS[0].solution:
            table.click(move)
        wait_until_stored(
            page,
            "my-journal.jsonl",
            lambda kept: any(row.completed for row in kept.lessons),
            tmp_path,
        )
        assert moves_in(journal_in(download(page))) == [1]


def test_a_failed_download_is_explained_and_a_browser_that_keeps_nothing_says_so(browser, address):
    with visitor(browser, address, viewport=PHONE) as context:
        held = []
        context.route("**/*packages.zip*", lambda route: held.append(route), times=1)
        page = context.new_page()
        page.goto("#play")
        page.wait_for_function("document.querySelector('progress').value > 0.5")
        expect(page.get_by_alt_text("not yet ready")).to_be_visible()
        assert page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
        held[0].abort()
        expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
        assert axe_violations(page) == []

        page.evaluate("window.isSamePage = true")
        context.route("**/*", lambda route: route.abort())
        for again in (button(page, "Try again"), link(page, "Lessons"), link(page, "Play")):
            with context.expect_event("requestfailed"):
                again.click()
            expect(page.get_by_role("alert")).to_contain_text("Check that you are online")
        context.unroute("**/*")
        button(page, "Try again").click()
        table = live_table(page)
        assert page.evaluate("window.isSamePage")
        (worker,) = page.workers
        worker.evaluate("() => { indexedDB.open = () => { throw new Error('Switched off') } }")
        table.click("draw")
        expect(page.get_by_text("not keeping your progress")).to_be_visible()
