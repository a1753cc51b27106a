"""The README, the manual and the example notebooks run as they are written."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from osmosis_widget import Game, Journal, Rules

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("examples/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def run_twice(cells, folder):
    """Runs all the cells and then all again in one kernel, and returns the later outputs."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells * 2])
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    return [cell.outputs for cell in notebook.cells[len(cells) :]]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_a_pages_examples_bear_running_again_and_show_their_widgets(page, tmp_path):
    cells = blocks(page, "python")
    for cell, outputs in zip(cells, run_twice(cells, tmp_path), strict=True):
        if re.search(r"\b(OsmosisWidget|Tutorial|Quiz)\(", cell):
            assert any(WIDGET in output.get("data", {}) for output in outputs), cell


def test_the_guide_to_rule_options_lists_every_file_that_reads_one():
    package = ROOT / "osmosis_widget"
    reads = re.compile(rf"rules\.({'|'.join(vars(Rules()))})\b")
    files = {file for file in package.rglob("*.py") if reads.search(file.read_text("utf-8"))}
    guide = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Adding a rule option")[1]
    names = re.findall(r"`((?!tests)\S+\.py)`", guide.split("\n## ")[0])
    listed = {package / name for name in names}
    assert files and files <= listed
    assert all(file.exists() for file in listed)


def test_the_documented_journal_opens(tmp_path):
    (example,) = blocks(ROOT / "docs/journal.md", "jsonl")
    (tmp_path / "journal").write_text(example, "utf-8")
    journal = Journal(tmp_path / "journal")
    assert (journal.problems, journal.game(0).moves) == ([], ["draw", "KS"])


def test_the_documented_format_is_the_one_written():
    (example,) = blocks(ROOT / "docs/saved-games.md", "json")
    assert json.loads(Game.from_json(example).to_json()) == json.loads(example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_an_example_notebook_bears_running_again(path, tmp_path):
    cells = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    assert any(run_twice(cells, tmp_path))
    assert WIDGET not in path.read_text("utf-8")


def test_nbconvert_shows_a_widget_without_saved_state_as_its_picture():
    cell = nbformat.v4.new_code_cell("from osmosis_widget import *; OsmosisWidget(seed=1)")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    NotebookClient(notebook, store_widget_state=False).execute()
    html, _ = HTMLExporter().from_notebook_node(notebook)
    assert re.search(r'<img alt="[^>]*Osmosis table, playing[^>]*data:image/svg\+xml', html)
