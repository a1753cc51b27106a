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

# Each click is timed from an idle page, so that neither widget pays for the other's painting.
TIME_A_CLICK = """async ([clicked, watched]) => {
    await new Promise(done => setTimeout(done, 300));
    const changed = new Promise(done => {
        const observer = new MutationObserver(() => (observer.disconnect(), done()));
        observer.observe(document.querySelector(watched), {subtree: true, childList: true});
    });
    const start = performance.now();
    document.querySelector(clicked).click();
    await changed;
    const toDom = performance.now() - start;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return [toDom, performance.now() - start];
}"""

WATCH_THE_PRESS = """card => {
    const look = () => getComputedStyle(card.querySelector(".o-face")).filter;
    const before = look();
    window.feedback = new Promise(done => card.addEventListener("pointerdown", async () => {
        let frames = 0;
        do { await new Promise(requestAnimationFrame); } while (++frames < 60 && look() === before);
        done(frames);
    }));
}"""


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        with jupyter(browser, Path(folder)) as lab:
            table = lab.show(WIDGETS)
            table.card("AD").evaluate(WATCH_THE_PRESS)
            table.card("AD").click(delay=100)
            frames = lab.page.evaluate("window.feedback")
            lab.page.mouse.move(0, 0)
            bare, ours = [], []
            for move in greedy_game(1).moves:
                target = f"button[data-card='{move}']" if move.card else "[data-pile=stock]"
                bare.append(lab.page.evaluate(TIME_A_CLICK, ["#bare", "#bare"]))
                ours.append(lab.page.evaluate(TIME_A_CLICK, [target, ".osmosis .o-message"]))
    for index, name in enumerate(("click to DOM", "click to the end of the next frame")):
        theirs, mine = (statistics.median(row[index] for row in rows) for rows in (bare, ours))
        print(f"{name}: {mine:.1f} ms, bare {theirs:.1f} ms, ratio {mine / theirs:.2f}")
    print(f"(medians of {len(ours)} clicks each; the target for the first ratio is 1.25)")
    print(f"a pressed card shows it in frame {frames} (target 1)")
    size = sum(
        file.stat().st_size for file in (Path(notebook.__file__).parent / "static").iterdir()
    )
    print(f"script and CSS: {size:,} bytes (target 50,000)")


if __name__ == "__main__":
    main()
