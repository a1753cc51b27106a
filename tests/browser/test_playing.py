"""Playing by mouse and touch in a real JupyterLab."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import centre, drag
from tests.browser.scenes import ENDGAME, ENDGAME_MOVES, POSITION


def test_a_game_is_won_by_clicks_and_python_sees_it(lab):
    requests = []
    lab.page.emulate_media(reduced_motion="no-preference")
    table = lab.show(ENDGAME)
    lab.page.on("request", lambda request: requests.append(request.url))
    for move in ENDGAME_MOVES:
        table.click(move)
    expect(table.root).to_have_attribute("data-status", "won")
    expect(table.root).to_contain_text("You won!")
    assert lab.value("[w.status, w.score, w.game.moves]") == ["won", 52, ENDGAME_MOVES]
    assert all(url.startswith("http://127.0.0.1") for url in requests)
    table.button("Deal another").click()
    expect(table.root).to_have_attribute("data-status", "playing")


def test_a_lost_game_says_why(plain):
    table = plain.show("OsmosisWidget(seed=725, rules='draw-three')")
    expect(table.root).to_have_attribute("data-status", "lost")
    expect(table.sentence).to_contain_text("turning three at a time")
    table.button("Where did it go wrong?").click()
    expect(table.sentence).to_contain_text("could never be won")


def test_a_refused_click_is_explained_and_its_gap_is_shown(plain):
    table = plain.show(POSITION)
    table.click("9C")
    expect(table.sentence).to_contain_text("9♣ has to wait: clubs have no row yet")
    expect(table.root.locator("[data-tip=blocks]")).to_have_count(1)
    table.card("2H").hover()
    expect(table.root.locator("[data-tip=lands]")).to_have_count(1)
    table.more("Assist")
    expect(table.root.locator("[data-tip], [data-slot], [data-playable]")).to_have_count(0)
    assert plain.value("[w.assist, game.length]") == [False, 0]


@pytest.mark.parametrize("answer", ["before the second press", "during the second press"])
@pytest.mark.usefixtures("motion")
def test_a_slow_double_click_leaves_the_card_underneath(plain, answer):
    table = plain.show(POSITION)
    uncovered = table.root.locator("button[data-card='3H']")
    # The kernel's answer is held back, so that no timing decides the order of events.
    with plain.distant_kernel():
        plain.page.mouse.click(*centre(table.card("2H")))
        table.expect_played("2H")
        if answer == "during the second press":
            plain.page.mouse.down(click_count=2)
    expect(uncovered).to_be_visible()
    if answer == "before the second press":
        plain.page.mouse.down(click_count=2)
    plain.page.mouse.up(click_count=2)
    table.click("draw")
    table.expect_moves(2)
    assert plain.value("game.moves") == ["2H", "draw"]


@pytest.mark.parametrize("drift", ["before the press", "during the press"])
@pytest.mark.usefixtures("motion")
def test_a_double_click_that_drifts_leaves_the_card_underneath(plain, drift):
    table = plain.show(POSITION)
    x, y = centre(table.card("2H"))
    mouse = plain.page.context.new_cdp_session(plain.page)
    start = time.time()

    def send(kind, shift, seconds, count=1):
        # Each event carries its own time, so that a busy machine cannot stretch the gesture.
        event = {"type": kind, "x": x, "y": y + shift, "button": "left", "clickCount": count}
        mouse.send("Input.dispatchMouseEvent", event | {"timestamp": start + seconds})

    send("mousePressed", 0, 0)
    send("mouseReleased", 0, 0.05)
    expect(table.root.locator("button[data-card='3H']")).to_be_visible()
    count = 1 if drift == "before the press" else 2
    send("mousePressed", 9 if count == 1 else 0, 0.15, count)
    send("mouseMoved", 9, 0.17, count)
    send("mouseReleased", 9, 0.2, count)
    table.click("draw")
    table.expect_moves(2)
    assert plain.value("game.moves") == ["2H", "draw"]


def test_a_double_click_on_a_button_acts_once(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w.game.play('draw'); w")
    plain.python("heard = []; w.on_msg(lambda _, message, __: heard.append(message['action']))")
    table.button("New").dblclick()
    for name in ("Deal", "Next card that fits", "Restart"):
        table.button("More").dblclick()
        table.button(name).dblclick(force=True)
    table.button("Undo").dblclick(force=True)
    plain.wait_until("heard.count('undo') == 2")
    actions = [action for action in plain.value("heard") if action not in ("seen", "sync")]
    assert actions == ["new", "seed", "seek", "restart", "undo", "undo"]


def test_a_face_down_card_gets_an_answer(plain):
    table = plain.show(POSITION)
    table.root.locator("[data-facedown]").first.click(position={"x": 3, "y": 20})
    expect(table.sentence).to_contain_text("face down")


@pytest.mark.usefixtures("motion")
def test_a_drop_anywhere_on_the_foundations_finds_the_slot(plain):
    table = plain.show(POSITION)
    drag(plain.page, table.card("2H"), table.stock)
    drag(plain.page, table.card("2H"), table.card("7H"), table.card("2H"))
    drag(plain.page, table.card("7S"), table.root.get_by_role("group", name="Row 4"))
    expect(table.card("7S")).to_have_accessible_name("7 of spades, row 2")
    drag(plain.page, table.card("9C"), table.card("7H"))
    expect(table.sentence).to_contain_text("has to wait")
    expect(table.root.locator("[data-held]")).to_have_count(0)
    assert plain.value("game.moves") == ["7S"]


@pytest.mark.usefixtures("motion")
def test_touch_taps_and_drags(plain):
    table = plain.show(POSITION)
    table.card("2H").tap()
    table.expect_played("2H")
    touch = plain.page.context.new_cdp_session(plain.page)
    for kind, place in (("touchStart", "7S"), ("touchMove", "2H"), ("touchMove", "7H")):
        x, y = centre(table.card(place))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    table.expect_played("7S")


@pytest.mark.usefixtures("motion")
def test_a_card_that_a_script_takes_from_under_the_pointer_does_not_pass_the_click_on(plain):
    table = plain.show(POSITION)
    plain.page.mouse.move(*centre(table.card("2H")))
    plain.page.mouse.down()
    plain.python("game.play('2H')")
    table.expect_played("2H")
    plain.page.mouse.up()
    expect(table.sentence).to_contain_text("had changed")
    assert plain.value("game.moves") == ["2H"]


def test_cards_glide_unless_motion_is_reduced(plain):
    table = plain.show(POSITION)
    table.root.evaluate(
        """root => {
            for (const face of root.querySelectorAll(".o-face"))
                face.animate = () => (root.dataset.glides = +(root.dataset.glides ?? 0) + 1, {});
        }"""
    )
    counts = []
    for motion, code in (
        ("no-preference", "game.play('7S')"),
        ("no-preference", "game.undo()"),
        ("reduce", "game.redo()"),
    ):
        plain.page.emulate_media(reduced_motion=motion)
        plain.python(code)
        table.expect_moves(plain.value("game.cursor"))
        table.wait_until_still()
        counts.append(table.root.get_attribute("data-glides"))
    assert counts == ["1", "2", "2"]


def test_the_seed_the_rules_and_a_slip_on_new(plain):
    table = plain.show("w = OsmosisWidget(); w")
    table.root.get_by_label("Rule set").select_option("open-stock")
    table.open_more()
    table.seed.fill("9" * 20)
    table.seed.press("Enter")
    plain.page.keyboard.press("d")
    table.expect_moves(1)
    expect(table.root.locator("button[data-card]")).to_have_count(6)
    table.button("New").click()
    table.expect_moves(0)
    table.button("Undo").click()
    expect(table.seed).to_have_value("9" * 20)
    assert plain.value("[w.game.rules.name, w.game.moves]") == ["open-stock", ["draw"]]
    table.button("Rules").click()
    expect(table.root).to_contain_text("or of the stock")


def test_only_deal_plays_a_typed_seed(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w.game.play('draw'); w")
    table.open_more()
    table.seed.fill("17")
    table.button("New").click()
    table.expect_moves(0)
    dealt = plain.value("w.game.seed")
    assert dealt not in (1, 17)
    expect(table.seed).to_have_value(str(dealt))
    table.open_more()
    table.seed.fill("17")
    table.button("Deal").click()
    table.expect_played("4H")
    assert plain.value("w.game.seed") == 17


def test_the_timeline_and_copy_as_python(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w.game.play('draw KS draw draw'); w")
    table.root.get_by_label("Timeline").fill("2")
    table.expect_moves(2)
    table.more("Copy as Python")
    expect(table.root).to_contain_text("Copied.")
    copied = plain.page.evaluate("navigator.clipboard.readText()")
    plain.python(copied)
    assert plain.value("game is not w.game and game.to_json() == w.game.to_json()")

    table.click("draw")
    code = table.root.get_by_label("Python code")
    expect(code).not_to_have_value(copied)
    expect(table.root).not_to_contain_text("Copied.")
    assert plain.page.evaluate("navigator.clipboard.readText()") == copied
    plain.show(code.input_value()).expect_moves(3)


def test_watching_leaves_the_kernel_free_and_a_click_on_the_felt_stops_it(lab):
    table = lab.show("w = OsmosisWidget(seed=1); p = w.watch(players.greedy, delay=0.2); w")
    table.expect_played("KS")
    table.button("Pause").click()
    expect(table.button("Resume")).to_be_visible()
    cursor = lab.value("w.game.cursor")
    table.button("Step").click()
    table.expect_moves(cursor + 1)
    table.button("Resume").click()
    table.root.get_by_role("group", name="Row 4").click()
    expect(table.button("Stop")).to_be_hidden()
    assert lab.value("p.status") == "stopped"
    expect(table.root.get_by_role("timer")).to_have_text(re.compile(r"0:0[1-9]|0:[1-5]\d"))
