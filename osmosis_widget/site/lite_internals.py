"""All that the build knows of JupyterLite's internals, and every change made to what it builds.

Each function looks for what it relies on, and stops the build if a new version no longer has it.
The browser's side of this is js/site/jupyterlite.js.
"""

import json
import re
from importlib.metadata import version
from pathlib import Path

from .steps import SiteError

WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager"
#: Pyodide reads an address as relative to the kernel's script, which lies in
#: extensions/@jupyterlite/pyodide-kernel-extension/static/. So the site may be put under any path.
SITE_FROM_THE_KERNEL = "../../../.."
#: The pages that show notebooks.
PAGES = ("notebooks/index.html", "lab/index.html")
#: What js/site/jupyterlite.js relies on, and how it reads in JupyterLite's minified scripts.
STORAGE = {
    "the name of its database": rb"`JupyterLite Storage - \$\{\w+\}`",
    "the name of its store of files": rb'storeName:"files"',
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
        b'"If this stays empty, run the cells again: press Run all."',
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
    """Have the pages that show notebooks load two more files, given by their paths on the site.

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
