"""Brings osmosis_widget/locale up to date with the source: python -m tests.language.catalogues

It writes the template and the list of the browser's messages, adds new messages to each language's
.po file and drops old ones, and compiles those files.
"""

import functools
import io
import json
import re
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "osmosis_widget/locale"
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
#: Each part of the product: its folder, the endings of its source files, and their language.
PARTS = {
    "python": ("osmosis_widget", {".py"}, "python"),
    "table": ("js/src", {".ts"}, "javascript"),
    "site": ("js/site", {".ts", ".js", ".html"}, "javascript"),
}
SCRIPT_OPTIONS = {"jsx": False, "template_string": True, "parse_template_string": True}
TEMPLATE_HEADING = """\
# The sentences of Osmosis. To translate them, copy this file to one that ends in .po, and fill in
# each msgstr. Keep every {placeholder} as it is. What you leave empty stays in English."""


def source_files(part):
    folder, endings, _ = PARTS[part]
    return sorted(file for file in (ROOT / folder).rglob("*") if file.suffix in endings)


@functools.cache
def messages_in(part):
    """The file, the English, the notes for translators and the context of each message."""
    return [
        (file.relative_to(ROOT).as_posix(), english, notes, context)
        for file in source_files(part)
        for _, english, notes, context in extract_from_file(
            in_page if file.suffix == ".html" else PARTS[part][2],
            file,
            KEYWORDS,
            ["Translators:"],
            SCRIPT_OPTIONS,
            True,
        )
    ]


def in_page(file, *_, options):
    """An extractor for Babel. It finds the text that js/site/page_text.ts translates."""
    marked = r' data-translate>\s*([^<]*?)\s*<| (?:alt|aria-label)="([^"]+)"'
    for text, attribute in re.findall(marked, file.read().decode()):
        yield 1, "_", text or attribute, []


def template():
    catalogue = Catalog(header_comment=TEMPLATE_HEADING, fuzzy=False)
    for part in PARTS:
        for file, english, notes, context in messages_in(part):
            catalogue.add(english, locations=[(file, None)], auto_comments=notes, context=context)
    for message in catalogue:
        # Babel takes "{number}% of" for a C-style placeholder.
        message.flags.discard("python-format")
    return catalogue


def po_bytes(catalogue, code="", plural_rule="nplurals=2; plural=(n != 1);"):
    """The catalogue under a heading with no dates, so that the same source gives the same file."""
    heading = [
        catalogue.header_comment,
        'msgid ""',
        'msgstr ""',
        '"Project-Id-Version: osmosis-widget\\n"',
        f'"Language: {code}\\n"',
        f'"Plural-Forms: {plural_rule}\\n"',
        '"MIME-Version: 1.0\\n"',
        '"Content-Type: text/plain; charset=UTF-8\\n"',
        '"Content-Transfer-Encoding: 8bit\\n"',
        "\n",
    ]
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return "\n".join(heading).encode() + body.getvalue().rstrip() + b"\n"


def browser_list():
    """The context, the English and its plural, for each message that a script looks up."""
    listed = {}
    for part in ("table", "site"):
        forms = {
            (context or "", *((english, "") if isinstance(english, str) else english))
            for _, english, _, context in messages_in(part)
        }
        listed[part] = sorted(forms)
    return (json.dumps(listed, ensure_ascii=False, indent=1) + "\n").encode()


def updated(path):
    """A language's catalogue, with the messages of today's source."""
    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    catalogue.update(template(), no_fuzzy_matching=True, update_header_comment=False)
    for message in catalogue:
        message.flags.discard("python-format")
    return catalogue


def mo_bytes(catalogue):
    # With today's date in its heading, the file would change at every run.
    catalogue.creation_date = catalogue.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def wanted_files():
    """What each file in the folder should hold."""
    files = {"osmosis.pot": po_bytes(template()), "browser.json": browser_list()}
    for path in sorted(LOCALE.glob("*.po")):
        catalogue = updated(path)
        files[path.name] = po_bytes(catalogue, path.stem, catalogue.plural_forms)
        files[f"{path.stem}.mo"] = mo_bytes(catalogue)
    return files


if __name__ == "__main__":
    LOCALE.mkdir(exist_ok=True)
    for name, content in wanted_files().items():
        (LOCALE / name).write_bytes(content)
