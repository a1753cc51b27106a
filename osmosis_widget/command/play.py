"""Runs Jupyter, open on the game in play.ipynb, and leaves the examples as they were.

It opens in the single-document view, which fits a phone. JupyterLab is at /lab on the same server.
"""

import json
import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..site.examples import EXAMPLES
from ..site.steps import STATIC

# The metadata that Jupyter writes by itself, when a notebook is opened or run.
AUTOMATIC = {"kernelspec", "language_info", "widgets", "trusted", "execution", "scrolled"}
# A notebook saved on another day is then not trusted, and shows its tables as pictures. A trusted
# one would look for widgets that went with their kernel, and say "model not found".
FORGET_TRUST = "--NotebookNotary.db_file=:memory:"


def written_by_hand(saved: bytes) -> object:
    """The parts of a notebook that a person wrote. Running it adds outputs and an empty cell."""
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
    """Restore each notebook that has only been run, so that it still counts as unedited."""
    for path, original in before.items():
        # One that was removed, or cannot be read, stays as it is.
        with suppress(OSError, ValueError, LookupError, TypeError):
            now = path.read_bytes()
            if now != original and written_by_hand(now) == written_by_hand(original):
                path.write_bytes(original)


def write_page_templates(originals: str, folder: Path) -> None:
    """Copy Jupyter Notebook's pages to a folder, and add the script that runs the game's cell."""
    shutil.copytree(originals, folder, dirs_exist_ok=True)
    script = (STATIC / "run_play.js").read_text("utf-8")
    with (folder / "notebooks.html").open("a", encoding="utf-8") as page:
        page.write(f'{{% raw %}}<script type="module">{script}</script>{{% endraw %}}')


def serve(folder: Path, arguments: list[str]) -> None:
    # It belongs to the extra, and takes seconds to import.
    from notebook.app import JupyterNotebookApp

    with TemporaryDirectory() as templates:
        write_page_templates(JupyterNotebookApp().templates_dir, Path(templates))
        options = [
            f"--ServerApp.root_dir={folder}",
            "--JupyterNotebookApp.default_url=/notebooks/play.ipynb",
            f"--JupyterNotebookApp.templates_dir={templates}",
            "--expose-app-in-browser",
            FORGET_TRUST,
        ]
        # As in a container. Jupyter would otherwise refuse to start.
        if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in arguments:
            options.append("--allow-root")
        JupyterNotebookApp.launch_instance([*options, *arguments])  # type: ignore[no-untyped-call]


def open_game(folder: Path, arguments: list[str]) -> None:
    """Serve a folder that holds the examples until it is stopped. `arguments` are Jupyter's."""
    copies = (folder / example.name for example in EXAMPLES.glob("*.ipynb"))
    before = {copy: copy.read_bytes() for copy in copies}
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        # Closing the terminal is then an orderly stop too.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        serve(folder, arguments)
    finally:
        put_back_unedited(before)
