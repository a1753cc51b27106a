"""All that the build knows of JupyterLite's internals, and every change made to what it builds.

Each function looks for what it relies on, and stops the build if a new version no longer has it.
The browser's side of this is in js/site: jupyterlite.ts, storage.ts and notebook_start.ts.
"""

import json
import re
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .steps import SiteError, fingerprint, read_folder

WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager"
#: Pyodide reads an address as relative to the kernel's script, which lies in
#: extensions/@jupyterlite/pyodide-kernel-extension/static/. So the site may be put under any path.
SITE_FROM_THE_KERNEL = "../../../.."
#: The pages that show notebooks.
NOTEBOOK_PAGES = ("notebooks/index.html", "lab/index.html")
#: The pages that can change a visitor's files.
PAGES = (*NOTEBOOK_PAGES, *(f"{name}/index.html" for name in ("tree", "edit", "consoles", "repl")))
#: What js/site/storage.ts relies on, and how it reads in JupyterLite's minified scripts.
STORAGE = {
    "the name of its database": rb"`JupyterLite Storage - \$\{\w+\}`",
    "the name of its store of files": rb'storeName:"files"',
    "the name of its store of counters": rb'storeName:"counters"',
}


def _not_found(what: str) -> SiteError:
    versions = ", ".join(
        f"{name} {version(name)}" for name in ("jupyterlite-core", "jupyterlab-widgets")
    )
    return SiteError(
        f"JupyterLite has changed: the build cannot find {what} ({versions}). "
        "Install an earlier version, or update osmosis_widget/site/lite_internals.py."
    )


def check_storage(site: Path) -> None:
    """Make sure that the front page and the notebooks will see the same files."""
    scripts = [script.read_bytes() for script in (site / "build").glob("*.js")]
    for what, pattern in STORAGE.items():
        if not any(re.search(pattern, script) for script in scripts):
            raise _not_found(what)


def explain_lost_widgets(site: Path) -> None:
    """Reword "Loading widget...", which a table shows for ever once a reload ends its kernel."""
    _patch_scripts(
        site / "extensions" / WIDGET_MANAGER,
        'the text "Loading widget..."',
        rb'"Loading widget\.\.\."',
        # js/site/notebook_page.ts keeps the sentence there, in the visitor's language.
        b"document.body.dataset.lostWidget",
    )


def answer_for_missing_files(site: Path) -> None:
    """Have `stat` say that a file is empty if it was renamed or deleted in the file list.

    JupyterLite would never answer, and the kernel would hang for good. The package avoids `stat` on
    a path, but a notebook's own code may not, and a file can go while it is open.
    """
    _patch_scripts(
        site / "build",
        "the function that answers stat",
        rb"async getattr\(\w+\)\{\w+ \w+=await this\.contentsManager\.get\(\w+\.path\)",
        rb"\g<0>.catch(()=>({}))",
    )


def join_printed_lines(site: Path) -> None:
    """JupyterLite would put a comma between the lines of what a saved notebook has printed."""
    _patch_scripts(
        site / "build",
        "the code that joins the lines of an output",
        rb'("stream"===\w+\.output_type\).{0,100}instanceof Array\?\w+\.join)\((?:"")?\)',
        rb'\1("")',
    )


def _patch_scripts(folder: Path, what: str, pattern: bytes, replacement: bytes) -> None:
    found = [script for script in folder.rglob("*.js") if re.search(pattern, script.read_bytes())]
    if not found:
        raise _not_found(what)
    for script in found:
        script.write_bytes(re.sub(pattern, replacement, script.read_bytes()))


def fingerprint_scripts(site: Path) -> None:
    """Put a fingerprint in the names of the folders of JupyterLite's scripts and styles.

    Not all of their files have a hash in their names, and a patched one has the hash that it had.
    """
    pages = [*site.glob("*/index.html"), *site.glob("*/jupyter-lite.json")]
    pages = [page for page in pages if page.parent.name != "files"] + [site / "jupyter-lite.json"]
    for name in ("build", "extensions"):
        renamed = f"{name}-{fingerprint(read_folder(site / name))}"
        mention = re.compile(rf'(?<=\./){name}(?=[/"])')
        if not any(mention.search(page.read_text("utf-8")) for page in pages):
            raise _not_found(f"the address of its folder {name}")
        (site / name).rename(site / renamed)
        for page in pages:
            page.write_text(mention.sub(renamed, page.read_text("utf-8")), "utf-8")


def change_configuration(site: Path, change: Callable[[dict[str, Any]], None]) -> None:
    """Have a function change the settings that all of JupyterLite's pages share."""
    file = site / "jupyter-lite.json"
    whole = json.loads(file.read_bytes())
    change(whole["jupyter-config-data"])
    file.write_text(json.dumps(whole), "utf-8")


def put_first(page: Path, tag: str) -> None:
    """Put a tag in a page's head, before any script."""
    before, script, after = page.read_text("utf-8").partition("<script")
    if not script:
        raise _not_found(f"a script in {page.parent.name}/{page.name}")
    page.write_text(before + tag + script + after, "utf-8")


def list_editions(site: Path, editions: dict[str, str]) -> None:
    """Add each notebook's edition to the site's lists of files.

    JupyterLite copies a file's entry into the visitor's saved copy, which so records the edition
    that it began as.
    """
    unlisted = dict(editions)
    for listing in (site / "api/contents").rglob("all.json"):
        folder = json.loads(listing.read_bytes())
        for entry in folder.get("content", ()):
            if entry.get("path") in unlisted:
                entry["edition"] = unlisted.pop(entry["path"])
        listing.write_text(json.dumps(folder), "utf-8")
    if unlisted:
        raise _not_found(f"{min(unlisted)} in its lists of files")


def root_configuration(site: Path) -> str:
    """The element of JupyterLite's index.html that each of its pages fetches and reads."""
    page = (site / "index.html").read_text("utf-8")
    if not (found := re.search(r'<script id="jupyter-config-data".*?</script>', page, re.DOTALL)):
        raise _not_found("the configuration in index.html")
    return found[0]


def add_to_pages(site: Path, *, script: str, stylesheet: str, meta: str) -> None:
    """Have JupyterLite's pages load two more files, given by their paths on the site.

    `meta` is an element for the script to read.
    """
    tags = (
        f'{meta}<link rel="stylesheet" href="../{stylesheet}">'
        f'<script type="module" src="../{script}"></script>'
    )
    for name in PAGES:
        page = (site / name).read_text("utf-8") if (site / name).exists() else ""
        if page.count("</head>") != 1:
            raise _not_found(f"the head of {name}")
        (site / name).write_text(page.replace("</head>", f"{tags}</head>"), "utf-8")
