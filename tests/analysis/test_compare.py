import itertools
import math

import pytest
from matplotlib.figure import Figure
from scipy import optimize, stats

from osmosis_widget import OsmosisError, Rules, compare, players, simulate, winnability
from osmosis_widget.analysis.simulation.intervals import mcnemar, paired_low
from osmosis_widget.analysis.simulation.results import Result
from osmosis_widget.analysis.simulation.rows import Row

OUTCOMES = {"W": "won", "L": "lost", "?": "undecided"}


def result(name, letters, seeds=None, interrupted=False):
    pairs = zip(seeds or itertools.count(1), letters, strict=False)
    rows = [Row(seed, letter == "W", OUTCOMES[letter]) for seed, letter in pairs]
    return Result(name, Rules(), rows, interrupted)


def interval(only_a, only_b, games):
    return paired_low(only_a, only_b, games), -paired_low(only_b, only_a, games)


def test_it_tells_apart_players_whose_own_intervals_overlap():
    seeds = range(1, 201)
    best, greedy = winnability(seeds), simulate(players.greedy, reversed(seeds))
    assert best.interval[0] < greedy.interval[1]
    found = compare(best, greedy)
    lost = {row.seed for row in greedy.rows if not row.won}
    assert found.only_a == [row.seed for row in best.rows if row.won and row.seed in lost]
    assert found.only_b == []
    assert found.difference == pytest.approx(best.win_rate - greedy.win_rate)
    assert 0 < found.interval[0] < found.difference < found.interval[1]
    assert found.p_value == 2 / 2 ** len(found.only_a)
    assert str(found).startswith("solver wins more often than greedy (p < 0.0001).")

    mirror = compare(greedy, best)
    assert mirror.interval == (-found.interval[1], -found.interval[0])
    assert (mirror.p_value, sorted(mirror.only_b)) == (found.p_value, found.only_a)
    assert str(mirror).startswith("greedy wins less often than solver")


@pytest.mark.parametrize(
    ("only_a", "only_b"),
    [
        *[(1, 0), (5, 0), (6, 0), (7, 7), (3, 12), (40, 14), (1050, 950), (1051, 950)],
        *[(3000, 0), (30_000, 27_000), (2_503_000, 2_497_000), (5_000_001, 4_999_999)],
    ],
)
def test_the_p_value_is_scipys(only_a, only_b):
    expected = stats.binomtest(only_a, only_a + only_b).pvalue
    assert mcnemar(only_a, only_b) == pytest.approx(expected, rel=1e-6, abs=0)


def test_the_interval_leaves_out_zero_just_when_p_is_small():
    for only_a, only_b, same in itertools.product(range(45), range(30), (0, 500)):
        if games := only_a + only_b + same:
            low, high = interval(only_a, only_b, games)
            assert -1 <= low <= (only_a - only_b) / games <= high <= 1
            assert (low > 0 or high < 0) == (mcnemar(only_a, only_b) < 0.05)


def test_the_interval_ends_where_a_score_test_by_scipy_refutes():
    only_a, only_b, games = 30, 4, 200
    for difference in interval(only_a, only_b, games):

        def surprise(b_alone, difference=difference):
            chances = [b_alone + difference, b_alone, 1 - 2 * b_alone - difference]
            return -stats.multinomial.logpmf([only_a, only_b, 166], games, chances)

        b_alone = optimize.minimize_scalar(surprise, bounds=(1e-6, 0.3)).x
        spread = math.sqrt(games * (2 * b_alone + difference - difference**2))
        assert abs(only_a - only_b - games * difference) / spread == pytest.approx(1.96, abs=0.01)


@pytest.mark.parametrize("games", [10, 40])
def test_the_interval_covers_the_truth(games):
    splits = [(a, b, games - a - b) for a in range(games + 1) for b in range(games + 1 - a)]
    intervals = [interval(a, b, games) for a, b, _ in splits]
    for a_alone, b_alone in [(0.01, 0.01), (0.05, 0.001), (0.1, 0.03), (0.3, 0.1), (0.45, 0.45)]:
        chances = stats.multinomial.pmf(splits, games, [a_alone, b_alone, 1 - a_alone - b_alone])
        covers = [low <= a_alone - b_alone <= high for low, high in intervals]
        assert chances[covers].sum() >= 0.95


def test_with_huge_counts_it_is_the_normal_interval():
    only_a, only_b, games = 900_000, 200_000, 10_000_000
    half = 1.96 * math.sqrt(only_a + only_b - (only_a - only_b) ** 2 / games) / games
    assert interval(only_a, only_b, games) == pytest.approx((0.07 - half, 0.07 + half), abs=1e-6)


def test_agreeing_on_every_deal_does_not_prove_players_equal():
    same = result("mine", "WL" * 50)
    found = compare(same, same)
    assert (found.difference, found.p_value, found.only_a, found.only_b) == (0, 1, [], [])
    assert found.interval == pytest.approx((-0.037, 0.037), abs=1e-3)
    assert found.text.startswith("These deals do not tell mine (a) and mine (b) apart (p = 1).")


def test_a_repeated_seed_counts_once():
    seeds = [1, 2, 3] * 10
    found = compare(result("a", "WWL" * 10, seeds), result("b", "LLL" * 10, seeds))
    assert (found.only_a, found.p_value) == ([1, 2], 0.5)
    assert "counts once" in found.text


def test_an_undecided_deal_may_have_gone_either_way():
    player = result("player", "W" * 10 + "L" * 10)
    found = compare(player, result("solver", "?" * 20))
    assert (found.p_value, found.only_a) == (1, [])
    assert found.interval == (
        compare(player, result("solver", "W" * 20)).interval[0],
        compare(player, result("solver", "L" * 20)).interval[1],
    )
    assert "20 deals left undecided" in found.text
    assert compare(player, result("solver", "L" * 19 + "?")).p_value == mcnemar(10, 1)


def test_an_interrupted_run_is_named_in_the_sentence_and_the_plot():
    found = compare(result("mine", "WLW", interrupted=True), result("other", "LLW"))
    assert "The run of mine was interrupted." in repr(found)
    [label] = found.plot(Figure().subplots()).get_legend().get_texts()
    assert "interrupted" in label.get_text()


def test_plots_stack_on_one_axes_and_show_the_interval():
    ax = Figure().subplots()
    other = result("other", "LLWL" * 5)
    found = [compare(result(name, "WLWW" * 5), other) for name in ("_mine", "$^$")]
    for comparison in found:
        assert comparison.plot(ax) is ax
    ax.figure.draw_without_rendering()
    assert [text.get_text().split()[0] for text in ax.get_legend().get_texts()] == ["_mine", "$^$"]
    [ends] = ax.containers[1].lines[2][0].get_segments()
    assert tuple(ends[:, 0]) == pytest.approx(found[1].interval)
    assert list(ends[:, 1]) == [1, 1]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (result("b", "WLWLL"), "different deals: only b played seed 4 and 1 more"),
        (result("b", "WLW", [1, 2, 9]), "only a played seed 3; only b played seed 9"),
        (result("b", "WL", interrupted=True), "seed 3. The run of b was interrupted"),
        (result("b", "WLWL", [1, 2, 3, 1]), "Seed 1 is repeated, and b both won and lost"),
        (Result("b", Rules(draw=3), []), "rules: a played classic, and b played draw-three"),
        (players.greedy, "needs two results"),
    ],
)
def test_what_cannot_be_paired_is_refused_with_the_cause(other, message):
    with pytest.raises(OsmosisError, match=message):
        compare(result("a", "WLW"), other)


def test_runs_without_games_are_refused():
    nothing = result("a", "", interrupted=True)
    with pytest.raises(OsmosisError, match="no games"):
        compare(nothing, nothing)
