import base64
import contextlib
import dataclasses
import io
import sys
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image

from osmosis_widget import Game, OsmosisError, hint, review, solve
from osmosis_widget.engine.display.picture import picture_bundle, picture_svg
from osmosis_widget.engine.display.text import table_text
from osmosis_widget.engine.display.wrapping import wrapped
from tests.support import PRESETS, endgame, greedy_game

GAME = Game.from_position(["7H 9H", "7S"], ["2C 9S"], waste="3C 4C")


def attributes(svg, name):
    return [node.get(name) for node in ElementTree.fromstring(svg).iter() if node.get(name)]


def test_the_picture_shows_the_face_up_cards():
    assert sorted(attributes(GAME.to_svg(), "data-card")) == ["4C", "7H", "7S", "9H", "9S"]


def test_a_mark_falls_on_the_card_or_on_its_slot():
    svg = GAME.to_svg(marks=["9♠, KH", "2C", "Reserve 1 draw", "slot 9♠"])
    assert attributes(svg, "data-mark") == [
        "9S",
        "slot 1 13",
        "slot 3 2",
        "reserve 1",
        "stock",
        "slot 2 9",
    ]


def test_a_caption_stays_text():
    svg = GAME.to_svg(caption="<script>'9♠' & \x00</script>")
    root = ElementTree.fromstring(svg)
    assert svg.isascii()
    assert "<script>'9♠' & \ufffd</script>" in [node.text for node in root.iter()]
    assert not [node for node in root.iter() if node.tag.endswith("script")]


@pytest.mark.parametrize("arguments", [{"marks": "1X"}, {"marks": 3}, {"caption": "x" * 501}])
def test_a_bad_mark_or_caption_is_refused(arguments):
    with pytest.raises(OsmosisError):
        GAME.to_svg(**arguments)


@pytest.mark.parametrize("thing", [GAME, GAME.state], ids=["game", "state"])
def test_a_notebook_gets_an_image_with_alt_text(thing):
    html = thing._repr_html_()
    assert html.startswith('<img src="data:image/svg+xml;base64,')
    assert "Row 1, hearts: 7, 9." in html
    assert "Reserve 1: 2 cards, 9 of spades." in html


def test_the_printed_table():
    assert str(GAME).splitlines()[:10] == [
        "Set position · Classic · 3/52 · pass 1 · playing",
        "",
        "         A   2   3   4   5   6   7   8   9  10   J   Q   K",
        "row 1    ○   ○   ○   ○   ○   ○  7♥   ○  9♥   ○   ○   ○   ○",
        "row 2    ·   ·   ·   ·   ·   ·  7♠   ·   ●   ·   ·   ·   ·",
        "row 3    ·   ·   ·   ·   ·   ·   ○   ·   ·   ·   ·   ·   ·",
        "row 4    ·   ·   ·   ·   ·   ·   ·   ·   ·   ·   ·   ·   ·",
        "",
        "reserve 1  ▒ 9♠",
        "reserve 2  empty",
    ]


def test_the_base_rank_is_told_in_every_form_without_assist():
    state = Game.from_position(["QH 2H"]).state
    svg = state.to_svg(assist=False)
    assert attributes(svg, "data-base") == ["12"]
    assert "Each row starts with its queen." in svg._repr_html_()
    assert "each row starts with its queen" in table_text(state, "playing", assist=False)


def test_without_assist_nothing_shows_what_fits():
    assert not set("○●") & set(table_text(GAME.state, "playing", assist=False))
    assert ("r='8'" in GAME.to_svg(), "r='8'" in GAME.to_svg(assist=False)) == (True, False)


@pytest.mark.parametrize("rules", PRESETS)
def test_no_form_depends_on_where_the_face_down_cards_lie(rules):
    state = Game(3, rules).state
    stock = (state.stock[0], *state.stock[:0:-1])
    piles = [pile if rules == "peek" else (*pile[-2::-1], pile[-1]) for pile in state.reserves]
    other = dataclasses.replace(state, stock=stock, reserves=tuple(piles))
    marks = state.stock[1:]
    assert (state.to_svg(marks), str(state)) == (other.to_svg(marks), str(other))


def test_four_colours_give_each_suit_its_own():
    state = Game.from_position(["7H", "7S", "7D", "7C"]).state
    inks = [set(attributes(state.to_svg(four_color=four), "color")) for four in (False, True)]
    assert list(map(len, inks)) == [2, 4]


def test_a_note_is_drawn_and_read_out():
    svg = picture_svg(GAME.state, "playing", (), "", True, note="Only <a> picture.")
    title, *others = [node.text for node in ElementTree.fromstring(svg).iter() if node.text]
    assert title.startswith("Only <a> picture. Osmosis table")
    assert "Only <a> picture." in others


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one\r\ntwo\n\nthree", ["one", "two", "", "three"]),
        ("one two three", ["one two", "three"]),
        ("あいうえおかきく", ["あいうえ", "おかきく"]),
        ("あいうえ。お", ["あいう", "え。お"]),
        ("WWWWWWW", ["WWWWW", "WW"]),
        ("9 あいうえお", ["9 あいう", "えお"]),
        ("e\u0301" * 8, ["e\u0301" * 7, "e\u0301"]),
        ("🎉🎉 👍🏽🎉", ["🎉🎉", "👍🏽🎉"]),
        ("🎉🎉 🇯🇵", ["🎉🎉", "🇯🇵"]),
    ],
)
def test_lines_break_by_width_and_where_the_text_does(text, lines):
    assert wrapped(text, 5) == lines


@pytest.mark.parametrize(
    "letters", ["W", "ŵ", "‱", "OQ ", "段の数字、", "Щж", "9♠ ", "—", "some words "]
)
def test_a_drawn_caption_stays_inside_the_picture(letters):
    svg = Game(1, "bridesmaids").to_svg(caption=(letters * 500)[:500])
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg))).convert("RGB")
    margin = image.crop((image.width - 10, 320, image.width - 2, image.height - 12))
    assert len(margin.getcolors()) == 1


def test_the_bundle_has_html_for_notebooks_and_a_small_png_for_paper():
    bundle = picture_bundle(GAME.to_svg())
    assert list(bundle) == ["text/html", "image/png"]
    png = base64.b64decode(bundle["image/png"])
    assert png == GAME.state._repr_png_()
    assert len(png) < 25_000
    assert Image.open(io.BytesIO(png)).width > 800


def test_without_the_rasteriser_the_html_is_left(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    assert list(picture_bundle(GAME.to_svg(caption="No rasteriser"))) == ["text/html"]


def test_without_pillow_there_is_still_a_png(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert GAME.to_svg(caption="No Pillow")._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp932"])
def test_printing_falls_back_to_letters(encoding):
    over = greedy_game(8)
    things = [GAME, GAME.state, GAME.explain("9S"), hint(GAME), solve(GAME), review(over)]
    output = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with contextlib.redirect_stdout(output):
        print(*things, things)
    printed = output.buffer.getvalue().decode(encoding)
    assert "9S can go to row 2, because 9H lies above it." in printed
    assert "?" not in printed
    assert "9♠" in GAME.explain("9S").text


@pytest.mark.parametrize("rules", PRESETS)
def test_a_view_prints_and_draws_as_its_game_does_but_for_the_status(rules):
    game = greedy_game(3, rules, until=lambda game: game.cursor == 12)
    assert str(game.view) == str(game.state).replace(" · playing", "")
    drawn = game.to_svg("stock", "Look").replace(" &#183; playing", "").replace(" playing,", "")
    assert game.view.to_svg("stock", "Look") == drawn
    assert game.view._repr_html_() == game.view.to_svg()._repr_html_()


def test_a_view_does_not_show_that_hidden_cards_have_lost_the_game():
    lost, playing = (
        endgame("draw-three", reserves=[reserve], stock=stock)
        for reserve, stock in [("2S 2C", "2H 3H 2D 3S 3D 3C"), ("2S 2C", "3H 2D 2H 3S 3D 3C")]
    )
    assert (lost.status, playing.status) == ("lost", "playing")
    assert (str(lost.view), lost.view.to_svg()) == (str(playing.view), playing.view.to_svg())
    assert "won" in str(greedy_game(1).view)


def test_the_unseen_line_is_drawn_where_the_table_has_it():
    def seen(rules):
        game = Game(8, rules)
        while game.state.stock:
            game.turn_stock()
        return game

    game = seen("classic")
    buried = sorted(
        f"{card.rank} {card.suit}" for pile in game.state.reserves for card in pile[:-1]
    )
    for thing in game, game.state, game.view:
        assert sorted(attributes(thing.to_svg(), "data-unseen")) == buried
    assert "Unseen: " in game._repr_html_()
    without = [Game(8).to_svg(), game.to_svg(assist=False), seen("peek").to_svg()]
    assert not [svg for svg in without if "nseen" in svg]


def test_the_unseen_line_does_not_tell_where_a_card_lies():
    def picture(*reserves):
        return Game.from_position(["7H"], reserves, redeals_used=1).to_svg()

    assert "data-unseen" in picture("2C 3D 9S", "4H KS")
    assert picture("2C 3D 9S", "4H KS") == picture("4H 2C 9S", "3D KS")
