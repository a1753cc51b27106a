"""The history, observers, copies and the player's view."""

import copy
import pickle
import subprocess
import sys
import threading

import pytest

from osmosis_widget import Game, IllegalMoveError, OsmosisError, Rules
from tests.support import endgame, greedy_game


def test_the_cursor_moves_through_the_history_and_a_new_move_drops_the_undone():
    game = Game.from_position(["7H"], ["2H"])
    assert (game.undo(), game.redo()) == (False, False)
    game.play("draw draw draw")
    assert (game.undo(), game.moves) == (True, ["draw"] * 2)
    game.restart()
    game.goto(2)
    assert (game.redo(), game.redo()) == (True, False)
    game.goto(1)
    game.play("2H")
    assert (game.moves, game.length) == (["draw", "2H"], 2)
    with pytest.raises(OsmosisError, match="from 0 to 2"):
        game.goto(3)


def test_a_new_deal_keeps_the_object_and_the_rules():
    game = Game(1, "peek")
    game.play("draw")
    game.new_deal(2)
    assert (game.state, game.length) == (Game(2, "peek").state, 0)
    with pytest.raises(OsmosisError):
        game.new_deal(3, "nonsense")
    assert game.seed == 2


def test_observers_hear_once_of_each_call_that_changed_the_game():
    game, heard = Game(1), []
    stop = game.observe(lambda game: heard.append(game.cursor))
    game.play("draw draw")
    game.redo()
    game.goto(2)
    game.play()
    with pytest.raises(IllegalMoveError):
        game.play("redeal")
    game.undo()
    game.new_deal()
    stop()
    game.turn_stock()
    assert heard == [2, 1, 0]


def test_an_observer_that_raises_is_seen_and_breaks_nothing(capsys, reported):
    game, heard = Game(1), []
    game.observe(lambda game: 1 / 0)
    game.observe(heard.append)
    game.play("draw")
    assert (heard, game.cursor) == ([game], 1)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_an_observer_can_play_a_whole_game_in_response():
    game = Game(1)
    game.observe(lambda game: game.status == "playing" and game.play(game.legal_moves()[0]))
    game.play("draw")
    assert game.moves == greedy_game(1).moves


def test_observers_that_never_stop_answering_are_stopped(capsys, reported):
    game = Game(1)
    game.observe(Game.turn_stock)
    game.turn_stock()
    assert "10,000 times" in capsys.readouterr().err


def test_moves_from_several_threads_all_count():
    game = Game(1)
    threads = [
        threading.Thread(target=lambda: [game.turn_stock() for _ in range(3000)]) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Game.from_json(game.to_json()).cursor == 12_000


@pytest.mark.parametrize(
    "duplicate",
    [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_is_whole_independent_and_unobserved(duplicate):
    game, heard = greedy_game(3, Rules(reshuffle=True)), []
    game.goto(40)
    game.observe(lambda game: heard.append(game))
    twin = duplicate(game)
    assert (twin.to_json(), hash(twin.state)) == (game.to_json(), hash(game.state))
    twin.turn_stock()
    assert (game.cursor, heard) == (40, [])


def test_states_views_and_errors_pickle():
    state = greedy_game(3, until=lambda game: game.score == 9).state
    twin, view = pickle.loads(pickle.dumps((state, state.view)))
    assert (twin, view, twin.legal_moves()) == (state, state.view, state.legal_moves())
    assert pickle.loads(pickle.dumps(IllegalMoveError("No.", "covered"))).reason == "covered"


def test_the_view_remembers_whole_packets_and_the_order_after_a_redeal():
    game = endgame("draw-three", stock="AC 2C 3C 4C")
    game.play("draw")
    assert (game.view.waste, game.view.stock) == (("AC", "2C", "3C"), (None,))
    assert game.view.unseen == {"4C"}
    game.play("draw redeal")
    assert game.view.stock == ("AC", "2C", "3C", "4C")


def test_a_reshuffle_hides_the_order_but_the_cards_stay_seen():
    game = endgame(Rules(reshuffle=True, open_stock=True), stock="AC 2C 3C")
    game.play("draw draw draw redeal")
    assert (game.view.stock, game.view.unseen) == ((game.state.stock[0], None, None), set())


def test_row_for_says_where_any_card_would_fit():
    view = Game.from_position(["7H 2H", "7S"]).view
    assert [view.row_for(card) for card in ("KH", "2♠", "7D", "3S", "2H")] == [0, 1, 2, None, None]


def test_scripting_loads_no_notebook_library():
    code = "import sys, osmosis_widget as o; o.solve(o.Game(1)); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ipywidgets", "IPython", "traitlets", "numpy", "joblib"} & set(loaded)


def test_a_view_cannot_change_the_game():
    game = Game(1)
    with pytest.raises(AttributeError):
        game.view.foundations.fitting = 0
    assert game.status == "playing"


def test_a_copy_and_its_original_go_separate_ways():
    game = Game.from_position(["7H"], ["2H", "3H"])
    twin = game.copy()
    game.play("2H")
    twin.play("3H draw")
    game.play("3H")
    assert (game.moves, twin.moves) == (["2H", "3H"], ["3H", "draw"])


def told(game):
    return game.last_change.kind, game.last_change.moves


def test_last_change_gives_the_kind_and_the_moves_of_each_call():
    game = Game.from_position(["7H"], ["2H", "3H"])
    assert told(game) == told(Game(1)) == ("deal", [])
    game.play("draw 2H draw")
    assert told(game) == ("play", ["draw", "2H", "draw"])
    twin = game.copy()
    assert told(twin) == told(Game.from_json(game.to_json())) == ("restore", game.moves)
    game.undo()
    assert told(game) == ("undo", ["draw"])
    game.restart()
    assert (*told(game), game.last_change.previous_cursor) == ("jump", ["draw", "2H"], 2)
    game.redo()
    assert told(game) == ("redo", ["draw"])
    game.goto(3)
    assert (*told(game), game.last_change.previous_cursor) == ("jump", ["2H", "draw"], 1)
    game.goto(1)
    game.play("3H")
    assert not game.redo()
    with pytest.raises(IllegalMoveError):
        game.play("draw redeal")
    assert told(game) == ("play", ["3H"])
    game.new_deal(2)
    assert told(game) == ("deal", [])
    game.restore(twin)
    assert told(game) == ("restore", ["draw", "2H", "draw"])
    assert b"State" not in pickle.dumps(game.last_change)


def test_every_observer_is_told_of_every_change_once_and_in_order():
    game, first, own, last = Game.from_position(["7H"], ["2H", "3H"]), [], [], []

    def answer(game):
        if told(game) == ("play", ["draw"]):
            game.play("2H 3H")
            own.append(told(game))
            game.undo()

    game.observe(lambda game: first.append(told(game)))
    game.observe(answer)
    game.observe(lambda game: last.append(told(game)))
    game.play("draw")
    assert first == last == [("play", ["draw"]), ("play", ["2H", "3H"]), ("undo", ["3H"])]
    assert (own, told(game)) == ([("play", ["2H", "3H"])], ("undo", ["3H"]))
