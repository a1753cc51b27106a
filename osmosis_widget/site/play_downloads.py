"""Prepares what the front page downloads in order to play: small, and quick to start."""

import gzip
import hashlib
import io
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from .packages import FROM_PYODIDE, download
from .steps import ASSETS, PAGE_SOURCES, run

IN_PYODIDE = Path(__file__).with_name("in_pyodide")
#: The folders in the notebooks' wheels that playing does not use.
NOT_FOR_PLAYING = {"tqdm", "tests", "labextension", "nbextension"}
#: For the progress bar, when these come from Pyodide's site and cannot be measured here.
ROUGH_SIZES = {"pyodide.asm.wasm": 9_600_000, "python_stdlib.zip": 2_550_000}


def prepare_downloads(site: Path, *, self_contained: bool) -> dict[str, object]:
    """Write the files that the page's worker fetches, and return `Downloads` of messages.d.ts."""

    def publish(name: str, content: bytes) -> dict[str, object]:
        # Compressed here, because many hosts would not. Some hosts treat ".gz" specially. A changed
        # file gets a new name, so that no browser's cache can hide it.
        path = f"{ASSETS}/{hashlib.sha256(content).hexdigest()[:12]}-{name}.gzipped"
        size = (site / path).write_bytes(gzip.compress(content, compresslevel=7, mtime=0))
        return {"url": path, "size": size, "isGzipped": True}

    packages = pack_for_playing(site / "pypi")
    if self_contained:
        pyodide = "static/pyodide/"
        packages, bytecode = precompile(packages, site / pyodide)
        library = publish("library.zip", bytecode)
        interpreter = publish("python.wasm", (site / pyodide / "pyodide.asm.wasm").read_bytes())
    else:
        pyodide = f"{PYODIDE_CDN_URL}/"
        interpreter, library = (
            {"url": pyodide + name, "size": size, "isGzipped": False}
            for name, size in ROUGH_SIZES.items()
        )
    return {
        "pyodide": pyodide,
        "interpreter": interpreter,
        "standardLibrary": library,
        "packages": publish("packages.zip", packages),
    }


def pack_for_playing(wheels: Path) -> bytes:
    """A zip archive of all the Python that the front page needs, given `gather_wheels`' folder.

    Unpacking it is the whole installation, so the page needs no package manager. It is not
    compressed, because compressing the whole of it afterwards saves more.
    """
    host = IN_PYODIDE / "table_host.py"
    files = {host.name: host.read_bytes()}
    with TemporaryDirectory() as more:
        download([f"{name}=={version(name)}" for name in FROM_PYODIDE], Path(more))
        for wheel in [*wheels.glob("*.whl"), *Path(more).glob("*.whl")]:
            with ZipFile(wheel) as contents:
                files |= {name: contents.read(name) for name in contents.namelist()}
    archive = io.BytesIO()
    with ZipFile(archive, "w") as packed:
        for name in sorted(filter(is_needed_for_playing, files)):
            # With no dates in it, the archive changes only when its contents do.
            packed.writestr(ZipInfo(name), files[name])
    return archive.getvalue()


def is_needed_for_playing(name: str) -> bool:
    """Whether to keep a file of a wheel. Versions and licences are kept with the code."""
    parts = name.split("/")
    if parts[0].endswith(".dist-info"):
        return parts[-1] != "RECORD" and parts[0].partition("-")[0] not in NOT_FOR_PLAYING
    return not parts[0].endswith(".data") and NOT_FOR_PLAYING.isdisjoint(parts)


def precompile(packages: bytes, pyodide: Path) -> tuple[bytes, bytes]:
    """The archives of the packages and of the standard library, as precompile.py rewrites them."""
    with TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "packages.zip").write_bytes(packages)
        shutil.copy(pyodide / "python_stdlib.zip", work)
        shutil.copy(IN_PYODIDE / "precompile.py", work)
        arguments = [(pyodide / "pyodide.mjs").as_uri(), "precompile.py"]
        run("run Pyodide in Node.js", "node", PAGE_SOURCES / "precompile.mjs", *arguments, cwd=work)
        return (work / "packages.zip").read_bytes(), (work / "python_stdlib.zip").read_bytes()
