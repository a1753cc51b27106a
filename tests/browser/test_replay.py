"""A replay, on a page of its own and in an exported notebook, with the network off."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from osmosis_widget import review
from tests.browser.hosts import Table, axe_violations
from tests.support import greedy_game

MANUAL = Path(__file__).parents[2] / "docs/playing.md"
WON, LOST = greedy_game(5367), greedy_game(8)


@pytest.fixture
def open_page(plain, tmp_path):
    """Opens HTML as a file. The function keeps the page's other `requests`."""

    def open_page(html):
        plain.open_file(tmp_path / "page.html", html)
        del open_page.requests[0]
        return plain.page

    def note(request):
        open_page.requests.append(request.url)

    open_page.requests = []
    plain.page.on("request", note)
    plain.page.context.set_offline(True)
    yield open_page
    plain.page.context.set_offline(False)
    plain.page.remove_listener("request", note)


def test_the_reader_steps_scrubs_and_skips_by_touch_and_by_keys(plain, open_page):
    plain.page.set_viewport_size({"width": 390, "height": 664})
    page = open_page(WON.to_html())
    table, press = Table(page.locator(".osmosis")), page.keyboard.press
    expect(table.sentence).to_contain_text("The base card is")
    for key, moves in (("ArrowLeft", 0), ("ArrowRight", 1), ("End", WON.cursor), ("Home", 0)):
        press(key)
        table.expect_moves(moves)
    for name, moves in (("Forward", 1), ("Forward", 2), ("Back", 1)):
        table.button(name).tap()
        table.expect_moves(moves)
    cards = [number for number, move in enumerate(WON.moves, 1) if move.card]
    before, after = [(a, b) for a, b in pairwise(cards) if b - a > 2][-1]
    page.get_by_role("slider").fill(str(before))
    page.get_by_label("Skip draws").tap()
    table.button("Forward").tap()
    table.expect_moves(after)
    table.expect_played(WON.moves[after - 1])
    page.get_by_role("slider").press("ArrowLeft")
    table.expect_moves(before)
    press("End")
    expect(table.root).to_have_attribute("data-status", "won")
    expect(table.root).to_be_in_viewport(ratio=0.99)
    assert open_page.requests == []


@pytest.fixture
def own_page(browser):
    """For a test that stops the clock, which cannot be undone."""
    with browser.new_page(reduced_motion="reduce") as page:
        yield page


def test_playing_can_be_paused_and_stops_at_the_end(own_page):
    page = own_page
    page.set_content(WON.to_html())
    table = Table(page.locator(".osmosis"))
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    table.expect_moves(1)
    table.button("Pause").click()
    page.clock.run_for(10_000)
    table.expect_moves(1)
    page.get_by_role("slider").fill(str(WON.cursor - 3))
    table.button("Play").click()
    page.clock.run_for(10_000)
    table.expect_moves(WON.cursor)
    table.button("Play").click()
    table.expect_moves(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_a_choice_shows_its_chances_and_axe_finds_nothing(plain, open_page, scheme, width):
    plain.page.set_viewport_size({"width": width, "height": 720})
    plain.page.emulate_media(color_scheme=scheme)
    page = open_page(LOST.to_html())
    table, choice = Table(page.locator(".osmosis")), review(LOST).choices[0]
    expect(table.root).to_have_attribute("data-theme", scheme)
    page.get_by_role("button", name="Choice 1").click()
    chance = round(100 * choice.options[choice.played])
    expect(table.option(choice.played)).to_have_accessible_name(
        re.compile(f"{chance}% to win, played")
    )
    for act in (lambda: None, lambda: page.keyboard.press("End"), table.button("Rules").click):
        act()
        table.wait_until_still()
        assert axe_violations(page.locator("html")) == []


def test_two_replays_in_an_exported_notebook_are_independent(open_page):
    """One is a cell's result, and the other a whole page that was given to `HTML`."""
    outputs = [WON.to_html()._repr_html_(), str(LOST.to_html())]
    cells = [
        nbformat.v4.new_code_cell(
            outputs=[nbformat.v4.new_output("display_data", {"text/html": html})]
        )
        for html in outputs
    ]
    page = open_page(HTMLExporter().from_notebook_node(nbformat.v4.new_notebook(cells=cells))[0])
    expect(page.locator(".osmosis")).to_have_count(2)
    won, lost = map(Table, page.locator(".osmosis").all())
    lost.button("Forward").click()
    won.root.locator(".o-felt").click()
    page.keyboard.press("End")
    won.expect_moves(WON.cursor)
    lost.expect_moves(1)
    assert lost.root.locator("..").bounding_box()["height"] < 600
    expect(page.get_by_text("needs JavaScript")).to_have_count(0)


def test_the_manuals_iframe_holds_the_whole_table_and_leaves_the_blog_its_keys(open_page, tmp_path):
    (tmp_path / "game.html").write_text(WON.to_html())
    iframe = re.search("<iframe.*</iframe>", MANUAL.read_text("utf-8"))[0]
    page = open_page(f"<!doctype html><article style='max-width: 700px'>{iframe}</article>")
    table = Table(page.frame_locator("iframe").locator(".osmosis"))
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 800})
        table.wait_until_still()
        expect(table.root).to_be_in_viewport(ratio=0.99)
    expect(page.locator("iframe")).not_to_be_focused()
    table.button("Forward").tap()
    table.expect_moves(1)


def test_a_notebook_shows_a_replay_and_leaves_it_its_keys(lab):
    code = "game = Game(1); game.play('draw KS'); game.to_html()"
    table = lab.show(code)
    table.button("Forward").click()
    lab.page.keyboard.type("dd")
    lab.page.keyboard.press("ArrowRight")
    table.expect_played("KS")
    assert lab.cell_sources() == [code]
