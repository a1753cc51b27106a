import threading
from contextlib import contextmanager

import pytest

from osmosis_widget import Game, Journal, Move, OsmosisError, OsmosisWidget, Tutorial, players
from osmosis_widget.analysis.shared_random import thinkers
from osmosis_widget.session.scheduler import scheduler
from tests.support import Browser, endgame, eventually, greedy_game

NEVER = 3600


def test_a_player_is_watched_to_the_end(any_host):
    widget = OsmosisWidget(seed=1)
    assert widget.watch(players.greedy, delay=0).wait(20)
    assert widget.game.moves == greedy_game(1).moves


def test_pause_step_resume_and_stop():
    browser = Browser(OsmosisWidget(seed=1))
    playback = browser.widget.watch("draw KS draw draw", delay=NEVER)
    assert "pause" in browser.refresh()["controls"]
    browser.do("step")
    playback.step()
    assert (playback.status, browser.widget.game.moves) == ("paused", ["draw", "KS"])
    browser.do("resume")
    assert playback.status == "playing"
    browser.do("stop")
    playback.step()
    assert (playback.wait(20), browser.widget.game.cursor) == (True, 2)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda widget: Browser(widget).click("draw"),
        lambda widget: widget.watch("draw", delay=NEVER),
        lambda widget: setattr(widget, "game", Game(2)),
        OsmosisWidget.close,
        lambda widget: OsmosisWidget(widget.game).watch("draw", delay=NEVER),
        lambda widget: Browser(OsmosisWidget(widget.game)).do("stop"),
        lambda widget: (widget._session.playback.pause(), widget.game.new_deal()),
    ],
    ids=["click", "another watch", "another game", "close", "re-run", "other table", "new deal"],
)
def test_watching_stops_when_something_else_takes_over(interrupt):
    widget = OsmosisWidget(seed=1)
    playback = widget.watch(players.greedy, delay=NEVER)
    interrupt(widget)
    assert playback.wait(20)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: None, "returned no move, only None. Is a `return` missing?"),
        (lambda view: "\ud800" * 9999, "returned no move"),
        (lambda view: view.legal_moves(), "returned no move"),
        (lambda view: "redeal", "needs an empty stock"),
        (lambda view: view.legal_moves()[-1], "only turns the stock"),
    ],
)
def test_a_faulty_player_is_stopped_and_the_widget_says_why(player, words):
    browser = Browser(OsmosisWidget(seed=1))
    assert browser.widget.watch(player, delay=0).wait(20)
    assert words in browser.refresh()["message"]["text"]


def test_the_error_of_a_player_is_reported_and_the_widget_says_where_it_was(reported):
    browser = Browser(OsmosisWidget(seed=1))
    assert browser.widget.watch(lambda view: 1 / 0, delay=0).wait(20)
    assert "raised ZeroDivisionError in <lambda>, line" in browser.refresh()["message"]["text"]
    assert list(map(type, reported)) == [ZeroDivisionError]


@pytest.mark.parametrize(
    "arguments", [("draw redeal",), ("draw 7X",), (3,), ("draw", -1), ("draw", float("nan"))]
)
def test_bad_moves_or_delays_are_refused_before_anything_is_played(arguments):
    widget = OsmosisWidget(seed=1)
    with pytest.raises(OsmosisError):
        widget.watch(*arguments)
    assert widget.game.length == 0


def test_a_closed_widget_plays_nothing():
    widget = OsmosisWidget(seed=1)
    widget.close()
    with pytest.raises(OsmosisError, match="closed"):
        widget.watch("draw", delay=0)


def test_closing_one_of_two_tables_leaves_the_player_playing():
    first = OsmosisWidget(seed=1)
    second = Browser(OsmosisWidget(first.game))
    playback = first.watch(players.greedy, delay=NEVER)
    first.close()
    second.do("pause")
    assert playback.status == "paused"


@pytest.mark.parametrize("go_on", ["resume", "step"])
def test_a_pause_keeps_the_move_that_a_slow_player_is_working_out(go_on):
    plan, thinking, may_answer = iter(greedy_game(1).moves), threading.Event(), threading.Event()

    def planner(_view):
        thinking.set()
        may_answer.wait()
        return next(plan)

    widget = OsmosisWidget(seed=1)
    playback = widget.watch(planner, delay=0)
    thinking.wait()
    playback.pause()
    may_answer.set()
    eventually(lambda: not thinkers)
    assert widget.game.cursor == 0
    getattr(playback, go_on)()
    assert widget.game.cursor == 1 or go_on == "resume"
    playback.resume()
    assert playback.wait(60)
    assert widget.status == "won"


@pytest.mark.parametrize("error", [SystemExit, KeyboardInterrupt])
def test_whatever_a_player_raises_the_scheduler_goes_on(error):
    def quitter(_view):
        raise error

    widget = OsmosisWidget(seed=1)
    assert widget.watch(quitter, delay=0).wait(60)
    assert widget.watch(players.greedy, delay=0).wait(60)
    assert widget.status == "won"


@contextmanager
def a_stuck_player():
    """A watched player that keeps the scheduler's thread until the block ends. Gives the thread."""
    threads, may_answer = [], threading.Event()

    def player(_view):
        threads.append(threading.current_thread())
        may_answer.wait()
        return "draw"

    playback = OsmosisWidget(seed=1).watch(player, 0)
    try:
        eventually(lambda: threads and scheduler.is_held_up)
        yield threads[0]
    finally:
        playback.stop()
        may_answer.set()


@pytest.fixture
def stuck_player():
    with a_stuck_player():
        yield


def test_a_playback_that_starts_beside_a_stuck_player_plays(stuck_player):
    widget = OsmosisWidget(seed=1)
    widget.watch(players.greedy, 0)
    eventually(lambda: widget.status == "won")


def test_an_earlier_playback_waits_for_a_stuck_player_unless_a_script_waits_for_it(request):
    browser = Browser(OsmosisWidget(seed=1))
    with browser.widget.game.lock:
        playback = browser.widget.watch(players.greedy, 0)
        playback.pause()
    request.getfixturevalue("stuck_player")
    playback.resume()
    # Asking a player here could hang the kernel too.
    assert browser.refresh()["moves"] == 0
    assert playback.wait(60)
    assert browser.widget.status == "won"


def test_beside_a_stuck_player_each_move_is_saved_as_it_is_made(stuck_player, tmp_path):
    Browser(OsmosisWidget(seed=1, autosave=tmp_path / "game")).click("draw", "KS")
    assert Game.load(tmp_path / "game").moves == ["draw", "KS"]


def test_a_second_stuck_player_holds_up_no_save_once_the_first_has_answered(request, tmp_path):
    with a_stuck_player() as first_thread:
        request.getfixturevalue("stuck_player")
    eventually(lambda: not first_thread.is_alive())
    Browser(OsmosisWidget(seed=1, autosave=tmp_path / "game")).click("draw", "KS")
    assert Game.load(tmp_path / "game").moves == ["draw", "KS"]


def test_a_user_sees_only_the_controls_of_a_playback():
    playback = OsmosisWidget(seed=1).watch("draw", NEVER)
    public = {name for name in dir(playback) if name[0] != "_"}
    assert public == {"pause", "resume", "step", "stop", "wait", "status"}


def test_a_planners_moves_can_be_hurried_and_are_one_undo(any_host):
    def two_draws(state):
        return [Move("draw")] * 2 if len(state.waste) < 5 else []

    browser = Browser(OsmosisWidget(seed=1))
    browser.widget._session.watch([Move("draw")], NEVER, "play_on", two_draws)
    browser.finish()
    assert browser.widget.game.moves == ["draw"] * 5
    browser.do("undo")
    assert browser.widget.game.cursor == 0


@pytest.mark.parametrize("rules", ["classic", "draw-three"])
@pytest.mark.parametrize("button", ["play_on", "show"])
def test_a_scripts_move_stops_a_buttons_moves(button, rules):
    browser = Browser(OsmosisWidget(endgame(rules, stock="KC KD KS KH QC QD")))
    game = browser.widget.game
    with game.lock:
        browser.do(button)
        game.turn_stock()
        moves = game.moves
    assert ("stop" in browser.finish()["controls"], game.moves) == (False, moves)


def test_a_player_is_asked_again_if_a_script_moves_while_it_thinks():
    widget, asked = OsmosisWidget(seed=1), []

    def player(view):
        asked.append(len(view.waste))
        if len(asked) == 1:
            widget.game.play("draw")
        return players.greedy(view)

    playback = widget.watch(player, NEVER)
    playback.step()
    assert (asked, widget.game.moves) == ([0, 1], ["draw", "KS"])


def test_a_slow_player_keeps_its_thread():
    threads = []

    def slow(view):
        threads.append(threading.current_thread())
        if len(threads) < 3:
            eventually(lambda: scheduler.is_held_up)
        return players.greedy(view)

    widget = OsmosisWidget(endgame(stock="KS KD KC"))
    widget.watch(slow, 0)
    eventually(lambda: widget.status == "won")
    assert (len(threads), len(set(threads))) == (6, 1)


def let_the_scheduler_catch_up():
    """Waits until a playback with no delay would have made several moves."""
    playback = OsmosisWidget(seed=1).watch("draw draw draw draw", 0.001)
    eventually(lambda: playback.status == "stopped")


@pytest.mark.parametrize("goodbye", ["", "page"])
@pytest.mark.parametrize(
    "show_again",
    [
        Browser,
        lambda widget: widget._repr_mimebundle_(),
        lambda widget: Browser(OsmosisWidget(widget.game)),
    ],
    ids=["a client", "a display", "another table"],
)
def test_a_player_waits_while_its_game_is_on_no_table(goodbye, show_again):
    browser = Browser(OsmosisWidget(seed=1))
    widget = browser.widget
    with widget.game.lock:
        playback = widget.watch(players.greedy, 0)
        browser.do("goodbye", goodbye)
    let_the_scheduler_catch_up()
    assert (playback.status, widget.game.cursor) == ("playing", 0)
    show_again(widget)
    eventually(lambda: widget.status == "won")


def test_a_player_on_no_table_plays_for_a_script_that_waits_or_steps(any_host):
    browser = Browser(OsmosisWidget(seed=1))
    browser.do("goodbye")
    playback = browser.widget.watch(players.greedy, 0)
    assert OsmosisWidget(seed=1).watch("draw draw draw draw", 0.001).wait(60)
    assert browser.widget.game.cursor == 0
    playback.step()
    assert browser.widget.game.cursor == 1
    playback.resume()
    assert playback.wait(60)
    assert browser.widget.status == "won"


def test_a_player_plays_on_while_any_table_is_left_or_on_one_that_was_never_shown():
    game = Game(1)
    first, second = Browser(OsmosisWidget(game)), Browser(OsmosisWidget(game))
    first.widget.watch(players.greedy, 0)
    first.do("goodbye")
    second.do("hidden")
    eventually(lambda: game.status == "won")
    second.do("goodbye")
    game.restart()
    OsmosisWidget(game).watch(players.greedy, 0)
    eventually(lambda: game.status == "won")


@pytest.mark.parametrize(
    "show",
    [lambda widget: None, lambda widget: widget._repr_mimebundle_(), Browser],
    ids=["never shown", "not yet drawn", "removed without a goodbye"],
)
@pytest.mark.parametrize("has_game", [False, True])
def test_a_cell_that_is_run_twice_leaves_no_unseen_player_writing(tmp_path, show, has_game):
    # With the lock held, the first player has made no move by the second run.
    with Game().lock:
        for _ in range(2):
            widget = OsmosisWidget(Game(1) if has_game else None, journal=tmp_path / "journal")
            playback = widget.watch(players.greedy, 0)
            show(widget)
    eventually(lambda: playback.status == "stopped")
    let_the_scheduler_catch_up()
    assert [row.moves for row in Journal(tmp_path / "journal").games] == [widget.game.length]


def test_a_player_that_is_on_a_page_goes_on_beside_a_newer_table_on_its_journal(tmp_path):
    browser = Browser(OsmosisWidget(seed=1, journal=tmp_path / "journal"))
    with browser.widget.game.lock:
        browser.widget.watch(players.greedy, 0)
        Tutorial(journal=tmp_path / "journal")
    browser.do("seen")
    eventually(lambda: browser.widget.status == "won")


def test_a_lesson_that_is_run_again_in_mid_showing_is_not_shown_on_unseen(tmp_path):
    browser = Browser(Tutorial(journal=tmp_path / "journal"))
    browser.do("show")
    Tutorial(journal=tmp_path / "journal")
    assert browser.widget._session.pace == "held"
