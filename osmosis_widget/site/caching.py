"""Keeps browsers from showing a file of an earlier build beside those of this one.

Many hosts say nothing about caching, and a browser then keeps a file for as long as it guesses. So
each address holds a fingerprint, except those of the pages, which check for themselves.
"""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import quote

from . import lite_internals
from .steps import STATIC, fingerprint, read_folder


def keep_pages_current(site: Path, notebooks: Iterable[str]) -> None:
    """Put js/site/stay_current.ts in each page of a finished site, with the site's fingerprint."""
    build = fingerprint(read_folder(site))
    lite_internals.change_configuration(site, lambda page: page.update(osmosisBuild=build))
    queries = ["", *(f"?path={quote(path)}" for path in notebooks)]
    addresses = [
        "index.html",
        *(page + query for page in lite_internals.NOTEBOOK_PAGES for query in queries),
    ]
    script = (STATIC / "stay_current.js").read_text("utf-8")
    for page in [site / "index.html", *site.glob("*/index.html")]:
        if page.parent == site / "files":
            continue
        top = "./" if page.parent == site else "../"
        tag = (
            f'<script data-osmosis-build="{build}" data-site="{top}" '
            f'data-pages="{escape(json.dumps(addresses))}">{script}</script>'
        )
        lite_internals.put_first(page, tag)
