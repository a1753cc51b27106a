"""What the site's tests share: a host, a visitor, and what a visitor does."""

import json
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from osmosis_widget import Journal
from tests.browser import hosts
from tests.browser.hosts import PANEL, STOP_JUPYTERS_SPINNERS, Table

EXAMPLES = Path(__file__).parents[3] / "examples"
SITE = "year 9/maths"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 340}
#: The code of the pseudo-language on the site. axe-core takes only codes that are in the standard.
PSEUDO = "qaa"
#: For a step that includes starting Python, on a busy machine.
STARTING = 120_000
READ_STORED_TEXT = """async ([site, path]) => {
    const done = asked => new Promise(resolve => asked.onsuccess = () => resolve(asked.result));
    const name = `JupyterLite Storage - /${encodeURI(site)}/`;
    if (!(await indexedDB.databases()).some(database => database.name === name)) return "";
    const database = await done(indexedDB.open(name));
    const file = database.objectStoreNames.contains("files")
        && await done(database.transaction("files").objectStore("files").get(path));
    database.close();
    if (!file) return "";
    if (file.format === "base64") return (await fetch(`data:;base64,${file.content}`)).text();
    return file.format === "json" ? JSON.stringify(file.content) : file.content;
}"""


class StaticHost(SimpleHTTPRequestHandler):
    """Serves files, and adds no header. As a proxy it refuses everything."""

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, handler=StaticHost):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def visitor(browser, address, **options):
    """A browser profile of its own, which can reach nothing but 127.0.0.1."""
    proxy = {"server": address, "bypass": "127.0.0.1"}
    options |= {"proxy": proxy, "reduced_motion": "reduce", "base_url": f"{address}/{SITE}/"}
    with browser.new_context(**options) as context:
        context.add_init_script(STOP_JUPYTERS_SPINNERS)
        yield context


def pyodide_of(www):
    (folder,) = (www / SITE).glob("static/pyodide-*")
    return folder


def without_python(page):
    """Keeps the front page from starting Python, which it otherwise does as soon as it loads."""
    nothing = {"body": "", "content_type": "text/javascript"}
    page.route("**/worker.js", lambda route: route.fulfill(**nothing))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def live_table(page):
    table = Table(page.locator(".osmosis").first)
    expect(table.root).to_be_visible(timeout=STARTING)
    return table


def axe_violations(page):
    return hosts.axe_violations(page.locator("html"))


def my_work(page):
    """Opens the My work dialog."""
    button(page, "My work").click(timeout=STARTING)
    dialog = page.locator("dialog.site-dialog")
    expect(dialog).to_be_visible()
    return dialog


def download_from(dialog, name):
    """The zip, under the name that the browser gives it."""
    dialog.get_by_label("Your name").clear()
    dialog.get_by_label("Your name").press_sequentially(name)
    with dialog.page.expect_download() as started:
        button(dialog, "Download").click()
    file = started.value.path()
    started.value.save_as(named := Path(f"{file}-named", started.value.suggested_filename))
    return named


def download(page, name="pupil-1"):
    """Downloads the work as a pupil would."""
    dialog = my_work(page)
    file = download_from(dialog, name)
    button(dialog, "Close").click()
    return file


def pick(dialog, files):
    """Presses Load, and picks a file by its path, or several given as their names and bytes."""
    if isinstance(files, dict):
        files = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    with dialog.page.expect_file_chooser() as chooser:
        button(dialog, "Load").click()
    chooser.value.set_files(files)


def load(page, files):
    with page.expect_navigation(timeout=STARTING):
        pick(my_work(page), files)
    expect(page.get_by_text("Your work is loaded.")).to_be_visible(timeout=STARTING)


def clear_from(dialog):
    button(dialog, "Clear this browser").click()
    button(dialog, "Delete the work").click()
    expect(dialog.page.get_by_text("This browser is cleared")).to_be_visible()


def sources_in(zip_file, path):
    cells = json.loads(zipfile.Path(zip_file, path).read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells]


def journal_in(zip_file, path="my-journal.jsonl"):
    with zipfile.ZipFile(zip_file) as archive:
        return Journal(archive.extract(path, zip_file.with_suffix("")))


def stored_text(page, path):
    """A file in the browser's storage, or "" if there is none."""
    return page.evaluate(READ_STORED_TEXT, [SITE, path])


def wait_until_stored(page, path, condition, folder):
    """Waits until a condition holds of the journal that the browser has stored."""

    def holds():
        copy = folder / f"{time.monotonic_ns()}.jsonl"
        copy.write_text(stored_text(page, path), "utf-8")
        return condition(Journal(copy))

    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, stored_text(page, path)
        page.wait_for_timeout(100)


def moves_in(journal):
    return [row.moves for row in journal.games]


def failures(notebook):
    cells = notebook.page.evaluate(f"{PANEL}.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]
