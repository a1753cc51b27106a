import os

import pytest
from playwright.sync_api import sync_playwright

from osmosis_widget.session import shortcuts
from tests.browser.hosts import NO_CHROMIUM, find_chromium, jupyter
from tests.browser.plain_page import PlainPage

#: A test's page is closed long before optimised code would repay the work of compiling it.
LESS_COMPILING = "--js-flags=--max-opt=1 --wasm-tiering-budget=1000000000"
COLLECT_REPORTED_ERRORS = """
from osmosis_widget.engine import observers
reported = []
observers.print_exception = reported.append
"""


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        yield playwright.chromium.launch(executable_path=chromium, args=[LESS_COMPILING])


@pytest.fixture(scope="package")
def shared_plain(browser):
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_page(has_touch=True, permissions=permissions) as page:
        yield PlainPage(page)


@pytest.fixture
def plain(shared_plain, monkeypatch):
    """A page without Jupyter, for widgets that live in the test's own process.

    Play on hardly pauses, and cards glide only if the test also asks for `motion`.
    """
    monkeypatch.setattr(shortcuts, "_RUN_SECONDS", 0.2)
    monkeypatch.setattr(shortcuts, "_SHORTEST_DELAY", 0)
    shared_plain.page.set_viewport_size({"width": 1100, "height": 900})
    shared_plain.page.emulate_media(
        reduced_motion="reduce", forced_colors="none", color_scheme="light"
    )
    shared_plain.errors.clear()
    yield shared_plain
    shared_plain.reset()
    assert shared_plain.errors == []


@pytest.fixture
def motion(plain):
    """Has cards glide on the plain page."""
    plain.page.emulate_media(reduced_motion="no-preference")


@pytest.fixture(scope="package")
def shared_lab(browser, tmp_path_factory):
    permissions = ["clipboard-read", "clipboard-write"]
    folder = tmp_path_factory.mktemp("lab")
    with jupyter(browser, folder, has_touch=True, permissions=permissions) as notebook:
        notebook.python(COLLECT_REPORTED_ERRORS)
        yield notebook


@pytest.fixture
def lab(shared_lab):
    """One page and one kernel serve every test, since each takes seconds to start."""
    shared_lab.errors.clear()
    shared_lab.page.emulate_media(reduced_motion="reduce")
    yield shared_lab
    shared_lab.page.set_viewport_size({"width": 1280, "height": 900})
    reported = shared_lab.python("ipywidgets.Widget.close_all(); print(reported); reported.clear()")
    assert not [error for error in shared_lab.errors if "blob:" in (error.stack or "")]
    assert reported == "[]\n"
