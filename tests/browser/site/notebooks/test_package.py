"""The package in the site's notebooks."""

import json
import re

import pytest
from playwright.sync_api import expect

from osmosis_widget import Game, hint, players, simulate, solve, winnability
from tests.browser.hosts import PANEL
from tests.browser.site.visiting import EXAMPLES, SITE, failures
from tests.language.pseudo import write_pseudo_po
from tests.support import with_fewer_deals

#: odds.ipynb needs pandas and matplotlib, which only Pyodide's own site has.
RUNNABLE = ["play", "learn", "script", "class"]


def test_a_notebook_can_change_its_language(site, tmp_path):
    po = write_pseudo_po(tmp_path).read_text("utf-8")
    site.python(f"with open('mine.po', 'w') as file: file.write({po!r})")
    site.python("english = str(Game(1)); set_language('mine.po'); other = str(Game(1))")
    site.python("set_language('en')")
    assert site.value("english == str(Game(1)) != other")


def test_the_examples_that_can_run_are_published_as_they_are(www):
    assert {file.name: file.read_bytes() for file in (www / SITE / "files").iterdir()} == {
        f"{name}.ipynb": (EXAMPLES / f"{name}.ipynb").read_bytes() for name in RUNNABLE
    }


def test_a_saved_output_keeps_its_lines(site):
    text = site.page.evaluate(
        f"""() => {PANEL}.content.model.sharedModel.addCell({{
            cell_type: "code",
            outputs: [{{output_type: "stream", name: "stdout", text: ["a\\n", "b"]}}],
        }}).getOutputs()[0].text"""
    )
    assert text == "a\nb"


@pytest.mark.parametrize("name", RUNNABLE)
def test_an_example_runs(site, name):
    sources = [
        "".join(cell["source"])
        for cell in json.loads((EXAMPLES / f"{name}.ipynb").read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]
    site.clear()
    for cell, source in enumerate(sources):
        site.run(with_fewer_deals(source), cell)
    assert failures(site) == []
    expect(site.page.locator(".osmosis").first).to_be_visible()
    site.python("ipywidgets.Widget.close_all()")


def test_hint_and_show_me(site):
    table = site.show("w = OsmosisWidget(seed=5367); w")
    table.button("Hint").click()
    expect(table.sentence).to_contain_text(hint(Game(5367)).text)
    table = site.show(
        "OsmosisWidget(Game.from_position("
        "['7H', '7S', '7D', '7C'], ['KC KD'], stock='KS KH', rest='foundations'))"
    )
    table.more("Show me")
    expect(table.root).to_have_attribute("data-status", "won")


def test_a_choice_has_no_chances_until_a_hint(site):
    """Here Python's None arrives as undefined."""
    table = site.show("OsmosisWidget(seed=30)")
    table.button("Play on").click()
    expect(table.options).to_have_text(["5♦", "5♥", "5♠"])
    table.button("Hint").click()
    expect(table.options).to_have_text([re.compile(r"\d%")] * 3)


def test_a_table_at_rest_asks_for_nothing(site):
    table = site.show("w = OsmosisWidget(seed=1); w")
    table.click("draw")
    table.expect_moves(1)
    site.python("heard = []; w.on_msg(lambda _, message, __: heard.append(message['action']))")
    for count in range(2, 7):
        table.click("draw")
        table.expect_moves(count)
    assert site.value("[heard.count('turn'), heard.count('sync')]") == [5, 0]


def test_a_watched_player_moves_while_the_kernel_stays_free(site):
    table = site.show("w = OsmosisWidget(seed=5367); p = w.watch(players.greedy, 0.05); w")
    table.button("Pause").click()
    expect(table.button("Resume")).to_be_visible()
    assert site.value("w.status") == "playing"
    table.button("Resume").click()
    expect(table.root).to_have_attribute("data-status", "won")


def test_a_scripts_last_move_is_shown(site):
    table = site.show("game = Game(1); OsmosisWidget(game)")
    site.run("for _ in range(500): game.turn_stock()", cell=1)
    table.expect_moves(500)


def test_the_solver_and_simulations_agree_with_this_python(site):
    site.clear()
    site.run("greedy = simulate(players.greedy, range(1, 41)); greedy")
    site.run("solver = winnability(range(1, 41), n_jobs=2); solver", cell=1)
    (warning,) = failures(site)
    assert "n_jobs=2 runs as n_jobs=1" in "".join(warning["text"])
    assert site.value("[greedy.win_rate, solver.win_rate, solve(Game(1)).moves]") == [
        simulate(players.greedy, range(1, 41), progress=False).win_rate,
        winnability(range(1, 41), progress=False).win_rate,
        list(solve(Game(1)).moves),
    ]
