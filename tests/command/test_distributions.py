"""What the sdist and the wheel hold. tests/browser/site/test_installed.py installs the wheel."""

import shutil
import tarfile
from zipfile import ZipFile

from osmosis_widget.site.output import files_in
from tests.command.installing import ROOT, build_distributions

EXAMPLES = ("class", "learn", "marking", "odds", "play", "script")
PRIVATE = (
    *("examples/my-journal.jsonl", "examples/renamed.txt", "examples/Untitled.ipynb"),
    *("examples/hand-ins/class.ipynb", "marks.csv", "osmosis_widget/my-journal.jsonl"),
)


def test_they_hold_the_whole_package_and_the_examples_and_nobodys_work(tmp_path):
    clone = tmp_path / "clone"
    generated = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "osmosis_widget", clone / "osmosis_widget", ignore=generated)
    (clone / "examples/hand-ins").mkdir(parents=True)
    examples = [f"examples/{name}.ipynb" for name in EXAMPLES]
    for name in ("pyproject.toml", "README.md", *examples):
        shutil.copy(ROOT / name, clone / name)
    package = {f"osmosis_widget/{name}" for name in files_in(clone / "osmosis_widget")}
    assert {"osmosis_widget/locale/osmosis.pot", "osmosis_widget/site/static/index.html"} < package
    for name in PRIVATE:
        (clone / name).write_text("private")

    sdist, wheel = build_distributions(clone, tmp_path)
    with tarfile.open(sdist) as archive:
        in_sdist = {name.partition("/")[2] for name in archive.getnames()}
    assert in_sdist == {*package, *examples, "pyproject.toml", "README.md", "PKG-INFO"}
    with ZipFile(wheel) as archive:
        in_wheel = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert in_wheel == package | {f"osmosis_widget/{name}" for name in examples}
