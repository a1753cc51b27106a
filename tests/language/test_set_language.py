"""`set_language`, and a teacher's own .po file."""

import codecs
import threading

import pytest

from osmosis_widget import Game, OsmosisError, set_language
from osmosis_widget.engine.catalogues import LOCALE, browser_messages
from osmosis_widget.engine.formats.po_files import LARGEST_PO_FILE
from osmosis_widget.engine.language import ENGLISH, _, current_language, in_english
from tests.language.pseudo import english_in, write_pseudo_po

GAME = Game.from_position(["7H", "7S"], ["9S", "3C"], stock="2H 4H", rest="stock")
WAITS = "{card} has to wait: the row above has no {rank} yet."
TURN = "You can turn {count} card from the stock onto the waste."
TURNS = "You can turn {count} cards from the stock onto the waste."


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    set_language("en")


def po_text(translation, heading='"Language: it\\n"'):
    return f'msgid ""\nmsgstr {heading}\n\n# A note.\nmsgid "{WAITS}"\nmsgstr "{translation}"\n'


@pytest.fixture
def po(tmp_path):
    def write(content, name="mine.po"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_an_own_file_translates_what_it_has_and_leaves_the_rest_in_english(po):
    set_language(str(po(po_text("Manca {rank} più su per {card}."))))
    assert GAME.explain("9S").text == "Manca 9 più su per 9♠. Play 9♥ first."
    assert current_language().code == "it"
    set_language("en")
    assert GAME.explain("9S").text.startswith("9♠ has to wait")


def test_a_file_as_notepad_saves_it_reads_like_a_clean_one(po):
    text = po_text("Più {rank} {card}.").replace("\n", "\r\n").rstrip()
    set_language(po(codecs.BOM_UTF8 + text.encode(), "MINE.PO"))
    assert GAME.explain("9S").text.startswith("Più 9 9♠.")


def test_a_copy_of_the_template_is_all_english(po):
    english = GAME.explain("9S").text
    set_language(po((LOCALE / "osmosis.pot").read_bytes(), "pt_BR.po"))
    assert (GAME.explain("9S").text, _(""), current_language().code) == (english, "", "pt-BR")


def test_a_fuzzy_translation_is_not_used(po):
    set_language(po(po_text("{wrong}").replace("# A note.", "#, fuzzy")))
    assert GAME.explain("9S").text.startswith("9♠ has to wait")


@pytest.mark.parametrize(
    ("translation", "cause"),
    [
        ("{carta} {rank}", "has {carta}, but the English has {card}, {rank}"),
        ("{card}", "lacks {rank}"),
        ("{card.__class__} {card} {rank}", "has {card.__class__}"),
        ("{card:>999999} {card} {rank}", "has {card:>999999}"),
        ("{card} {rank} {}", "has {}"),
        ("{card} {rank", "has {,"),
    ],
)
def test_a_wrong_placeholder_is_refused_with_its_line_and_changes_nothing(po, translation, cause):
    with pytest.raises(OsmosisError) as refused:
        set_language(po(po_text(translation)))
    assert f"mine.po, line 6: the translation {cause}" in str(refused.value)
    assert current_language() is ENGLISH


def test_plurals_follow_the_files_own_rule_and_are_checked_form_by_form(po):
    text = (
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"\n\n'
        f'msgid "{TURN}"\nmsgid_plural "{TURNS}"\n'
        'msgstr[0] "jedna"\nmsgstr[1] "{count} karty"\nmsgstr[2] "{count} kart"\n'
    )
    set_language(po(text))
    said = [Game(1, rules).explain("draw").text for rules in ("classic", "draw-three")]
    assert said == ["jedna", "3 karty"]
    with pytest.raises(OsmosisError, match="line 8"):
        set_language(po(text.replace('"{count} kart"', '"{n} kart"')))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no messages"),
        ("Dear class,\nhello.", "line 1"),
        (po_text('a "quoted" {card} {rank}'), "line 6"),
        (po_text("{card} {rank} su")[:-2], 'line 6: the text must start and end with "'),
        (po_text("su {card} {rank}").replace('"su', "su"), "line 6: the text must start"),
        (po_text("più {card} {rank}").encode("cp1252"), "Save it as UTF-8"),
        (po_text("", '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"'), "Plural-Forms"),
        (po_text("", '"Plural-Forms: nplurals=2; plural=1/n;\\n"'), "Plural-Forms"),
        (b"#" * (LARGEST_PO_FILE + 1), "limit"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_the_cause(po, content, cause):
    with pytest.raises(OsmosisError, match=cause):
        set_language(po(content))


@pytest.mark.parametrize("language", ["it", "Spanish", "", None, 3])
def test_an_unknown_language_gets_a_list_of_the_known_ones(language):
    with pytest.raises(OsmosisError, match="'en', 'es', 'fr' or 'de'"):
        set_language(language)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(OsmosisError, match=r"none\.po cannot be opened"):
        set_language(tmp_path / "none.po")


def test_english_for_a_stored_value_does_not_reach_other_threads(tmp_path):
    set_language(write_pseudo_po(tmp_path))
    said = []
    other = threading.Thread(target=lambda: said.append(GAME.explain("9S").text))
    ready = threading.Event()
    starter = threading.Thread(target=lambda: (ready.wait(), other.start(), other.join()))
    starter.start()

    @in_english
    def store():
        assert GAME.explain("9S").text.startswith("9♠ has to wait")
        ready.set()
        starter.join()

    store()
    assert said and not english_in(*said)


def test_an_error_about_a_list_of_moves_or_a_saved_game_is_all_english():
    saved = Game(1).to_json().replace('"moves": []', '"moves": ["redeal"]')

    def errors():
        for call in (lambda: Game(1).play("draw redeal"), lambda: Game.from_json(saved)):
            with pytest.raises(OsmosisError) as refused:
                call()
            yield str(refused.value)

    english = list(errors())
    set_language("es")
    assert list(errors()) == english


def test_english_sends_the_browser_no_messages():
    assert browser_messages("table") == {"language": "en", "messages": {}}
