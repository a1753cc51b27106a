"""Links to games: the form that is promised for ever, and links as chat apps hand them on."""

import zlib

import pytest

from osmosis_widget import Game, OsmosisError, Rules
from osmosis_widget.engine.formats.links import MOST_MOVES, read_link, write_link
from osmosis_widget.engine.game import history_of
from tests.support import ALL_RULES, draw_on_choice, endgame, greedy_game


def link_to(game):
    return write_link(history_of(game))


def after(game, moves):
    game.play(moves)
    return game


def assert_opens(link, game):
    opened = read_link(link)
    assert (opened.seed, opened.start, opened.line) == (game.seed, game.start, game.moves)


def checked(fields):
    return f"?check={zlib.crc32(fields.encode()):08x}&{fields}"


WON = (
    "?check=2626a9fa&seed=5367&moves="
    "lPe1f2Y2i4R2V3a1m1h1Z1b3O1g3CLBI2NA1T1pny1S1ErvdQjDMoW1kX1UHuzK1q1Jw2x1G1F1s1t"
)
OWN_RULES = "?check=585263fa&seed=3&rules=draw-3.redeals-2.reserves-0&moves=1"
POSITION = (
    "?check=3523e571&position=gabcdefhijklm-GABCDEFHIJKLM.rR---.t.TNOPQSUVWXYZnopqsuvwxyz.0"
    "&rules=redeals-2.peek-1&moves=1T"
)
PINNED = {
    "?check=af10c736&seed=17": Game(17),
    "?check=a5335f1a&seed=17&rules=peek": Game(17, "peek"),
    "?check=7b426cdf&seed=1&moves=1z2": after(Game(1), "draw KS draw draw"),
    WON: greedy_game(5367),
    OWN_RULES: after(Game(3, Rules(draw=3, redeals=2, reserves=False)), "draw"),
    POSITION: after(draw_on_choice(), "draw 7D"),
}


@pytest.mark.parametrize("link", PINNED)
def test_the_form_never_changes(link):
    assert_opens(link, PINNED[link])
    assert link_to(PINNED[link]) == link


@pytest.mark.parametrize(
    ("link", "game"),
    [
        ("?seed=17", Game(17)),
        ("?seed=17&rules=peek", Game(17, "peek")),
        ("?rules=Draw%20three&Seed=0", Game(0, "draw-three")),
        (f"?seed={'9' * 20}&rules=classic", Game(10**20 - 1)),
        ("?seed=17&rules=redeals-0.peek-1", Game(17, Rules(redeals=0, peek=True))),
    ],
)
def test_a_deal_can_be_written_by_hand(link, game):
    assert_opens(link, game)


def test_every_rule_set_and_a_set_position_go_into_a_link():
    games = [greedy_game(7, rules, lambda game: game.cursor == 80) for rules in ALL_RULES]
    for game in [*games, draw_on_choice(), endgame(Rules(reserves=False), waste="KC")]:
        assert_opens(link_to(game), game)


def test_undone_moves_are_left_out():
    game = greedy_game(5367)
    game.goto(20)
    assert_opens(link_to(game), game)


def test_a_won_game_is_short():
    game = greedy_game(5367)
    assert game.status == "won" and len(link_to(game)) < 150


@pytest.mark.parametrize("link", PINNED)
def test_a_link_that_is_cut_or_has_lost_or_changed_a_character_is_refused(link):
    cut = [link[:end] for end in range(1, len(link))]
    mistyped = [
        link[:at] + other + link[at + 1 :] for at in range(1, len(link)) for other in ("", "!")
    ]
    for damaged in cut + mistyped:
        try:
            read_link(damaged)
        except OsmosisError:
            continue
        # A change that leaves the check unread, and the game as it was.
        assert damaged not in cut
        assert_opens(damaged, PINNED[link])


@pytest.mark.parametrize(
    "added",
    [
        *(".", ").", "!", ",", "?", "/", "%22", "%E2%80%A6", "%20", "&", ".&s=20"),
        *("&utm_source=chat&utm_medium=a%20b", "?fbclid=IwA-r_0", "&si=1&ref=x#_=_"),
    ],
)
def test_what_a_chat_app_adds_is_ignored(added):
    for link, game in {
        "?seed=17": Game(17),
        "?seed=1&rules=peek": Game(1, "peek"),
        **PINNED,
    }.items():
        assert_opens(link + added, game)


def test_a_link_that_was_escaped_once_more_opens():
    for link in ("?seed=17&amp;rules=peek", "%3Fseed%3D17%26rules%3Dpeek"):
        assert_opens(link, Game(17, "peek"))


@pytest.mark.parametrize("link", ["", ".", "?utm_source=chat&fbclid=1"])
def test_a_plain_address_names_no_game(link):
    assert read_link(link) is None


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        *((link, "cut short or mistyped") for link in ("?", "?se", "?sed=17", "?deal=17")),
        *((f"?seed=17&{more}", "mistyped") for more in ("ru", "rule=peek", "seed=18", "moves=3")),
        *((f"?seed={seed}", "seed should") for seed in ("", "-1", "1.5", "9" * 21, "<b>1</b>")),
        ("?rules=peek", "seed should"),
        *(
            (f"?seed=1&rules={rules}", "unknown rule set.*draw-three")
            for rules in ("", "pee", "draw-2", "peek-2", "self-1", "<b>x</b>")
        ),
        *(
            (checked(fields), "mistyped")
            for fields in ("seed=1&moves=A", "seed=1&moves=1-1", "position=A", "position=AA....0")
        ),
        (checked(f"seed=1&moves={'9' * 1000}"), "mistyped"),
        (f"?seed=1&x={'1' * 1_000_000}", "too long"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(OsmosisError, match=cause) as refusal:
        read_link(link)
    assert "<" not in str(refusal.value)


def test_no_link_is_written_that_would_not_open():
    game = Game(1)
    for _ in range(MOST_MOVES):
        game.turn_stock()
    assert_opens(link_to(game), game)
    game.turn_stock()
    with pytest.raises(OsmosisError, match="too many moves"):
        link_to(game)
