"""A slip or a re-run loses nothing, and past games can be opened again."""

from playwright.sync_api import expect

from tests.browser.hosts import Table


def test_a_cell_that_is_run_again_leaves_one_player_which_the_new_table_stops(lab, tmp_path):
    path = str(tmp_path / "game.json")
    lab.python("game = Game(1); playbacks = []")
    cell = (
        f"w = OsmosisWidget(game, autosave={path!r})\n"
        "playbacks.append(w.watch(players.greedy, 0.3)); w"
    )
    lab.show(cell).expect_played("KS")
    table = lab.show(cell)
    table.button("Pause").click()
    expect(table.button("Resume")).to_be_visible()
    assert lab.value("[playback.status for playback in playbacks]") == ["stopped", "paused"]
    table.button("Stop").click()
    expect(table.button("Stop")).to_be_hidden()
    moves = lab.value("game.moves")
    table.expect_moves(len(moves))
    lab.python("w.close()")
    assert lab.value(f"Game.load({path!r}).moves") == moves


def test_a_second_table_pauses_the_player_of_the_first(lab):
    lab.show(
        "game = Game(1); a, b = OsmosisWidget(game), OsmosisWidget(game)\n"
        "a.watch(players.greedy, 0.3); display(a, b)"
    )
    first, second = (Table(lab.page.locator(".osmosis").nth(index)) for index in (0, 1))
    second.button("Pause").click()
    expect(first.button("Resume")).to_be_visible()


def test_my_games_pages_through_past_games_and_opens_one(plain, tmp_path):
    table = plain.show(
        f"w = OsmosisWidget(seed=1, journal={str(tmp_path / 'mine.jsonl')!r})\n"
        "w.game.play('draw KS')\n"
        "for seed in range(101, 118): w.game.new_deal(seed); w.game.play('draw')\n"
        "w"
    )
    table.more("My games")
    games = table.root.get_by_role("table", name="Past games")
    expect(games.get_by_role("row").nth(1)).to_contain_text("117")
    expect(table.root.get_by_role("table", name="Record")).to_contain_text("18")
    position = table.root.get_by_text("Page 1 of")
    pages = int(position.inner_text().split()[-1])
    for page in range(2, pages + 1):
        table.button("Older").click()
        expect(table.root.get_by_text(f"Page {page} of")).to_be_visible()
    games.get_by_role("button").last.click()
    table.expect_played("KS")
    expect(games).to_be_hidden()
    assert plain.value("[w.game.seed, w.game.moves]") == [1, ["draw", "KS"]]
