"""Adds the front page to a site that JupyterLite has built, with what Play and the lessons need."""

import json
import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ..engine.game import Game
from . import lite_internals
from .languages import SiteLanguages, publish_languages
from .notebooks import Notebook
from .play_downloads import prepare_downloads
from .steps import STATIC, publish


def add_front_page(
    site: Path, notebooks: dict[str, Notebook], languages: SiteLanguages, *, self_contained: bool
) -> None:
    """`notebooks` are those to list, by their paths on the site."""
    picture = table_picture()
    files = {file.name: file.read_bytes() for file in STATIC.iterdir()}
    template = files.pop("index.html").decode()
    assets = publish(site, "osmosis", files | {"table.svg": picture.encode()})
    width, height = re.findall(r" (?:width|height)='(\d+)'", picture)[:2]
    offer = escape(publish_languages(site, languages, table_picture))
    meta = f'<meta name="osmosis-languages" content="{offer}">'
    page = Template(template).substitute(
        assets=assets,
        languages=meta,
        downloads=escape(json.dumps(prepare_downloads(site, self_contained=self_contained))),
        jupyterlite=lite_internals.root_configuration(site),
        notebooks="".join(list_item(path, notebook) for path, notebook in notebooks.items()),
        picture_width=width,
        picture_height=height,
    )
    (site / "index.html").write_text(page, "utf-8", errors="replace")
    lite_internals.add_to_pages(
        site,
        script=f"{assets}/notebook_page.js",
        stylesheet=f"{assets}/notebook_page.css",
        meta=meta,
    )


def list_item(path: str, notebook: Notebook) -> str:
    address = f"notebooks/index.html?path={quote(path)}"
    link = f'<a href="{address}">{escape(notebook.title)}</a>'
    return f"<li>{link}<small>{escape(path)}</small></li>"


def table_picture() -> str:
    """A game in its middle, as SVG."""
    game = Game(seed=5367)
    while game.score < 30:
        game.play(game.legal_moves()[0])
    return str(game.to_svg())
