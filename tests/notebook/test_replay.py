"""What `game.to_html()` puts in its page. tests/browser/test_replay.py plays it."""

import dataclasses
import gettext
import json
import random
import re
import subprocess
import sys

import pytest

from osmosis_widget import Game, OsmosisError, OsmosisWidget, review
from osmosis_widget.engine import language
from osmosis_widget.engine.cards import CARDS
from osmosis_widget.engine.game import game_at
from osmosis_widget.notebook import replay
from tests.support import PRESETS, greedy_game

WON, LOST = 5367, 8


def recording_of(game):
    return json.loads(re.search('application/json">(.*?)</script>', game.to_html())[1])


def snapshots_of(game):
    recording = recording_of(game)
    return [
        {
            name: track["values"][track["order"][position] if track["order"] else 0]
            for name, track in recording["tracks"].items()
        }
        for position in range(recording["length"] + 1)
    ]


def played(seed, rules="classic", moves=10_000):
    return greedy_game(seed, rules, until=lambda game: game.cursor == moves)


@pytest.mark.parametrize("rules", PRESETS)
def test_each_position_is_what_the_table_showed(rules):
    game = played(2, rules, moves=6)
    snapshots, live = snapshots_of(game), Game(2, rules)
    table = OsmosisWidget(live)
    for snapshot, move in zip(snapshots, [None, *game.moves], strict=True):
        if move:
            live.play(move)
            table._repaint()
        for name in ("rows", "reserves", "waste", "stock", "memory", "pass", "score", "status"):
            assert snapshot[name] == table.snapshot[name]
        if move and not snapshot["options"] and not table.snapshot["options"]:
            assert snapshot["message"]["text"] == table.snapshot["message"]["text"]


@pytest.mark.parametrize(
    ("rules", "moves"), [*((rules, 5) for rules in PRESETS), ("classic", 10_000)]
)
def test_the_page_is_the_same_wherever_the_hidden_cards_lie(rules, moves):
    """The other game has no seed either."""
    game = played(LOST, rules, moves)
    hidden = list(game.view.unseen)
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    start = dataclasses.replace(
        game.start,
        stock=tuple(swapped.get(card, card) for card in game.start.stock),
        reserves=tuple(tuple(swapped.get(c, c) for c in pile) for pile in game.start.reserves),
    )
    other = game_at(start)
    other.play(game.moves)
    assert start != game.start
    assert other.to_html() == game.to_html()
    data = json.dumps(recording_of(game), ensure_ascii=False)
    named = {card for card in CARDS.values() if re.search(rf"\b({card}\b|{card.label})", data)}
    assert named == set(CARDS.values()) - set(hidden)


def test_each_real_choice_has_its_chances_and_is_never_skipped():
    game = played(LOST)
    choices, recording, snapshots = review(game).choices, recording_of(game), snapshots_of(game)
    assert recording["choices"] == [choice.move for choice in choices] != []
    for choice in choices:
        options = snapshots[choice.move]["options"]
        shown = {option["card"]: option["chance"] for option in options}
        assert shown == {card: round(100 * chance) for card, chance in choice.options.items()}
        assert [option["card"] for option in options if option["played"]] == [choice.played]
    assert sum(bool(snapshot["options"]) for snapshot in snapshots) == len(choices)
    after_cards = {number for number, move in enumerate(game.moves, 1) if move.card}
    assert set(recording["stops"]) == {0, game.cursor, *after_cards, *recording["choices"]}
    assert snapshots[-1]["status"] == "lost"


def test_a_won_classic_game_is_within_400_kb_however_aimlessly_it_was_played():
    game, dice = Game(WON), random.Random(1)
    for card in (move for move in greedy_game(WON).moves if move.card):
        talon = len(game.state.stock + game.state.waste)
        for _ in range(dice.randrange(talon + 1) * 2):
            game.turn_stock()
        while card not in game.legal_moves():
            game.turn_stock()
        game.play(card)
    assert (game.status, game.cursor > 1200) == ("won", True)
    assert len(game.to_html().encode()) < 400_000


def test_undone_moves_are_left_out_and_the_game_is_not_changed():
    game = played(WON, moves=5)
    game.goto(2)
    before = game.to_json()
    assert game.to_html() == played(WON, moves=2).to_html()
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("game", "status", "words"),
    [
        (Game(1), "playing", "The base card is 2♠"),
        (Game(725, "draw-three"), "lost", "three at a time"),
        (Game.from_position(["7H", "7S", "7C", "7D"], rest="foundations"), "won", "All 52"),
    ],
)
def test_a_game_with_no_moves_is_one_position(game, status, words):
    [snapshot] = snapshots_of(game)
    assert snapshot["status"] == status
    assert words in snapshot["message"]["text"]


def test_a_game_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(replay, "MOST_MOVES", 3)
    with pytest.raises(OsmosisError, match="at most 3 moves, and this game has 4"):
        played(1, moves=4).to_html()


def test_a_translation_stays_text_and_any_encoding_can_save_the_page():
    catalogue = gettext.NullTranslations()
    catalogue.gettext = lambda _: "é</script></h1><!--<b>"
    page = language.in_language(language.Language("qps", catalogue), Game(1).to_html)
    assert page.isascii()
    assert '<html lang="qps">' in page
    assert (page.count("</script>"), page.count("<b>"), page.count("<!--")) == (2, 0, 0)


def test_a_notebook_gets_the_replay_without_the_page_around_it():
    shown = Game(1).to_html()._repr_html_().strip()
    assert shown.startswith("<div") and shown.endswith("</div>")


def test_a_replay_loads_no_widget_library():
    code = (
        "import sys, osmosis_widget; assert 'osmosis_widget.notebook' not in sys.modules;"
        "osmosis_widget.Game(1).to_html(); assert not {'ipywidgets', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
