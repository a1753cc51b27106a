import copy
import dataclasses
import importlib
import json
import os
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import joblib
import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

from osmosis_widget import Game, OsmosisError, Rules, compare, players, simulate, winnability
from osmosis_widget.analysis.simulation import batches, game_log, progress
from osmosis_widget.analysis.simulation.intervals import interval_of
from tests.support import PRESETS, greedy_game

SEEDS = range(1, 41)


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def run_python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        check=True,
    )


def moody_player(generators=("random", "numpy.random")):
    """Defined in a function, so that it must travel by value, as one from a notebook cell does."""

    class Moody:
        calls = 0
        modules = tuple(map(importlib.import_module, generators))

        def __call__(self, view):
            self.calls += 1
            rolls = [module.random() for module in self.modules]
            dawdles = self.calls % 7 == 0 or min(rolls) < 0.1
            return view.legal_moves()[-1 if dawdles else 0]

    return Moody()


@pytest.mark.parametrize(
    ("preset", "wins"), [("classic", 549), ("three-passes", 527), ("draw-three", 101)]
)
def test_greedy_wins_as_often_as_in_other_programs(preset, wins):
    def is_won(seed):
        # As greedy plays, without the views that would double the time.
        state = Game(seed, preset).state
        while state.status == "playing":
            state = state.after(state.legal_moves()[0])
        return state.status == "won"

    won = [is_won(seed) for seed in range(1, 2001)]
    assert sum(won) == wins
    assert [row.won for row in simulate(players.greedy, range(1, 101), preset).rows] == won[:100]


def test_careful_beats_greedy_and_not_the_solver():
    seeds = range(1, 61)
    careful, ceiling = simulate(players.careful, seeds, progress=False), winnability(seeds)
    assert simulate(players.greedy, seeds).wins < careful.wins
    assert all(best.won for row, best in zip(careful.rows, ceiling.rows, strict=True) if row.won)


def test_the_result_is_the_same_for_any_n_jobs():
    player = moody_player()
    random.seed(1)
    np.random.seed(1)
    assert simulate(player, SEEDS) == simulate(player, SEEDS, n_jobs=2)
    assert random.random() == random.Random(1).random()
    assert np.random.random() == np.random.RandomState(1).random()
    assert winnability(SEEDS, "draw-three") == winnability(SEEDS, "draw-three", n_jobs=2)


def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("dask.distributed", reason="Dask is not installed.")
    # A Dask worker's own threads draw from the random module, so that one cannot be repeated.
    player = moody_player(["numpy.random"])
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            # Even without a dashboard it serves HTTP, on a fixed port unless told otherwise.
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster),
        distributed.get_task_stream() as stream,
        joblib.parallel_config(backend="dask"),
    ):
        spread = simulate(player, SEEDS, n_jobs=-1, progress=False)
    assert stream.data
    assert spread == simulate(player, SEEDS)


def test_a_player_that_only_draws_is_stopped_and_loses():
    result = simulate(lambda view: view.legal_moves()[-1], [1, 3])
    assert (result.games, result.wins, result.stalled) == (2, 0, 2)


@pytest.mark.parametrize(
    ("n_jobs", "mistake", "message"),
    [
        (1, lambda: 1 / 0, "raised ZeroDivisionError"),
        (1, lambda: "redeal", "illegal move, redeal: A redeal needs an empty stock"),
        (1, lambda: None, "returned no move"),
        # Only one, because an error stops the workers, and starting new ones is slow.
        (2, lambda: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_faulty_player_is_reported_with_the_first_seed_it_fails_on(n_jobs, mistake, message):
    def player(view):
        return mistake() if view.base_rank == 2 else view.legal_moves()[0]

    with pytest.raises(OsmosisError, match=f"seed 1, at move 1, .*{message}") as caught:
        simulate(player, [3, 4, 1, *range(5, 200)], n_jobs=n_jobs)
    assert caught.value.seed == 1


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize(
    ("mistake", "why"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda: sys.exit("enough" * 10_000), "raised SystemExit: enough"),
        (lambda: "9C", "chose an illegal move, 9C"),
        (lambda: None, "returned no move"),
    ],
)
def test_a_mistake_can_lose_just_its_game(n_jobs, mistake, why):
    def player(view):
        return mistake() if view.base_rank == 2 and view.score == 3 else view.legal_moves()[0]

    result = simulate(player, [3, 1, 4], n_jobs=n_jobs, on_error="lose")
    before, failed, after = result.rows
    assert [before, after] == simulate(players.greedy, [3, 4]).rows
    assert (failed.won, failed.outcome, failed.score) == (False, "failed", 3)
    assert why in failed.error
    assert len(failed.error) < 400
    assert pd.DataFrame(result.rows).error.notna().tolist() == [False, True, False]
    assert "1 failed" in repr(result)
    assert result.game(1).moves == greedy_game(1, until=lambda game: game.score == 3).moves


def test_rows_and_results_are_plain_values():
    result = simulate(players.greedy, [1, 2], name="Ada")
    assert repr(result).startswith("<Ada, classic: 1 of 2 won")
    assert result.rows[0] == (1, True, "won", 52, greedy_game(1).length)
    assert result.rows[0].error is None
    assert json.loads(json.dumps(dataclasses.asdict(result)))["rows"][0][0] == 1
    lenient = simulate(players.greedy, [1, 2], on_error="lose")
    assert lenient == result == pickle.loads(pickle.dumps(lenient))
    assert set(lenient.rows) == set(result.rows)
    assert lenient.rows[0] != result.rows[1]


def test_a_result_is_small_until_its_list_of_rows_is_read():
    result = simulate(players.greedy, range(600), Rules(draw=3, redeals=1))
    summary = repr(result), result.games, compare(result, result).text
    result.game(599)
    result.plot(Figure().subplots())
    assert len(pickle.dumps(result)) < 8 * 600
    assert [row.seed for row in copy.deepcopy(result).rows] == list(range(600))
    assert type(result.rows) is list
    assert result.rows is result.rows
    assert (repr(result), result.games, compare(result, result).text) == summary
    del result.rows[10:]
    assert result.games == 10
    assert not hasattr(result, "row")


def test_a_very_long_game_comes_back():
    def dawdler(view):
        moves = view.legal_moves()
        dawdler.turns += 1
        return moves[0] if dawdler.turns % 150 < 2 else moves[-1]

    dawdler.turns = 0
    result = simulate(dawdler, [1])
    assert result.game(1).length == dawdler.turns > 300
    assert result.game(1).score == result.rows[0].score


@pytest.mark.parametrize("rules", [*PRESETS, Rules(reshuffle=True)])
def test_a_game_comes_back_as_it_was_played_by_a_player_that_never_repeats(rules, monkeypatch):
    monkeypatch.setattr(game_log, "_GAMES_PER_BLOCK", 3)
    made = []

    def unrepeatable(view):
        made.append(random.SystemRandom().choice(view.legal_moves()))
        return made[-1]

    seeds = [10**20 - 1, 5, 0, 40_000, 7, 6, 725]
    result = simulate(unrepeatable, seeds, rules)
    kept = pickle.loads(pickle.dumps(dataclasses.replace(result, name="renamed")))
    kept.rows.sort()
    games = [kept.game(seed) for seed in seeds]
    assert [move for game in games for move in game.moves] == made
    for game, row in zip(games, result.rows, strict=True):
        assert (game.seed, game.score, game.cursor) == (row.seed, row.score, row.moves)
        assert game.rules == result.rules


def test_a_random_players_games_are_the_same_at_any_n_jobs():
    here, spread = (simulate(moody_player(), SEEDS, n_jobs=n_jobs) for n_jobs in (1, 2))
    assert [here.game(seed).moves for seed in SEEDS] == [spread.game(seed).moves for seed in SEEDS]


def test_a_stalled_game_comes_back_with_all_its_draws():
    result = simulate(lambda view: view.legal_moves()[-1], [1])
    game = result.game(1)
    assert (game.status, game.length) == ("playing", result.rows[0].moves)
    assert set(game.moves) == {"draw", "redeal"}


def test_the_solvers_games_are_won_or_left_as_dealt():
    result = winnability(SEEDS, "draw-three", max_nodes=400)
    assert {row.outcome for row in result.rows} == {"won", "lost", "undecided"}
    for row in result.rows:
        game = result.game(row.seed)
        assert game.status == "won" if row.won else game.moves == []


@pytest.mark.parametrize(
    ("n_jobs", "backend"), [(1, "loky"), (2, "loky"), (2, "threading"), (2, "multiprocessing")]
)
def test_interrupting_keeps_what_is_done_and_says_so(n_jobs, backend, monkeypatch):
    def add_until_twenty(log, played, add=game_log.GameLog.add):
        add(log, played)
        if played.row.seed == 20 and log.deals_asked_for == 999:
            raise KeyboardInterrupt

    monkeypatch.setattr(game_log.GameLog, "add", add_until_twenty)
    words = "interrupted after 20 of 999 deals"
    with pytest.warns(UserWarning, match=words) as caught, joblib.parallel_config(backend):
        result = simulate(players.greedy, range(1, 1000), n_jobs=n_jobs)
    assert [warning.filename for warning in caught if words in str(warning.message)] == [__file__]
    assert result.interrupted
    assert result.rows == simulate(players.greedy, range(1, 21), progress=False).rows
    assert result.game(20).moves == greedy_game(20).moves
    assert words in repr(result)
    assert words in legend(result.plot(Figure().subplots()))[0]
    with pytest.raises(OsmosisError, match=f"Seed 21 is not among.*{words}"):
        result.game(21)


def test_a_run_interrupted_at_once_can_be_printed_and_plotted():
    def interrupt(view):
        raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="after 0 of 40"):
        result = simulate(interrupt, SEEDS, on_error="lose")
    assert "0 of 0 won, interrupted" in repr(result)
    assert "no games (interrupted" in legend(result.plot(Figure().subplots()))[0]


def test_joblibs_multiprocessing_backend_takes_any_player(monkeypatch):
    monkeypatch.setattr(batches, "_CHUNKS_PER_WORKER_IN_A_WAVE", 1)
    player = moody_player()
    with joblib.parallel_config(backend="multiprocessing"):
        spread = simulate(player, SEEDS, n_jobs=2)
        solved = winnability(range(400), n_jobs=2, progress=False)
        with pytest.raises(OsmosisError, match="seed 1, at move 1"):
            simulate(lambda view: "redeal", SEEDS, n_jobs=2)
    assert spread == simulate(player, SEEDS)
    assert [row.seed for row in solved.rows] == list(range(400))


def test_in_a_browser_it_needs_no_thread_or_extra_and_says_that_n_jobs_is_one():
    code = """
import _thread, sys, threading
sys.modules.update(dict.fromkeys(["joblib", "pandas", "matplotlib", "numpy"]))
threading.Thread.start = _thread.start_new_thread = None
from osmosis_widget import players, simulate
from osmosis_widget.analysis.simulation import progress
sys.platform = "emscripten"
progress._SECONDS_BEFORE_SHOWING = 0
assert simulate(players.greedy, range(9), n_jobs=-1).games == 9
"""
    said = run_python(code)
    assert b"n_jobs=-1 runs as n_jobs=1" in said.stderr
    assert b"9/9" in said.stdout
    assert b"Tqdm" not in said.stderr


def test_results_print_where_the_output_is_cp1252():
    code = """
from osmosis_widget import Game, compare, simulate, solve
result = simulate(lambda view: "9C", [1], name="\\u2665", on_error="lose")
print(result, result.rows, compare(result, result), solve(Game(2)), [solve(Game(2))])
"""
    printed = run_python(code, PYTHONIOENCODING="cp1252").stdout
    assert printed.startswith(b"<H, classic")
    assert b"QD lies under QS" in printed


def test_progress_shows_only_in_a_long_run_and_if_wanted(capsys, monkeypatch):
    importlib.import_module("ipykernel")  # That alone does not make this a notebook.
    simulate(players.greedy, [1])
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SHOWING", 0)
    simulate(players.greedy, [1], progress=False)
    assert capsys.readouterr().err == ""
    simulate(players.greedy, [1, 2])
    assert re.search("greedy: 100%.* 2/2", capsys.readouterr().err)


def test_progress_leaves_a_line_of_text_in_a_saved_notebook():
    code = """
import time
from osmosis_widget import simulate
def slow(view):
    time.sleep(0.4)
result = simulate(slow, range(4), on_error="lose")
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    [output] = NotebookClient(notebook, coalesce_streams=True).execute().cells[0].outputs
    assert output.name == "stdout"
    assert re.fullmatch(r"slow: 100%.* 4/4 .*\n", output.text.lstrip("\r"))


def test_names_in_a_legend_stay_text():
    names = ["_mine", "$^$", "$5 or $6", r"a\$b", "<lambda>"]
    ax = Figure().subplots()
    for name in names:
        simulate(players.greedy, [1], name=name).plot(ax)
    ax.figure.draw_without_rendering()
    assert legend(ax) == [f"{name}, classic: 100.0%" for name in names]
    ax.legend(loc="lower right")
    ax.figure.draw_without_rendering()
    assert len(legend(ax)) == len(names)


def test_the_interval_is_wilsons():
    assert interval_of(81, 0, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval_of(0, 0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert interval_of(0, 0, 0) == (0, 1)


def test_undecided_deals_widen_the_interval_upwards():
    result = winnability(SEEDS, "draw-three", max_nodes=100)
    assert result.undecided
    assert result.interval == (
        interval_of(result.wins, 0, 40)[0],
        interval_of(result.wins + result.undecided, 0, 40)[1],
    )


def test_seeds_may_come_from_numpy_and_rows_go_to_pandas():
    result = simulate(players.greedy, np.arange(1, 41))
    assert result == simulate(players.greedy, iter(SEEDS))
    table = pd.DataFrame(result.rows)
    assert list(table.seed) == list(SEEDS)
    assert table.won.mean() == result.win_rate
    assert set(table[table.won].score) == {52}


def test_the_plot_ends_at_the_win_rate():
    result = winnability(range(1, 1002))
    [line] = result.plot(Figure().subplots()).lines
    assert tuple(line.get_xydata()[-1]) == (1001, result.win_rate)


def test_without_the_extra_one_job_works_and_the_rest_says_how_to_install(monkeypatch):
    for module in ("joblib", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, module, None)
    result = winnability(SEEDS)
    for call in (result.plot, lambda: winnability(SEEDS, n_jobs=2)):
        with pytest.raises(OsmosisError, match=r'pip install "\.\[analysis\]"') as caught:
            call()
        assert "install osmosis" not in str(caught.value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate("greedy", SEEDS), "A player is a function"),
        (lambda: winnability(1000), r"range\(1, 1001\), not 1000"),
        (lambda: winnability("123"), "run of whole numbers"),
        (lambda: winnability([]), "it has none"),
        (lambda: winnability(range(10**30)), "it has more"),
        (lambda: winnability(range(3, -2, -1)), "A seed must be"),
        (lambda: simulate(players.greedy, SEEDS, name=3), "name must be text"),
        (lambda: simulate(players.greedy, SEEDS, on_error="loose"), "Did you mean 'lose'"),
        (lambda: winnability(SEEDS).game(41), "Seed 41 is not among the deals"),
        (lambda: winnability(SEEDS).game("1"), "A seed must be"),
        (lambda: winnability([1, None]), "A seed must be"),
        (lambda: winnability(SEEDS, n_jobs=0), "n_jobs must be"),
        (lambda: winnability(SEEDS, njobs=2), "Did you mean 'n_jobs'"),
    ],
)
def test_bad_calls_name_their_cause(call, message):
    with pytest.raises(OsmosisError, match=message):
        call()
