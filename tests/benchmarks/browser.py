"""The table in JupyterLab, near, distant and slow: python -m tests.benchmarks.browser"""

import contextlib
import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from osmosis_widget import OsmosisWidget, notebook
from tests.browser.hosts import Table, find_chromium, jupyter
from tests.support import PRESETS, greedy_game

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

#: From the click to the first frame in which the card is drawn away from where it lay.
WATCH_THE_CARD = """name => {
    const face = () => document.querySelector(`[data-card="${name}"] .o-face`);
    const before = face().getBoundingClientRect();
    window.timing = new Promise(done => addEventListener("click", async ({timeStamp}) => {
        // Measured after the frame, since the table starts its glides in one.
        const frame = () => new Promise(next => requestAnimationFrame(() => setTimeout(next)));
        do await frame(); while (Math.abs(face().getBoundingClientRect().x - before.x) < 5);
        done(performance.now() - timeStamp);
    }, {capture: true, once: true}));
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


def play_from_afar(lab, table):
    lab.python("w.game.restart()")
    table.expect_moves(0)
    moves = greedy_game(1).moves[:60]
    cards = []
    with lab.distant_kernel(200):
        bare = [time_a_click(lab.page, "#bare", "#bare", "mouse", 0)[1] for _ in range(RUN)]
        for count, move in enumerate(moves, 1):
            if move.card:
                table.wait_until_still()
                lab.page.evaluate(WATCH_THE_CARD, str(move))
            table.click(move)
            if move.card:
                cards.append(lab.page.evaluate("window.timing"))
            table.expect_moves(count)
        table.more("Restart")
        table.stock.click(click_count=20)
        table.expect_moves(20)
    print("with 200 ms added to the kernel's socket:")
    print(
        f"  {len(cards)} played cards moved after {statistics.median(cards):.0f} ms at the median, "
        f"{max(cards):.0f} at most (target 50); bare {statistics.median(bare):.0f} ms"
    )
    print("  20 clicks with no pause made 20 moves")


def load_slowly(lab):
    lab.clear()
    devtools = lab.page.context.new_cdp_session(lab.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 10})
    lab.run("game = Game(1); display(*[OsmosisWidget(game) for _ in range(10)])")
    tables = lab.page.locator(".osmosis")
    expect(tables).to_have_count(10, timeout=180_000)
    Table(tables.first).stock.dispatch_event("click")
    drawn = tables.locator("[data-card=KS]")
    with contextlib.suppress(AssertionError):
        expect(drawn).to_have_count(10, timeout=60_000)
    print(f"with the CPU throttled ten times, {drawn.count()} of 10 tables answered (target 10)")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def largest_snapshot():
    sizes = []
    for rules in PRESETS:
        for seed in range(1, 11):
            game = greedy_game(seed, rules)
            for cursor in range(0, game.length, 5):
                game.goto(cursor)
                widget = OsmosisWidget(game)
                sizes.append(len(json.dumps(widget.snapshot)))
                widget.close()
    return max(sizes)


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
            play_from_afar(lab, table)
            load_slowly(lab)
    print(f"a pressed card shows it in frame {frames} (target 1)")
    static = Path(notebook.__file__).parent / "static"
    sizes = {file.name: file.stat().st_size for file in static.iterdir()}
    replay = sizes.pop("replay.js")
    print(f"a table's scripts and CSS: {sum(sizes.values()):,} bytes (target 80,000)")
    print(f"the script of a saved replay, which no table loads: {replay:,} bytes")
    print(f"largest snapshot: {largest_snapshot():,} bytes (target 5,000)")


if __name__ == "__main__":
    main()
