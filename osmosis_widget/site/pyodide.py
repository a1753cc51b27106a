"""Pyodide, the Python that runs in the browser: which one it is, and a site's own copy of it."""

import hashlib
import json
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import canonicalize_name

from .packages import FOR_THE_KERNEL, FROM_PYODIDE
from .steps import SiteError, publish, read_folder, run

#: The last that keeps clear of wasm-gc on iPhones and iPads, where iOS 18 crashes on it.
VERSION = "314.0.7"
PYTHON_VERSION = "3.14"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK = "pyodide-lock.json"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)


def add_pyodide(site: Path) -> None:
    """Put Pyodide on a site, with only the packages that the kernel and the project need."""
    with TemporaryDirectory() as work:
        _download_runtime(Path(work))
        _download_packages(Path(work))
        files = read_folder(Path(work))
    # nginx does not know ".mjs", and browsers refuse a script that comes with the wrong type.
    for name in ("pyodide", "pyodide.asm"):
        script = files.pop(f"{name}.mjs")
        files[f"{name}.js"] = script.replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    publish(site, "static/pyodide", files)


def loader_address(site: Path) -> str:
    """Pyodide's first script: a path on the site if it has a copy, or else on the CDN."""
    own = next(site.glob("static/pyodide-*/pyodide.js"), None)
    return own.relative_to(site).as_posix() if own else f"{CDN}/pyodide.mjs"


def _download_runtime(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SiteError("A self-contained site takes Pyodide from npm: install Node.js first.")
    run("download Pyodide", npm, "pack", f"pyodide@{VERSION}", cwd=folder)
    (archive,) = folder.glob("*.tgz")
    with tarfile.open(archive) as contents:
        for name in RUNTIME:
            member = contents.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    archive.unlink()


def _download_packages(folder: Path) -> None:
    """npm's copy lists packages but holds none. PyPI has the pure ones, with other checksums."""
    lock = json.loads((folder / LOCK).read_text("utf-8"))
    kept = {}
    wanted = [*FOR_THE_KERNEL, *FROM_PYODIDE]
    while wanted:
        name = canonicalize_name(wanted.pop())
        kept[name] = lock["packages"][name]
        wanted += kept[name]["depends"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pure = ["--platform=any", f"--python-version={PYTHON_VERSION}"]
    requirements = [f"{name}=={entry['version']}" for name, entry in kept.items()]
    run("download the site's packages", *pip, *pure, *requirements, cwd=folder)
    for wheel in folder.glob("*.whl"):
        entry = kept[canonicalize_name(wheel.name.partition("-")[0])]
        entry.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (folder / LOCK).write_text(json.dumps(lock | {"packages": kept}), "utf-8")
