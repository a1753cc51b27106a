"""A table without controls, a disabled table, and one that is given a size."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Table, centre, drag
from tests.browser.scenes import POSITION

CONTROLS = ":is(button, select, input):not(.o-holder):visible"


def card_width(table):
    return table.root.locator(".o-slot").first.bounding_box()["width"]


def test_a_bare_table_has_only_cards_and_a_sentence_and_can_be_played(plain):
    table = plain.show(POSITION)
    table.button("Rules").click()
    plain.python("w.controls = False")
    expect(table.root.locator(CONTROLS)).to_have_count(0)
    expect(table.stock).to_be_focused()
    parts = (table.root, table.root.locator(".o-felt"), table.sentence)
    whole, felt, sentence = (part.bounding_box()["height"] for part in parts)
    assert whole - felt - sentence < 20
    table.click("2H")
    for key in "u?fhnd":
        plain.page.keyboard.press(key)
    table.expect_moves(2)
    assert plain.value("game.moves") == ["2H", "draw"]
    assert table.axe_violations() == []
    plain.python("w.controls = True")
    expect(table.root.locator(CONTROLS)).to_have_count(9)
    plain.page.keyboard.press("u")
    table.expect_moves(1)


def test_a_disabled_table_sends_nothing_and_follows_python(lab):
    table = lab.show(POSITION)
    lab.python("heard = []; w.on_msg(lambda _, message, __: heard.append(message['action']))")
    table.open_more()
    lab.python("w.disabled = True")
    expect(table.stock).to_be_disabled()
    expect(table.root.locator(":is(button, select, input):enabled")).to_have_count(0)
    expect(table.root).to_be_focused()
    for target in (table.card("2H"), table.card("7H"), table.stock, table.button("New")):
        lab.page.mouse.click(*centre(target))
        target.dispatch_event("click")
    drag(lab.page, table.card("7S"), table.card("7H"))
    for key in ("1", "d", "d", "f", "Control+z"):
        table.root.press(key)
    expect(table.root.locator("[data-held], [data-tip]")).to_have_count(0)
    expect(table.card("2H")).to_have_accessible_name("2 of hearts, reserve 1, playable")
    lab.python("game.play('2H')")
    table.expect_played("2H")
    assert table.axe_violations() == []
    assert set(lab.value("heard")) <= {"hello", "seen", "sync", "shown", "hidden"}
    assert lab.cell_sources() == [POSITION]
    lab.python("w.disabled = False")
    table.click("3H")
    table.expect_moves(2)


def test_three_bare_tables_side_by_side_are_readable(lab):
    lab.show(
        "ws = [OsmosisWidget(seed=17, controls=False, disabled=True) for _ in range(3)]\n"
        "ipywidgets.HBox(ws)"
    )
    expect(lab.page.locator(".osmosis")).to_have_count(3)
    tables = [Table(root) for root in lab.page.locator(".osmosis").all()]
    for table in tables:
        expect(table.root).to_be_in_viewport(ratio=1)
        assert card_width(table) >= 22
    assert len({table.root.bounding_box()["y"] for table in tables}) == 1
    assert tables[0].axe_violations() == []


def expect_to_fill(page, width, height):
    """The table must not pass the width and height, and must use at least one of them."""
    page.wait_for_function(
        """([width, height]) => {
            const box = document.querySelector(".osmosis .o-frame").getBoundingClientRect();
            const used = Math.max(box.width / width, box.height / height);
            return used > 0.95 && used < 1.005;
        }""",
        arg=[width, height],
    )


def test_the_table_fits_the_size_that_it_is_given(plain):
    plain.page.set_viewport_size({"width": 1800, "height": 720})
    table = plain.show("OsmosisWidget(seed=1)")
    usual = card_width(table)
    for style, width, height, is_larger in (
        ("width: 1500px", 1500, 700, True),
        ("width: 1500px; height: 600px", 1500, 600, True),
        ("width: 700px; height: 260px", 700, 260, False),
        ("width: 180px", 180, 700, False),
        ("max-height: 300px", 880, 300, False),
    ):
        table.root.evaluate("(root, style) => root.parentElement.style = style", style)
        table.wait_until_still()
        expect_to_fill(plain.page, width, height)
        assert (card_width(table) > usual) == is_larger, style


def test_the_table_follows_its_layout_and_its_boxs(lab):
    table = lab.show("w = OsmosisWidget(seed=1); box = ipywidgets.HBox([w]); box")
    usual = card_width(table)
    lab.python("w.layout = dict(width='700px')")
    expect_to_fill(lab.page, 700, 700)
    lab.python("w.layout = {}; box.layout.height = '220px'")
    expect_to_fill(lab.page, 1200, 220)
    table.click("draw")
    drag(lab.page, table.card("KS"), table.card("2S"))
    table.expect_played("KS")
    lab.python("box.layout.height = None")
    expect(table.root).to_have_css("zoom", "1")
    assert card_width(table) == pytest.approx(usual)
