"""The single-document view, with the site's bar, on a phone."""

from playwright.sync_api import expect

from tests.browser.hosts import PANEL
from tests.browser.site.languages import pick_language
from tests.browser.site.visiting import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    PSEUDO,
    button,
    download,
    sources_in,
)
from tests.language.pseudo import pseudo


def test_on_its_side_a_notebook_loses_little_to_fixed_bars(second_tab):
    page = second_tab.page
    page.set_viewport_size(PHONE_ON_ITS_SIDE)
    expect(page.locator(".site-bar")).to_be_visible()
    page.wait_for_function(
        "document.querySelector('.jp-WindowedPanel-outer').clientHeight >= innerHeight - 70"
    )


def test_a_notebook_stays_in_place_on_run_all_and_can_be_handed_in(second_tab):
    page = second_tab.page
    page.set_viewport_size(PHONE)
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


def test_tables_follow_the_chosen_language_also_after_a_restart(second_tab):
    page = second_tab.page
    page.set_viewport_size(PHONE)
    table = second_tab.show("OsmosisWidget(seed=1)")
    pick_language(page, PSEUDO)
    try:
        expect(table.button(pseudo("Rules"))).to_be_visible()
        page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        second_tab.wait_for_kernel()
        expect(second_tab.show("OsmosisWidget(seed=1)").sentence).to_contain_text("⟦")
    finally:
        pick_language(page, "en")
    expect(table.button("Rules")).to_be_visible()
