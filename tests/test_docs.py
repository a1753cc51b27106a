"""The README, the manual and the example notebooks run as they are written."""

import json
import os
import re
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from osmosis_widget import LESSONS, Game, Journal, Rules
from tests.support import close_tables, with_fewer_deals

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("examples/*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
MAKES_A_WIDGET = r"\b(OsmosisWidget|Tutorial|Quiz|Puzzles)\("


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def sections(page):
    """The Python blocks of each section that has any, by its heading."""
    found, heading = {}, ""
    for title, code in re.findall(
        r"^#+ ([^\n]*)|^```python\n(.*?)^```|^```\w*\n.*?^```", page.read_text("utf-8"), re.M | re.S
    ):
        heading = title or heading
        if code:
            found.setdefault(heading, []).append(code)
    return found


@pytest.fixture(scope="module")
def kernel():
    """One kernel serves every test, since starting one and importing take seconds."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.fixture
def run(kernel, tmp_path):
    """Runs cells with no names defined and in an empty folder, and returns their outputs.

    If they make a widget or keep a file, they are then all run again, as people do. Marking
    is slow, and its files are only read. Long simulations are run in full only in CI, and once.
    """

    def run(cells, needs_all_deals=False):
        code = "".join(cells)
        keeps_state = re.search(rf"{MAKES_A_WIDGET}|Journal\(|\.save\(", code)
        times = 2 if keeps_state and "marking." not in code and not needs_all_deals else 1
        start = f"import os; os.chdir({str(tmp_path)!r})\n%reset -f"
        end = "import ipywidgets; ipywidgets.Widget.close_all()"
        shorter = [with_fewer_deals(cell) for cell in cells]
        sources = [
            start,
            *(cells if needs_all_deals or os.environ.get("CI") else shorter),
            *shorter * (times - 1),
            end,
        ]
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        client = NotebookClient(notebook, kernel, timeout=600, store_widget_state=False)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
        outputs = [cell.outputs for cell in notebook.cells[1:-1]]
        assert not [each for cell in outputs for each in cell if each.get("name") == "stderr"]
        return outputs[-len(cells) :]

    return run


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param(cells, id=f"{page.name}: {heading}")
        for page in PAGES
        for heading, cells in sections(page).items()
    ],
)
def test_a_sections_code_runs_by_itself_and_shows_its_widgets(cells, run):
    for cell, outputs in zip(cells, run(cells), strict=True):
        if re.search(MAKES_A_WIDGET, cell) and not re.search(r"to_html|marking\.", cell):
            assert any(WIDGET in output.get("data", {}) for output in outputs), cell


def test_the_guide_to_rule_options_lists_every_file_that_reads_one():
    package = ROOT / "osmosis_widget"
    reads = re.compile(rf"rules\.({'|'.join(vars(Rules()))})\b")
    files = {file for file in package.rglob("*.py") if reads.search(file.read_text("utf-8"))}
    guide = (
        (ROOT / "docs/development/architecture.md")
        .read_text("utf-8")
        .split("## Adding a rule option")[1]
    )
    names = re.findall(r"`((?!tests)\S+\.py)`", guide.split("\n## ")[0])
    listed = {package / name for name in names}
    assert files and files <= listed
    assert all(file.exists() for file in listed)


def test_the_documented_journal_opens(tmp_path):
    (example,) = blocks(ROOT / "docs/development/formats.md", "jsonl")
    (tmp_path / "journal").write_text(example, "utf-8")
    journal = Journal(tmp_path / "journal")
    assert (journal.problems, journal.game(0).moves) == ([], ["draw", "KS"])


def test_the_documented_format_is_the_one_written():
    (example,) = blocks(ROOT / "docs/development/formats.md", "json")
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
def test_an_example_notebook_bears_running_again(path, run):
    cells = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    # odds.ipynb picks out deals that only some players win.
    assert any(run(cells, needs_all_deals=path.name == "odds.ipynb"))
    assert WIDGET not in path.read_text("utf-8")


def test_learn_picks_up_the_lessons_done_and_the_moves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(ROOT / "examples/learn.ipynb", as_version=4).cells
    code = "\n".join([cell.source for cell in cells if cell.cell_type == "code"][:2])
    exec(code, first := {})
    first["first_steps"].game.play(LESSONS[0].solution)
    first["first_steps"].current = 1
    first["first_steps"].game.play("KH")
    close_tables()
    exec(code, again := {})
    assert (again["first_steps"].completed, again["first_steps"].game.moves) == ((0,), ["KH"])


def test_nbconvert_shows_a_widget_without_saved_state_as_its_picture(run):
    cell = nbformat.v4.new_code_cell("from osmosis_widget import *; OsmosisWidget(seed=1)")
    (cell.outputs,) = run([cell.source])
    notebook = nbformat.v4.new_notebook(cells=[cell])
    html, _ = HTMLExporter().from_notebook_node(notebook)
    assert re.search(r'<img alt="[^>]*Osmosis table, playing[^>]*data:image/svg\+xml', html)
