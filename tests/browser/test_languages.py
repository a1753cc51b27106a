"""In the pseudo-language no screen has an English word, and nothing overflows on a phone."""

import pytest
from playwright.sync_api import expect

from osmosis_widget import set_language
from tests.browser.hosts import Table
from tests.browser.scenes import LOSE, POSITION
from tests.language.pseudo import english_in, in_pseudo_language, pseudo, write_pseudo_po
from tests.support import greedy_game

#: All that a person can read or hear, also in what is closed or hidden for now. Code is left out.
WORDS = """root => [root, ...root.querySelectorAll(":not(svg, svg *, textarea)")].flatMap(el => [
    ...[...el.childNodes].filter(node => node instanceof Text).map(node => node.data),
    ...["title", "aria-label", "aria-description", "aria-valuetext", "data-heading", "placeholder"]
        .map(name => el.getAttribute(name) ?? ""),
    ...["::before", "::after"].map(part => getComputedStyle(el, part).content)
        .filter(content => content.startsWith('"')),
])"""
#: Text that leaves the window or its button, or runs into other text.
OVERFLOWS = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), lines = [], found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, el = node.parentElement, range = new Range();
        if (!el.checkVisibility({visibilityProperty: true}) || el.closest("th")) continue;
        range.selectNodeContents(node);
        const room = (el.closest("button, .o-menu") ?? root).getBoundingClientRect();
        const layer = el.closest(".o-menu, .o-chain, [data-status=won] .o-ending");
        for (const box of node.data.trim() ? range.getClientRects() : []) {
            const isOut = box.left < room.left - 1 || box.right > room.right + 1
                || box.top < room.top - 3 || box.bottom > room.bottom + 3;
            const other = lines.find(line => line.layer === layer && line.node !== node
                && Math.min(box.right, line.box.right) - Math.max(box.left, line.box.left) > 1
                && Math.min(box.bottom, line.box.bottom) - Math.max(box.top, line.box.top) > 5);
            if (isOut || other) found.push(node.data);
            lines.push({node, box, layer});
        }
    }
    return document.documentElement.scrollWidth > innerWidth ? [...found, "the page"] : found;
}"""
MORE, RULES = ".o-more > button", ".o-bar > [aria-expanded]:not(.o-menu *)"
KEYS = ".o-menu [aria-expanded]"
ANSWER = ".o-choices button, [data-choice]"
LINKED = "from osmosis_widget.notebook.linked_table import LinkedTable\n"


def action(name):
    return f"[data-action={name}]"


#: The code that makes each screen, and what to press there, each with what it brings up.
SCREENS = {
    "game": (
        POSITION,
        [
            ("[data-card='9C']", "[data-tone=bad]"),
            (action("hint"), "[data-mark]"),
            (RULES, "ol"),
            (MORE, ".o-menu"),
            (KEYS, "kbd"),
            (action("copy"), "textarea"),
        ],
    ),
    "choice": (
        "w = OsmosisWidget(seed=814004217, rules='three-passes'); w",
        [(action("play_on"), "[data-choice=draw]"), (action("hint"), ".o-chance:not(:empty)")],
    ),
    "packets": (
        "w = OsmosisWidget(seed=1, rules='draw-three')\nfor _ in range(14): w.game.turn_stock()\nw",
        [],
    ),
    "redeal": (
        "w = OsmosisWidget(seed=1, rules='open-stock')\n"
        "while w.game.state.stock: w.game.turn_stock()\nw",
        [],
    ),
    "watching": ("w = OsmosisWidget(seed=1); w.watch(players.greedy, delay=60); w", []),
    "lost": (
        f"w = OsmosisWidget(seed=8, journal='mine.jsonl')\n{LOSE}\nw",
        [
            (".o-choice-marks button", "[data-played]"),
            (action("review"), ".o-chain"),
            (action("games"), "table"),
        ],
    ),
    "won": (
        f"{LINKED}w = LinkedTable(seed=5367)\n{LOSE}\nw",
        [(MORE, ".o-menu"), (action("link"), "textarea"), (action("challenge"), "textarea")],
    ),
    "lesson": (
        "Tutorial()",
        [
            (action("hint"), "[data-mark]"),
            ("[data-card='3H']", "[data-done]"),
            (".o-step:last-child", ".o-step:last-child[aria-current]"),
            (MORE, ".o-menu"),
        ],
    ),
    "why-not": ("Quiz(seed=1, kinds=['why-not'])", [(ANSWER, action("next"))]),
    "playable": (
        "Quiz(seed=1, kinds=['playable'])",
        [("button[data-card]", "[aria-pressed=true]"), (action("answer"), action("next"))],
    ),
    "puzzle": ("Puzzles()", [(ANSWER, action("next"))]),
}


@pytest.fixture
def phone(plain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain.page.set_viewport_size({"width": 390, "height": 844})
    with in_pseudo_language():
        yield plain


def check(table):
    table.wait_until_still()
    assert table.root.get_attribute("lang") == "qps"
    assert [text for text in table.root.evaluate(WORDS) if english_in(text)] == []
    assert table.root.evaluate(OVERFLOWS) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_a_widgets_screens(phone, screen):
    code, steps = SCREENS[screen]
    table = phone.show(code)
    check(table)
    for pressed, brings in steps:
        # This also reaches a button under More, and is never taken for half of a double click.
        table.root.locator(pressed).first.dispatch_event("click")
        expect(table.root.locator(brings).first).to_be_visible()
        check(table)


@pytest.mark.parametrize("language", ["es", "fr", "de"])
def test_the_menu_and_the_keys_fit_in_each_real_language(phone, language):
    """Real words do not break where the pseudo-language's brackets let a line break."""
    set_language(language)
    table = phone.show(POSITION)
    for pressed in (KEYS, MORE):
        table.root.locator(pressed).dispatch_event("click")
    expect(table.root.locator("kbd").first).to_be_visible()
    expect(table.root).to_have_attribute("lang", language)
    assert table.root.evaluate(OVERFLOWS) == []


def test_the_word_that_the_kernel_is_silent(phone):
    table = phone.show("OsmosisWidget(seed=1)")
    with phone.distant_kernel():
        table.stock.click()
        expect(table.root.locator("[data-tone=bad]")).to_be_visible()
        check(table)


def test_a_replays_screens(phone, tmp_path):
    phone.open_file(tmp_path / "replay.html", greedy_game(8).to_html())
    table = Table(phone.page.locator(".osmosis"))
    check(table)
    for pressed in (".o-choice-marks button", RULES, action("pause")):
        table.root.locator(pressed).first.click()
        check(table)
    phone.page.keyboard.press("End")
    check(table)
    assert english_in(phone.page.title(), phone.page.locator("h1").text_content()) == []
    assert phone.page.locator("html").get_attribute("lang") == "qps"


def test_an_open_table_follows_the_language_and_keeps_the_keys(lab, tmp_path):
    table = lab.show("w = OsmosisWidget(seed=1); w")
    table.stock.click()
    table.expect_moves(1)
    try:
        lab.python(f"set_language({str(write_pseudo_po(tmp_path))!r})")
        expect(table.button(pseudo("Hint"))).to_be_visible()
        check(table)
        lab.page.keyboard.press("w")
        lab.wait_until("w.game.moves == ['draw', 'KS']")
    finally:
        lab.python("set_language('en')")
    table.expect_moves(2)
    expect(table.root).to_have_attribute("lang", "en")
    expect(lab.page.locator(".osmosis")).to_have_count(1)
