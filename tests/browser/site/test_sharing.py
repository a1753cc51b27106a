"""Links on the site's Play page. tests/notebook/test_linked_table.py has whose moves are whose."""

import re

from playwright.sync_api import expect

from osmosis_widget.engine.formats.links import write_link
from osmosis_widget.engine.game import history_of
from tests.browser.site.visiting import (
    PHONE,
    axe_violations,
    live_table,
    moves_in,
    visitor,
    wait_until_stored,
)
from tests.support import greedy_game

WON = greedy_game(5367)


def copied(table, control):
    table.more(control)
    expect(table.root).to_contain_text("Copied.")
    return table.root.page.evaluate("navigator.clipboard.readText()")


def test_a_link_opens_is_played_on_reloaded_and_sent_on(browser, address, tmp_path):
    permissions = ["clipboard-read", "clipboard-write"]
    with visitor(browser, address, viewport=PHONE, permissions=permissions) as context:
        page = context.new_page()
        page.goto("?fbclid=1#play?seed=1&utm_source=chat.")
        table = live_table(page)
        table.click("draw")
        table.click("KS")
        table.expect_moves(2)
        wait_until_stored(page, "my-journal.jsonl", lambda kept: moves_in(kept) == [2], tmp_path)
        page.reload()
        live_table(page).expect_moves(2)
        own = copied(table, "Copy link")
        assert re.fullmatch(rf"{address}/year%209/maths/#play\?check=\w+&seed=1&moves=1z", own)
        assert axe_violations(page) == []
        table.open_more()
        expect(table.button("Copy as Python")).to_be_hidden()
        expect(table.button("Challenge a friend")).to_be_hidden()

        # From here on only the address's fragment changes, as when a link is pasted into the tab.
        page.evaluate("link => { location.hash = link }", f"#play{write_link(history_of(WON))}")
        expect(table.root).to_have_attribute("data-status", "won")
        expect(table.root).to_contain_text("Played 1 · won 0")
        challenge = copied(table, "Challenge a friend")
        table.button("Undo").click()
        table.expect_moves(2)

        page.goto(challenge)
        live_table(page).expect_moves(0)
        expect(table.seed).to_have_value("5367")
        for link, cause in {
            own[:-1].partition("#")[2]: "cut short",
            "play?seed=<img src=x onerror=alert(1)>": "whole number",
            f"play?seed=1&moves={'A' * 500_000}": "too long",
        }.items():
            page.evaluate("link => { location.hash = link }", link)
            expect(table.sentence).to_contain_text(cause)
        table.click(WON.moves[0])
        table.expect_moves(1)
