import pickle
import random

import pytest

from osmosis_widget import Game, OsmosisError, players, simulate
from osmosis_widget.analysis.hints.harmless import choice_at, may_pass
from tests.analysis.brute_force import MIXES


def last(view, cards):
    return cards[-1]


def at_random(view, cards):
    return random.choice(cards)


def until_choice(game, player):
    while not choice_at(game.view):
        game.play(player(game.view))
    return game


@pytest.mark.parametrize("rules", MIXES, ids=repr)
def test_it_asks_once_for_each_choice_and_plays_that_card_next(rules):
    rng = random.Random(1)
    chosen = []

    @players.choosing
    def player(view, cards):
        assert not chosen and tuple(cards) == choice_at(view)
        if may_pass(view) and rng.random() < 0.5:
            return "draw"
        chosen.append(rng.choice(cards))
        return chosen[0].label

    asked = 0
    for seed in range(1, 5):
        state = Game(seed, rules).state
        for _ in range(2000):
            if state.status != "playing":
                break
            state = state.after(move := player(state.view))
            if move.card and chosen:
                assert move == chosen.pop()
                asked += 1
        assert state.status != "playing"
    assert asked


def test_one_player_serves_games_side_by_side_and_asks_again_after_an_undo():
    answers = iter(["7S", "7C", "7H"])
    player = players.choosing(lambda view, cards: next(answers))
    one, two = (
        until_choice(Game(seed, rules), player)
        for seed, rules in [(8, "classic"), (8, "open-stock")]
    )
    start = one.cursor
    while any(waiting := [game for game in (one, two) if len(game.state.foundations.suits) < 2]):
        for game in waiting:
            game.play(player(game.view))
    assert (one.moves[-1], two.moves[-1]) == ("7S", "7C")
    one.goto(start)
    while len(one.state.foundations.suits) < 2:
        one.play(player(one.view))
    assert one.moves[-1] == "7H"


def test_it_takes_the_choosers_name_and_pickles():
    player = pickle.loads(pickle.dumps(players.choosing(last)))
    assert player.__name__ == "last"
    assert "last" in str(simulate(player, [1], progress=False))


def test_a_random_chooser_plays_alike_in_any_number_of_processes():
    player = players.choosing(at_random)
    one, two = (simulate(player, range(12), n_jobs=n, progress=False) for n in (1, 2))
    assert list(one.rows) == list(two.rows)
    assert not one.stalled


@pytest.mark.parametrize("answer", [None, "7D", "draw", "nonsense", 0, ["7S"]])
def test_an_answer_that_is_not_among_the_cards_is_refused(answer):
    player = players.choosing(lambda view, cards: answer)
    game = until_choice(Game(8), player)
    with pytest.raises(OsmosisError, match=r"not one of the cards.*Return '7H', '7C' or '7S'"):
        player(game.view)


def test_it_needs_a_function():
    with pytest.raises(OsmosisError, match=r"choose\(view, cards\)"):
        players.choosing("7S")


@pytest.mark.parametrize("player", [lambda view: None, players.choosing(lambda view, cards: None)])
def test_a_player_that_forgets_to_return_is_told_so(player):
    with pytest.raises(OsmosisError, match="Is a `return` missing") as caught:
        simulate(player, [8])
    [row] = simulate(player, [8], on_error="lose").rows
    assert "Is a `return` missing" in row.error
    assert "raised" not in f"{caught.value} {row.error}"


def test_completion_offers_only_the_players():
    assert [name for name in dir(players) if name[0] != "_"] == ["careful", "choosing", "greedy"]
