"""Prepares what the front page downloads in order to play: small, and quick to start."""

import gzip
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED

from .packages import FROM_HERE, FROM_PYODIDE, installed_files, zipped
from .pyodide import CDN, loader_address
from .steps import STATIC, publish, run

IN_PYODIDE = Path(__file__).with_name("in_pyodide")
#: How the paths begin of the notebooks' files that playing does not use.
NOT_FOR_PLAYING = (
    *("tqdm", "polib", "osmosis_widget/locale/", "osmosis_widget/marking/"),
    "osmosis_widget/notebook/static/replay.",
)
#: The one file of locale/ that is kept. The page fetches a catalogue when it is chosen.
FOR_ANY_LANGUAGE = "osmosis_widget/locale/browser.json"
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
    loader = loader_address(site)
    if self_contained:
        pyodide = (site / loader).parent
        packages, bytecode = precompile(packages, pyodide)
        library = compressed("library.zip", bytecode)
        interpreter = compressed("python.wasm", (pyodide / "pyodide.asm.wasm").read_bytes())
    else:
        interpreter, library = (
            {"url": f"{CDN}/{name}", "size": size, "isGzipped": False}
            for name, size in ROUGH_SIZES.items()
        )
    return {
        "pyodide": loader,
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
    needed = [FOR_ANY_LANGUAGE, *(path for path in files if not path.startswith(NOT_FOR_PLAYING))]
    return zipped({path: files[path] for path in needed}, ZIP_STORED)


def precompile(packages: bytes, pyodide: Path) -> tuple[bytes, bytes]:
    """The archives of the packages and of the standard library, as precompile.py rewrites them."""
    with TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "packages.zip").write_bytes(packages)
        shutil.copy(pyodide / "python_stdlib.zip", work)
        shutil.copy(IN_PYODIDE / "precompile.py", work)
        shutil.copy(STATIC / "precompile.js", work)
        shutil.copytree(pyodide, work / "pyodide")
        # Node.js would take a ".js" file for its older kind of module.
        (work / "package.json").write_text('{"type": "module"}')
        arguments = ["./pyodide/pyodide.js", "precompile.py"]
        run("run Pyodide in Node.js", "node", "precompile.js", *arguments, cwd=work)
        return (work / "packages.zip").read_bytes(), (work / "python_stdlib.zip").read_bytes()
