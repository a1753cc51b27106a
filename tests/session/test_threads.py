"""Threads, their absence, and interrupts."""

import asyncio
import multiprocessing
import os
import random
import signal
import threading
import time

import pytest

from osmosis_widget import Game, OsmosisWidget, hint, players, review
from osmosis_widget.engine.locking import holds_lock
from osmosis_widget.session.scheduler import Task, scheduler
from tests.support import Browser, endgame, eventually, greedy_game, without_threads


def run_together(*works):
    threads = [threading.Thread(target=work, daemon=True) for work in works]
    for thread in threads:
        thread.start()
    eventually(lambda: not any(thread.is_alive() for thread in threads))


def test_observers_that_read_and_play_each_others_games_cannot_deadlock():
    first, second = Game(1), Game(3)
    for game, other in ((first, second), (second, first)):
        game.observe(
            lambda game, other=other: other.score and game.cursor % 7 == 0 and other.undo()
        )

    def turn(game, other):
        for _ in range(2000):
            with game.lock, other.lock:
                game.turn_stock()
            game.turn_stock()

    run_together(lambda: turn(first, second), lambda: turn(second, first))
    assert first.length and second.length


def test_games_are_swapped_and_watched_while_clicks_arrive():
    browser = Browser(OsmosisWidget(seed=1))

    def swap():
        for seed in range(200):
            browser.widget.game = Game(seed)
            browser.widget.watch(players.greedy, 0)

    run_together(swap, lambda: [browser.do("turn") for _ in range(1000)])
    browser.do("stop")
    assert (browser.widget.game.seed, browser.widget.score) == (199, browser.widget.game.score)


def test_reading_waits_for_no_observer_but_a_change_waits_for_the_lock():
    game, is_inside, may_leave = Game(1), threading.Event(), threading.Event()
    game.observe(lambda _: (is_inside.set(), may_leave.wait()))
    playing = [threading.Thread(target=game.turn_stock, daemon=True) for _ in range(2)]
    read = []
    try:
        playing[0].start()
        is_inside.wait()
        playing[1].start()
        run_together(lambda: read.extend([hint(game), review(game), str(game), game.to_json()]))
        assert (len(read), game.moves) == (4, ["draw"])
    finally:
        may_leave.set()
    eventually(lambda: game.cursor == 2)


def test_waiting_for_a_playback_while_holding_a_lock_ends():
    widget = OsmosisWidget(seed=1)
    with Game(2).lock:
        assert widget.watch(players.greedy, 0).wait(60)


def test_a_cell_that_keeps_the_lock_does_not_keep_its_moves_from_the_disk(tmp_path):
    game = OsmosisWidget(seed=1, autosave=tmp_path / "game").game
    with game.lock:
        game.play("draw")
        game.play("KS")
        eventually(lambda: scheduler.is_held_up)
        game.play("draw")
        assert Game.load(tmp_path / "game").cursor == 3


def test_all_timed_work_shares_one_thread(tmp_path):
    senders, widgets = set(), [OsmosisWidget(seed=1, autosave=tmp_path / n) for n in "abcd"]
    for widget in widgets:
        widget.observe(lambda _: senders.add(threading.current_thread()), "snapshot")
    playbacks = [widget.watch(players.greedy, 0.002) for widget in widgets]
    eventually(lambda: all(playback.status == "stopped" for playback in playbacks))
    assert len(senders - {threading.current_thread()}) == 1


async def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.005)


def test_without_threads_the_event_loop_repaints_plays_and_saves(tmp_path):
    async def notebook():
        browser = Browser(OsmosisWidget(endgame(stock="KC KD KS"), autosave=tmp_path / "game"))
        widget = browser.widget
        for _ in range(3):
            widget.game.turn_stock()
        await until(lambda: widget.snapshot["moves"] == 3)
        browser.do("show")
        await until(
            lambda: widget.snapshot["status"] == Game.load(tmp_path / "game").status == "won"
        )

    with without_threads():
        run_in_a_loop(notebook)


def run_in_a_loop(notebook):
    # Playwright may have left its own loop marked as running in this thread.
    earlier = asyncio.events._get_running_loop()
    asyncio.events._set_running_loop(None)
    try:
        asyncio.run(notebook())
    finally:
        asyncio.events._set_running_loop(earlier)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="The interrupts come from a timer.")
def test_after_an_interrupt_the_table_agrees_with_the_game(tmp_path):
    widget, rng = OsmosisWidget(seed=1, autosave=tmp_path / "game"), random.Random(1)
    game, moves = widget.game, greedy_game(1).moves
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(400):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.0005, 0.004), 1)
                while True:
                    game.restart() if game.status == "won" else game.play(moves[game.cursor])
            signal.setitimer(signal.ITIMER_REAL, 0)
            assert (widget.score, widget.status) == (game.score, game.status)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
    eventually(
        lambda: widget.snapshot["moves"] == Game.load(tmp_path / "game").cursor == game.cursor
    )


@pytest.mark.parametrize("trait", ["tally", "score", "status"])
def test_an_observer_may_give_the_table_another_game(trait):
    widget, fresh = OsmosisWidget(endgame(waste="KC")), Game(1)
    widget.observe(lambda _: setattr(widget, "game", fresh), trait)
    widget.game.play("KC")
    assert (widget.game, widget.score, widget.status) == (fresh, 1, "playing")


def test_a_click_is_handled_under_the_lock():
    browser, held = Browser(OsmosisWidget(seed=1)), []
    # Pointing at a face-down card changes no game, so nothing else on its way takes the lock.
    browser.widget.observe(lambda _: held.append(holds_lock()), "snapshot")
    browser.do("facedown")
    assert held == [True]
    assert not holds_lock()


def test_a_click_that_waited_for_a_script_is_judged_on_the_game_that_the_script_left():
    browser = Browser(OsmosisWidget(seed=1))
    game, revision = browser.widget.game, browser.widget.snapshot["revision"]
    click = threading.Thread(target=browser.do, args=["turn", "", revision], daemon=True)
    with game.lock:
        click.start()
        click.join(0.1)
        game.play("draw")
    click.join(60)
    assert (game.moves, "had changed" in browser.said) == (["draw"], True)


def test_a_task_that_raises_is_reported_and_the_next_still_runs(any_host, reported):
    done = []
    Task(lambda: 1 / 0).run_in(0)
    Task(lambda: done.append(True)).run_in(0)
    eventually(lambda: scheduler.prod() or (done and reported))
    assert list(map(type, reported)) == [ZeroDivisionError]


def test_a_repaint_that_raises_is_reported_and_other_tables_are_still_repainted(reported):
    game = Game(1)
    broken, sound = OsmosisWidget(game), OsmosisWidget(game)
    broken.observe(lambda _: 1 / 0, "snapshot")
    game.play("draw")
    eventually(lambda: sound.snapshot["moves"] == 1)
    assert set(map(type, reported)) == {ZeroDivisionError}


def test_an_interrupt_in_an_observer_leaves_no_table_behind():
    def interrupt(_game):
        raise KeyboardInterrupt

    game = endgame(waste="KC")
    game.observe(interrupt)
    widget = OsmosisWidget(game)
    with pytest.raises(KeyboardInterrupt):
        game.play("KC")
    assert (widget.score, widget.status, widget.tally.won) == (52, "won", 1)
    eventually(lambda: widget.snapshot["status"] == "won")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Only a fork copies a lock.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_forked_while_another_thread_has_the_lock_can_play():
    game, is_held = OsmosisWidget(seed=1).game, threading.Event()

    def hold():
        with game.lock:
            is_held.set()
            time.sleep(0.1)

    threading.Thread(target=hold, daemon=True).start()
    is_held.wait()
    child = multiprocessing.get_context("fork").Process(target=game.turn_stock, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
