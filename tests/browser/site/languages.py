"""Choosing a language on the site, and checking that a part of a page is all in it."""

from playwright.sync_api import expect

from tests.browser.site.visiting import PHONE, PSEUDO
from tests.language.pseudo import english_in

#: All that can be read or heard in an element, but for code and the titles of notebooks.
WORDS = """root => {
    const isOurs = element => element.checkVisibility()
        && !element.closest(".notebooks li, [translate=no], .site-home, .site-language select");
    return [root, ...root.querySelectorAll("*")].filter(isOurs).flatMap(element => [
        ...[...element.childNodes].filter(node => node.nodeType === 3).map(node => node.data),
        ...["alt", "title", "aria-label"].map(name => element.getAttribute(name) ?? ""),
    ]);
}"""


def assert_translated(part):
    page = part.page
    assert english_in(*part.evaluate(WORDS)) == []
    assert part.evaluate("part => part.closest('[lang]').lang") == PSEUDO
    assert part.evaluate("part => part.scrollWidth") <= PHONE["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def pick_language(page, code):
    page.locator(".site-language select").select_option(code)
    expect(page.locator(".site-language span")).to_have_text(code)
