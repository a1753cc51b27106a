"""A visitor's files on the site, as its tabs and its kernels all change them."""

import pytest
from playwright.sync_api import expect

from osmosis_widget.teaching.seeded_questions import question
from tests.browser.hosts import PANEL, Table
from tests.browser.site.visiting import (
    PHONE,
    button,
    download,
    live_table,
    moves_in,
    sources_in,
    wait_until_stored,
)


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


@pytest.mark.parametrize("answer", ["Overwrite", "Revert"])
def test_either_answer_to_a_second_tabs_dialog_loses_nothing(site, second_tab, answer):
    theirs, mine, page = f"'theirs, {answer}'", f"'mine, {answer}'", second_tab.page
    page.set_viewport_size(PHONE)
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

    second_tab.page.set_viewport_size(PHONE)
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
