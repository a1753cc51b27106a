"""Renews the saved outputs of example notebooks: python -m docs.notebooks learn script ..."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[1] / "examples"


def renew(path: Path) -> None:
    """Widgets are saved as their pictures, since a model is gone with its kernel."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(
            notebook,
            resources=resources,
            store_widget_state=False,
            record_timing=False,
            coalesce_streams=True,
        ).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"  # A saved progress bar would only be clutter.
    for name in sys.argv[1:]:
        renew(EXAMPLES / f"{name}.ipynb")
