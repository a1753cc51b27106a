"""What holds in every position under every mix of options."""

import dataclasses
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from osmosis_widget import Card, Game, IllegalMoveError
from osmosis_widget.engine.display.text import spoken
from tests.support import ALL_RULES, DECK, face_down


@st.composite
def games(draw):
    game = Game(draw(st.integers(0, 10**20 - 1)), draw(st.sampled_from(ALL_RULES)))
    chooser = random.Random(draw(st.integers(0, 10**6)))
    for _ in range(chooser.randrange(250)):
        if moves := game.legal_moves():
            game.play(chooser.choice(moves))
    return game


def positions(game):
    for cursor in range(game.length + 1):
        game.goto(cursor)
        yield game.state


@given(games())
def test_there_are_always_52_distinct_cards(game):
    for state in positions(game):
        piles = (*state.reserves, *state.foundations, state.stock, state.waste)
        assert sorted(itertools.chain(*piles)) == sorted(DECK)


@given(games())
def test_undo_is_exact(game):
    replay = Game(game.seed, game.rules)
    states = [replay.state]
    for move in game.moves:
        replay.play(move)
        states.append(replay.state)
    while game.undo():
        states.pop()
        assert (game.state, game.view) == (states[-1], states[-1].view)
    assert len(states) == 1


@given(games())
def test_every_move_is_legal_or_refused_with_nothing_changed(game):
    legal, before = game.legal_moves(), game.to_json()
    for move in [*DECK, "draw", "redeal"]:
        assert game.explain(move).legal == (move in legal)
        if move in legal:
            assert game.state.after(move) != game.state
        else:
            with pytest.raises(IllegalMoveError):
                game.play(move)
    assert game.to_json() == before


@settings(max_examples=200)
@given(games())
def test_lost_agrees_with_really_turning_the_stock(game):
    for state in itertools.islice(positions(game), 0, None, 3):
        turned = state
        for _ in range(160):
            if len(turned.legal_moves()) != 1 or turned.legal_moves()[0].card:
                break
            turned = turned.after(turned.legal_moves()[0])
        found_a_card = any(move.card for move in turned.legal_moves())
        assert state.status == (
            "playing" if found_a_card else "won" if state.score == 52 else "lost"
        )


@given(games())
def test_rearranging_the_unseen_cards_changes_nothing_that_a_player_gets(game):
    state, unseen = game.state, list(game.view.unseen)
    swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    other = dataclasses.replace(
        state,
        reserves=tuple(tuple(swap.get(card, card) for card in pile) for pile in state.reserves),
        stock=tuple(swap.get(card, card) for card in state.stock),
    )
    assert other.view == state.view
    assert list(set(other.view.unseen)) == list(set(state.view.unseen))
    assert len({game.explain(card) for card in unseen}) <= 1


@given(games())
def test_no_face_down_card_is_printed_or_drawn(game):
    shown = " ".join([str(game), repr(game), repr(game.state), repr(game.view), game.to_svg()])
    for card in face_down(game.state):
        assert Card(card).label not in shown
        assert f"'{card}'" not in shown
        assert spoken(card) not in shown


@given(games(), st.integers(0, 250))
def test_json_and_python_rebuild_the_game(game, cursor):
    game.goto(min(cursor, game.length))
    names = {}
    exec(game.to_python(), names)
    for rebuilt in (Game.from_json(game.to_json()), names["game"]):
        assert (rebuilt.seed, rebuilt.state, rebuilt.moves) == (game.seed, game.state, game.moves)
        assert list(positions(rebuilt)) == list(positions(game.copy()))
