"""Playing in Firefox and WebKit. Set OSMOSIS_SCREENSHOTS to a folder to keep their pictures."""

import os
import secrets
from pathlib import Path

import pytest

from osmosis_widget import LESSONS, Game
from tests.browser.engines import SeleniumLab, firefox, webkit
from tests.browser.hosts import PANEL, free_port, server_options, serving, write_notebook
from tests.support import greedy_game

STOCK = "[data-pile=stock]"
POSITION = "OsmosisWidget(Game.from_position(['7H'], ['4H 3H 2H', '7S', '9C']))"
SCENES = {
    "mid-game": """game = Game(17)
while game.score < 17 or not game.legal_moves()[0].card: game.play(game.legal_moves()[0])
OsmosisWidget(game)""",
    "peek": "OsmosisWidget(seed=1, rules='peek', four_color=True)",
    "choice": "OsmosisWidget(seed=17)",
    "lesson": "Tutorial(LESSONS[3:])",
    "quiz": "Quiz(seed=1)",
}
LAYOUT = """(root => {
    const boxes = selector => [...root.querySelectorAll(selector)]
        .filter(element => element.checkVisibility({visibilityProperty: true}))
        .map(element => element.getBoundingClientRect().toJSON());
    return {
        edge: root.closest(".jp-OutputArea-output").getBoundingClientRect().right,
        all: boxes("button, select, input, [data-card], [role=status]"),
        slots: boxes(".o-slot"),
        cards: boxes("[data-card]"),
    };
})(document.querySelector(".osmosis"))"""
#: WebKit's rectangles leave out CSS zoom, so its driver misses a zoomed element. Hit tests do not.
POINT_ON_7S = """(({left, top, right, bottom}) => {
    for (let y = Math.ceil(top); y < bottom; y += 4)
        for (let x = Math.ceil(left); x < right; x += 4)
            if (document.elementFromPoint(x, y)?.closest("[data-card='7S']")) return [x + 4, y + 4];
})(document.querySelector(".osmosis-host").getBoundingClientRect())"""


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def engine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    write_notebook(folder / "test.ipynb", "")
    port, token = free_port(), secrets.token_hex(12)
    arguments = ["jupyterlab", *server_options(port, token)]
    with request.param() as driver, serving(arguments, port, folder) as url:
        yield SeleniumLab(driver, f"{url}/lab/tree/test.ipynb?reset&token={token}")


def click(engine, move):
    engine.find(STOCK if move in ("draw", "redeal") else f'button[data-card="{move}"]').click()


def test_a_lesson_by_clicks(engine):
    engine.show("Tutorial(LESSONS[2:])")
    for move in LESSONS[2].solution:
        click(engine, move)
    engine.expect_text("Well done!")


def test_a_click_plays_or_is_refused_and_undo_takes_it_back(engine):
    engine.show(POSITION)
    click(engine, "9C")
    engine.expect_text("has to wait")
    click(engine, "2H")
    engine.expect_played("2H")
    engine.button("Undo").click()
    engine.find('button[data-card="2H"]')


def test_a_drag_plays_only_onto_the_rows(engine):
    def drag(card, target):
        gesture = engine.actions().click_and_hold(engine.card(card)).move_by_offset(12, 12)
        gesture.move_to_element(target).release().perform()

    engine.show(POSITION)
    drag("2H", engine.find(STOCK))
    drag("7S", engine.card("7H"))
    engine.expect_played("7S")
    engine.expect_text("1 move")
    engine.find('button[data-card="2H"]')
    assert engine.evaluate("String(getSelection())") == ""


def test_a_whole_game_by_keys_none_of_which_reach_the_notebook(engine):
    engine.show("OsmosisWidget(seed=5367)")
    game = Game(5367)
    # Safari does not focus a button that is clicked, so the keys must work after a click too.
    first, *moves = greedy_game(5367).moves
    click(engine, first)
    game.play(first)
    for move in moves:
        engine.expect_text(f"{game.cursor} move")
        keys = {pile[-1]: str(n) for n, pile in enumerate(game.state.reserves, 1) if pile}
        engine.press(keys.get(move, "w") if move.card else "d")
        game.play(move)
    engine.until("document.querySelector('.osmosis').dataset.status === 'won'")
    assert engine.evaluate(f"{PANEL}.content.widgets.map(cell => cell.model.type)") == ["code"]


def test_arrows_and_enter(engine):
    engine.show("OsmosisWidget(seed=1)")
    click(engine, "draw")
    engine.card("KS")
    engine.press("ARROW_UP")
    engine.until("document.activeElement.dataset.card === 'KS'")
    engine.press("ENTER")
    engine.expect_played("KS")


def test_a_replay_steps_by_button_and_by_key(engine):
    engine.show("game = Game(1); game.play('draw KS'); game.to_html()")
    engine.button("Forward").click()
    engine.press("ARROW_RIGHT")
    engine.expect_played("KS")


def test_the_ring_of_an_open_slot_is_round(engine):
    engine.show(POSITION)
    width, height = engine.driver.execute_script(
        "const ring = getComputedStyle(arguments[0], '::before'); return [ring.width, ring.height]",
        engine.find("[data-slot]"),
    )
    assert float(width.removesuffix("px")) == pytest.approx(float(height.removesuffix("px")), 0.15)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize(("width", "theme"), [(1280, "Light"), (560, "Dark")])
def test_the_layout(engine, scene, width, theme, request):
    engine.driver.set_window_size(width, 1100)
    change = f"'apputils:change-theme', {{theme: 'JupyterLab {theme}'}}"
    engine.evaluate(f"window.jupyterapp.commands.execute({change}).then(() => null)")
    engine.show(SCENES[scene])
    engine.until(f"document.querySelector('.osmosis').dataset.theme === '{theme.lower()}'")
    engine.until("!document.querySelector('#jupyterlab-splash')")
    if scene == "choice":
        engine.button("Play on").click()
        engine.find("[data-choice]")
    engine.find("[data-card]")
    if folder := os.environ.get("OSMOSIS_SCREENSHOTS"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        engine.driver.save_screenshot(Path(folder, f"{request.node.callspec.id}.png"))

    layout = engine.evaluate(LAYOUT)
    assert max(box["right"] for box in layout["all"]) <= layout["edge"] + 0.5
    assert len(layout["slots"]) == 52
    assert len({round(slot["left"]) for slot in layout["slots"]}) == 13
    assert len({round(slot["top"]) for slot in layout["slots"]}) == 4
    for box in layout["slots"] + layout["cards"]:
        assert box["width"] >= 16
        assert 1.2 < box["height"] / box["width"] < 1.8


def test_a_table_that_is_zoomed_to_fit_its_height_can_be_played_by_dragging(engine):
    engine.driver.set_window_size(1280, 1000)
    engine.show(f"w = {POSITION}; w.layout.height = '180px'; w")
    height = "document.querySelector('.osmosis-host').scrollHeight"
    engine.until(f"document.querySelector('.osmosis').style.zoom && {height} <= 181")
    engine.card("7S")
    gesture = engine.actions()
    gesture.w3c_actions.pointer_action.move_to_location(*engine.evaluate(POINT_ON_7S))
    gesture.click_and_hold().move_by_offset(12, 12).move_by_offset(200, 0).release().perform()
    engine.expect_played("7S")
