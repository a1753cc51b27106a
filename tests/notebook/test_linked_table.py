"""The site's Play table: opening a link, making one, and whose moves are whose."""

import pytest

from osmosis_widget import Game, Journal, OsmosisWidget
from osmosis_widget.engine.formats.links import read_link, write_link
from osmosis_widget.engine.game import history_of
from osmosis_widget.notebook.linked_table import LinkedTable
from tests.support import Browser, greedy_game

WON = greedy_game(5367)


def link_to(game, moves=None):
    return write_link(history_of(game).at(game.cursor if moves is None else moves))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


@pytest.fixture
def visit(path):
    """Opens the page afresh, at a link or without one."""
    tables = []

    def visit(link=""):
        if tables:
            tables.pop().close()
        tables.append(table := LinkedTable(journal=path))
        table.open_link(link)
        return table, Browser(table)

    return visit


def test_a_linked_deal_is_the_visitors_own_game_and_the_same_link_goes_on_with_it(visit):
    table, browser = visit("?seed=5367")
    assert (table.game.seed, table.game.cursor) == (5367, 0)
    assert not table.snapshot["controls"]["undo"]
    browser.click(*WON.moves[:5])
    table, browser = visit("?seed=5367")
    assert table.game.moves == WON.moves[:5]
    browser.click(*WON.moves[5:])
    assert table.tally == (1, 1, 1)
    assert visit("?seed=5367")[0].game.cursor == 0


@pytest.mark.parametrize("link", ["?seed=17&rules=peek", link_to(WON), link_to(WON, 40)])
def test_undo_brings_back_the_game_in_progress(visit, link):
    visit("?seed=1")[1].click("draw", "KS")
    table, browser = visit(link)
    assert table.game.state == read_link(link).state
    assert "Undo brings back" in browser.refresh()["message"]["text"]
    browser.do("undo")
    assert (table.game.seed, table.game.moves) == (1, ["draw", "KS"])


def test_a_reload_shows_the_linked_game_as_it_was_left(visit, path):
    visit("?seed=1")[1].click("draw", "KS")
    visit(link_to(WON, 40))
    table, browser = visit()
    assert table.game.moves == WON.moves[:40]
    browser.click(WON.moves[40])
    assert visit()[0].game.moves == WON.moves[:41]
    assert [(row.seed, row.moves) for row in Journal(path).games] == [(1, 2), (5367, 41)]


@pytest.mark.parametrize("linked", [1, WON.length - 1, WON.length])
def test_a_win_with_linked_moves_is_not_the_visitors(visit, path, linked):
    visit(link_to(WON, linked))
    table, browser = visit()
    browser.click(*WON.moves[linked:])
    assert (table.status, table.tally) == ("won", (0, 0, 0))
    assert "not counted" in browser.refresh()["message"]["text"]
    choices = Journal(path).choices
    assert choices and all(choice.helped for choice in choices)


def test_going_back_through_linked_moves_does_not_make_the_rest_the_visitors(visit):
    table, browser = visit(link_to(WON, WON.length - 1))
    browser.do("goto", "60")
    browser.click(*WON.moves[60:])
    assert (table.status, table.tally.won) == ("won", 0)


def test_a_linked_loss_ends_no_streak_and_gives_no_mistakes_to_practise(visit, path):
    visit("?seed=5367")[1].click(*WON.moves)
    table, _ = visit(link_to(greedy_game(21)))
    assert (table.status, table.tally) == ("lost", (1, 1, 1))
    linked = [choice for choice in Journal(path).choices if choice.game == 1]
    assert any(choice.given_up > 0.1 for choice in linked)
    assert all(choice.helped for choice in linked)


def test_the_visitors_own_link_changes_nothing(visit, path):
    _, browser = visit("?seed=5367")
    browser.click(*WON.moves)
    link = browser.ask("link")["link"]
    visit("?seed=1")
    table, browser = visit(link)
    assert (table.status, table.tally.won) == ("won", 1)
    assert [row.help for row in Journal(path).games] == [""]


def test_a_bad_link_is_explained_on_the_game_in_progress(visit):
    visit("?seed=1")[1].click("draw")
    table, browser = visit(link_to(WON)[:-1])
    assert "cut short" in browser.said
    browser.click("KS")
    assert table.game.moves == ["draw", "KS"]
    visit(link_to(WON))
    assert "whole number" in visit("?seed=1x")[1].said


def test_the_site_copies_links_and_a_notebook_copies_python(visit):
    def offered(browser):
        return {"copy", "link", "challenge"} & browser.refresh()["controls"].keys()

    assert offered(Browser(OsmosisWidget(WON.copy()))) == {"copy"}
    _, browser = visit("?seed=5367")
    assert offered(browser) == {"link"}
    browser.click(*WON.moves)
    assert offered(browser) == {"link", "challenge"}
    assert read_link(browser.ask("link")["link"]).moves == WON.moves
    assert browser.ask("challenge")["challenge"] == link_to(Game(5367))
