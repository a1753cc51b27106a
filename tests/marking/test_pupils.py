"""Which files are whose, in each layout that a download comes in."""

import os
import sys

import pytest

from osmosis_widget.marking.hand_ins import files_of
from osmosis_widget.marking.pupils import pupils_in
from tests.marking.files import write_files, zipped

WORK = zipped({"class.ipynb": b"", "class-journal.jsonl": b""})
MOODLE = "{}_{}_assignsubmission_{}".format
#: Each layout's files, and how many files each pupil then has. A zip has two.
LAYOUTS = {
    "folders and zips": (
        ["a/x.jsonl", "a/more/y.jsonl", "a/z.zip", "b.zip", "b (1).zip", "c/", "p. 1.zip"],
        {"a": 4, "b": 4, "c": 0, "p. 1": 2},
    ),
    "the site's zips": (
        ["a b - my-work.zip", "A  B - my-work (1).zip", "a b - my-work 2/x", "c - d - my-work.zip"],
        {"A  B": 5, "c - d": 2},
    ),
    "loose files of the earlier Hand in": (
        [
            "Zoë - class.ipynb",
            "Zoe\u0308 - class-journal(1).jsonl.txt",
            "Zoë - Week 1 - rules.ipynb",
            "b - 7A - my-journal.jsonl",
            "b - 7B - class",
        ],
        {"b - 7A": 1, "b - 7B": 1, "Zoë": 3},
    ),
    "files that pupils named": (
        ["a.jsonl", "a.ipynb", "a_journal.jsonl", "class - b.ipynb", "c (7A).zip", "c (7B).zip"],
        {"a": 3, "b": 1, "c (7A)": 2, "c (7B)": 2},
    ),
    "files that nobody named": (
        ["a.zip", "class.ipynb", "class-journal.jsonl", "class-journal (1).jsonl"],
        {"(no name)": 2, "(no name) 1": 1, "a": 2},
    ),
    "Moodle": (
        [
            MOODLE("a b", 1, "file/x - my-work.zip"),
            MOODLE("a b", 1, "onlinetext_/onlinetext.html"),
            MOODLE("a b", 2, "file_/class.ipynb"),
            MOODLE("c_d", 3, "onlinetext/onlinetext.html"),
        ],
        {"a b (1)": 3, "a b (2)": 1, "c_d": 1},
    ),
    "Moodle without folders": (
        [
            MOODLE("a", 1, "file_x - class.ipynb"),
            MOODLE("a", 1, "file_y"),
            MOODLE("b", 2, "file_z.zip"),
        ],
        {"a": 2, "b": 2},
    ),
    "one name in two folders": (["a/x", "a (2)/x"], {"a": 1, "a (2)": 1}),
    "a folder round the class": (["all/week/a/x", "all/week/b.zip"], {"a": 1, "b": 2}),
    "a folder round loose files": (
        ["all/a.jsonl", "all/a.ipynb", "all/b.jsonl", "all/b.ipynb", "all/c.jsonl"],
        {"a": 2, "b": 2, "c": 1},
    ),
    "a folder round journals": (
        ["all/a.jsonl", "all/b.jsonl", "all/c.jsonl"],
        {"a": 1, "b": 1, "c": 1},
    ),
    "a folder beside a list": (["all/a/x", "all/b/x", "list.csv"], {"a": 1, "b": 1, "list.csv": 1}),
    "a folder round one of Moodle's": (["all/" + MOODLE("a", 1, "file/x"), "b"], {"a": 1, "b": 1}),
    "a class of one": (["a/home.jsonl", "a/school.jsonl", "a/work.zip"], {"a": 4}),
    "a name typed in two ways": (
        ["pupil-1/Pupil-1 B - class.ipynb", "pupil-1/p1 - my-work.zip"],
        {"pupil-1": 3},
    ),
    "notebooks with a dash": (["a/x - one.ipynb", "a/y - two.ipynb", "b/x"], {"a": 2, "b": 1}),
    "two groups": (
        [f"{group}/{name} - my-work.zip" for group, name in ("xa", "xb", "ya", "yc")],
        {"a (x)": 2, "a (y)": 2, "b": 2, "c": 2},
    ),
    "litter": (["a/x", "a/.DS_Store", "__MACOSX/a/._x", "b/x", "Thumbs.db"], {"a": 1, "b": 1}),
}


def counts(hand_ins):
    return {pupil.name: len(files_of(pupil)) for pupil in pupils_in(hand_ins)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_folder_and_its_zip_give_the_same_pupils(layout, tmp_path):
    names, expected = LAYOUTS[layout]
    files = {name: WORK if name.endswith(".zip") else b"" for name in names}
    (tmp_path / "download").write_bytes(zipped(files))
    assert counts(write_files(tmp_path / "folder", files)) == expected
    assert counts(tmp_path / "download") == expected


def test_the_download_can_lie_in_the_folder_still_zipped(tmp_path):
    download = zipped({"Task 1/a - my-work.zip": WORK, "Task 1/b/x": b""})
    assert counts(write_files(tmp_path, {"Task.zip": download})) == {"a": 2, "b": 1}


@pytest.mark.parametrize("inside", ["", "all/"])
@pytest.mark.parametrize("ending", ["/x.zip", " - my-work.zip"])
def test_the_download_can_lie_beside_its_unzipped_copy(inside, ending, tmp_path):
    files = {f"all/{name}{ending}": WORK for name in "ab"}
    files["all.zip"] = zipped({f"{inside}{name}{ending}": WORK for name in "ab"})
    assert counts(write_files(tmp_path, files)) == {"a": 4, "b": 4}


def test_a_zipped_folder_is_not_taken_for_a_pupil(tmp_path):
    write_files(tmp_path, {"in.zip": zipped({"in/a.jsonl": b"", "in/b.jsonl": b""})})
    assert counts(tmp_path / "in.zip") == {"a": 1, "b": 1}


@pytest.mark.parametrize("name", ["a.zip", "a - my-work.zip"])
def test_one_pupils_zip_can_be_marked_by_itself(name, tmp_path):
    assert counts(write_files(tmp_path, {name: WORK}) / name) == {"a": 2}


def test_names_in_zips_from_windows_and_from_a_mac(tmp_path):
    content = zipped({"Zo??\\x": b"", "Ren?/x": b"", "../../b/x": b""})
    content = content.replace(b"Zo??", "Zoë".encode()).replace(b"Ren?", "René".encode("cp437"))
    write_files(tmp_path, {"in.zip": content})
    assert counts(tmp_path / "in.zip") == {"b": 1, "René": 1, "Zoë": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_two_names_that_are_not_utf8_stay_two(tmp_path):
    write_files(tmp_path, {os.fsdecode(name): b"" for name in (b"Zo\xe9.jsonl", b"Zo\xeb.jsonl")})
    assert counts(tmp_path) == {"Zo\\xe9": 1, "Zo\\xeb": 1}
