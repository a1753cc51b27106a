"""Has JupyterLite build the site, with a kernel in which the project is already installed."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from . import lite_internals
from .contents import Contents
from .lite_internals import SITE_FROM_THE_KERNEL, WIDGET_MANAGER
from .packages import FROM_HERE, FROM_PYODIDE, write_wheel
from .pyodide import add_pyodide, loader_address
from .steps import STATIC, SiteError, publish, run

EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, WIDGET_MANAGER, "anywidget")
SETTINGS = {"@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True}}


def build_jupyterlite(contents: Contents, work: Path, *, self_contained: bool) -> Path:
    """Build in the empty folder `work`, and return the site's folder, which is inside it."""
    for name, source in contents.files.items():
        (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, work / "files" / name)
    (work / "pypi").mkdir()
    wheels = [write_wheel(name, work / "pypi").name for name in FROM_HERE]

    # Loaded by address as the kernel starts, so that no index is ever asked for the project's name.
    preloaded = [*FROM_PYODIDE, *(f"{SITE_FROM_THE_KERNEL}/pypi/{wheel}" for wheel in wheels)]
    kernel = {"loadPyodideOptions": {"packages": preloaded}, "disablePyPIFallback": self_contained}
    page = {
        "appName": "Osmosis",
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    site = work / "_output"
    options = {
        "lite_dir": str(work),
        "output_dir": str(site),
        "federated_extensions": [str(installed_extension(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": True,
        "ignore_contents": [],
        "no_sourcemaps": True,
    }
    for file, value in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
        "overrides.json": SETTINGS,
    }.items():
        (work / file).write_text(json.dumps(value), "utf-8")
    run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=work)
    # No page loads these sources, and the common line "build/" would have git ignore them.
    for page_name in lite_internals.PAGES:
        shutil.rmtree((site / page_name).with_name("build"), ignore_errors=True)
    lite_internals.check_storage(site)
    lite_internals.explain_lost_widgets(site)
    lite_internals.answer_for_missing_files(site)
    lite_internals.join_printed_lines(site)
    editions = {path: notebook.edition for path, notebook in contents.notebooks.items()}
    lite_internals.list_editions(site, editions)
    lite_internals.fingerprint_scripts(site)
    if self_contained:
        add_pyodide(site)
    add_kernel_loader(site)
    return site


def installed_extension(name: str) -> Path:
    # `pip install --user` puts it outside the environment.
    places = [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]
    for place in places:
        if Path(place, name).is_dir():
            return Path(place, name)
    raise SiteError(f"The site needs Jupyter's extension {name}. Install the [site] extra again.")


def add_kernel_loader(site: Path) -> None:
    """Have kernels load our choice of Pyodide, through js/site/kernel_python.ts."""
    script = (STATIC / "kernel_python.js").read_bytes()
    folder = publish(site, "static/kernel", {"kernel_python.js": script})

    def change(page: dict[str, Any]) -> None:
        kernel = page["litePluginSettings"][PYODIDE_KERNEL_PLUGIN_ID]
        kernel["pyodideUrl"] = f"./{folder}/kernel_python.js"
        kernel["loadPyodideOptions"]["loaderURL"] = loader_address(site)

    lite_internals.change_configuration(site, change)
