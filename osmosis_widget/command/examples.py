"""Copies the example notebooks to a person's own folder, and keeps unedited copies up to date."""

import hashlib
from pathlib import Path

from ..site.examples import EXAMPLES, PACKAGE

#: Lists a checksum of each copy that was made, so that a later release can tell it from an edit.
COPIED = ".osmosis-examples"


def copy_examples(folder: Path) -> list[str]:
    """Return the names of the notebooks that were left alone, because they have been changed."""
    if folder.is_relative_to(PACKAGE):
        raise OSError(f"{folder} is inside the installed package. Choose a folder of your own.")
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder.")
    if folder == EXAMPLES:
        return []
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / COPIED
    copied = set(record.read_bytes().split()) if record.exists() else set()
    changed = []
    for example in sorted(EXAMPLES.glob("*.ipynb")):
        copy, shipped = folder / example.name, example.read_bytes()
        present = copy.read_bytes() if copy.exists() else None
        if present is None or (present != shipped and checksum(present) in copied):
            copy.write_bytes(shipped)
        elif present != shipped:
            changed.append(example.name)
        copied.add(checksum(shipped))
    record.write_bytes(b"\n".join(sorted(copied)))
    return changed


def checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
