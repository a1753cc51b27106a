"""Click to DOM in JupyterLab, beside a bare anywidget: python -m tests.benchmarks.browser"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from osmosis_widget import notebook
from tests.browser.hosts import find_chromium, jupyter
from tests.support import greedy_game

WIDGETS = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
        el.innerHTML = "<button id='bare'>0</button>";
        el.firstChild.onclick = () => model.send({});
        model.on("change:count", () => el.firstChild.textContent = model.get("count"));
    } }"""
    count = traitlets.Int(0).tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
w = OsmosisWidget(seed=1)
display(bare, w)
'''

START_TIMING = """([clicked, watched]) => {
    let start;
    addEventListener("click", () => start = performance.now(), {capture: true, once: true});
    window.timing = new Promise(done => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            const toDom = performance.now() - start;
            requestAnimationFrame(() => setTimeout(() => done([toDom, performance.now() - start])));
        });
        observer.observe(document.querySelector(watched), {subtree: true, childList: true});
    });
    const box = document.querySelector(clicked).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""

WATCH_THE_PRESS = """card => {
    const look = () => getComputedStyle(card.querySelector(".o-face")).translate;
    const before = look();
    window.feedback = new Promise(done => card.addEventListener("pointerdown", async () => {
        let frames = 0;
        do { await new Promise(requestAnimationFrame); } while (++frames < 60 && look() === before);
        done(frames);
    }));
}"""


#: How the click is made, and the milliseconds before it. With none, cards are still gliding.
WAYS = [("mouse", 400), ("mouse", 0), ("script", 400)]
RUN = 8


def time_a_click(page, clicked, watched, by, pause):
    page.wait_for_timeout(pause)
    place = page.evaluate(START_TIMING, [clicked, watched])
    if by == "mouse":
        page.mouse.click(*place)
    else:
        page.evaluate("clicked => document.querySelector(clicked).click()", clicked)
    return page.evaluate("window.timing")


def compare(lab, table, by, pause):
    """The widgets take turns in runs, so that most clicks follow one on the same widget."""
    lab.python("w.game.restart()")
    table.expect_moves(0)
    moves = greedy_game(1).moves[: 12 * RUN]
    targets = [f"button[data-card='{m}']" if m.card else "[data-pile=stock]" for m in moves]
    bare, ours = [], []
    for start in range(0, len(targets), RUN):
        table.wait_until_still()
        bare += [time_a_click(lab.page, "#bare", "#bare", by, pause) for _ in range(RUN)]
        ours += [
            time_a_click(lab.page, target, ".osmosis .o-message", by, pause)
            for target in targets[start : start + RUN]
        ]
    print(f"medians of {len(ours)} clicks each by {by}, {pause} ms apart:")
    for index, name in enumerate(("to DOM (target 1.25)", "to the end of the next frame")):
        theirs, mine = (statistics.median(row[index] for row in rows) for rows in (bare, ours))
        print(f"  click {name}: {mine:.1f} ms, bare {theirs:.1f} ms, ratio {mine / theirs:.2f}")


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        with jupyter(browser, Path(folder), viewport={"width": 1280, "height": 1300}) as lab:
            table = lab.show(WIDGETS)
            table.card("AD").evaluate(WATCH_THE_PRESS)
            table.card("AD").click(delay=100)
            frames = lab.page.evaluate("window.feedback")
            lab.page.mouse.move(0, 0)
            for by, pause in WAYS:
                compare(lab, table, by, pause)
    print(f"a pressed card shows it in frame {frames} (target 1)")
    size = sum(
        file.stat().st_size for file in (Path(notebook.__file__).parent / "static").iterdir()
    )
    print(f"script and CSS: {size:,} bytes (target 50,000)")


if __name__ == "__main__":
    main()
