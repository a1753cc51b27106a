"""The class site, built for real and served from a sub-path. Opt in with OSMOSIS_SITE=1."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from osmosis_widget import LESSONS, Game, Journal, hint, players, simulate, solve, winnability
from osmosis_widget.site.lite_internals import list_editions
from osmosis_widget.site.notebooks import read_notebook
from osmosis_widget.site.output import files_in
from osmosis_widget.teaching.seeded_questions import question
from tests.browser.hosts import AXE, PANEL, Notebook, Table, write_notebook
from tests.support import greedy_game

pytestmark = pytest.mark.skipif(
    not os.environ.get("OSMOSIS_SITE"),
    reason="Opt in with OSMOSIS_SITE=1: it needs npm, and downloads Pyodide.",
)

EXAMPLES = Path(__file__).parents[2] / "examples"
BUILD = [sys.executable, "-m", "osmosis_widget.site"]
SITE = "year 9/maths"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
#: odds.ipynb needs pandas and matplotlib, which only Pyodide's own site has.
RUNNABLE = ["play", "learn", "script", "class"]
AWKWARD_NAME = "<b>é & #1+"
#: For a step that includes starting Python, on a busy machine.
STARTING = 120_000


class StaticHost(SimpleHTTPRequestHandler):
    """Serves files, and adds no header. As a proxy it refuses everything."""

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    """The root of a static host, with the self-contained site two folders down."""
    folder = tmp_path_factory.mktemp("www")
    subprocess.run([*BUILD, "--self-contained", f"--output={SITE}"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def address(www):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=www)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def visitor(browser, address, **options):
    """A browser profile of its own, which can reach nothing but 127.0.0.1."""
    proxy = {"server": address, "bypass": "127.0.0.1"}
    options |= {"proxy": proxy, "reduced_motion": "reduce", "base_url": f"{address}/{SITE}/"}
    with browser.new_context(**options) as context:
        yield context


@pytest.fixture(scope="module")
def pupil(browser, address):
    with visitor(browser, address) as context:
        yield context


@pytest.fixture(scope="module")
def site(pupil):
    """play.ipynb, at the address that earlier releases gave out."""
    page = pupil.new_page()
    page.goto("lab/index.html?path=play.ipynb")
    return Notebook(page)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def live_table(page):
    table = Table(page.locator(".osmosis").first)
    expect(table.root).to_be_visible(timeout=STARTING)
    return table


def axe_violations(page):
    page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate("async () => (await axe.run()).violations")


def hand_in(page, path, name=""):
    """Downloads a file as a pupil would."""
    button(page, "Hand in").click()
    dialog = page.get_by_role("dialog", name="Hand in")
    dialog.get_by_label("Your name").press_sequentially(name)
    with page.expect_download() as download:
        button(dialog, f"Download {path}").click()
    button(dialog, "Close").click()
    return download.value


def wait_until_stored(page, path, condition, folder):
    """Waits until a condition holds of the journal that the browser has stored."""
    read = f"""async path => {{
        const {{storedFile, bytesOf}} = await import("/{SITE}/osmosis/jupyterlite.js");
        const file = await storedFile(path);
        return file ? new TextDecoder().decode(bytesOf(file)) : "";
    }}"""

    def holds():
        copy = folder / f"{time.monotonic_ns()}.jsonl"
        copy.write_text(page.evaluate(read, path), "utf-8")
        return condition(Journal(copy))

    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, page.evaluate(read, path)
        page.wait_for_timeout(100)


def moves_in(journal):
    return [row.moves for row in journal.games]


def failures(notebook):
    cells = notebook.page.evaluate(f"{PANEL}.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]


# The front page


@pytest.mark.parametrize(("window", "colours"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_from_the_link_to_a_game_a_reload_and_a_hand_in(
    browser, address, tmp_path, window, colours
):
    with visitor(browser, address, viewport=window, color_scheme=colours) as context:
        page = context.new_page()
        with page.expect_request("**/*python.wasm*"):
            page.goto("")
        expect(link(page, read_notebook(EXAMPLES / "class.ipynb").title)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= window["width"]
        assert axe_violations(page) == []

        link(page, "Play").press("Enter")
        table = live_table(page)
        assert table.root.bounding_box()["width"] >= 345
        table.click("draw")
        table.expect_moves(1)
        wait_until_stored(page, "my-journal.jsonl", lambda kept: moves_in(kept) == [1], tmp_path)
        page.reload()
        live_table(page).expect_moves(1)
        assert axe_violations(page) == []

        link(page, "Lessons").click()
        expect(table.root).to_contain_text(LESSONS[0].title)
        for move in LESSONS[0].solution:
            table.click(move)
        wait_until_stored(
            page,
            "my-journal.jsonl",
            lambda kept: any(row.completed for row in kept.lessons),
            tmp_path,
        )
        download = hand_in(page, "my-journal.jsonl", "pupil-1")
        assert download.suggested_filename == "pupil-1 - my-journal.jsonl"
        assert moves_in(Journal(download.path())) == [1]


def test_a_failed_download_is_explained_and_a_browser_that_keeps_nothing_says_so(browser, address):
    with visitor(browser, address, viewport=PHONE) as context:
        held = []
        context.route("**/*packages.zip*", lambda route: held.append(route), times=1)
        page = context.new_page()
        page.goto("#play")
        page.wait_for_function("document.querySelector('progress').value > 0.5")
        expect(page.get_by_alt_text("not yet ready")).to_be_visible()
        assert page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
        held[0].abort()
        expect(page.get_by_role("alert")).to_contain_text("A download failed")
        assert axe_violations(page) == []

        button(page, "Try again").click()
        table = live_table(page)
        (worker,) = page.workers
        worker.evaluate("() => { indexedDB.open = () => { throw new Error('Switched off') } }")
        table.click("draw")
        expect(page.get_by_text("not keeping your progress")).to_be_visible()


def test_play_and_a_notebook_share_one_journal_while_both_are_open(site, pupil, tmp_path):
    def wait_for_games(moves):
        wait_until_stored(
            site.page, "my-journal.jsonl", lambda kept: sorted(moves_in(kept)) == moves, tmp_path
        )

    in_notebook = site.show("OsmosisWidget(seed=1, journal='my-journal.jsonl')")
    in_notebook.click("draw")
    in_notebook.click("KS")
    wait_for_games([2])
    with pupil.new_page() as page:
        page.goto("#play")
        table = live_table(page)
        table.expect_played("KS")
        table.button("New").click()
        table.expect_moves(0)
        in_notebook.click("draw")
        wait_for_games([3])
        table.click("draw")
        wait_for_games([1, 3])
    assert site.value("sorted(row.moves for row in Journal('my-journal.jsonl').games)") == [1, 3]
    site.python("ipywidgets.Widget.close_all()")


# The notebooks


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
        site.run(source, cell)
    assert failures(site) == []
    expect(site.page.locator(".osmosis").first).to_be_visible()
    site.python("ipywidgets.Widget.close_all()")


def test_a_reload_keeps_the_journal_and_offers_a_corrected_notebook(site, www, tmp_path):
    play = "w = OsmosisWidget(journal='me.jsonl'); w"
    learn = "t = Tutorial(journal='me.jsonl'); t"
    table = site.show(learn)
    for move in LESSONS[0].solution:
        table.click(move)
    expect(table.root).to_contain_text(f"1 of {len(LESSONS)} done")

    table = site.show(play)
    *most, last = greedy_game(5367).moves
    site.python(f"w.game.new_deal(5367); w.game.play({' '.join(most)!r})")
    table.expect_moves(len(most))
    table.click(last)
    expect(table.root).to_have_attribute("data-status", "won")
    site.python("w.game.new_deal(1)")
    table.expect_moves(0)
    table.click("draw")
    table.click("KS")
    table.expect_moves(2)
    wait_until_stored(site.page, "me.jsonl", lambda kept: moves_in(kept)[-1:] == [2], tmp_path)
    site.command("docmanager:save")

    with corrected(www / SITE, "play.ipynb", "'corrected'"):
        # A hard reload, which bypasses the service worker.
        site.page.context.new_cdp_session(site.page).send("Page.reload", {"ignoreCache": True})
        expect(site.page.get_by_text("run the cells again")).to_be_visible(timeout=STARTING)
        assert site.page.evaluate("navigator.serviceWorker.controller !== null")
        with site.page.expect_navigation():
            button(site.page, "Open the newer version").click()
        site.wait_for_kernel()
    assert site.cell_sources() == ["'corrected'"]
    expect(site.page.get_by_text("newer version")).to_have_count(0)
    assert sources_in(hand_in(site.page, "play (my copy).ipynb")) == [play]
    site.show(play).expect_played("KS")
    expect(site.show(learn).root).to_contain_text(f"1 of {len(LESSONS)} done")
    assert site.value("Journal('me.jsonl').game(0).moves") == greedy_game(5367).moves


@contextmanager
def corrected(site, name, source):
    """Changes a published notebook as building again would, in far less time."""
    file = site / "files" / name
    original = file.read_bytes()
    write_notebook(file, source)
    list_editions(site, {name: read_notebook(file).edition})
    yield
    file.write_bytes(original)


def sources_in(download):
    return ["".join(cell["source"]) for cell in json.loads(download.path().read_bytes())["cells"]]


@pytest.fixture(scope="module")
def second_tab(site, pupil):
    """play.ipynb again, with a kernel of its own, in the single-document view on a phone."""
    site.command("docmanager:save")
    page = pupil.new_page()
    page.set_viewport_size(PHONE)
    page.goto("notebooks/index.html?path=play.ipynb")
    yield Notebook(page)
    page.close()


def test_a_notebook_on_a_phone_stays_in_place_on_run_all_and_can_be_handed_in(second_tab):
    page = second_tab.page
    # Edits alone do not make a pupil's copy look out of date.
    expect(page.get_by_text("newer version")).to_have_count(0)
    table = second_tab.show("OsmosisWidget(seed=1)")
    assert table.root.bounding_box()["width"] >= 345
    for cell in (1, 2):
        second_tab.run("pass\n" * 50, cell)
    page.locator(".jp-Cell .cm-content").first.click()
    button(page, "Run all").click()
    second_tab.python("pass")
    expect(table.stock).to_be_in_viewport()
    assert page.evaluate(f"{PANEL}.content.activeCellIndex") == 0
    assert sources_in(hand_in(page, "play.ipynb", "dd")) == second_tab.cell_sources()


@pytest.mark.parametrize("answer", ["Overwrite", "Revert"])
def test_either_answer_to_a_second_tabs_dialog_loses_nothing(site, second_tab, tmp_path, answer):
    first, second = (f"OsmosisWidget(seed={seed}, journal='{answer}.jsonl')" for seed in (1, 2))
    for tab, source in ((site, first), (second_tab, second)):
        tab.page.evaluate(f"{PANEL}.context.revert()")
        table = tab.show(source)
        table.click("draw")
        table.expect_moves(1)
    site.command("docmanager:save")
    page = second_tab.page
    page.evaluate("void jupyterapp.commands.execute('docmanager:save')")
    page.get_by_role("dialog").get_by_role("button", name=answer).click()

    notice = page.get_by_role("alert").filter(has_text="Two tabs")
    other = notice.get_by_role("link").inner_text()
    button(notice, "Close").click()
    kept = sources_in(hand_in(page, "play.ipynb")) + sources_in(hand_in(page, other))
    assert kept == ([second, first] if answer == "Overwrite" else [first, second])
    wait_until_stored(page, f"{answer}.jsonl", lambda kept: moves_in(kept) == [1, 1], tmp_path)


def test_two_kernels_on_one_journal_lose_no_answers(site, second_tab, tmp_path):
    def answer(table, seed, number):
        expect(table.root).to_contain_text(f"Question {number + 1}")
        (right,) = question(seed, number, ("why-not",)).answer
        table.button(right).click()
        table.button("Next").click()

    def wait_for_answers(count):
        wait_until_stored(
            site.page, "both.jsonl", lambda kept: len(kept.answers) == count, tmp_path
        )

    first, second = (
        tab.show(f"Quiz(seed={seed}, kinds=['why-not'], journal='both.jsonl')")
        for seed, tab in enumerate((site, second_tab), 1)
    )
    for number in range(2):
        answer(first, 1, number)
        answer(second, 2, number)
    wait_for_answers(4)
    # JupyterLite writes a file back whole as it is closed. This is the worst that timing can do.
    site.python("opened_earlier = open('both.jsonl', 'a')")
    answer(second, 2, 2)
    wait_for_answers(5)
    site.python("opened_earlier.close()")
    wait_for_answers(5)


@pytest.mark.parametrize("change", ["rename", "delete"])
def test_files_that_go_from_the_file_list_come_back(site, tmp_path, change):
    journal, autosave = f"{change}.jsonl", f"{change}.json"
    site.clear()
    site.run(f"kept = OsmosisWidget(seed=1, journal={journal!r}); kept")
    site.run(f"saved = OsmosisWidget(seed=2, autosave={autosave!r}); saved", cell=1)
    tables = [Table(site.page.locator(".osmosis").nth(index)) for index in range(2)]
    for table in tables:
        table.click("draw")
    site.wait_until(f"{autosave!r} in __import__('os').listdir()")
    wait_until_stored(site.page, journal, lambda kept: moves_in(kept) == [1], tmp_path)
    site.python("kept.game.new_deal(3)")

    for path in (journal, autosave):
        site.page.evaluate(
            f"path => jupyterapp.serviceManager.contents.{change}(path, `pupil-1 ${{path}}`)", path
        )
    site.python(f"import os; os.path.exists({autosave!r})")
    for table, moves in zip(tables, (1, 2), strict=True):
        table.click("draw")
        table.expect_moves(moves)
    wait_until_stored(site.page, journal, lambda kept: moves_in(kept) == [1, 1], tmp_path)
    site.python("kept.close(); saved.close()")
    assert site.value(f"Game.load({autosave!r}).moves") == ["draw", "draw"]


def test_reading_a_journal_does_not_write_to_it(site):
    saved_at = "async () => (await jupyterapp.serviceManager.contents.get('a.jsonl')).last_modified"
    site.python("w = OsmosisWidget(journal='a.jsonl'); w.game.play('draw'); w.close()")
    before = site.page.evaluate(saved_at)
    assert site.value("len(Journal('a.jsonl').games)") == 1
    assert site.page.evaluate(saved_at) == before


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


# A teacher's own site


@pytest.fixture(scope="module")
def teachers_site(browser, www, address, tmp_path_factory):
    """A page, and the address of a site that takes Pyodide from its usual address.

    That address is answered here, from the self-contained site's copy. The browser has no service
    worker, so that one kernel serves for that case too.
    """
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "class/week 1").mkdir(parents=True)
    (folder / "class/week 1/deal.json").write_text("{}")
    (folder / "class/week 1/pupil-1.jsonl").write_text("{}")
    write_notebook(
        folder / f"class/week 1/{AWKWARD_NAME}.ipynb",
        "%pip install osmosis-widget",
        "from osmosis_widget import OsmosisWidget\nOsmosisWidget(seed=1, journal='mine.jsonl')",
    )

    def answer(route):
        file = www / SITE / "static/pyodide" / route.request.url.rpartition("/")[2]
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    with (
        built_and_served(folder) as printed,
        visitor(browser, address, service_workers="block") as context,
    ):
        assert files_in(folder / "out/files") == {"week 1/<b>é & _1+.ipynb", "week 1/deal.json"}
        assert not (folder / "out/static/pyodide").exists()
        context.route(f"{PYODIDE_CDN_URL}/*", answer)
        yield context.new_page(), printed


def test_the_lessons_open_on_a_teachers_site(teachers_site):
    page, printed = teachers_site
    page.goto(printed)
    link(page, "Take the lessons").click()
    expect(live_table(page).root).to_contain_text(LESSONS[0].title)


def test_a_teachers_notebook_runs_and_without_a_service_worker_says_that_nothing_is_kept(
    teachers_site,
):
    page, printed = teachers_site
    page.goto(printed)
    link(page, AWKWARD_NAME).click()
    # As soon as it can be pressed.
    button(page, "Run all").click(timeout=STARTING)
    table = live_table(page)
    notebook = Notebook(page)
    table.click("draw")
    table.click("KS")
    table.expect_played("KS")
    expect(table.root).to_contain_text("Nothing is being kept")
    assert failures(notebook) == []


@contextmanager
def built_and_served(folder):
    command = [*BUILD, "class", "--output=out", "--serve", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line.split()[1] for line in server.stdout if line.startswith("Open "))
        finally:
            server.terminate()
