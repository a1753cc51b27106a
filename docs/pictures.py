"""Makes the pictures in docs/images: python -m docs.pictures"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from osmosis_widget import LESSONS, Game
from tests.browser.hosts import find_chromium, jupyter

IMAGES = Path(__file__).parent / "images"
SCENE = "OsmosisWidget(seed=30)"


def draw_rules():
    rule = Game.from_position(["7H 3H KH 10H", "7S KS"], ["2C 3S", "5D 9S", "4C KD", "JD 7D"])
    trap = LESSONS[8].position
    trap.play("7S 7D")
    pictures = {
        "deal": Game(seed=17).to_svg(caption="A new deal. The base card has started row 1."),
        "rule": rule.to_svg("3S 3H", "3♠ can go under 3♥. 9♠ has no 9 above its place."),
        "trap": trap.to_svg("5D 5S", "Spades took row 3. Now 5♦ needs 5♠, which lies under it."),
    }
    for name, svg in pictures.items():
        (IMAGES / f"{name}.svg").write_text(svg + "\n", "utf-8")


def take_screenshot():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        window = {"viewport": {"width": 1100, "height": 900}, "device_scale_factor": 1.5}
        with jupyter(browser, Path(folder), **window) as lab:
            table = lab.show(SCENE)
            table.button("Play on").click()
            table.option("5D").click()
            table.expect_played("5D")
            table.button("Play on").click()
            expect(table.options).to_have_count(2)
            table.button("Hint").click()
            expect(table.options.first).to_contain_text("%")
            lab.page.mouse.move(0, 0)
            table.wait_until_still()
            table.root.screenshot(path=IMAGES / "table.png")


if __name__ == "__main__":
    draw_rules()
    take_screenshot()
