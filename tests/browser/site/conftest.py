"""The class site, built for real and served by nginx from a sub-path.

Opt in with OSMOSIS_SITE=1, and a new install of the wheel builds it. With a folder in place of the
1, it is built as in building.py.
"""

import os
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser.site.building import build_from_cache
from tests.browser.site.nginx import nginx
from tests.browser.site.visiting import PSEUDO, SITE
from tests.command.installing import install_wheel, programs_in
from tests.language.pseudo import write_pseudo_po


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Has a function fill a folder of the given name, unless another worker has done so."""
    if not os.environ.get("OSMOSIS_SITE"):
        pytest.skip("Opt in with OSMOSIS_SITE=1: it needs npm, and downloads Pyodide.")
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def make(name, fill):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                (shared / name).mkdir()
                fill(shared / name)
        return shared / name

    return make


@pytest.fixture(scope="session")
def installed(made_once):
    """A new environment, outside the checkout, with the wheel and its `site` extra."""
    return made_once("installed", lambda folder: install_wheel(folder, "site"))


@pytest.fixture(scope="session")
def www(made_once, request):
    """The root of a static host, with the self-contained site two folders down.

    All of a run's workers share it, so a test must not change it.
    """
    if (cache := os.environ["OSMOSIS_SITE"]) != "1":
        return made_once("www", lambda www: build_from_cache(Path(cache).resolve(), www / SITE))
    command = programs_in(request.getfixturevalue("installed")) / "osmosis-widget"

    def build(www):
        options = ["--self-contained", f"--translation={write_pseudo_po(www, PSEUDO)}"]
        subprocess.run([command, "site", f"--output={SITE}", *options], cwd=www, check=True)

    return made_once("www", build)


@pytest.fixture(scope="package")
def address(www, tmp_path_factory):
    with nginx(www, tmp_path_factory.mktemp("nginx")) as address:
        yield address
