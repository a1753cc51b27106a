from xml.etree import ElementTree

import pytest

from osmosis_widget import Game, OsmosisError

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
