"""Builds the self-contained site for tests: python -m tests.browser.site.building CACHE OUTPUT

CACHE is a folder that keeps JupyterLite, Pyodide and the bytecode from one build to the next, so
that changed pages, Python or examples can be tried in seconds.
"""

import pickle
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from filelock import FileLock

from osmosis_widget.site import play_downloads
from osmosis_widget.site.caching import keep_pages_current
from osmosis_widget.site.contents import choose_contents
from osmosis_widget.site.front_page import add_front_page
from osmosis_widget.site.languages import choose_languages
from osmosis_widget.site.lite import build_jupyterlite
from osmosis_widget.site.lite_internals import list_editions
from osmosis_widget.site.packages import write_wheel
from osmosis_widget.site.steps import STATIC, fingerprint
from tests.browser.site.visiting import PSEUDO
from tests.language.pseudo import write_pseudo_po

#: What the cached JupyterLite depends on, besides the names of the notebooks.
SOURCES = ("lite.py", "lite_internals.py", "packages.py", "pyodide.py", "static/kernel_python.js")
PRECOMPILE = play_downloads.IN_PYODIDE / "precompile.py"


def build_from_cache(cache, site):
    contents = choose_contents(None, site, self_contained=True)
    sources = {name: (STATIC.parent / name).read_bytes() for name in SOURCES}
    jupyterlite = cache / fingerprint(sources | dict.fromkeys(contents.files, b""))
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"), TemporaryDirectory() as work:
        if not jupyterlite.exists():
            built = build_jupyterlite(contents, Path(work), self_contained=True)
            shutil.move(built, jupyterlite)
        shutil.copytree(jupyterlite, site, dirs_exist_ok=True)
        (wheel,) = site.glob("pypi/osmosis_widget-*.whl")
        shutil.move(write_wheel("osmosis_widget", Path(work)), wheel)
    for name, source in contents.files.items():
        shutil.copyfile(source, site / "files" / name)
    list_editions(site, {path: notebook.edition for path, notebook in contents.notebooks.items()})

    precompile = play_downloads.precompile

    def precompile_once(packages, pyodide):
        kept = cache / fingerprint({"packages": packages, "how": PRECOMPILE.read_bytes()})
        if not kept.exists():
            kept.write_bytes(pickle.dumps(precompile(packages, pyodide)))
        return pickle.loads(kept.read_bytes())

    with TemporaryDirectory() as work:
        languages = choose_languages(added=[write_pseudo_po(Path(work), PSEUDO)])
    with patch.object(play_downloads, "precompile", precompile_once):
        add_front_page(site, contents.notebooks, languages, self_contained=True)
    keep_pages_current(site, contents.notebooks)


if __name__ == "__main__":
    build_from_cache(*(Path(argument).resolve() for argument in sys.argv[1:]))
