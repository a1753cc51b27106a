"""Starts real notebook hosts on 127.0.0.1, and drives a notebook in Chromium."""

import importlib.resources
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

NO_CHROMIUM = (
    "No Chromium found. Install it, set OSMOSIS_CHROMIUM to its path, "
    "or run: .venv/bin/python -m playwright install chromium"
)
AXE = importlib.resources.files("axe_playwright_python") / "axe.min.js"
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
#: Without this, a page draws sixty frames a second for as long as it waits for its kernel.
STOP_JUPYTERS_SPINNERS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`#jupyterlab-splash *, .jp-KernelStatus-spinner, .jp-SpinnerContent,
        .jp-SpinnerContent::before, .cm-cursorLayer { animation: none !important }`);
    document.adoptedStyleSheets.push(sheet);
}"""

expect.set_options(timeout=20_000)


def find_chromium(playwright):
    # The headless shell has no toolbars to make, and so opens a window several times as fast.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    on_path = map(shutil.which, names)
    places = (os.environ.get("OSMOSIS_CHROMIUM"), *on_path, playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).is_file()), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(arguments, port, folder, python=sys.executable):
    """Runs `python -m arguments` with settings of its own, until it answers on the port."""
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {name: str(folder / f".{name}") for name in (*homes, "XDG_CONFIG_HOME")}
    for name, values in LAB_SETTINGS.items():
        file = folder / f".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/{name}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".jupyterlab-settings").write_text(json.dumps(values))
    log = folder / ".server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [python, "-m", *arguments],
            cwd=folder,
            env=os.environ | environment | {"MARIMO_SKIP_UPDATE_CHECK": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 90
        while not is_listening(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def server_options(port, token):
    """One server has both JupyterLab and Notebook 7."""
    return [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",
    ]


@contextmanager
def jupyter(browser, folder, **page_options):
    """An empty notebook, open in JupyterLab."""
    port, token = free_port(), secrets.token_hex(12)
    write_notebook(folder / "test.ipynb", "")
    with serving(["jupyterlab", *server_options(port, token)], port, folder) as url:
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | page_options)
        context.add_init_script(STOP_JUPYTERS_SPINNERS)
        page = context.new_page()
        page.goto(f"{url}/lab/tree/test.ipynb?reset&token={token}")
        yield Notebook(page, folder)
        context.close()


@contextmanager
def notebook_7_page(lab, path):
    """A page of Notebook 7 on one of the lab's files."""
    with lab.page.context.new_page() as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{lab.page.url.split('/lab')[0]}/notebooks/{path}")
        yield page


def write_notebook(path, *sources):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


PANEL = "window.jupyterapp?.shell.currentWidget"
DELAY_THE_SOCKET = """milliseconds => {
    const send = WebSocket.prototype.send, queue = [];
    WebSocket.prototype.send = function (data) {
        queue.push(() => send.call(this, data));
        if (milliseconds !== null) setTimeout(() => queue.shift()?.(), milliseconds);
    };
    window.endDelay = () => {
        WebSocket.prototype.send = send;
        while (queue.length) queue.shift()();
    };
}"""


class Notebook:
    def __init__(self, page, folder=None):
        self.page = page
        #: Where the server keeps its files, if that is on this machine.
        self.folder = folder
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        self.wait_for_kernel()
        page.evaluate("window.jupyterapp.shell.collapseLeft?.()")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'",
            polling=100,
            timeout=90_000,
        )
        self.python("from osmosis_widget import *; import ipywidgets, time")

    def python(self, code):
        """Runs code outside the cells, and returns what it printed."""
        printed, error = self.page.evaluate(
            f"""async code => {{
                const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let printed = "";
                future.onIOPub = message => printed += message.content.text ?? "";
                const {{content}} = await future.done;
                return [printed, content.status === "ok" ? null : `${{content.traceback}}`];
            }}""",
            code,
        )
        assert error is None, error
        return printed

    def value(self, expression):
        return json.loads(self.python(f"import json; print(json.dumps({expression}))"))

    def wait_until(self, condition):
        """Waits until an expression is true in the kernel."""
        deadline = time.monotonic() + 20
        while not self.value(f"bool({condition})"):
            assert time.monotonic() < deadline, condition
            self.page.wait_for_timeout(200)

    def clear(self):
        self.page.evaluate(
            f"""() => {{
                const model = {PANEL}.content.model.sharedModel;
                model.insertCell(0, {{cell_type: "code", source: ""}});
                model.deleteCellRange(1, model.cells.length);
            }}"""
        )

    def run(self, code, cell=0, wait=True):
        """Runs code in a cell, adding cells as needed."""
        self.page.evaluate(
            f"""async ([code, cell, wait]) => {{
                const notebook = {PANEL}.content, model = notebook.model.sharedModel;
                while (model.cells.length <= cell) model.addCell({{cell_type: "code", source: ""}});
                model.cells[cell].setSource(code);
                notebook.activeCellIndex = cell;
                const done = window.jupyterapp.commands.execute("notebook:run-cell");
                if (wait) await done;
            }}""",
            [code, cell, wait],
        )

    def show(self, code):
        """Makes this the only cell, and returns its first table."""
        self.clear()
        expect(self.page.locator(".osmosis")).to_have_count(0)
        self.run(code)
        table = Table(self.page.locator(".osmosis").first)
        expect(table.root).to_be_visible()
        return table

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    @contextmanager
    def another_notebook(self, path):
        """Has another notebook in front, and gives its panel. That is quicker than a new page."""
        before = self.page.evaluate(f"{PANEL}.context.path")
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(f"path => {PANEL}?.context?.path === path", arg=path)
        try:
            yield self.page.locator(f"#{self.page.evaluate(f'{PANEL}.id')}")
        finally:
            self.page.evaluate(f"{PANEL}.sessionContext.ready")
            self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
            self.page.evaluate(f"{PANEL}.dispose()")
            self.page.wait_for_function(f"path => {PANEL}?.context?.path === path", arg=before)

    @contextmanager
    def distant_kernel(self, milliseconds=None):
        """Delays what the page sends to the kernel. With no time given, until the block ends."""
        self.page.evaluate(DELAY_THE_SOCKET, milliseconds)
        try:
            yield
        finally:
            self.page.evaluate("window.endDelay()")

    def cell_sources(self):
        return self.page.evaluate(f"{PANEL}.content.model.sharedModel.cells.map(c => c.source)")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, *targets):
    page.mouse.move(*centre(source))
    page.mouse.down()
    for target in targets:
        page.mouse.move(*centre(target), steps=4)
    page.mouse.up()


def axe_violations(part, **options):
    """What axe-core finds wrong with a part of a page. The options are those of `axe.run`."""
    if not part.page.evaluate("'axe' in window"):
        part.page.evaluate(AXE.read_text("utf-8"))
    run = "async (part, options) => (await axe.run(part, options)).violations"
    return part.evaluate(run, {"resultTypes": ["violations"], **options})


class Table:
    """One client of a widget, found the way that assistive technology finds it."""

    def __init__(self, root):
        self.root = root
        self.stock = root.locator("[data-pile=stock]")
        self.sentence = root.get_by_role("status")
        self.options = root.locator("[data-choice]")
        self.seed = root.get_by_label("Seed", exact=True)

    def card(self, name):
        return self.root.locator(f'[data-card="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def open_more(self):
        if self.button("More").get_attribute("aria-expanded") == "false":
            self.button("More").click()

    def more(self, name):
        """Presses a button, or flips a checkbox, that is under More."""
        self.open_more()
        self.button(name).or_(self.root.get_by_role("checkbox", name=name)).click()

    def option(self, card):
        return self.root.locator(f'[data-choice="{card}"]')

    def click(self, move):
        """Makes a move as a person would, once its card has come up."""
        if move in ("draw", "redeal"):
            self.stock.click()
        else:
            self.root.locator(f'button[data-card="{move}"]').click()

    def expect_moves(self, count):
        expect(
            self.root.get_by_text(f"{count} move{'s' * (count != 1)}", exact=True)
        ).to_be_visible()

    def expect_played(self, card):
        expect(
            self.root.get_by_role("group", name="Foundations").locator(f'[data-card="{card}"]')
        ).to_be_visible()

    def axe_violations(self, **options):
        self.wait_until_still()
        return axe_violations(self.root, **options)

    def wait_until_still(self):
        self.root.evaluate(
            """async root => {
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
                await Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished));
            }"""
        )
