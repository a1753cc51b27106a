"""The table on a phone on its side, on a laptop and on a projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import LOSE
from tests.support import PRESETS

#: What the site leaves for the table on a phone of 844 by 340.
ON_ITS_SIDE = {"width": 840, "height": 304}
OUT_OF_SIGHT = """root => [...root.querySelectorAll("button, select, input, p, .o-slot, .o-label")]
    .filter(el => el.checkVisibility({visibilityProperty: true}))
    .filter(el => {
        const {left, top, right, bottom} = el.getBoundingClientRect();
        return Math.min(left, top) < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    }).map(el => el.textContent || el.className)"""
COVERED_BY_THE_ENDING = """root => {
    const ending = root.querySelector(".o-ending").getBoundingClientRect();
    const texts = [...root.querySelectorAll(".o-felt .o-label, .o-stats > *")].map(el => {
        const range = new Range();
        range.selectNodeContents(el);
        return [el, range];
    });
    const cards = [...root.querySelectorAll(".o-holder, .o-pips")].map(el => [el, el]);
    return [...texts, ...cards].filter(([, shape]) => {
        const {left, top, right, bottom} = shape.getBoundingClientRect();
        return Math.min(right, ending.right) - Math.max(left, ending.left) > 1
            && Math.min(bottom, ending.bottom) - Math.max(top, ending.top) > 1;
    }).map(([el]) => el.textContent || el.className);
}"""


def fill_window(plain, code, width, height):
    plain.page.set_viewport_size({"width": width, "height": height})
    return plain.show(code, f"width: {width}px; height: {height}px")


def expect_all_in_sight(table, smallest_card):
    table.root.page.wait_for_function(
        f"({OUT_OF_SIGHT})(document.querySelector('.osmosis')).length === 0"
    )
    assert table.root.locator(".o-slot").first.bounding_box()["width"] >= smallest_card


@pytest.mark.parametrize("rules", PRESETS)
def test_on_its_side_every_rule_set_is_in_sight_with_its_menu(plain, rules):
    table = fill_window(plain, f"OsmosisWidget(seed=8, rules={rules!r})", **ON_ITS_SIDE)
    table.open_more()
    expect_all_in_sight(table, smallest_card=26)


def test_on_its_side_a_review_is_in_sight_with_its_options(plain):
    table = fill_window(plain, f"w = OsmosisWidget(seed=8)\n{LOSE}\nw", **ON_ITS_SIDE)
    table.button("Where did it go wrong?").tap()
    expect(table.options.first).to_be_visible()
    expect_all_in_sight(table, smallest_card=26)


def test_on_its_side_every_lesson_is_in_sight(plain):
    table = fill_window(plain, "Tutorial()", **ON_ITS_SIDE)
    for step in table.root.locator(".o-step").all():
        step.dispatch_event("click")
        expect(step).to_have_attribute("aria-current", "step")
        expect_all_in_sight(table, smallest_card=21)


@pytest.mark.parametrize("kind", ["why-not", "suit"])
def test_in_a_notebook_on_its_side_a_question_and_its_answers_are_seen_together(plain, kind):
    """The notebook's bars leave 194 of the 340 pixels, and its margins 720 of the 844."""
    plain.page.set_viewport_size({"width": 844, "height": 340})
    table = plain.show(f"Quiz(seed=1, kinds=[{kind!r}])", "width: 720px")
    table.wait_until_still()
    answer = table.root.locator(".o-choices button, [data-choice]").last
    for part in (answer, table.root.locator(".o-row").last):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 194


@pytest.mark.parametrize(("width", "height"), [(1366, 600), (1920, 1030), (3400, 1300)])
def test_in_a_large_box_the_table_and_its_text_grow_and_stay_in_the_middle(plain, width, height):
    table = fill_window(plain, "OsmosisWidget(seed=1)", width, height)
    table.wait_until_still()
    expect_all_in_sight(table, smallest_card=height / 12)
    box = table.root.bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(width / 2, abs=2)
    assert box["height"] > 0.8 * height
    assert table.button("New").bounding_box()["height"] > height / 24


def test_the_end_of_a_lost_game_covers_nothing(plain):
    table = plain.show(f"w = OsmosisWidget(seed=8)\n{LOSE}\nw")
    expect(table.root.get_by_text("Game over")).to_be_visible()
    for width, height in ((250, 800), (390, 800), (660, 800), (1100, 800), (844, 340)):
        plain.page.set_viewport_size({"width": width, "height": height})
        table.wait_until_still()
        assert table.root.evaluate(COVERED_BY_THE_ENDING) == [], width


def test_on_a_phone_a_wins_banner_covers_no_label(plain):
    table = fill_window(plain, f"w = OsmosisWidget(seed=5367)\n{LOSE}\nw", 390, 800)
    expect(table.root.get_by_text("You won!")).to_be_visible()
    assert [part for part in table.root.evaluate(COVERED_BY_THE_ENDING) if "o-" not in part] == []


def test_the_timelines_marks_stand_at_their_moves_or_else_side_by_side(plain):
    table = plain.show(f"w = OsmosisWidget(seed=8)\n{LOSE}\nw")
    marks = table.root.locator(".o-choice-marks button")
    expect(marks).to_have_count(2)
    session = plain.value("w.snapshot['session']")
    slider = table.root.get_by_role("slider").bounding_box()
    for mark, move in zip(marks.all(), session["choices"], strict=True):
        thumb = slider["x"] + 8 + (slider["width"] - 16) * move / session["length"]
        assert mark.bounding_box()["x"] + 7 == pytest.approx(thumb, abs=1)
    plain.page.set_viewport_size({"width": 700, "height": 900})
    first, second = (mark.bounding_box()["x"] for mark in marks.all())
    assert second - first == pytest.approx(14, abs=0.1)


@pytest.mark.parametrize("choices", [[0, 1, 2], [98, 99, 100]])
def test_crowded_marks_at_either_end_stay_on_the_timeline(plain, choices):
    plain.page.set_viewport_size({"width": 700, "height": 900})
    table = plain.show("w = OsmosisWidget(seed=8); w")
    session = plain.value("w.snapshot['session']") | {"length": 100, "choices": choices}
    plain.python(f"w.set_trait('snapshot', w.snapshot | {{'session': {session}}})")
    marks = table.root.locator(".o-choice-marks button")
    expect(marks).to_have_count(3)
    slider = table.root.get_by_role("slider").bounding_box()
    first, second, third = (mark.bounding_box()["x"] - slider["x"] for mark in marks.all())
    assert [second - first, third - second] == pytest.approx([14, 14], abs=0.1)
    assert first >= 0 and third + 14 <= slider["width"]


def test_only_a_right_click_away_from_a_field_opens_jupyters_cell_menu(lab):
    table = lab.show("OsmosisWidget(seed=1)")
    menu = lab.page.locator(".lm-Menu")
    table.button("More").tap()
    # A headless browser sends no such event for a resting finger.
    box = table.seed.bounding_box()
    event = {"bubbles": True, "cancelable": True, "clientX": box["x"] + 9, "clientY": box["y"] + 9}
    rest = "(el, event) => el.dispatchEvent(new MouseEvent('contextmenu', event))"
    for target in (table.seed, table.stock):
        assert target.evaluate(rest, event), "The browser's own menu, with Paste, was prevented."
    table.seed.click(button="right")
    expect(menu).to_have_count(0)
    table.stock.click(button="right")
    expect(menu).to_be_visible()
    lab.page.keyboard.press("Escape")
