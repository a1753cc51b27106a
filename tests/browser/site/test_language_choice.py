"""The site's pages in another language, tried with the pseudo-language on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.site.languages import assert_translated, pick_language
from tests.browser.site.visiting import PHONE, PSEUDO, STARTING, button, live_table, visitor
from tests.language.pseudo import pseudo


def test_every_screen_of_the_front_page_follows_the_browsers_language(browser, address):
    with visitor(browser, address, viewport=PHONE, locale=f"{PSEUDO}-ES") as context:
        held = []
        context.route("**/*packages.zip*", lambda route: held.append(route), times=1)
        page = context.new_page()
        page.goto("")
        body = page.locator("body")
        expect(page.locator("html")).to_have_attribute("lang", PSEUDO)
        assert_translated(body)
        expect(page.locator("#front img")).to_have_attribute("src", re.compile(f"-{PSEUDO}-"))

        page.get_by_role("link", name=pseudo("Play"), exact=True).click()
        page.wait_for_function("document.querySelector('progress').value > 0.5")
        assert_translated(body)
        held[0].abort()
        expect(page.locator("#failure")).to_be_visible()
        assert_translated(body)

        page.locator("#retry").click()
        table = live_table(page)
        for address_end, words in {
            "play?seed=1": "This is the game in the link.",
            "play?check=1": "This link is cut short or mistyped. Ask for the whole link again.",
            "lessons": "Lessons",
            "puzzles": "Choose an answer.",
        }.items():
            page.evaluate("end => { location.hash = end }", address_end)
            text = pseudo(words)
            shown = table.root.get_by_label(text).or_(table.root.get_by_text(text))
            expect(shown.first).to_be_attached()
            assert_translated(body)
        assert page.title() == f"{pseudo('Puzzles')} · Osmosis"


def test_a_visitor_changes_the_language_in_mid_puzzle_and_it_is_remembered(browser, address):
    with visitor(browser, address, viewport=PHONE) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto("#puzzles")
        table = live_table(page)
        options = table.options.all_inner_texts()
        assert not [url for url in asked if "/language-" in url]

        context.route("**/language-*/*", lambda route: route.abort())
        picker = page.get_by_role("combobox", name="Language")
        picker.select_option(PSEUDO)
        expect(picker).to_have_value("en")
        assert "could not be downloaded" in picker.evaluate("list => list.validationMessage")
        context.unroute("**/language-*/*")

        pick_language(page, PSEUDO)
        expect(table.sentence).to_contain_text("⟦")
        expect(table.button(pseudo("Rules"))).to_be_visible()
        expect(table.options).to_have_text(options)
        table.options.first.click()
        expect(table.button(pseudo("Next"))).to_be_visible()
        pick_language(page, "en")
        expect(table.button("Next")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text("⟦")

        pick_language(page, PSEUDO)
        page.goto("notebooks/index.html?path=play.ipynb")
        expect(button(page, pseudo("Run all"))).to_be_visible(timeout=STARTING)
        assert_translated(page.locator(".site-bar"))
