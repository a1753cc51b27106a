"""Moves that are made in the background, in a real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.hosts import Table


def test_a_cell_that_is_run_twice_at_once_has_one_player_and_one_game(lab, tmp_path):
    path = str(tmp_path / "journal")
    lab.clear()
    lab.python("tables = []")
    cell = (
        f"w = OsmosisWidget(Game(1 + len(tables)), journal={path!r}); tables.append(w)\n"
        "w.watch(players.greedy, 0.02); w"
    )
    # The second run has cleared the cell before the kernel hears of the first.
    with lab.distant_kernel():
        lab.run(cell, wait=False)
        lab.run(cell, wait=False)
    lab.wait_until("len(tables) == 2 and w.status != 'playing'")
    assert lab.value("tables[0].status") == "playing"
    assert lab.value("tables[0]._session.pace") == "held"


def test_the_manuals_recipe_shows_every_move_of_play_on_in_an_output(lab):
    lab.show(
        "w, log = OsmosisWidget(seed=8), ipywidgets.Output()\n"
        "w.game.observe(lambda game: log.append_stdout(f'move {game.cursor};\\n'))\n"
        "display(w, log)"
    )
    table = Table(lab.page.locator(".osmosis").first)
    table.button("Play on").click()
    expect(table.options).to_have_count(3)
    lines = [f"move {number + 1};" for number in range(lab.value("w.game.cursor"))]
    expect(lab.page.locator(".widget-output")).to_have_text(" ".join(lines), use_inner_text=True)
