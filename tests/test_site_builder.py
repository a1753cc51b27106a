"""What a site publishes, and what a build may touch. The browser's tests run a built one."""

import re

import pytest
from osmosis_widget.session.storage.journal.lines import HEADER

from scripts.class_site import contents
from scripts.class_site.__main__ import main
from scripts.class_site.contents import files_to_publish
from scripts.class_site.output import MANIFEST, files_in, replace_site
from scripts.class_site.steps import SiteError


def fill(folder, *names, text="made"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_nothing_personal_hidden_or_generated_is_published(tmp_path):
    public = ["Untitled.ipynb", "lib/players.py", "week 1/deal.json", "week 1/é.ipynb"]
    fill(tmp_path, *public, "ann.jsonl", "week 1/BOB.JSONL", "ann.jsonl.bak", ".env", ".git/HEAD")
    fill(tmp_path, "week 1/.ipynb_checkpoints/é-checkpoint.ipynb", "lib/__pycache__/players.pyc")
    fill(tmp_path, "env/pyvenv.cfg", f"old-site/{MANIFEST}", "old-site/index.html", "out/CNAME")
    fill(tmp_path, "cat.txt", text=HEADER)
    (tmp_path / "dan").write_text(HEADER, "utf-16")
    (tmp_path / "link.txt").symlink_to(tmp_path / "ann.jsonl")
    (tmp_path / "broken.ipynb").symlink_to(tmp_path / "gone")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [file.as_posix() for file in files_to_publish(tmp_path, tmp_path / "out")] == public


def test_a_rebuild_removes_its_own_old_files_and_nobody_elses(tmp_path):
    output = fill(tmp_path / "site", "CNAME", ".git/HEAD", text="mine")
    replace_site(fill(tmp_path / "1", "index.html", "files/a/old.ipynb", "b/c/old.js"), output)
    fill(output, "files/a/notes.txt", text="mine")
    replace_site(fill(tmp_path / "2", "index.html", "files/new.ipynb", text="newer"), output)
    mine = {"CNAME", ".git/HEAD", "files/a/notes.txt"}
    assert files_in(output) == mine | {"index.html", "files/new.ipynb", MANIFEST, ".nojekyll"}
    assert {(output / name).read_text() for name in mine} == {"mine"}
    assert (output / "index.html").read_text() == "newer"
    assert not (output / "b").exists()


@pytest.mark.parametrize("name", ["index.html", "lab"])
def test_a_build_overwrites_nobody_elses_file(tmp_path, name):
    output = fill(tmp_path / "site", name, text="mine")
    with pytest.raises(SiteError, match=f"{name} is in the way"):
        replace_site(fill(tmp_path / "built", "a.js", "index.html", "lab/index.html"), output)
    assert files_in(output) == {name}
    assert (output / name).read_text() == "mine"


def test_a_damaged_list_of_files_removes_nothing_outside_the_site(tmp_path):
    other = fill(tmp_path, "other.txt") / "other.txt"
    output = fill(tmp_path / "site", MANIFEST, text=f"../other.txt\n{other}\n\n")
    replace_site(fill(tmp_path / "built", "index.html"), output)
    assert other.exists()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("missing", "missing is not a folder"),
        ("class/a.ipynb", "a.ipynb is not a folder"),
        ("journals", "holds no notebook"),
        ("class --output class", "which holds its notebooks"),
        ("class --output .", "which holds its notebooks"),
        ("class --output class/a.ipynb", "a.ipynb is not a folder"),
        ("many", "holds over 3 files"),
    ],
)
def test_a_mistaken_command_is_told_why(tmp_path, monkeypatch, arguments, reason):
    fill(tmp_path, "class/a.ipynb", "journals/ann.jsonl", *(f"many/{n}.ipynb" for n in range(4)))
    monkeypatch.setattr(contents, "MOST_FILES", 3)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=re.escape(reason)):
        main(arguments.split())
