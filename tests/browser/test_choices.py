"""Play on, real choices, what a perfect memory knows, and the review."""

import re

from playwright.sync_api import expect

from osmosis_widget import Game, hint
from tests.browser.scenes import LOSE


def test_a_game_is_won_by_play_on_in_at_most_eight_clicks(plain):
    table = plain.show("w = OsmosisWidget(seed=5367); w")
    ending = table.button("Deal another")
    clicks = 0
    while not ending.is_visible():
        if table.options.count():
            options = hint(Game.from_json(plain.value("w.game.to_json()"))).options
            assert table.options.count() == len(options)
            best = max(options, key=options.get)
            table.option(best).click()
            table.expect_played(best)
        else:
            table.button("Play on").click()
            expect(table.options.first.or_(ending)).to_be_visible()
        clicks += 1
        assert clicks <= 8
    expect(table.root).to_have_attribute("data-status", "won")
    assert plain.value("w.status") == "won"


def test_a_hint_after_play_on_sets_its_target_apart_and_one_undo_takes_all_back(plain):
    table = plain.show("OsmosisWidget(seed=8)")
    table.button("Play on").dblclick()
    expect(table.options).to_have_count(3)
    table.button("Hint").click()
    frame = "el => getComputedStyle(el, '::after').borderStyle"
    assert table.root.locator("[data-mark=mention]").first.evaluate(frame) == "dotted"
    assert table.stock.evaluate(frame) == "solid"
    table.button("Undo").click()
    table.expect_moves(0)


def test_draw_on_is_an_option_with_a_chance(plain):
    table = plain.show("w = OsmosisWidget(seed=814004217, rules='three-passes'); w")
    table.button("Play on").click()
    expect(table.option("draw")).to_have_text("Draw on")
    table.button("Hint").click()
    expect(table.option("draw")).to_have_accessible_name(re.compile(r"Draw on, \d+% to win"))
    cursor = plain.value("w.game.cursor")
    table.option("draw").click()
    plain.wait_until(f"w.game.moves[{cursor}:][:1] == ['draw']")


def test_the_unseen_cards_are_shown_once_the_stock_has_been_seen(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w")
    unseen = table.root.get_by_role("img", name="Unseen")
    expect(unseen).to_have_count(0)
    place = table.sentence.bounding_box()["y"]
    plain.python("while w.game.state.stock: w.game.turn_stock()")
    expect(unseen.locator("svg:visible")).to_have_count(12)
    assert table.sentence.bounding_box()["y"] == place
    expect(unseen).to_have_accessible_name(re.compile("^Unseen: clubs "))
    expect(unseen).not_to_have_accessible_name(re.compile("spades [^;]*king"))
    table.more("Assist")
    expect(unseen).to_have_count(0)
    expect(table.root.locator("[data-base]")).to_have_count(4)
    expect(table.card("2S")).to_have_attribute("data-base", "")


def test_the_packets_that_have_been_seen_are_shown(plain):
    table = plain.show("w = OsmosisWidget(seed=1, rules='draw-three'); w")
    table.click("draw")
    packets = table.root.get_by_role("group", name="Packets")
    name = "king of spades, 9 of diamonds, queen of diamonds on top"
    expect(packets.get_by_role("img", name=name)).to_be_visible()
    expect(packets.locator("[data-card]")).to_have_count(0)


def test_a_mark_on_the_timeline_tells_its_choice(plain):
    table = plain.show(f"w = OsmosisWidget(seed=8)\n{LOSE}\nw")
    marks = table.root.get_by_role("button", name=re.compile(r"^Choice \d"))
    choices = plain.value("[choice.move for choice in review(w.game).choices]")
    expect(marks).to_have_count(len(choices))
    marks.first.click()
    expect(marks.first).to_have_attribute("aria-current", "step")
    expect(table.options.first).to_contain_text("%")
    expect(table.sentence).to_contain_text("%")
    plain.page.keyboard.press("ArrowRight")
    table.expect_moves(choices[0] + 1)


def test_the_review_turns_the_reserves_up_and_draws_the_chain(plain):
    """The second click lands on whatever the first has put under the pointer."""
    table = plain.show(f"w = OsmosisWidget(seed=8)\n{LOSE}\nw")
    losing_move = plain.value("review(w.game).losing_move")
    table.button("Where did it go wrong?").dblclick()
    expect(table.root.get_by_role("img", name="lies under")).to_be_visible()
    expect(table.root.locator("[data-facedown]")).to_have_count(0)
    expect(table.root.locator("[data-chained]").first).to_be_visible()
    expect(table.root.locator("[data-blamed]")).to_have_count(1)
    expect(table.root.locator("[data-mark]")).to_have_count(0)
    assert plain.value("[w.game.seed, w.game.cursor]") == [8, losing_move]
    remedy = table.option("7C")
    expect(remedy).to_have_attribute("data-primary", "")
    remedy.click()
    table.expect_played("7C")
