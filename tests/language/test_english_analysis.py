"""What the engine, the solver, hints and reviews say: in English as recorded, and translated."""

import random
from xml.etree import ElementTree

from osmosis_widget import Game, Rules, hint, review, solve
from osmosis_widget.analysis.hints.brief import brief_hint
from osmosis_widget.analysis.hints.harmless import harmless_move
from osmosis_widget.analysis.solver.card_goals import reach
from osmosis_widget.engine.explanations import describe_rules, why_lost
from tests.analysis.brute_force import MIXES, small_position
from tests.language.pseudo import english_in, in_pseudo_language
from tests.language.record import assert_english_is_as_recorded
from tests.support import ALL_RULES, DECK, PRESETS, greedy_game


def about_position(game, rng):
    for move in ["draw", "redeal", *game.state.top_cards(), *rng.sample(DECK, 3)]:
        yield game.explain(move).text
    if advice := hint(game):
        yield advice.text
        yield brief_hint(game.view).text


def about_ending(game, rng):
    yield str(game)
    yield from ElementTree.fromstring(game.to_svg()).itertext()
    if game.status == "lost":
        yield why_lost(game.view)
    found = review(game)
    yield from (found.text, found.summary, solve(game).text, solve(game.start).text)
    yield reach(game.start, rng.sample(DECK, rng.choice([1, 2]))).text


def about_game(game, rng, share_looked_at, most_moves):
    while game.status == "playing" and game.length < most_moves:
        if rng.random() < share_looked_at:
            yield from about_position(game, rng)
        harmless = rng.random() < 0.8 and harmless_move(game.view)
        game.play(harmless or rng.choice(game.legal_moves()))
    yield from about_ending(game, rng)


def sentences(breadth=1):
    rng = random.Random(1)
    for number, rules in enumerate([*ALL_RULES, Rules(redeals=5)]):
        yield from describe_rules(rules, number % 13 + 1)
    for rules in MIXES * breadth:
        yield from about_game(small_position(rng, rules), rng, 0.5, 12)
    for seed in range(8, 8 + 4 * breadth):
        yield from about_game(Game(seed, PRESETS[seed % 2]), rng, 0.2, 200)
    for seed in range(breadth):
        for rules in PRESETS[2:]:
            yield from about_game(Game(seed, rules), rng, 0.05, 60)
    yield from about_ending(greedy_game(51, "three-passes"), rng)
    yield from (solve(Game(4, "bridesmaids"), 0).text, review(Game(4, "bridesmaids"), 0).text)


def test_the_english_is_as_recorded():
    assert_english_is_as_recorded("analysis", sentences())


def test_every_sentence_is_translated():
    with in_pseudo_language():
        assert not english_in(*sentences())


def test_a_brief_hint_has_the_same_sentences_in_a_wordier_language():
    game = Game(8)
    while game.status == "playing":
        english = brief_hint(game.view).text
        with in_pseudo_language():
            assert brief_hint(game.view).text.count(".") == english.count(".")
        game.play(hint(game).move)
