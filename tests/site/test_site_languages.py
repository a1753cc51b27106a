"""Which languages a site offers, and what is published for each."""

import json

import pytest

from osmosis_widget.engine.catalogues import LOCALE
from osmosis_widget.engine.language import ENGLISH, current_language
from osmosis_widget.site.front_page import table_picture
from osmosis_widget.site.languages import choose_languages, publish_languages
from osmosis_widget.site.steps import SiteError

BUILT_IN = {"en", *(file.stem for file in LOCALE.glob("*.po"))}


def write_po(path, play):
    path.write_text(f'msgid "Play"\nmsgstr "{play}"\n', "utf-8")
    return path


def published(site, languages):
    """The default, and each language's translations for the pages."""
    offer = json.loads(publish_languages(site, languages, table_picture))
    return offer["default"], {
        each["code"]: each["folder"]
        and json.loads((site / each["folder"] / "pages.json").read_bytes())["messages"]
        for each in offer["languages"]
    }


def test_a_site_offers_the_packages_languages_and_english_needs_no_file(tmp_path):
    default, messages = published(tmp_path, choose_languages())
    assert (default, messages.keys(), messages["en"]) == (None, BUILT_IN, None)
    assert current_language() is ENGLISH


def test_a_teacher_adds_a_language_or_replaces_one(tmp_path):
    files = [write_po(tmp_path / "nl.po", "Spelen"), write_po(tmp_path / "es.po", "¡A jugar!")]
    default, messages = published(tmp_path, choose_languages("nl", files))
    assert (default, messages.keys()) == ("nl", BUILT_IN | {"nl", "es"})
    assert (messages["nl"]["Play"], messages["es"]["Play"]) == ("Spelen", "¡A jugar!")
    assert messages["nl"]["Lessons"] == "Lessons"


def test_a_file_can_be_the_default(tmp_path):
    file = write_po(tmp_path / "nl.po", "Spelen")
    assert (
        choose_languages(str(file)).default == choose_languages(str(file), [file]).default == "nl"
    )


def test_a_wrong_language_stops_the_build_with_its_cause(tmp_path):
    (tmp_path / "other").mkdir()
    twins = [write_po(tmp_path / "nl.po", "Spelen"), write_po(tmp_path / "other/nl.po", "Speel")]
    for arguments, cause in [
        (("klingon",), "klingon.*es"),
        ((None, [tmp_path / "gone.po"]), "gone.po cannot be opened"),
        ((None, [write_po(tmp_path / "it.po", "Gioca {card}")]), "line"),
        ((None, twins), 'Two .po files are for the language "nl"'),
    ]:
        with pytest.raises(SiteError, match=cause):
            choose_languages(*arguments)
