"""`result.given_up`, and comparing by it."""

import inspect
import math
import pickle
import random
import statistics

import joblib
import pytest
from matplotlib.figure import Figure
from scipy import stats

from osmosis_widget import OsmosisError, compare, players, review, simulate, winnability
from osmosis_widget.analysis.simulation import given_up
from osmosis_widget.analysis.simulation.mean_intervals import (
    mean_interval,
    p_value_of_zero,
    student_tails,
)

SEEDS = range(1, 25)


def worst_guess(view, cards):
    buried = [card.suit for card in view.unseen]
    return max(cards, key=lambda card: buried.count(card.suit))


POOR = players.choosing(worst_guess)


def reviewed(result, seed):
    return sum(choice.given_up for choice in review(result.game(seed)).choices)


@pytest.mark.parametrize(("rules", "seeds"), [("classic", [8, 1, 8, 5]), ("draw-three", [8, 1, 3])])
def test_it_is_the_mean_of_what_the_reviews_say(rules, seeds):
    result = simulate(players.greedy, seeds, rules)
    assert result.given_up == pytest.approx(statistics.mean(reviewed(result, s) for s in seeds))
    assert 0 <= result.given_up_interval[0] <= result.given_up < result.given_up_interval[1]
    assert result.given_up > 0
    del result.rows[1:]
    assert result.given_up == pytest.approx(reviewed(result, 8))


def test_it_tells_apart_players_that_wins_do_not():
    poor = simulate(POOR, reversed(SEEDS), progress=False)
    careful = simulate(players.careful, SEEDS, progress=False)
    found, by_wins = compare(poor, careful, by="given_up"), compare(poor, careful)
    assert found.p_value < 0.05 < by_wins.p_value
    assert found.difference == pytest.approx(poor.given_up - careful.given_up)
    assert 0 < found.interval[0] < found.difference < found.interval[1]
    assert (found.only_a, found.only_b) == (by_wins.only_a, by_wins.only_b)
    assert found.text.startswith("worst_guess chooses worse than careful")
    assert f"gave up {100 * poor.given_up:.1f} and 0.0 points" in found.text
    assert "chance given up" in found.plot(Figure().subplots()).get_xlabel()

    mirror = compare(careful, poor, by="given_up")
    assert (mirror.interval, mirror.p_value) == (
        (-found.interval[1], -found.interval[0]),
        found.p_value,
    )
    same = compare(careful, careful, by="given_up")
    assert (same.difference, same.p_value) == (0, 1)
    assert same.interval[0] < 0 < same.interval[1]


def test_a_repeated_seed_is_no_more_evidence():
    once, often = (
        compare(simulate(POOR, seeds), simulate(players.careful, seeds), by="given_up")
        for seeds in ([8], [8] * 9)
    )
    assert (often.interval, often.p_value) == (once.interval, once.p_value)
    assert once.p_value > 0.05
    assert once.interval == (-1, 1)


def test_each_game_is_scored_once_even_across_an_interrupt_and_a_pickle(monkeypatch):
    scored, score = [], given_up._given_up_in

    def interrupted_at_the_third(rules, played):
        scored.append(played.row.seed)
        if len(scored) == 3:
            raise KeyboardInterrupt
        return score(rules, played)

    with joblib.parallel_config("threading"):
        expected = simulate(POOR, range(1, 5), n_jobs=2).given_up
    monkeypatch.setattr(given_up, "_given_up_in", interrupted_at_the_third)
    result = simulate(POOR, range(1, 5))
    assert repr(result) and not scored
    with pytest.raises(KeyboardInterrupt):
        _ = result.given_up
    assert result.given_up == pickle.loads(pickle.dumps(result)).given_up == expected
    assert scored == [1, 2, 3, 3, 4]


@pytest.mark.parametrize("by", ["wins", "given_up"])
@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: 1 / 0, "ended in an error (seed 1: The player raised ZeroDivisionError"),
        (lambda view: view.legal_moves()[-1], "stalled"),
    ],
)
def test_games_that_were_not_played_to_their_end_are_mentioned_first(player, words, by):
    broken = simulate(player, [1, 3], name="mine", on_error="lose")
    for pair in [(broken, simulate(POOR, [1, 3])), (simulate(POOR, [1, 3]), broken)]:
        found = compare(*pair, by=by)
        assert found.text.startswith(f"2 of 2 games by mine {words}")
        assert ("look better than it is" in found.text) == (by == "given_up")
        [label] = found.plot(Figure().subplots()).get_legend().get_texts()
        assert "2 unfinished" in label.get_text()


def test_what_has_no_choices_says_so():
    solved, played = winnability([1]), simulate(POOR, [1])
    for call in (lambda: solved.given_up, lambda: compare(played, solved, by="given_up")):
        with pytest.raises(OsmosisError, match="winnability has no chance given up"):
            call()
    assert dict(inspect.getmembers(solved))["wins"] == 1
    with pytest.raises(OsmosisError, match="Did you mean 'given_up'"):
        compare(played, played, by="given up")
    played.rows.extend(simulate(POOR, [2]).rows)
    with pytest.raises(OsmosisError, match="seed 2 was added"):
        _ = played.given_up
    played.rows.clear()
    assert math.isnan(played.given_up)


@pytest.mark.parametrize("degrees", [1, 2, 3, 10, 99, 1000])
def test_students_tails_are_scipys(degrees):
    for t in (0, 0.5, 1.96, 4):
        assert student_tails(t, degrees) == pytest.approx(2 * stats.t.sf(t, degrees))


@pytest.mark.parametrize("deals", [5, 20, 100])
@pytest.mark.parametrize(("a_errs", "b_errs"), [(0.35, 0), (0.1, 0), (0.5, 0.35), (0.35, 0.35)])
def test_the_interval_holds_the_true_mean_of_skewed_differences(a_errs, b_errs, deals):
    """Each player errs in that share of its games, and then gives up 12 points on average."""
    rng, covered = random.Random(deals), 0

    def game(errs):
        return rng.expovariate(1 / 0.12) if rng.random() < errs else 0.0

    for _ in range(500):
        differences = [game(a_errs) - game(b_errs) for _ in range(deals)]
        low, high = mean_interval(differences)
        assert (low > 0 or high < 0) == (p_value_of_zero(differences) < 0.05)
        covered += low <= (a_errs - b_errs) * 0.12 <= high
    assert 0.93 <= covered / 500 <= (0.99 if deals == 100 else 1)


def test_with_many_deals_it_is_students_interval():
    rng = random.Random(1)
    values = [rng.expovariate(10) - 0.1 for _ in range(20_000)]
    assert mean_interval(values) == pytest.approx(
        tuple(stats.ttest_1samp(values, 0).confidence_interval()), abs=3e-5
    )
