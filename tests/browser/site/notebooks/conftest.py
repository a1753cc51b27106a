"""One visitor with two notebooks open serves these tests, since a kernel is so slow to start."""

import pytest

from tests.browser.hosts import Notebook
from tests.browser.site.visiting import PHONE_ON_ITS_SIDE, visitor


@pytest.fixture(scope="package")
def pupil(browser, address):
    with visitor(browser, address) as context:
        yield context


@pytest.fixture(scope="package")
def site(pupil):
    """play.ipynb, at the address that earlier releases gave out."""
    page = pupil.new_page()
    page.goto("lab/index.html?path=play.ipynb")
    return Notebook(page)


@pytest.fixture(scope="package")
def second_tab(pupil):
    """learn.ipynb, with a kernel of its own, in the single-document view on a phone."""
    page = pupil.new_page()
    page.set_viewport_size(PHONE_ON_ITS_SIDE)
    page.goto("notebooks/index.html?path=learn.ipynb")
    return Notebook(page)
