"""The site's table on a phone on its side, a laptop and a projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.visiting import PHONE_ON_ITS_SIDE, live_table, visitor


@pytest.fixture(scope="module")
def choice(browser, address):
    """The Play page, at a choice between three cards."""
    with visitor(browser, address) as context:
        page = context.new_page()
        page.goto("#play?seed=30")
        table = live_table(page)
        table.button("Play on").click()
        expect(table.options).to_have_count(3)
        yield table


def test_on_a_phone_on_its_side_the_whole_table_is_in_sight(choice):
    choice.root.page.set_viewport_size(PHONE_ON_ITS_SIDE)
    choice.root.page.evaluate("scrollTo(0, 0)")
    for part in (choice.root, choice.sentence, *choice.options.all()):
        expect(part).to_be_in_viewport(ratio=0.999)
    assert choice.stock.bounding_box()["width"] >= 26


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1440, 800), (1920, 1080)])
def test_on_a_big_screen_the_table_is_centred_and_uses_the_room(choice, width, height):
    choice.root.page.set_viewport_size({"width": width, "height": height})
    choice.root.page.wait_for_function(
        """() => {
            const box = document.querySelector(".osmosis").getBoundingClientRect();
            const isCentred = Math.abs(box.left - (innerWidth - box.right)) < 2;
            const isWhole = box.left >= 0 && box.bottom <= innerHeight;
            return isCentred && isWhole && box.width * box.height > 0.65 * innerWidth * innerHeight;
        }"""
    )
