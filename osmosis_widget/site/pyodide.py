"""Pyodide, the Python that runs in the browser, for a site that holds its own copy."""

import hashlib
import json
import shutil
import sys
import tarfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_LOCK,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import canonicalize_name

from .packages import FOR_THE_KERNEL, FROM_PYODIDE
from .steps import SiteError, run

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def gather_pyodide(folder: Path) -> None:
    """Put Pyodide in a folder, with only the packages that the kernel and the project need."""
    npm = shutil.which("npm")
    if npm is None:
        raise SiteError("A self-contained site takes Pyodide from npm: install Node.js first.")
    folder.mkdir(parents=True)
    run("download Pyodide", npm, "pack", f"pyodide@{PYODIDE_VERSION}", cwd=folder)
    (archive,) = folder.glob("*.tgz")
    with tarfile.open(archive) as contents:
        for name in (*RUNTIME, PYODIDE_LOCK):
            member = contents.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    archive.unlink()

    # npm's copy lists packages but holds none. PyPI has the pure ones, with other checksums.
    lock = json.loads((folder / PYODIDE_LOCK).read_text("utf-8"))
    kept = {}
    wanted = [*FOR_THE_KERNEL, *FROM_PYODIDE]
    while wanted:
        name = canonicalize_name(wanted.pop())
        kept[name] = lock["packages"][name]
        wanted += kept[name]["depends"]
    download([f"{name}=={entry['version']}" for name, entry in kept.items()], folder)
    for wheel in folder.glob("*.whl"):
        entry = kept[canonicalize_name(wheel.name.partition("-")[0])]
        entry.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock | {"packages": kept}), "utf-8")


def download(requirements: list[str], folder: Path) -> None:
    """Download wheels that are pure Python, without their dependencies."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pure = ["--platform=any", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    run("download the site's packages", *pip, *pure, *requirements, cwd=folder)
