"""Runs JupyterLab on examples/play.ipynb, and leaves the examples as it found them."""

import json
import signal
import sys
from contextlib import suppress
from pathlib import Path

from jupyterlab.labapp import LabApp

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
# Jupyter writes these by itself, when a notebook is opened or run.
AUTOMATIC = {"kernelspec", "language_info", "widgets", "trusted", "execution", "scrolled"}
# A notebook saved on another day is then not trusted, and shows its tables as pictures. A trusted
# one would look for widgets that went with their kernel, and say "model not found".
FORGET_TRUST = "--NotebookNotary.db_file=:memory:"


def written_by_hand(saved: bytes) -> object:
    """All of a notebook but what comes of running it, which includes a new empty cell."""
    notebook = json.loads(saved)

    def chosen(metadata: dict[str, object]) -> dict[str, object]:
        return {key: value for key, value in metadata.items() if key not in AUTOMATIC}

    cells = [
        (cell["cell_type"], "".join(cell["source"]), chosen(cell["metadata"]))
        for cell in notebook["cells"]
        if cell["source"]
    ]
    return cells, chosen(notebook["metadata"])


def put_back_unedited(before: dict[Path, bytes]) -> None:
    for path, original in before.items():
        # One that was removed, or cannot be read, stays as it is.
        with suppress(OSError, ValueError, LookupError, TypeError):
            now = path.read_bytes()
            if now != original and written_by_hand(now) == written_by_hand(original):
                path.write_bytes(original)


def main(arguments: list[str]) -> None:
    before = {path: path.read_bytes() for path in EXAMPLES.glob("*.ipynb")}
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        # Closing the terminal is then an orderly stop too.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        options = [str(EXAMPLES / "play.ipynb"), FORGET_TRUST, *arguments]
        LabApp.launch_instance(options)  # type: ignore[no-untyped-call]
    finally:
        put_back_unedited(before)


if __name__ == "__main__":
    main(sys.argv[1:])
