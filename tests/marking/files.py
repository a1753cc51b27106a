"""Makes hand-ins as bytes, and lays them out as folders and zips."""

import io
import json
import zipfile


def notebook(*sources, answer=None):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    if answer is not None:
        cells.append({"cell_type": "markdown", "metadata": {"tags": ["answer"]}, "source": answer})
    return json.dumps({"metadata": {}, "cells": cells}).encode()


def zipped(files, date=(2026, 1, 1, 0, 0, 0), method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, date), data, method, compresslevel=1)
    return content.getvalue()


def write_files(folder, files):
    """A name that ends with a slash is an empty folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).mkdir() if name.endswith("/") else (folder / name).write_bytes(content)
    return folder
