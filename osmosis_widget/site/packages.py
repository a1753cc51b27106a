"""The Python packages that run in the browser, packed from the copies that are installed here.

So a build needs no source and no index, and each widget library matches its browser half, which is
copied from the same environment.
"""

import io
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .steps import SiteError, fingerprint

#: Each of these is the name of a distribution and of its one module or package.
FROM_HERE = ("osmosis_widget", "anywidget", "ipywidgets", "comm", "psygnal", "tqdm", "polib")
#: Notebooks take Pyodide's own copies of these, as its IPython does.
FROM_PYODIDE = ("traitlets", "typing_extensions")
FOR_THE_KERNEL = ("micropip", "ipython", "jedi")
#: Files and folders, anywhere in a package, that are of no use in a browser.
UNUSED = {"__pycache__", "__main__.py", "tests", "labextension", "nbextension"}
UNUSED_OF_OURS = ("osmosis_widget/command/", "osmosis_widget/examples/", "osmosis_widget/site/")
#: Code that is compiled for this computer, which psygnal also has in Python, and journals.
LEFT_OUT = (".so", ".pyd", ".jsonl")
WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_files(name: str) -> dict[str, bytes]:
    """What a browser needs of a package, by its path in site-packages, with its licence."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise SiteError(f"The site needs {name}, which is not installed.")
    top = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    found = {file.relative_to(top.parent).as_posix(): file for file in (top, *top.rglob("*"))}
    files = {path: file.read_bytes() for path, file in found.items() if _is_used(path, file)}

    installed = distribution(name)
    about = f"{name}-{installed.version}.dist-info"
    files[f"{about}/METADATA"] = (installed.read_text("METADATA") or "").encode()
    for file in installed.files or ():
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith("LICEN"):
            files[f"{about}/{file.name}"] = file.read_binary()
    return files


def _is_used(path: str, file: Path) -> bool:
    if path.startswith(UNUSED_OF_OURS) or path.endswith(LEFT_OUT):
        return False
    return file.is_file() and UNUSED.isdisjoint(path.split("/"))


def write_wheel(name: str, folder: Path) -> Path:
    """Pack an installed package as a wheel, whose build tag is a fingerprint of its contents."""
    files = installed_files(name)
    release = f"{name}-{distribution(name).version}"
    files[f"{release}.dist-info/WHEEL"] = WHEEL
    record = f"{release}.dist-info/RECORD"
    files[record] = "".join(f"{path},,\n" for path in sorted([*files, record])).encode()
    # A build tag has to begin with a digit.
    wheel = folder / f"{release}-0{fingerprint(files)}-py3-none-any.whl"
    wheel.write_bytes(zipped(files, ZIP_DEFLATED))
    return wheel


def zipped(files: dict[str, bytes], compression: int) -> bytes:
    """A zip archive with no dates in it, so that it changes only when its contents do."""
    archive = io.BytesIO()
    with ZipFile(archive, "w") as packed:
        for path in sorted(files):
            packed.writestr(ZipInfo(path), files[path], compression)
    return archive.getvalue()
