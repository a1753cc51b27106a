"""Keyboard, screen readers, themes and sizes."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from osmosis_widget import Game
from tests.support import PRESETS, greedy_game

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
MID_GAME = """game = Game(17)
while game.score < 17 or not game.legal_moves()[0].card: game.play(game.legal_moves()[0])
w = OsmosisWidget(game); w"""


def test_a_whole_game_by_keyboard(lab):
    table = lab.show("w = OsmosisWidget(seed=5367); w")
    table.stock.focus()
    game = Game(5367)
    for count, move in enumerate(greedy_game(5367).moves, 1):
        keys = {pile[-1]: str(n) for n, pile in enumerate(game.state.reserves, 1) if pile}
        lab.page.keyboard.press(keys.get(move, "w") if move.card else "d")
        game.play(move)
        table.expect_moves(count)
    assert lab.value("w.status") == "won"


def test_arrows_reach_piles_and_rows_and_focus_can_leave(lab):
    table = lab.show("OsmosisWidget(Game.from_position(['7H 2H'], ['AC', '3H']))")
    table.stock.focus()
    press = lab.page.keyboard.press
    press("ArrowRight")
    expect(table.card("3H")).to_be_focused()
    expect(table.card("3H")).to_have_accessible_name("3 of hearts, reserve 2, playable")
    expect(table.card("3H")).to_have_css("outline-style", "solid")
    press("Enter")
    expect(table.sentence).to_contain_text("3♥ went to row 1.")
    press("r")
    expect(table.root.get_by_role("group", name="Row 1, hearts: 2, 3, 7.")).to_be_focused()
    press("?")
    expect(table.root).to_contain_text("Leave the table")
    press("Escape")
    press("Escape")
    expect(table.root.locator(":focus")).to_have_count(0)
    table.button("Copy as Python").focus()
    press("Tab")
    expect(table.root.locator(":focus")).to_have_count(0)


def test_focus_stays_in_the_widget_when_its_button_goes_away(lab):
    table = lab.show("OsmosisWidget(Game.from_position(['7H'], stock='KC', rest='foundations'))")
    table.button("Finish").press("Enter")
    expect(table.button("Deal another")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(table.stock).to_be_focused()


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is missing: run `npm ci` in js/.")
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_theme_follows_the_host_and_axe_finds_nothing(lab, theme):
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    lab.page.evaluate(AXE.read_text())
    for code, button in (
        (MID_GAME, "Rules"),
        ("OsmosisWidget(seed=725, rules='peek', four_color=True)", "Keys"),
        ("OsmosisWidget(seed=3, rules='open-stock')", "Copy as Python"),
        ("t = Tutorial(); t.game.play('3H'); t", "Keys"),
        ("Quiz(seed=1)", "Rules"),
    ):
        table = lab.show(code)
        expect(table.root).to_have_attribute("data-theme", theme.lower())
        table.button(button).click()
        expect(table.button("Close")).to_be_visible()
        table.wait_until_still()
        assert table.root.evaluate("async root => (await axe.run(root)).violations") == []


@pytest.mark.parametrize("rules", PRESETS)
def test_the_table_fits_900_by_560(lab, rules):
    table = lab.show(f"OsmosisWidget(seed=2, rules={rules!r}, layout={{'width': '900px'}})")
    table.button("Hint").click()
    expect(table.root.locator("[data-mark]")).to_have_count(1)
    box = table.root.bounding_box()
    assert box["width"] == 900
    assert box["height"] <= 560


@pytest.mark.parametrize("width", [360, 600, 820, 2200])
def test_nothing_sticks_out_sideways(lab, width):
    lab.page.set_viewport_size({"width": width, "height": 1100})
    for code in ("OsmosisWidget(seed=1, rules='peek')", "ipywidgets.HBox([Tutorial()])"):
        table = lab.show(code)
        overflow, card_width = table.root.evaluate(
            """root => {
                const edge = root.closest(".jp-OutputArea-output").getBoundingClientRect().right;
                const boxes = [...root.querySelectorAll("*")].map(el => el.getBoundingClientRect());
                const slot = root.querySelector(".o-slot").getBoundingClientRect();
                return [Math.max(...boxes.map(box => box.right)) - edge, slot.width];
            }"""
        )
        assert overflow <= 0.5
        assert card_width >= 16


def test_our_css_touches_nothing_outside_the_widget(lab):
    lab.show(MID_GAME)
    selectors = lab.page.evaluate(
        """() => {
            const all = rules => [...rules].flatMap(r => r.selectorText ?? all(r.cssRules));
            return all(document.querySelector("style[id^=osmosis_widget]").sheet.cssRules);
        }"""
    )
    assert len(selectors) > 50
    for selector in selectors:
        without_lists = "".join(part.split(")")[-1] for part in selector.split("("))
        assert all(part.strip().startswith(".osmosis") for part in without_lists.split(","))


def test_the_table_fits_a_low_wide_window(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 680})
    assert lab.show(MID_GAME).root.bounding_box()["height"] <= 680 - 135
