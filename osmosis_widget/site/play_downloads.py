"""Prepares what the front page downloads in order to play: small, and quick to start."""

import gzip
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

from .packages import FROM_HERE, FROM_PYODIDE, installed_files, zipped
from .steps import STATIC, publish, run

IN_PYODIDE = Path(__file__).with_name("in_pyodide")
#: How the paths begin of the notebooks' files that playing does not use.
NOT_FOR_PLAYING = ("tqdm", "polib", "osmosis_widget/locale/", "osmosis_widget/marking/")
#: For the progress bar, when these come from Pyodide's site and cannot be measured here.
ROUGH_SIZES = {"pyodide.asm.wasm": 9_600_000, "python_stdlib.zip": 2_550_000}


def prepare_downloads(site: Path, *, self_contained: bool) -> dict[str, object]:
    """Write the files that the page's worker fetches, and return `Downloads` of messages.d.ts."""

    def compressed(name: str, content: bytes) -> dict[str, object]:
        # Compressed here, because many hosts would not. Some hosts treat ".gz" specially, and every
        # host serves ".bin" as it is.
        packed = gzip.compress(content, compresslevel=7, mtime=0)
        folder = publish(site, "static/play", {f"{name}.bin": packed})
        return {"url": f"{folder}/{name}.bin", "size": len(packed), "isGzipped": True}

    packages = pack_for_playing()
    if self_contained:
        pyodide = "static/pyodide/"
        packages, bytecode = precompile(packages, site / pyodide)
        library = compressed("library.zip", bytecode)
        interpreter = compressed("python.wasm", (site / pyodide / "pyodide.asm.wasm").read_bytes())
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
        "packages": compressed("packages.zip", packages),
    }


def pack_for_playing() -> bytes:
    """A zip archive of all the Python that the front page needs.

    Unpacking it is the whole installation, so the page needs no package manager. It is not
    compressed, because compressing the whole of it afterwards saves more.
    """
    host = IN_PYODIDE / "table_host.py"
    files = {host.name: host.read_bytes()}
    for name in (*FROM_HERE, *FROM_PYODIDE):
        files |= installed_files(name)
    needed = {path: files[path] for path in files if not path.startswith(NOT_FOR_PLAYING)}
    return zipped(needed, ZIP_STORED)


def precompile(packages: bytes, pyodide: Path) -> tuple[bytes, bytes]:
    """The archives of the packages and of the standard library, as precompile.py rewrites them."""
    with TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "packages.zip").write_bytes(packages)
        shutil.copy(pyodide / "python_stdlib.zip", work)
        shutil.copy(IN_PYODIDE / "precompile.py", work)
        shutil.copy(STATIC / "precompile.js", work / "precompile.mjs")
        arguments = [(pyodide / "pyodide.mjs").as_uri(), "precompile.py"]
        run("run Pyodide in Node.js", "node", "precompile.mjs", *arguments, cwd=work)
        return (work / "packages.zip").read_bytes(), (work / "python_stdlib.zip").read_bytes()
