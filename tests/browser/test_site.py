"""The class site, built for real and served from a sub-path. Opt in with OSMOSIS_SITE=1."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from osmosis_widget import LESSONS, Game, hint, players, simulate, solve, winnability
from scripts.class_site.output import files_in
from tests.browser.hosts import PANEL, Notebook, Table, write_notebook
from tests.support import greedy_game

pytestmark = pytest.mark.skipif(
    not os.environ.get("OSMOSIS_SITE"),
    reason="Opt in with OSMOSIS_SITE=1: it needs npm, and downloads Pyodide.",
)

EXAMPLES = Path(__file__).parents[2] / "examples"
BUILD = [sys.executable, "-m", "scripts.class_site"]


class StaticHost(SimpleHTTPRequestHandler):
    """Serves files, and adds no header. As a proxy it refuses everything."""

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    """The root of a static host, with the self-contained site two folders down."""
    folder = tmp_path_factory.mktemp("www")
    subprocess.run([*BUILD, "--self-contained", "--output=year 9/maths"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def address(www):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=www)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def laptop(browser, address):
    """A browser profile of its own, which can reach nothing but 127.0.0.1."""
    proxy = {"server": address, "bypass": "127.0.0.1"}
    with browser.new_context(proxy=proxy, reduced_motion="reduce") as context:
        yield context


@pytest.fixture(scope="module")
def site(browser, address):
    with laptop(browser, address) as context:
        page = context.new_page()
        page.goto(f"{address}/year 9/maths/lab/index.html?path=play.ipynb")
        yield Notebook(page)


def failures(notebook):
    cells = notebook.page.evaluate(f"{PANEL}.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]


def test_the_examples_are_published_as_they_are(www):
    files = www / "year 9/maths/files"
    assert {file.name: file.read_bytes() for file in files.iterdir()} == {
        file.name: file.read_bytes() for file in EXAMPLES.glob("*.ipynb")
    }


@pytest.mark.parametrize("name", ["play", "learn", "script", "class"])
def test_an_example_runs(site, name):
    """odds.ipynb needs pandas and matplotlib, which only Pyodide's own site has."""
    sources = [
        "".join(cell["source"])
        for cell in json.loads((EXAMPLES / f"{name}.ipynb").read_bytes())["cells"]
        if cell["cell_type"] == "code"
    ]
    site.clear()
    for cell, source in enumerate(sources):
        site.run(source, cell)
    assert failures(site) == []
    expect(site.page.locator(".osmosis").first).to_be_visible()
    site.python("ipywidgets.Widget.close_all()")


def test_a_won_game_and_a_lesson_are_in_the_journal_after_a_reload(site):
    play = "w = OsmosisWidget(journal='me.jsonl'); w"
    learn = "t = Tutorial(journal='me.jsonl'); t"
    table = site.show(learn)
    for move in LESSONS[0].solution:
        table.click(move)
    expect(table.root).to_contain_text(f"1 of {len(LESSONS)} done")

    table = site.show(play)
    site.python("w.game.new_deal(5367)")
    for move in greedy_game(5367).moves:
        table.click(move)
    expect(table.root).to_have_attribute("data-status", "won")
    site.python("w.game.new_deal(1)")
    table.expect_moves(0)
    table.click("draw")
    table.click("KS")
    table.expect_moves(2)
    wait_until_stored(site, "me.jsonl", "KS")
    site.command("docmanager:save")

    site.page.reload()
    site.wait_for_kernel()
    expect(site.page.get_by_text("run the cells again")).to_be_visible()
    site.show(play).expect_played("KS")
    expect(site.show(learn).root).to_contain_text(f"1 of {len(LESSONS)} done")
    assert site.value("Journal('me.jsonl').game(0).moves") == greedy_game(5367).moves


def wait_until_stored(site, path, text):
    site.page.evaluate(
        """async ([path, text]) => {
            const options = {content: true, format: "text", type: "file"};
            for (const end = Date.now() + 20_000; Date.now() < end; ) {
                const file = await window.jupyterapp.serviceManager.contents.get(path, options);
                if (file.content.trim().split("\\n").at(-1).includes(text)) return;
                await new Promise(resolve => setTimeout(resolve, 50));
            }
            throw new Error(`${text} was not stored`);
        }""",
        [path, text],
    )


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
    site.run("greedy = simulate(players.greedy, range(1, 101)); greedy")
    site.run("solver = winnability(range(1, 101), n_jobs=2); solver", cell=1)
    (warning,) = failures(site)
    assert "n_jobs=2 runs as n_jobs=1" in "".join(warning["text"])
    assert site.value("[greedy.win_rate, solver.win_rate, solve(Game(1)).moves]") == [
        simulate(players.greedy, range(1, 101), progress=False).win_rate,
        winnability(range(1, 101), progress=False).win_rate,
        list(solve(Game(1)).moves),
    ]


def test_a_teachers_folder_with_pyodide_from_its_usual_address(browser, www, address, tmp_path):
    """That address is answered here, from the self-contained site's copy."""
    (tmp_path / "class/week 1").mkdir(parents=True)
    (tmp_path / "class/week 1/ours.py").write_text("SEED = 1")
    (tmp_path / "class/week 1/ann.jsonl").write_text("{}")
    write_notebook(
        tmp_path / "class/week 1/first.ipynb",
        "%pip install osmosis-widget",
        "from osmosis_widget import OsmosisWidget\nimport ours\nOsmosisWidget(seed=ours.SEED)",
    )
    asked = []

    def answer(route):
        asked.append(route.request.url)
        file = www / "year 9/maths/static/pyodide" / route.request.url.rpartition("/")[2]
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    with built_and_served(tmp_path) as link, laptop(browser, address) as context:
        assert files_in(tmp_path / "out/files") == {"week 1/first.ipynb", "week 1/ours.py"}
        context.route(f"{PYODIDE_CDN_URL}/*", answer)
        page = context.new_page()
        page.goto(link)
        notebook = Notebook(page)
        notebook.command("notebook:run-all-cells")
        table = Table(page.locator(".osmosis"))
        table.click("draw")
        table.click("KS")
        table.expect_played("KS")
        assert failures(notebook) == []
    assert f"{PYODIDE_CDN_URL}/pyodide.asm.wasm" in asked


@contextmanager
def built_and_served(folder):
    command = [*BUILD, "class", "--output=out", "--serve", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()
