"""The catalogues are up to date with the source, and complete."""

import ast
import functools
import io
import re

import pytest
from babel.messages.mofile import read_mo

from osmosis_widget import Game, set_language
from osmosis_widget.engine.catalogues import LANGUAGES, LOCALE
from osmosis_widget.engine.formats.po_files import compile_po
from osmosis_widget.engine.language import current_language
from tests.language import catalogues

TRANSLATED = [code for code in LANGUAGES if code != "en"]
CARDS = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
wanted_files = functools.cache(catalogues.wanted_files)


def compiled_messages(content):
    """Without the heading, which names Babel's version."""
    return [
        (each.context, each.id, each.string) for each in read_mo(io.BytesIO(content)) if each.id
    ]


def test_no_file_is_stale():
    assert {path.name for path in LOCALE.iterdir()} == set(wanted_files())
    for name, wanted in wanted_files().items():
        read = compiled_messages if name.endswith(".mo") else bytes
        is_fresh = read((LOCALE / name).read_bytes()) == read(wanted)
        assert is_fresh, f"{name} is stale: run python -m tests.language.catalogues"


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_and_keeps_placeholders_and_cards(code):
    path = LOCALE / f"{code}.po"
    assert compile_po(path)[0] == code
    assert "Model-translated: no native speaker has checked it" in path.read_text("utf-8")
    for message in catalogues.updated(path):
        if message.id:
            english = message.id[0] if message.pluralizable else message.id
            forms = message.string if message.pluralizable else [message.string]
            assert all(forms) and not message.fuzzy, english
            assert set(CARDS.findall(forms[0])) == set(CARDS.findall(english)), english


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_language_can_be_set_by_its_code(code):
    english = Game(1).explain("KH").text
    set_language(code)
    try:
        said = Game(1).explain("KH").text
        assert (current_language().code, said[:3]) == (code, "K♥ ") and said != english
    finally:
        set_language("en")


def test_no_message_is_made_by_an_f_string():
    for file in catalogues.source_files("python"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalogues.KEYWORDS:
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp), ast.unparse(node)


@pytest.mark.parametrize("part", ["table", "site"])
def test_the_extraction_misses_no_message_of_a_script(part):
    """Babel reads TypeScript as JavaScript, and would skip what it misreads without a word."""
    extracted = {english for _, english, _, _ in catalogues.messages_in(part)}
    for file in catalogues.source_files(part):
        written = re.findall(r'(?<![\w`])_\(\s*"([^"\\]+)"\s*[,)]', file.read_text("utf-8"))
        assert set(written) <= extracted, file
