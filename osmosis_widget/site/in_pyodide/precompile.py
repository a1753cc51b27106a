"""Rewrites the front page's two archives, with bytecode for the modules that it starts with.

Pyodide ships source, and compiling that is two thirds of the wait for a table. Only Pyodide's own
Python can write its bytecode, so js/site/precompile.ts runs this file there, during a build.
"""

import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

#: Large parts of the standard library that a card game has no use for.
UNUSED = (
    *("_pydatetime.", "_pyio.", "argparse.", "configparser.", "optparse.", "tomllib/"),
    *("_pyrepl/", "bdb.", "cmd.", "compileall.", "doctest.", "modulefinder.", "pdb."),
    *("pickletools.", "profile.", "pstats.", "pyclbr.", "pydoc.", "trace.", "unittest/"),
    *("ftplib.", "http/", "imaplib.", "mailbox.", "poplib.", "smtplib.", "socketserver."),
    *("urllib/request.", "wsgiref/", "logging/config.", "logging/handlers."),
    *("asyncio/proactor", "asyncio/windows", "concurrent/futures/process.", "multiprocessing/"),
    *("plistlib.", "tarfile.", "wave.", "xml", "encodings/cp", "encodings/iso", "encodings/mac"),
)
#: The flags of a .pyc file that is never checked against its source, and a blank for its hash.
UNCHECKED = b"\1\0\0\0" + bytes(8)


def precompile(archive: Path, *, keeps_docstrings: bool) -> None:
    with ZipFile(archive) as source:
        files = {name: source.read(name) for name in source.namelist()}
    with ZipFile(archive, "w") as packed:
        for name, content in files.items():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in sys.modules:
                # Pyodide reads its own docstrings as it starts.
                level = 0 if keeps_docstrings or "pyodide" in name else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                bytecode = importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
                packed.writestr(ZipInfo(f"{name}c"), bytecode)
            elif not name.startswith(UNUSED):
                packed.writestr(ZipInfo(name), content)


def main(packages: Path, standard_library: Path) -> None:
    with ZipFile(packages) as archive:
        archive.extractall("/packages")
    sys.path.append("/packages")
    table_host = importlib.import_module("table_host")
    host = table_host.TableHost("journal.jsonl", lambda _: None)
    for page in table_host.PAGES:
        host.open(page, 0)
    precompile(packages, keeps_docstrings=True)
    precompile(standard_library, keeps_docstrings=False)


if __name__ == "__main__":
    main(Path("/work/packages.zip"), Path("/work/python_stdlib.zip"))
