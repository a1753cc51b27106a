"""A visitor's files on the site, as its tabs, its kernels and a rebuild all change them."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.site.lite_internals import list_editions
from osmosis_widget.site.notebooks import read_notebook
from osmosis_widget.teaching.seeded_questions import question
from tests.browser.hosts import PANEL, Notebook, Table, write_notebook
from tests.browser.site.visiting import (
    PHONE,
    SITE,
    STARTING,
    button,
    download,
    live_table,
    moves_in,
    sources_in,
    wait_until_stored,
)
from tests.support import greedy_game


@pytest.fixture(scope="module")
def www(www, tmp_path_factory):
    """A copy, because a test here changes the site."""
    return shutil.copytree(www, tmp_path_factory.mktemp("copy") / "www")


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
    assert sources_in(download(site.page), "play (my copy).ipynb") == [play]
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


@pytest.fixture(scope="module")
def second_tab(pupil):
    """learn.ipynb, with a kernel of its own, in the single-document view on a phone."""
    page = pupil.new_page()
    page.set_viewport_size(PHONE)
    page.goto("notebooks/index.html?path=learn.ipynb")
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
    assert sources_in(download(page, "dd"), "learn.ipynb") == second_tab.cell_sources()


@pytest.mark.parametrize("answer", ["Overwrite", "Revert"])
def test_either_answer_to_a_second_tabs_dialog_loses_nothing(site, second_tab, answer):
    theirs, mine, page = f"'theirs, {answer}'", f"'mine, {answer}'", second_tab.page
    second_tab.clear()
    # Jupyter takes a save within half a second of its own for its own.
    page.wait_for_function(
        f"""() => !{PANEL}.context.model.dirty
            && Date.now() - Date.parse({PANEL}.context.contentsModel.last_modified) > 600"""
    )
    site.page.evaluate(
        """async source => {
            const {contents} = jupyterapp.serviceManager;
            const file = await contents.get("learn.ipynb", {content: true});
            file.content.cells[0].source = source;
            await contents.save("learn.ipynb", file);
        }""",
        theirs,
    )
    page.evaluate(f"text => {PANEL}.content.model.sharedModel.cells[0].setSource(text)", mine)
    page.get_by_role("dialog").get_by_role("button", name=answer).click()

    notice = page.get_by_role("alert").filter(has_text="Two tabs")
    other = notice.get_by_role("link").inner_text()
    button(notice, "Close").click()
    work = download(page)
    kept = sources_in(work, "learn.ipynb") + sources_in(work, other)
    assert kept == ([mine, theirs] if answer == "Overwrite" else [theirs, mine])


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
