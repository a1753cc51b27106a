"""The table does not depend on the geometry, direction, styles or text nodes of its page."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import centre
from tests.browser.scenes import LOSE, POSITION

REVIEW = f"w = OsmosisWidget(seed=8)\n{LOSE}\nw"
OUTPUT = ".output"
HOSTILE_STYLES = """
#main .output {
    direction: rtl; font: italic small-caps 30px/3 serif; letter-spacing: 4px; word-spacing: 9px;
    text-transform: uppercase; text-indent: 3em; text-shadow: 2px 2px red; white-space: pre;
    text-align: right; color: red; stroke: red; --i: 3; --step: 40px; --margin: 90px;
}
#main .output :is(p, span, button, select, input, fieldset, svg, b) {
    margin: 11px; padding: 7px; border: 3px solid red; font-size: 25px; background: pink;
}
#main .output path { fill: none; stroke: steelblue; stroke-width: 9px }
"""
LOOKS = """root => [...root.querySelectorAll("*")].filter(el => el.checkVisibility()).map(el => {
    const origin = root.getBoundingClientRect(), box = el.getBoundingClientRect();
    const {color, backgroundColor, fill, stroke, font, textShadow} = getComputedStyle(el);
    const place = [box.x - origin.x, box.y - origin.y, box.width, box.height].map(Math.round);
    return [el.tagName, ...place, color, backgroundColor, fill, stroke, font, textShadow].join();
})"""
#: As Chrome does, this swaps each text node for new elements, except under translate="no".
TRANSLATE = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter(node => node.parentElement.translate)) {
        const font = document.createElement("font");
        font.append(`«${node.data}»`);
        node.replaceWith(font);
    }
}"""
#: Resolves to the centre of the first frame of the next glide.
WATCH_A_GLIDE = """root => {
    window.glide = new Promise(done => {
        for (const face of root.querySelectorAll(".o-face")) face.animate = (...given) => {
            const animation = Element.prototype.animate.apply(face, given);
            animation.currentTime = given[1].delay;
            const {x, y, width, height} = face.getBoundingClientRect();
            done([x + width / 2, y + height / 2]);
            return animation;
        };
    });
}"""


@contextlib.contextmanager
def page_styles(plain, css):
    style = plain.page.add_style_tag(content=css)
    try:
        yield
    finally:
        style.evaluate("style => style.remove()")


@pytest.mark.parametrize(
    "css", ["transform: scale(1.4)", "zoom: 0.6", "transform: rotate(8deg) scale(0.7, 1.1)"]
)
@pytest.mark.usefixtures("motion")
def test_cards_follow_the_pointer_and_glide_from_their_places_in_a_scaled_box(plain, css):
    with page_styles(plain, f".osmosis-host {{ width: 700px; transform-origin: 0 0; {css} }}"):
        table = plain.show(POSITION)
        table.wait_until_still()
        x, y = centre(table.card("7S"))
        plain.page.mouse.move(x, y)
        plain.page.mouse.down()
        plain.page.mouse.move(x + 200, y + 30, steps=2)
        dragged = centre(table.card("7S").locator(".o-face"))
        assert dragged == pytest.approx((x + 200, y + 30), abs=2)
        table.root.evaluate(WATCH_A_GLIDE)
        plain.page.mouse.up()
        assert plain.page.evaluate("glide") == pytest.approx(dragged, abs=2)
        table.expect_moves(1)
        table.wait_until_still()
        start = centre(table.card("7S"))
        table.root.evaluate(WATCH_A_GLIDE)
        plain.python("game.undo()")
        assert plain.page.evaluate("glide") == pytest.approx(start, abs=2)


def test_a_review_looks_the_same_under_the_pages_styles_direction_and_scale(plain):
    table = plain.show(REVIEW)
    table.button("Where did it go wrong?").click()
    expect(table.root.locator(".o-chain")).to_be_visible()
    expect(table.root.locator(".o-choice-marks button").first).to_be_visible()
    plain.page.mouse.move(0, 0)
    table.wait_until_still()
    usual = table.root.evaluate(LOOKS)
    with page_styles(plain, HOSTILE_STYLES):
        table.wait_until_still()
        assert table.root.evaluate(LOOKS) == usual
    with page_styles(plain, f"{OUTPUT} {{ transform: scale(1.4); transform-origin: 0 0 }}"):
        plain.python("w.mark()")
        table.wait_until_still()
    assert table.root.evaluate(LOOKS) == usual


def test_a_translated_table_goes_on_updating_and_keeps_its_card_names(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w.game.play('draw'); w")
    table.more("Copy as Python")
    code = table.root.get_by_label("Python code")
    expect(code).to_have_js_property("translate", False)
    table.root.evaluate(TRANSLATE)
    expect(table.sentence).to_contain_text("«Drew »K♠«")
    expect(table.root.locator(".o-ranks")).not_to_contain_text("«")
    table.click("KS")
    table.expect_moves(2)
    expect(table.root.locator(".o-stats")).to_contain_text("2/52")
    expect(table.root.get_by_text("Waste 0", exact=True)).to_be_visible()
    expect(table.sentence).to_contain_text("K♠ went to row 1.")
    expect(table.root.get_by_text("«Stock 34»")).to_be_visible()


def test_the_colours_are_printed_and_the_focus_ring_survives_a_hosts_override(plain):
    table = plain.show(POSITION)
    for part in (".o-felt", "[data-card='2H'] .o-face", ".o-name"):
        expect(table.root.locator(part).first).to_have_css("print-color-adjust", "exact")
    with page_styles(plain, f"#main {OUTPUT} :focus {{ outline: none !important }}"):
        table.stock.press("ArrowRight")
        expect(table.root.locator(":focus")).to_have_css("outline-style", "solid")
        table.button("New").press("Tab")
        expect(table.root.get_by_label("Rule set")).to_have_css("outline-style", "solid")
