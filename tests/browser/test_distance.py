"""Distant kernels, slow machines, and widgets that nobody is looking at."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import Table

POSITION = (
    "game = Game.from_position(['7H'], ['4H 3H 2H', '7S', '7D', '9H'], waste='5H 6H')\n"
    "w = OsmosisWidget(game); w"
)
#: Gives every module no time at all to load, as a slow enough machine does in effect.
NO_TIME_TO_LOAD = """() => {
    const timeout = AbortSignal.timeout;
    AbortSignal.timeout = () => {
        const late = new AbortController();
        queueMicrotask(() => late.abort());
        return late.signal;
    };
    window.giveTimeAgain = () => { AbortSignal.timeout = timeout };
}"""


@pytest.mark.usefixtures("motion")
def test_cards_move_before_python_answers_and_all_count(plain):
    table = plain.show(POSITION)
    with plain.distant_kernel():
        for card in ("2H", "6H", "9H"):
            table.card(card).dispatch_event("click")
        played = table.root.evaluate(
            "root => [...root.querySelectorAll('.o-row [data-card]')].map(el => el.dataset.card)"
        )
        assert played == ["2H", "6H", "7H", "9H"]
        expect(table.card("3H")).to_have_count(0)
        table.click("5H")
    table.expect_moves(4)
    assert plain.value("game.moves") == ["2H", "6H", "9H", "5H"]


@pytest.mark.usefixtures("motion")
def test_a_refused_card_goes_back(plain):
    table = plain.show(POSITION)
    with plain.distant_kernel():
        table.click("draw")
        table.click("6H")
        table.expect_played("6H")
    expect(table.sentence).to_contain_text("6♥")
    table.expect_moves(1)
    expect(table.root.locator(".o-row [data-card]")).to_have_count(1)
    assert plain.value("game.moves") == ["draw"]


@pytest.mark.usefixtures("motion")
def test_a_card_in_a_quiz_does_not_move(plain):
    table = plain.show("Quiz(seed=1)")
    played = table.root.locator(".o-row [data-card]")
    count = played.count()
    with plain.distant_kernel():
        table.root.locator("button[data-card]").evaluate_all("all => all.forEach(el => el.click())")
        assert played.count() == count


def test_tables_that_loaded_too_late_for_anywidget_still_answer(lab):
    lab.page.evaluate(NO_TIME_TO_LOAD)
    try:
        lab.show("game = Game(1); display(*[OsmosisWidget(game) for _ in range(3)])")
        tables = lab.page.locator(".osmosis")
        expect(tables).to_have_count(3)
    finally:
        lab.page.evaluate("giveTimeAgain()")
    Table(tables.first).click("draw")
    expect(tables.locator("[data-card=KS]")).to_have_count(3)


def test_the_clock_stops_while_the_table_is_out_of_sight(plain):
    table = plain.show("w = OsmosisWidget(seed=1); w")
    table.click("draw")
    table.expect_moves(1)
    is_running = "w.snapshot['session']['running']"
    for display, expected in (("none", False), ("", True)):
        table.root.evaluate("(root, display) => root.style.display = display", display)
        plain.wait_until(f"{is_running} is {expected}")
