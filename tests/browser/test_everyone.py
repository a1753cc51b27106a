"""Keyboard, screen readers, themes and forced colours."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import ENDGAME, ENDGAME_MOVES, LOSE, MID_GAME

#: The only rules of axe-core that can judge two themes differently.
RULES_ON_COLOUR = ["color-contrast", "link-in-text-block"]


def test_a_game_is_won_by_keyboard(plain):
    table = plain.show(ENDGAME)
    table.stock.focus()
    for count, key in enumerate("ddwddw1234", 1):
        plain.page.keyboard.press(key)
        table.expect_moves(count)
    assert plain.value("[w.status, w.game.moves]") == ["won", ENDGAME_MOVES]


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
    table.root.get_by_role("button").last.focus()
    press("Tab")
    expect(table.root.locator(":focus")).to_have_count(0)


@pytest.mark.usefixtures("motion")
def test_play_on_and_its_choices_by_keyboard(plain):
    table = plain.show("w = OsmosisWidget(seed=8); w")
    table.stock.focus()
    press = plain.page.keyboard.press
    press("f")
    expect(table.options).to_have_count(3)
    press("c")
    press("ArrowRight")
    press("h")
    expect(table.options.nth(1)).to_have_accessible_name(re.compile(r"Choose .*, \d+% to win"))
    expect(table.options.nth(1)).to_be_focused()
    card = table.options.nth(1).get_attribute("data-choice")
    press("Enter")
    table.expect_played(card)
    expect(table.root.locator(":focus")).to_have_count(1)


def test_the_timelines_marks_are_one_tab_stop(plain):
    table = plain.show(f"w = OsmosisWidget(seed=8)\n{LOSE}\nw")
    marks = table.root.get_by_role("toolbar", name="Real choices").get_by_role("button")
    expect(marks).to_have_count(2)
    press = plain.page.keyboard.press
    table.root.get_by_label("Timeline").press("Tab")
    expect(marks.first).to_be_focused()
    press("Tab")
    expect(table.button("Hint")).to_be_focused()
    for key in ("Shift+Tab", "ArrowRight", "ArrowRight", "Enter"):
        press(key)
    expect(marks.last).to_have_attribute("aria-current", "step")
    press("Shift+Tab")
    expect(table.root.get_by_label("Timeline")).to_be_focused()


def test_focus_stays_in_the_widget_when_its_button_goes_away(plain):
    table = plain.show("OsmosisWidget(seed=725, rules='draw-three')")
    table.button("Deal another").press("Enter")
    expect(table.seed).not_to_have_value("725")
    expect(table.root.locator(":focus")).to_have_count(1)
    table.button("More").press("Enter")
    table.button("Keys").press("Enter")
    plain.page.keyboard.press("Escape")
    expect(table.button("More")).to_be_focused()


def test_keys_work_for_buttons_under_more_and_when_held(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w")
    keyboard = plain.page.keyboard
    table.stock.press("n")
    expect(table.card("KS")).to_be_visible()
    table.button("New").click()
    table.expect_moves(0)
    keyboard.press("d")
    table.expect_moves(1)
    for _ in range(4):
        keyboard.down("u")
    keyboard.up("u")
    keyboard.type("dd")
    table.expect_moves(2)
    assert plain.value("w.game.seed") != 1


def test_letter_keys_act_on_the_table_whichever_control_has_the_focus(lab):
    table = lab.show("w = OsmosisWidget(seed=1); w")
    table.more("Copy as Python")
    for label in ("Rule set", "Timeline", "Python code", "Four colours"):
        if label == "Four colours":
            table.open_more()
        table.root.get_by_label(label).focus()
        # B, T, O and P begin the names of rule sets.
        lab.page.keyboard.type("btopdd")
        table.expect_moves(2)
        lab.page.keyboard.type("uu")
        table.expect_moves(0)
    assert lab.value("[w.game.seed, w.game.rules.name]") == [1, "classic"]


def test_space_on_a_row_does_not_scroll(plain):
    table = plain.show("OsmosisWidget(seed=1)")
    plain.page.evaluate(
        "addEventListener('keydown', event => window.lastKey = event, {capture: true, once: true})"
    )
    table.root.get_by_role("group", name="Row 2").press("Space")
    assert plain.page.evaluate("[lastKey.key, lastKey.defaultPrevented]") == [" ", True]


def test_the_table_says_when_keys_would_go_to_the_notebook(lab):
    table = lab.show("OsmosisWidget(seed=1)")
    cue = table.root.get_by_text("Click the table before using keys")
    expect(table.root.locator(":focus")).to_have_count(0)
    expect(cue).to_have_css("visibility", "visible")
    table.sentence.click()
    expect(cue).to_have_css("visibility", "hidden")


def test_the_theme_follows_jupyters(lab):
    table = lab.show("OsmosisWidget(seed=1)")
    for theme in ("Dark", "Light"):
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(table.root).to_have_attribute("data-theme", theme.lower())
        expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)


def test_the_theme_follows_the_system_elsewhere_and_axe_finds_nothing(plain, tmp_path):
    lost = f"w = OsmosisWidget(seed=8, journal={str(tmp_path / 'mine.jsonl')!r})\n{LOSE}\nw"
    for code, buttons, last in (
        (MID_GAME, ["Rules", "More"], "[type=checkbox]"),
        ("OsmosisWidget(seed=1, rules='peek', four_color=True)", ["More", "Keys"], "kbd"),
        ("OsmosisWidget(seed=3, rules='open-stock')", ["More", "Copy as Python"], "textarea"),
        ("OsmosisWidget(seed=8)", ["Play on"], "[data-choice]"),
        (lost, ["Where did it go wrong?", "More", "My games"], "table"),
        ("t = Tutorial(); t.game.play('3H'); t", ["More", "Keys"], "kbd"),
        ("Quiz(seed=1)", ["Rules"], "ol"),
    ):
        table = plain.show(code)
        for button in buttons:
            table.button(button).click()
        expect(table.root.locator(last).first).to_be_visible()
        for theme, rules in (("light", {}), ("dark", {"runOnly": RULES_ON_COLOUR})):
            plain.page.emulate_media(color_scheme=theme)
            expect(table.root).to_have_attribute("data-theme", theme)
            assert table.axe_violations(**rules) == []


def test_forced_colours_leave_the_marks_on_cards(plain):
    table = plain.show(MID_GAME)
    table.button("Hint").click()
    expect(table.root.locator("[data-mark]")).to_have_count(1)
    looks = """root => [
        getComputedStyle(root.querySelector("[data-mark]"), "::after").borderColor,
        getComputedStyle(root.querySelector("[data-playable] .o-face")).boxShadow,
    ]"""
    usual = table.root.evaluate(looks)
    plain.page.emulate_media(forced_colors="active")
    expect(table.root.locator(".o-felt")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert table.root.evaluate(looks) == usual
