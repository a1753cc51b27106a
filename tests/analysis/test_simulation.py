import importlib
import random
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from osmosis_widget import OsmosisError, players, simulate, winnability
from osmosis_widget.analysis.simulation.results import interval_of

SEEDS = range(1, 41)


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
    assert simulate(players.greedy, range(1, 2001), preset, n_jobs=2, progress=False).wins == wins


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


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: "redeal", "illegal move, redeal: A redeal needs an empty stock"),
        (lambda: None, "returned no move"),
    ],
)
def test_a_faulty_player_is_reported_with_the_first_seed_it_fails_on(n_jobs, mistake, message):
    def player(view):
        return mistake() if view.base_rank == 2 else view.legal_moves()[0]

    with pytest.raises(OsmosisError, match=f"seed 1, at move 1, .*{message}") as caught:
        simulate(player, [3, 4, 1, *range(5, 200)], n_jobs=n_jobs)
    assert caught.value.seed == 1


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_interrupting_keeps_what_is_done(n_jobs, monkeypatch):
    def interrupt_at_twenty(bar, count):
        bar.n += count
        if bar.n >= 20:
            raise KeyboardInterrupt

    monkeypatch.setattr("tqdm.auto.tqdm.update", interrupt_at_twenty)
    result = simulate(players.greedy, range(1, 1000), n_jobs=n_jobs)
    assert result.interrupted
    assert result.rows == simulate(players.greedy, range(1, 21), progress=False).rows
    assert "interrupted" in repr(result)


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
    for module in ("joblib", "tqdm.auto", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, module, None)
    result = winnability(SEEDS)
    for call in (result.plot, lambda: winnability(SEEDS, n_jobs=2)):
        with pytest.raises(OsmosisError, match=r'pip install "\.\[analysis\]"'):
            call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate("greedy", SEEDS), "A player is a function"),
        (lambda: winnability(1000), r"range\(1, 1001\), not 1000"),
        (lambda: winnability("123"), "run of whole numbers"),
        (lambda: winnability([]), "it has none"),
        (lambda: winnability([1, None]), "A seed must be"),
        (lambda: winnability(SEEDS, n_jobs=0), "n_jobs must be"),
        (lambda: winnability(SEEDS, njobs=2), "Did you mean 'n_jobs'"),
    ],
)
def test_bad_calls_name_their_cause(call, message):
    with pytest.raises(OsmosisError, match=message):
        call()
