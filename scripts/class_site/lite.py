"""Has JupyterLite build the site, with a kernel in which the project is already installed."""

import json
import shutil
import sys
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from .packages import FROM_PYODIDE, gather_pyodide, gather_wheels
from .steps import run

WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager"
EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, WIDGET_MANAGER, "anywidget")
# Pyodide reads an address as relative to the kernel's script, which lies in
# extensions/@jupyterlite/pyodide-kernel-extension/static/. So the site may be put under any path.
WHEELS_FROM_THE_KERNEL = "../../../../pypi"
SETTINGS = {"@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True}}


def build(project: Path, files: dict[Path, Path], work: Path, *, self_contained: bool) -> Path:
    """Build in the empty folder `work`. `files` maps each name on the site to its source."""
    for name, source in files.items():
        (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, work / "files" / name)
    wheels = gather_wheels(project, work / "pypi")
    if self_contained:
        gather_pyodide(work / "static/pyodide")

    # Loaded by address as the kernel starts, so that no index is ever asked for the project's name.
    preloaded = [*FROM_PYODIDE, *(f"{WHEELS_FROM_THE_KERNEL}/{wheel}" for wheel in wheels)]
    kernel = {"loadPyodideOptions": {"packages": preloaded}, "disablePyPIFallback": self_contained}
    page = {
        "appName": "Osmosis",
        "exposeAppInBrowser": True,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    site = work / "_output"
    installed = Path(sys.prefix, "share/jupyter/labextensions")
    options = {
        "lite_dir": str(work),
        "output_dir": str(site),
        "federated_extensions": [str(installed / name) for name in EXTENSIONS],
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
    explain_lost_widgets(site)
    return site


def explain_lost_widgets(site: Path) -> None:
    """A reload ends the kernel, and its widgets then say for ever that they are loading."""
    loading = b'"Loading widget..."'
    advice = b'"If this stays empty, run the cells again: Run > Run All Cells."'
    for script in (site / "extensions" / WIDGET_MANAGER).rglob("*.js"):
        script.write_bytes(script.read_bytes().replace(loading, advice))
