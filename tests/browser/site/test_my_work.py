"""The My work dialog, on the front page: what it loads, what it refuses, and what it clears."""

import io
import json
import re
import zipfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from osmosis_widget import LESSONS
from osmosis_widget.journal.facts import FORMAT, HEADER
from tests.browser.site.visiting import (
    PHONE,
    PSEUDO,
    SITE,
    axe_violations,
    button,
    clear_from,
    download,
    download_from,
    journal_in,
    link,
    live_table,
    load,
    moves_in,
    my_work,
    pick,
    sources_in,
    stored_text,
    visitor,
    without_python,
)
from tests.language.pseudo import english_in, pseudo
from tests.release import surface

RELEASE = Path(surface.__file__).parent
#: What that release's site stored in Chromium, and what its Hand in gave, without the outputs.
AD321FD = json.loads((RELEASE / "site/ad321fd.json").read_bytes())
HANDED_IN = {name: text.encode() for name, text in AD321FD["hand in"].items()}
ANSWER = "Seed 7: ♥ had 60%."
JOURNAL = HANDED_IN["pupil-1 - my-journal.jsonl"]
NOTEBOOK = HANDED_IN["pupil-1 - class.ipynb"]

EXPOSE_WORKER = """Worker = class extends Worker {
    constructor(...given) { window.python = super(...given) }
}"""
FILL_DATABASE = """([site, {version, stores}]) => new Promise(resolve => {
    const request = indexedDB.open(`JupyterLite Storage - /${encodeURI(site)}/`, version);
    request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of Object.entries(records)) store.put(value, key);
        }
    };
    request.onsuccess = () => resolve(request.result.close());
})"""
READ_DATABASE = """async site => {
    const done = asked => new Promise(resolve => asked.onsuccess = () => resolve(asked.result));
    const database = await done(indexedDB.open(`JupyterLite Storage - /${encodeURI(site)}/`));
    const read = name => done(database.transaction(name).objectStore(name).getAll());
    const stores = await Promise.all([...database.objectStoreNames].map(read));
    database.close();
    return JSON.stringify(stores.flat());
}"""


@contextmanager
def front_page(browser, address, *, used=False, python=False, **options):
    """The front page on a phone. A `used` browser holds what release ad321fd left in it."""
    with visitor(browser, address, viewport=PHONE, **options) as context:
        page = context.new_page()
        if not python:
            without_python(page)
        page.add_init_script(EXPOSE_WORKER)
        if used:
            page.goto("api/contents/all.json")
            for site in (SITE, "another"):
                page.evaluate(FILL_DATABASE, [site, AD321FD["database"]])
        page.goto("")
        yield page


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def notebook_of(source):
    cell = nbformat.v4.new_code_cell(source)
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()


def names_in(zip_file):
    with zipfile.ZipFile(zip_file) as archive:
        return sorted(archive.namelist())


def assert_is_the_released_work(work):
    assert names_in(work) == ["class-journal.jsonl", "class.ipynb", "my-journal.jsonl"]
    assert ANSWER in sources_in(work, "class.ipynb")
    assert moves_in(journal_in(work, "class-journal.jsonl")) == [3]
    assert moves_in(journal_in(work)) == [2]
    assert [row.completed for row in journal_in(work).lessons] == [True]


def assert_fits_and_is_accessible(dialog):
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    assert axe_violations(dialog.page) == []


def test_what_release_ad321fd_stored_opens_whole_and_a_move_is_stored_before_it_is_shown(
    browser, address
):
    with front_page(browser, address, used=True, python=True) as page:
        assert_is_the_released_work(download(page))
        link(page, "Take the lessons").click()
        expect(live_table(page).root).to_contain_text(f"1 of {len(LESSONS)} done")
        link(page, "Play").click()
        table = live_table(page)
        table.expect_played("KS")
        # As if the tab were discarded in the very task that shows the move.
        table.root.evaluate(
            """root => new MutationObserver(() => {
                if (root.textContent.includes("3 moves")) python.terminate();
            }).observe(root, {subtree: true, childList: true, characterData: true})"""
        )
        table.click("draw")
        table.expect_moves(3)
        assert moves_in(journal_in(download(page))) == [3]


@pytest.mark.parametrize(
    "files",
    [
        HANDED_IN,
        {"work.zip": zipped(HANDED_IN)},
        {
            "pupil-1 - class (1)": b"\xef\xbb\xbf" + NOTEBOOK,
            "my-journal.jsonl.txt": JOURNAL.decode().replace("\n", "\r\n").encode("utf-16"),
            "class-journal(2).jsonl": HANDED_IN["pupil-1 - class-journal.jsonl"].strip(),
        },
        {
            "Archive": zipped(
                {
                    f"pupil-1 - my-work/{name.removeprefix('pupil-1 - ')}": data
                    for name, data in HANDED_IN.items()
                }
                | {"__MACOSX/._class.ipynb": b"\0", "pupil-1 - my-work/.DS_Store": b"\0"}
            )
        },
    ],
    ids=["as given", "zipped", "renamed and saved again", "unpacked and zipped again"],
)
def test_the_files_that_hand_in_gave_load(browser, address, files):
    with front_page(browser, address) as page:
        load(page, files)
        assert_is_the_released_work(download(page))


def test_work_is_mixed_only_on_request_and_nothing_is_lost(browser, address):
    old = json.loads((RELEASE / "31b3ac1.json").read_bytes())["journal"]
    files = {
        "my-journal.jsonl": old["text"],
        "class.ipynb": notebook_of("mine"),
        "week 1/é.bin": bytes(range(256)),
    }
    theirs = {"pupil-2 - my-work (1).zip": zipped(files)}
    with front_page(browser, address, used=True) as page:
        before = page.evaluate(READ_DATABASE, SITE)
        dialog = my_work(page)
        assert_fits_and_is_accessible(dialog)
        pick(dialog, theirs)
        expect(dialog).to_contain_text("already holds other work")
        assert_fits_and_is_accessible(dialog)
        button(dialog, "Cancel").click()
        assert page.evaluate(READ_DATABASE, SITE) == before

        pick(dialog, theirs)
        button(dialog, "Mix the two").click()
        expect(page.get_by_role("alert")).to_contain_text("kept as class (my copy).ipynb")
        dialog = my_work(page)
        expect(dialog.get_by_label("Your name")).to_have_value("pupil-2")
        work = download_from(dialog, "Zoë 2/B")
        assert work.name == "Zoë 2_B - my-work.zip"
        assert sources_in(work, "class.ipynb") == ["mine"]
        assert ANSWER in sources_in(work, "class (my copy).ipynb")
        assert zipfile.Path(work, "week 1/é.bin").read_bytes() == bytes(range(256))
        assert sorted(moves_in(journal_in(work))) == [2, 19, 106, 107]
        assert journal_in(work).problems == []

        # Its own download holds nothing that the browser lacks.
        button(dialog, "Close").click()
        load(page, work)
        again = download(page)
        assert names_in(again) == names_in(work)
        with zipfile.ZipFile(again) as archive:
            edition = archive.getinfo("class (my copy).ipynb").comment.decode()
        assert edition == AD321FD["database"]["stores"]["files"]["class.ipynb"]["edition"]


def test_a_wrong_or_damaged_file_is_refused_with_its_cause_and_changes_nothing(browser, address):
    whole = zipped({"my-journal.jsonl": JOURNAL}, zipfile.ZIP_STORED)
    newer = JOURNAL.replace(b'"format": 2', f'"format": {FORMAT + 1}'.encode())
    causes = [
        ("<b>photo.png", b"\x89PNG\r\n", "<b>photo.png is not an Osmosis journal or a notebook"),
        ("data.jsonl", b'{"a": 1}\n', "is not an Osmosis journal"),
        ("empty.jsonl", b"", "is empty"),
        ("newer.jsonl", newer, "newer version"),
        ("noise.jsonl", f"{HEADER}\n%$#\n".encode(), "too damaged"),
        ("pretty.jsonl", json.dumps(json.loads(HEADER), indent=1).encode(), "too damaged"),
        ("class.ipynb", NOTEBOOK[:-99], "damaged or cut short"),
        ("short.zip", whole[:-30], "damaged or cut short"),
        ("changed.zip", whole.replace(b"KS", b"QS"), "damaged or cut short"),
        ("climbs.zip", zipped({"../my-journal.jsonl": JOURNAL}), "damaged"),
        ("half.zip", zipped({"a.jsonl": JOURNAL, "b.ipynb": b"{"}), "b.ipynb is damaged"),
        ("swap.zip", zipped({"my-journal.jsonl": b"?", "a.ipynb": NOTEBOOK}), "not an Osmosis"),
        ("essay.docx", zipped({"word/document.xml": b"<a/>"}), "holds no Osmosis journal"),
        ("many.zip", zipped(dict.fromkeys(map(str, range(2001)), b"")), "too large"),
        ("huge.zip", zipped({"a": bytes(100_000_001)}), "too large"),
    ]
    with front_page(browser, address, used=True) as page:
        before = page.evaluate(READ_DATABASE, SITE)
        dialog = my_work(page)
        for name, content, cause in causes:
            pick(dialog, {"sound.ipynb": notebook_of("1"), name: content})
            expect(dialog.get_by_role("alert")).to_contain_text(cause)
            expect(dialog.get_by_role("alert")).to_contain_text("Nothing was changed.")
        assert page.evaluate(READ_DATABASE, SITE) == before


def test_a_journal_with_a_torn_line_loads_and_says_so(browser, address):
    with front_page(browser, address) as page:
        load(page, {"my-journal.jsonl": JOURNAL[:-20]})
        expect(page.get_by_role("alert")).to_contain_text("1 damaged line")
        with pytest.warns(UserWarning, match="Line 9 was skipped"):
            assert moves_in(journal_in(download(page))) == [2]


def test_clearing_offers_the_download_and_empties_this_site_only(browser, address):
    with front_page(browser, address, used=True) as page:
        page.evaluate("void (navigator.storage.persist = async () => window.hasAsked = true)")
        dialog = my_work(page)
        assert page.evaluate("window.hasAsked")
        button(dialog, "Clear this browser").click()
        assert_fits_and_is_accessible(dialog)
        button(dialog, "Download").click()
        expect(dialog.get_by_role("alert")).to_contain_text("Type your name")
        assert_is_the_released_work(download_from(dialog, "pupil-1"))
        button(dialog, "Cancel").click()
        assert stored_text(page, "class.ipynb")

        clear_from(dialog)
        assert "class" not in page.evaluate(READ_DATABASE, SITE)
        assert "pupil-1" not in page.evaluate("JSON.stringify(localStorage)")
        assert ANSWER in page.evaluate(READ_DATABASE, "another")
        expect(my_work(page)).to_contain_text("no work in this browser")


def test_every_step_is_translated_and_fits_a_phone(browser, address):
    def press(label):
        button(page, pseudo(label)).last.click()

    def check(part, sentence):
        expect(part).to_contain_text(pseudo(sentence)[:-1])
        text = re.sub(r"\S+( \(my copy\))?\.(ipynb|jsonl|zip)|[AP]M", "", part.inner_text())
        assert english_in(text) == []
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
        assert part.bounding_box()["width"] <= PHONE["width"]

    def choose(name, content):
        dialog.locator("[type=file]").set_input_files(
            {"name": name, "mimeType": "", "buffer": content}
        )

    with front_page(browser, address, used=True, locale=PSEUDO) as page:
        dialog = page.get_by_role("dialog")
        press("My work")
        press("Download")
        check(dialog, "Type your name first.")
        choose("a.zip", b"?")
        check(dialog, "Nothing was changed.")
        press("Clear this browser")
        check(dialog, "Clear this browser?")
        press("Cancel")
        choose("class.ipynb", notebook_of("1"))
        check(dialog, "This browser already holds other work")
        press("Mix the two")
        check(page.locator(".site-notices"), "Your work is loaded.")
