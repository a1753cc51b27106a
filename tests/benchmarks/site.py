"""From the class site's link to a live table: python -m tests.benchmarks.site [OLD_SITE]

It builds the self-contained site. OLD_SITE is a site that an earlier release built, to measure in
the same run. The host compresses nothing, and lets browsers keep files for ten minutes, as GitHub
Pages does. A second visit restarts the browser with the first one's cache.
"""

import gzip
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.hosts import PANEL, find_chromium

RUNS = 3
READING_SECONDS = 5


@contextmanager
def counting_host(site):
    """Yields the site's address, and a list that gains each file as it is sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")
            super().end_headers()

        def copyfile(self, source, destination):
            sent.append(Path(source.name))
            with suppress(ConnectionError):
                super().copyfile(source, destination)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


@cache
def gzipped_size(file):
    return len(gzip.compress(file.read_bytes(), 6))


def press_play(page, address, after=0):
    page.goto(address)
    page.wait_for_timeout(after * 1000)
    page.get_by_role("link", name="Play", exact=True).click()
    return after


def run_notebook(page, address, app):
    page.goto(f"{address}{app}/index.html?path=play.ipynb")
    page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    return 0


def visit(playwright, profile, address, sent, way_in):
    """The seconds of waiting, the megabytes sent, and what those would come to if gzipped."""
    options = {"executable_path": find_chromium(playwright)}
    with playwright.chromium.launch_persistent_context(profile, **options) as browser:
        page = browser.pages[0]
        page.set_default_timeout(300_000)
        sent.clear()
        start = time.perf_counter()
        not_waiting = way_in(page, address)
        page.locator(".osmosis [data-pile=stock]").first.wait_for(state="attached")
        seconds, files = time.perf_counter() - start - not_waiting, sent.copy()
    sizes = (sum(file.stat().st_size for file in files), sum(map(gzipped_size, files)))
    return seconds, *(size / 1e6 for size in sizes)


def main(old_site=None):
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        build = [
            sys.executable,
            "-m",
            "osmosis_widget",
            "site",
            "--self-contained",
            f"--output={site}",
        ]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        ways = {
            "Play, pressed at once": (site, press_play),
            f"Play, after {READING_SECONDS} s": (site, partial(press_play, after=READING_SECONDS)),
            "play.ipynb": (site, partial(run_notebook, app="notebooks")),
        }
        if old_site:
            ways["play.ipynb on the old site"] = (old_site, partial(run_notebook, app="lab"))
        results = {(name, which): [] for name in ways for which in ("first", "second")}
        # The ways take turns, so that a busy spell on the machine falls on all of them.
        for _ in range(RUNS):
            for name, (folder, way_in) in ways.items():
                with counting_host(folder) as host, tempfile.TemporaryDirectory() as profile:
                    for which in ("first", "second"):
                        results[name, which].append(visit(playwright, profile, *host, way_in))
    for (name, which), runs in results.items():
        seconds, plain, packed = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}, {which} visit: {seconds:.1f} s, {plain:.1f} MB ({packed:.1f} MB gzipped)")


if __name__ == "__main__":
    main(*sys.argv[1:])
