"""The command: python3 run.py site [folder] [options]."""

import argparse
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from .contents import files_to_publish
from .lite import build
from .output import replace_site
from .steps import SiteError

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 run.py site", description="Build a static site on which the notebooks run."
    )
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="your own notebooks, in place of the examples")
    add("--output", type=Path, default=ROOT / "_site", help="where to build it (default: _site)")
    add("--self-contained", action="store_true", help="include Pyodide (needs npm; no pandas)")
    add("--serve", action="store_true", help="then serve it on 127.0.0.1")
    add("--port", type=int, default=8000, help="the port for --serve (default: 8000)")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        parser.error(f"there is no port {options.port}")
    return options


def make_site(folder: Path | None, output: Path, *, self_contained: bool) -> str:
    """Build the site, and return the address of its first notebook, relative to the site."""
    if output.exists() and not output.is_dir():
        raise SiteError(f"{output} is not a folder.")
    if folder is None:
        # Games that were saved beside the examples are nobody else's business.
        folder = EXAMPLES
        names = [name for name in files_to_publish(folder, output) if name.suffix == ".ipynb"]
    else:
        folder = folder.resolve()
        names = files_to_publish(folder, output)
    print("Building a site with these files:", *names, sep="\n  ", flush=True)
    with TemporaryDirectory() as work:
        files = {name: folder / name for name in names}
        replace_site(build(ROOT, files, Path(work), self_contained=self_contained), output)
    first = next(name for name in names if name.suffix == ".ipynb")
    return f"lab/index.html?path={quote(first.as_posix())}"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these types from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuilt wheel keeps its name.
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """A visit makes hundreds of requests, which would bury the address."""


def serve(site: Path, port: int, link: str) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(SiteHandler, directory=site))
    except OSError as error:
        raise SiteError(f"Cannot serve on port {port} ({error}): choose another --port.") from None
    with server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/{link} (Ctrl+C stops)", flush=True)
        server.serve_forever()


def main(arguments: list[str]) -> None:
    options = parse(arguments)
    output = options.output.resolve()
    try:
        link = make_site(options.folder, output, self_contained=options.self_contained)
        print(f"Built {output}. Copy it to any static host, and share its address + /{link}")
        if options.serve:
            serve(output, options.port, link)
    except (SiteError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[1:])
