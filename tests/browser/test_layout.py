"""The table fits where it is put, and nothing shifts under a finger."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.hosts import centre
from tests.browser.scenes import LOSE, MID_GAME
from tests.support import PRESETS

PLAY = Path(__file__).parents[2] / "examples/play.ipynb"
IN_SIGHT = ["New", "Rule set", "Undo", "Redo", "Timeline", "Hint", "Play on", "Rules", "More"]
PLACES = """root => [".o-tools > *", ".o-felt", ".o-row", ".o-top", ".o-stock-button"]
    .flatMap(selector => [...root.querySelectorAll(selector)])
    .map(el => el.getBoundingClientRect())
    .map(({x, y, width, height}) => [x, y, width, height])
    .concat([root.querySelector("[role=status]").getBoundingClientRect()].map(b => [b.x, b.y]))"""
STICKING_OUT = """root => {
    const {left, right} = root.closest(".jp-OutputArea-output, .output").getBoundingClientRect();
    const parts = [root.parentElement, ...root.querySelectorAll(":not(svg *, .o-face, svg)")];
    return parts.filter(el => el.checkVisibility()).filter(el => {
        const box = el.getBoundingClientRect(), {overflowX} = getComputedStyle(el);
        const scrolls = overflowX === "auto" && el.scrollWidth > el.clientWidth;
        return scrolls || box.left < left - 1 || box.right > right + 1;
    }).map(el => el.className);
}"""
#: The tag "played" hangs under its option, and needs two pixels clear of any other button.
TAGS_THAT_TOUCH = """root => [...root.querySelectorAll("[data-played]")].filter(option => {
    const {x, y, width} = option.getBoundingClientRect();
    const tag = getComputedStyle(option, "::after");
    const below = y + option.clientTop + parseFloat(tag.top) + parseFloat(tag.height) + 1.9;
    return document.elementFromPoint(x + width / 2, below).closest("button");
}).length"""
#: More options than any deal offers, beside a button, in place of whatever Python would send.
FREEZE_WITH_MANY_OPTIONS = """
cards = [*(rank + "H" for rank in "23456789TJQ"), "draw"]
many = {
    "options": [{"card": card, "chance": 100, "played": True} for card in cards],
    "controls": {"another": True},
    "poll": None,
}
with w.game.lock:
    w.send_state = lambda key=None: None
    w.comm.send({"method": "update", "state": {"snapshot": w.snapshot | many}, "buffer_paths": []})
"""


def test_nine_controls_are_in_sight(plain):
    table = plain.show(MID_GAME)
    controls = table.root.locator(":is(button, select, input):not(.o-holder):visible")
    assert controls.evaluate_all("all => all.map(el => el.ariaLabel ?? el.textContent)") == IN_SIGHT


def test_the_first_screen_of_play_ipynb_holds_the_whole_table(lab):
    shutil.copy(PLAY, lab.folder)
    first = next(c for c in nbformat.read(PLAY, 4).cells if c.cell_type == "code")
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    try:
        with lab.another_notebook("play.ipynb") as panel:
            lab.wait_for_kernel()
            expect(lab.page.locator(".jp-FileBrowser")).to_be_visible()
            cell = panel.locator(".jp-CodeCell", has_text=first.source.splitlines()[-1]).first
            cell.locator(".cm-content").click()
            lab.page.keyboard.press("Shift+Enter")
            expect(panel.locator(".osmosis").first).to_be_in_viewport(ratio=1)
            expect(panel.locator(".jp-Cell").first).to_be_in_viewport()
    finally:
        lab.page.evaluate("jupyterapp.shell.collapseLeft()")


@pytest.mark.parametrize("rules", PRESETS)
def test_every_rule_set_fits_a_low_window(plain, rules):
    plain.page.set_viewport_size({"width": 1280, "height": 720})
    table = plain.show(f"OsmosisWidget(seed=2, rules={rules!r})", "width: 850px")
    assert table.root.bounding_box()["height"] <= 400


def test_nothing_sticks_out_sideways(lab):
    for code in ("OsmosisWidget(seed=1, rules='peek')", "ipywidgets.HBox([Tutorial()])"):
        table = lab.show(code)
        table.open_more()
        for width in (360, 600, 820, 2200):
            lab.page.set_viewport_size({"width": width, "height": 1100})
            table.wait_until_still()
            assert table.root.evaluate(STICKING_OUT) == []
            assert table.root.locator(".o-slot").first.bounding_box()["width"] >= 15


@pytest.mark.parametrize("rules", PRESETS)
def test_on_a_phone_nothing_scrolls_sideways_and_a_hints_target_is_on_screen(plain, rules):
    plain.page.set_viewport_size({"width": 300, "height": 450})
    seed = {"bridesmaids": 588219059, "draw-three": 27290686}.get(rules, 8)
    # Early in the second pass, the packets are at their most.
    table = plain.show(
        f"game = Game({seed}, {rules!r})\n"
        "while game.state.stock: game.turn_stock()\n"
        "game.play('redeal draw'); w = OsmosisWidget(game); w"
    )
    table.stock.focus()
    table.sentence.evaluate("el => el.scrollIntoView()")
    plain.page.keyboard.press("h")
    expect(table.root.locator("[data-mark]").first).to_be_visible()
    target = plain.value("w.snapshot['marks'][0]")
    expect(table.stock if target == "stock" else table.card(target)).to_be_in_viewport(ratio=1)
    assert table.root.evaluate(STICKING_OUT) == []


def test_on_a_phone_a_lesson_shows_its_hint_and_its_verdict_and_nothing_stray(plain):
    plain.page.set_viewport_size({"width": 390, "height": 550})
    table = plain.show("Tutorial()", "width: 260px")
    message = table.root.locator(".o-message")
    for target, words in ((table.button("Hint"), "3♥"), (table.card("3H"), "Well done!")):
        table.root.evaluate("root => root.scrollIntoView()")
        expect(message).not_to_be_in_viewport(ratio=1)
        target.tap()
        expect(message).to_contain_text(words)
        expect(message).to_be_in_viewport(ratio=0.95)
    expect(table.root.locator(".o-tip")).to_be_empty()
    table.button("Next").tap()
    expect(table.root.get_by_text("The first row", exact=True)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("width", [260, 780])
def test_many_options_and_packets_wrap_and_touch_nothing(plain, width):
    plain.page.set_viewport_size({"width": width, "height": 1100})
    table = plain.show(
        "w = OsmosisWidget(seed=1, rules='bridesmaids')\nfor _ in range(19): w.game.turn_stock()\nw"
    )
    plain.python(FREEZE_WITH_MANY_OPTIONS)
    expect(table.options).to_have_count(12)
    expect(table.option("draw")).to_have_accessible_name("Draw on, 100% to win, played")
    assert table.root.evaluate(STICKING_OUT) == []
    assert min(option.bounding_box()["width"] for option in table.options.all()) >= 44
    assert table.root.evaluate(TAGS_THAT_TOUCH) == 0


@pytest.mark.parametrize("held", ["w", "ipywidgets.VBox([w])"])
def test_the_table_shrinks_before_its_neighbours_are_cut_off(lab, held):
    lab.show(
        "w = OsmosisWidget(seed=1)\n"
        "label = ipywidgets.Label('A label that needs all the room that it asks for')\n"
        f"ipywidgets.HBox([{held}, label, ipywidgets.Button(description='Neighbour')])"
    )
    label = lab.page.get_by_text("A label that needs all the room").last
    assert label.evaluate("el => el.scrollWidth <= el.clientWidth")
    button = lab.page.get_by_role("button", name="Neighbour")
    expect(button).to_be_in_viewport(ratio=1)
    assert button.bounding_box()["width"] == pytest.approx(148, abs=0.1)


@pytest.mark.parametrize("width", [300, 1100])
@pytest.mark.usefixtures("motion")
def test_a_game_by_taps_moves_nothing_but_cards(plain, width):
    plain.page.set_viewport_size({"width": width, "height": 1100})
    table = plain.show("w = OsmosisWidget(seed=8); w")
    places = table.root.evaluate(PLACES)

    def tap(target, brings):
        plain.page.touchscreen.tap(*centre(target))
        expect(brings).to_be_visible()
        table.wait_until_still()
        assert table.root.evaluate(PLACES) == places

    tap(table.button("Play on"), table.options.first)
    options = [option.bounding_box() for option in table.options.all()]
    tap(table.button("Hint"), table.options.first.get_by_text("%"))
    assert [option.bounding_box() for option in table.options.all()] == options
    plain.python(f"w.game.restart()\n{LOSE}")
    another = table.button("Deal another")
    expect(another).to_be_visible()
    place = another.bounding_box()
    table.root.locator("button[data-card]").first.focus()
    expect(table.root.locator("[data-tip]").first).to_be_visible()
    assert another.bounding_box() == place
    tap(another, table.root.get_by_text("0 moves", exact=True))


def test_our_css_touches_nothing_but_the_widget_and_a_box_around_it(lab):
    lab.show(MID_GAME)
    selectors = lab.page.evaluate(
        """() => {
            const all = rules => [...rules].flatMap(r => r.selectorText ?? all(r.cssRules));
            return all(document.querySelector("style[id^=osmosis_widget]").sheet.cssRules);
        }"""
    )
    assert len(selectors) > 10
    # A comma inside brackets, as in :is(a, b), does not start another selector.
    parts = [part.strip() for one in selectors for part in re.split(r",(?![^(]*\))", one)]
    box_around_it = ".widget-hbox > :where(:has(.osmosis-host))"
    assert [part for part in parts if not part.startswith(".osmosis")] == [box_around_it]
