"""What a site publishes, and what a build may touch. The browser's tests run a built one."""

import json
import re
import shutil
import signal
import socket
import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import run
from osmosis_widget import OsmosisWidget
from osmosis_widget.command.main import main
from osmosis_widget.site import build, contents, lite_internals
from osmosis_widget.site.contents import choose_contents, files_to_publish
from osmosis_widget.site.front_page import list_item
from osmosis_widget.site.hosting import add_web_config, check_git_keeps
from osmosis_widget.site.notebooks import read_notebook
from osmosis_widget.site.output import MANIFEST, files_in, replace_site
from osmosis_widget.site.packages import write_wheel
from osmosis_widget.site.play_downloads import pack_for_playing
from osmosis_widget.site.serving import serve
from osmosis_widget.site.steps import SiteError

ONLINE = {"self_contained": False}


def fill(folder, *names, text="made"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_nothing_personal_hidden_or_generated_is_published(tmp_path):
    public = ["Untitled.ipynb", "lib/players.py", "week 1/deal.json", "week 1/é.ipynb"]
    fill(
        tmp_path,
        *public,
        "pupil-1.jsonl",
        "week 1/PUPIL-2.JSONL",
        "pupil-1.jsonl.bak",
        ".env",
        ".git/HEAD",
    )
    fill(tmp_path, "week 1/.ipynb_checkpoints/é-checkpoint.ipynb", "lib/__pycache__/players.pyc")
    fill(tmp_path, "env/pyvenv.cfg", f"old-site/{MANIFEST}", "old-site/index.html", "out/CNAME")
    table = OsmosisWidget(seed=1, journal=tmp_path / "renamed.txt")
    table.game.play("draw")
    table.close()
    (tmp_path / "edited").write_text((tmp_path / "renamed.txt").read_text(), "utf-16")
    (tmp_path / "link.txt").symlink_to(tmp_path / "pupil-1.jsonl")
    (tmp_path / "broken.ipynb").symlink_to(tmp_path / "gone")
    (tmp_path / "loop").symlink_to(tmp_path)
    published, left_out = files_to_publish(tmp_path, tmp_path / "out")
    assert published == public
    assert left_out["renamed.txt"] == left_out["week 1/PUPIL-2.JSONL"] == "it is a journal"


def test_marking_in_the_same_folder_publishes_no_pupils_work_or_marks(tmp_path):
    fill(tmp_path, "class.ipynb", "marking.ipynb", "Hand-ins/pupil-1.ipynb", "week 1/marks.csv")
    fill(tmp_path, *(others := {"marks.xlsx", "hand-ins.zip", "pupil-1 - my-work (1).zip"}))
    published, left_out = files_to_publish(tmp_path, tmp_path / "out")
    assert published == ["class.ipynb"]
    assert set(left_out) == {"marking.ipynb", "Hand-ins", "week 1/marks.csv", *others}


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode()


@pytest.mark.parametrize("repository", ["around", "itself", "none", "one that ignores it"])
def test_what_git_ignores_is_left_out(tmp_path, repository):
    folder = fill(tmp_path / "class", "a.ipynb", "marks.csv", "data.csv", "keys/1.txt", "w/:é*.csv")
    fill(folder, ".gitignore", text="*.csv\n!data.csv\nkeys/\n")
    if repository != "none":
        git(folder if repository == "itself" else tmp_path, "init")
    if repository == "one that ignores it":
        fill(tmp_path, ".gitignore", text="class/")
    published, left_out = files_to_publish(folder, tmp_path / "out")
    assert published == ["a.ipynb", "data.csv"]
    assert left_out == dict.fromkeys(["keys", "marks.csv", "w/:é*.csv"], "git ignores it")


def test_the_rules_of_an_outer_and_an_inner_repository_count(tmp_path):
    folder = fill(tmp_path / "class", "a.ipynb", "marks.csv", "inner/key.txt", "inner/b.txt")
    git(tmp_path, "init")
    git(folder / "inner", "init")
    fill(tmp_path, ".gitignore", text="marks.csv")
    fill(folder, "inner/.git/info/exclude", text="key.txt")
    assert files_to_publish(folder, tmp_path / "out")[0] == ["a.ipynb", "inner/b.txt"]


def test_without_git_nothing_that_it_might_ignore_is_published(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert files_to_publish(fill(tmp_path, "a.ipynb"), tmp_path / "out")[0] == ["a.ipynb"]
    with pytest.raises(SiteError, match="Install git"):
        files_to_publish(fill(tmp_path, ".gitignore"), tmp_path / "out")


def notebook_text(markdown="", code="", outputs=(), **metadata):
    cells = [
        {"cell_type": "code", "source": code, "outputs": list(outputs)},
        {"cell_type": "markdown", "source": markdown.splitlines(keepends=True)},
    ]
    return json.dumps({"cells": cells, "metadata": metadata})


def notebook_of(folder, *arguments, **keywords):
    text = notebook_text(*arguments, **keywords)
    return read_notebook(fill(folder, "week 1.ipynb", text=text) / "week 1.ipynb")


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ("Hello\n\n## In C# ##\n# Later", "In C#"),
        ("```\n# a comment\n```\nUnderlined\n===", "Underlined"),
        ("#hashtag", "week 1"),
        ("# **Week 1**: `hint` &amp; [odds](x.html)", "Week 1: hint & odds"),
        ("<!--\n# To do\n<h1>No</h1> -->\n\n# a <b>c</b> < d", "a <b>c</b> < d"),
        ("<center>\n<h1 id='a'>In <i>HTML</i></h1></center>\n\n## Later", "In HTML"),
    ],
)
def test_a_notebook_is_listed_by_its_first_heading(tmp_path, markdown, title):
    assert notebook_of(tmp_path, markdown, code="# a comment").title == title


def test_a_title_and_a_file_name_stay_text(tmp_path):
    notebook = notebook_of(tmp_path, "# Heading", title="<b>$notebooks</b>")
    assert list_item('"><i>&.ipynb', notebook) == (
        '<li><a href="notebooks/index.html?path=%22%3E%3Ci%3E%26.ipynb">'
        "&lt;b&gt;$notebooks&lt;/b&gt;</a><small>&quot;&gt;&lt;i&gt;&amp;.ipynb</small></li>"
    )


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', "[" * 100_000], ids=range(4))
def test_a_damaged_notebook_is_listed_by_its_name_with_a_warning(tmp_path, text):
    chosen = choose_contents(fill(tmp_path, "a.ipynb", text=text), tmp_path / "out", **ONLINE)
    assert chosen.notebooks["a.ipynb"].title == "a"
    assert chosen.warnings == ["a.ipynb cannot be read as a notebook, and may not open."]


def test_only_a_change_of_text_makes_a_new_edition(tmp_path):
    first = notebook_of(tmp_path, code="1").edition
    assert notebook_of(tmp_path, code="1", outputs=[{"text": "1"}]).edition == first
    assert notebook_of(tmp_path, code="2").edition != first


def test_a_name_that_jupyterlite_cannot_open_is_changed(tmp_path):
    names = ["a: b/why?.ipynb", "week #2.ipynb", "week #10: 5%.ipynb"]
    fill(tmp_path, *names, text=notebook_text())
    chosen = choose_contents(tmp_path, tmp_path / "out", **ONLINE)
    assert list(chosen.files) == ["a_ b/why_.ipynb", "week _2.ipynb", "week _10: 5_.ipynb"]
    assert chosen.notebooks["week _2.ipynb"].title == "week #2"
    assert "week #2.ipynb, so it is now week _2.ipynb" in chosen.warnings[1]
    fill(tmp_path, "week _2.ipynb", text=notebook_text())
    with pytest.raises(SiteError, match=r"would both be week _2\.ipynb"):
        choose_contents(tmp_path, tmp_path / "out", **ONLINE)


def test_the_default_site_has_only_what_pupils_can_run(tmp_path):
    for_pupils = ["play.ipynb", "learn.ipynb", "class.ipynb", "script.ipynb"]
    assert list(choose_contents(None, tmp_path, self_contained=True).files) == for_pupils
    assert list(choose_contents(None, tmp_path, **ONLINE).files) == [*for_pupils, "odds.ipynb"]


@pytest.mark.parametrize("folder", ["repo", "repo/site"])
def test_a_build_warns_if_git_would_leave_part_of_the_site_out(tmp_path, folder):
    git(fill(tmp_path / "repo", ".gitignore", text="*.csv"), "init")
    output = fill(tmp_path / "repo/site", "marks.csv")
    replace_site(fill(tmp_path / "built", "index.html", "pypi/a.whl"), output)
    assert check_git_keeps(output) == []
    fill(tmp_path / folder, ".gitignore", text="*.whl")
    (warning,) = check_git_keeps(output)
    assert "git ignores 1 of the site's files, such as pypi/a.whl" in warning


def test_a_build_says_what_github_pages_needs_and_what_it_lacks(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "build_jupyterlite", lambda _, work, **__: fill(work, "index.html"))
    for step in ("add_front_page", "keep_pages_current"):
        monkeypatch.setattr(build, step, lambda *_, **__: None)
    main(["site", "--self-contained", f"--output={tmp_path}"])
    said = capsys.readouterr().out
    assert all(words in said for words in (".nojekyll", "no pandas", "odds.ipynb (it needs"))
    assert (tmp_path / ".nojekyll").exists()


def test_iis_is_told_of_every_kind_of_file_once(tmp_path):
    names = ["a.JS", "b.js", "c.whl", "d.wasm", "files/LICENCE", "files/e.ipynb", "files/f.r&d"]
    assert add_web_config(fill(tmp_path / "built", *names), tmp_path / "out") == []
    (entries,) = ElementTree.parse(tmp_path / "built/web.config").iter("staticContent")
    kinds = [".", ".ipynb", ".js", ".r&d", ".wasm", ".whl"]
    assert [(entry.tag, entry.get("fileExtension")) for entry in entries] == [
        (tag, kind) for kind in kinds for tag in ("remove", "mimeMap")
    ]
    types = {entry.get("fileExtension"): entry.get("mimeType") for entry in entries}
    assert (types[".js"], types[".wasm"]) == ("text/javascript", "application/wasm")


def test_only_a_builds_own_web_config_is_replaced(tmp_path):
    built, output = fill(tmp_path / "built", "a.js"), tmp_path / "site"
    for _ in range(2):
        assert add_web_config(built, output) == []
        replace_site(built, output)
    (warning,) = add_web_config(fill(tmp_path / "2", "a.js"), fill(tmp_path / "own", "web.config"))
    assert "Your own web.config is kept" in warning
    assert files_in(tmp_path / "2") == {"a.js"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="It needs actionlint.")
def test_the_workflow_for_github_pages_is_valid():
    subprocess.run(["actionlint", run.ROOT / "docs/publish.yml"], check=True)


def test_a_browser_gets_only_the_parts_of_the_package_that_it_uses(tmp_path):
    def parts(archive):
        paths = [name.split("/") for name in ZipFile(archive).namelist()]
        return {path[1] for path in paths if path[0] == "osmosis_widget"}

    in_notebooks = parts(write_wheel("osmosis_widget", tmp_path))
    assert in_notebooks.isdisjoint({"site", "command", "examples", "__pycache__"})
    for_playing = BytesIO(pack_for_playing())
    assert in_notebooks - parts(for_playing) == {"marking"}
    assert not [name for name in ZipFile(for_playing).namelist() if re.search(r"\.(po|mo)", name)]


def test_a_rename_that_changes_only_case_is_rebuilt(tmp_path):
    """Hard links stand in for a disk that ignores case, where both names find the one file."""
    output = tmp_path / "site"
    replace_site(fill(tmp_path / "1", "files/week.ipynb"), output)
    if not (output / "files/Week.ipynb").exists():
        (output / "files/Week.ipynb").hardlink_to(output / "files/week.ipynb")
    replace_site(fill(tmp_path / "2", "files/Week.ipynb", text="newer"), output)
    assert {file.name: file.read_text() for file in (output / "files").iterdir()} == {
        "Week.ipynb": "newer"
    }


@pytest.mark.parametrize(
    "step",
    [
        lite_internals.check_storage,
        lite_internals.explain_lost_widgets,
        lite_internals.answer_for_missing_files,
        lite_internals.join_printed_lines,
        lite_internals.root_configuration,
        lite_internals.fingerprint_scripts,
        lambda site: lite_internals.put_first(site / "index.html", "<p>"),
        lambda site: lite_internals.list_editions(site, {"a.ipynb": "1"}),
        lambda site: lite_internals.add_to_pages(site, script="a.js", stylesheet="a.css", meta=""),
    ],
)
def test_a_jupyterlite_that_has_changed_stops_the_build(tmp_path, step):
    fill(tmp_path, "index.html", "build/a.js", "notebooks/index.html", "lab/index.html")
    fill(tmp_path, "jupyter-lite.json")
    with pytest.raises(SiteError, match="JupyterLite has changed: the build cannot find"):
        step(tmp_path)


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(SiteError, match="--port"):
        serve(tmp_path, other.getsockname()[1])


@pytest.mark.skipif(sys.platform == "win32", reason="There, os.kill would end the tests.")
def test_run_py_leaves_ctrl_c_to_the_program_that_it_waits_for():
    program = f"import os; os.kill(os.getppid(), {signal.SIGINT:d}); raise SystemExit(3)"
    assert run.wait_for([sys.executable, "-c", program]) == 3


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
    fill(
        tmp_path, "class/a.ipynb", "journals/pupil-1.jsonl", *(f"many/{n}.ipynb" for n in range(4))
    )
    monkeypatch.setattr(contents, "MOST_FILES", 3)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=re.escape(reason)):
        main(["site", *arguments.split()])
