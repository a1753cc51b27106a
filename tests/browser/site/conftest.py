"""The class site, built for real and served from a sub-path.

Opt in with OSMOSIS_SITE=1. With a folder in place of the 1, the site is built as in building.py.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser.hosts import Notebook
from tests.browser.site.building import build_from_cache
from tests.browser.site.visiting import PSEUDO, SITE, hosted, visitor
from tests.language.pseudo import write_pseudo_po


@pytest.fixture(scope="session")
def www(tmp_path_factory, worker_id):
    """The root of a static host, with the self-contained site two folders down.

    It is built once for all of a run's workers, so a test must not change it.
    """
    if not (wanted := os.environ.get("OSMOSIS_SITE")):
        pytest.skip("Opt in with OSMOSIS_SITE=1: it needs npm, and downloads Pyodide.")
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "www"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if (folder / SITE).exists():
            return folder
        if wanted == "1":
            build = [sys.executable, "-m", "osmosis_widget.site", "--self-contained"]
            build.append(f"--translation={write_pseudo_po(own, PSEUDO)}")
            subprocess.run([*build, f"--output={SITE}"], cwd=folder, check=True)
        else:
            build_from_cache(Path(wanted).resolve(), folder / SITE)
    return folder


@pytest.fixture(scope="module")
def address(www):
    with hosted(www) as address:
        yield address


@pytest.fixture(scope="module")
def pupil(browser, address):
    with visitor(browser, address) as context:
        yield context


@pytest.fixture(scope="module")
def site(pupil):
    """play.ipynb, at the address that earlier releases gave out."""
    page = pupil.new_page()
    page.goto("lab/index.html?path=play.ipynb")
    return Notebook(page)
