"""The chance given up: in a game's last sentence, in journal.choices, and in My games."""

import random
import re
import shutil
from pathlib import Path
from statistics import fmean

import pytest

from osmosis_widget import Journal, OsmosisWidget, hint, players, review, simulate, solve
from osmosis_widget.engine.game import history_of
from osmosis_widget.journal import margin_of, trend_of
from osmosis_widget.session.attempt import Notes
from osmosis_widget.session.commentary.endings import ending_text
from osmosis_widget.session.rating import rating_steps
from tests.support import PRESETS, Browser, eventually, greedy_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.jsonl"


def ending(browser):
    eventually(lambda: browser.refresh()["poll"] is None)
    return browser.said


def games_of(player, seeds, rules="classic"):
    result = simulate(player, seeds, rules, progress=False)
    return [result.game(seed) for seed in seeds]


def play(browser, games):
    for game in games:
        browser.widget.game.new_deal(game.seed, game.rules)
        browser.widget.game.play(game.moves)


def my_games(browser):
    eventually(lambda: not browser.ask("games")["games"]["unscored"])
    return browser.ask("games")["games"]


def rating_of(game):
    steps = rating_steps(history_of(game))
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value


def test_an_ending_is_painted_first_and_then_says_how_it_was_played(any_host):
    browser = Browser(OsmosisWidget(seed=8))
    with browser.widget.game.lock:
        browser.click(*greedy_game(8).moves)
        assert (browser.widget.snapshot["status"], "gave up" in browser.said) == ("lost", False)
    assert ending(browser).startswith(
        "Lost, and row 2 gave up 6 points. With every card known, this deal could have been won."
    )


@pytest.mark.parametrize("rules", PRESETS)
def test_an_ending_agrees_with_the_solver_and_the_review(rules):
    seeds = range(1, 10 if rules == "classic" else 3)
    games = games_of(players.greedy, seeds, rules)
    for game in games + (games_of(players.careful, seeds) if rules == "classic" else []):
        text, choices = (
            ending_text(history_of(game), Notes(), rating_of(game)),
            review(game).choices,
        )
        assert text.startswith("Won" if game.status == "won" else "Lost")
        winnable = solve(game.start).winnable
        if game.status == "lost" and "too hard" not in text:
            assert ("could have been won" in text, "could not be won" in text) == (
                winnable,
                not winnable,
            )
        worst = max((choice.given_up for choice in choices), default=0)
        if "chose well" in text:
            assert choices and (worst < 0.05 or "rough" in text)
        if found := re.search(r"(slips )?gave up (roughly )?(\d+) point", text):
            stated = int(found[3]) / 100
            assert stated >= 0.05
            if not found[1]:
                error = 0.025 if found[2] else 0.005
                assert any(abs(choice.given_up - stated) <= error for choice in choices)
        if rules in ("classic", "open-stock"):
            assert "rough" not in text and (found or worst < 0.05)


def test_a_good_game_of_a_hopeless_deal_is_praised():
    game = next(
        game
        for game in games_of(players.careful, range(1, 20))
        if not solve(game.start).winnable and review(game).choices
    )
    browser = Browser(OsmosisWidget(seed=game.seed))
    browser.widget.game.play(game.moves)
    assert ending(browser).startswith("Lost, but you chose well: this deal could not be won.")


def test_choices_are_those_of_the_review_in_a_journal_of_either_format(path):
    shutil.copy(Path(__file__).parent / "data/journal-format-1.jsonl", path)
    play(Browser(OsmosisWidget(journal=path)), [greedy_game(8), greedy_game(3, "three-passes")])
    journal = Journal(path)
    expected = [(row, *choice) for row in range(6) for choice in review(journal.game(row)).choices]
    assert [row[:5] for row in journal.choices] == expected
    assert {(row.game, row.helped) for row in journal.choices} >= {
        (0, True),
        (1, False),
        (4, False),
    }


def to_the_next_choice(game):
    while not (advice := hint(game)).options:
        game.play(advice.move)


@pytest.mark.parametrize("help", ["hint", "check", "review", "undo"])
def test_only_the_choices_after_help_are_helped(path, help):
    browser = Browser(OsmosisWidget(seed=30, journal=path))
    for is_second in (False, True):
        to_the_next_choice(browser.widget.game)
        if is_second:
            browser.do(help)
            to_the_next_choice(browser.widget.game)
        browser.do("option", str(next(iter(hint(browser.widget.game).options))))
        browser.finish()
    later = shutil.copy(Journal(path).path, path.with_name("later"))
    assert [row.helped for row in Journal(later).choices] == [False, True]


def test_a_choice_is_listed_once_and_one_made_again_is_helped(path):
    browser, journal = Browser(OsmosisWidget(journal=path)), Journal(path)
    lost = greedy_game(8)
    play(browser, [lost])
    first, second = journal.choices
    browser.widget.game.goto(second.move)
    browser.widget.game.play("draw")
    to_the_next_choice(browser.widget.game)
    browser.do("option", "7S")
    browser.finish()
    play(browser, [lost])
    rows = [(row.game, row.move > first.move, row.helped) for row in journal.choices]
    assert rows == [
        (0, False, False),
        (0, True, False),
        (1, True, True),
        (2, False, True),
        (2, True, True),
    ]


def test_the_choices_of_play_on_and_of_a_watched_player_are_not_the_persons(path):
    browser, journal = (
        Browser(OsmosisWidget(seed=3, rules="draw-three", journal=path)),
        Journal(path),
    )
    game, own = browser.widget.game, []
    while game.status == "playing":
        browser.do("play_on")
        options = [option["card"] for option in browser.finish()["options"]]
        if options:
            browser.do("option", options[0])
            browser.finish()
            own.append(game.cursor - 1)
    assert [row.move for row in journal.choices if not row.helped] == own
    assert len(journal.choices) > len(own) > 0 and journal.games[0].help == ""
    game.new_deal(8, "classic")
    assert browser.widget.watch(players.greedy, 0).wait(60)
    assert [row.helped for row in journal.choices if row.game == 1] == [True, True]


def test_my_games_leads_with_the_unaided_choices_under_the_tables_rules(path):
    browser = Browser(OsmosisWidget(journal=path))
    play(browser, [*map(greedy_game, range(1, 5)), greedy_game(3, "peek")])
    browser.widget.game.new_deal(8, "classic")
    browser.do("hint")
    browser.widget.game.play(greedy_game(8).moves)
    shown = my_games(browser)
    skill, choices = shown["skill"], Journal(path).choices
    classic = [row.given_up for row in choices if not row.helped and row.game < 4]
    figure, margin = map(float, skill["figure"].split(" ± "))
    assert figure == pytest.approx(100 * sum(classic) / len(classic), abs=0.06) and margin > 0
    assert f"over {len(classic)} choices" in skill["meaning"] and "Classic" in skill["meaning"]
    assert not skill["trend"] and "too few choices" in skill["trend_text"]
    assert [(record["rules"], record["given_up"]) for record in shown["records"]][::2] == [
        ("Classic", skill["figure"]),
        ("All rules", ""),
    ]
    assert shown["games"][0]["given_up"] == "not counted"
    # The scores are in the file, so a new kernel has none to work out.
    later = Browser(OsmosisWidget(journal=shutil.copy(Journal(path).path, path.with_name("later"))))
    assert later.ask("games")["games"] == shown
    later.do("rules", "peek")
    assert my_games(later)["skill"]["figure"] == shown["records"][1]["given_up"] != skill["figure"]


def test_my_games_counts_by_rule_set_and_tells_nothing_of_an_unfinished_deal(path):
    pages = []
    for unfinished in (3, 2):  # The first can be won, and the second cannot.
        browser = Browser(OsmosisWidget(journal=path.with_name(str(unfinished))))
        play(browser, [greedy_game(4, "draw-three"), *map(greedy_game, (1, 5367, 8, 7, 130))])
        browser.widget.game.new_deal(unfinished)
        browser.widget.game.turn_stock()
        pages.append(my_games(browser))
    assert pages[0]["records"] == pages[1]["records"]
    classic = pages[0]["records"][1]
    figures = [classic[name] for name in ("rules", "played", "won", "streak", "longest", "share")]
    assert figures == ["Classic", 6, 3, 1, 2, "3 of 4 (75%)"]
    assert [game["seed"] for game in pages[0]["games"][:2]] == ["3", "130"]


@pytest.mark.parametrize("moves", [0, 30])
def test_dealing_the_seed_again_does_not_wash_out_help(path, moves):
    browser, lost = Browser(OsmosisWidget(seed=8, journal=path)), greedy_game(8)
    browser.widget.game.play(lost.moves[:moves])
    browser.do("check")
    play(browser, [lost])
    helped = [row.helped for row in Journal(path).choices]
    assert helped == [False, False] * bool(moves) + [True, True]


def test_a_deal_that_was_seen_under_other_rules_is_helped(path):
    browser = Browser(OsmosisWidget(seed=8, journal=path))
    play(browser, [greedy_game(8)])
    browser.do("rules", "open-stock")
    browser.do("seed", "8")
    browser.widget.game.play(greedy_game(8, "open-stock").moves)
    assert {(row.game, row.helped) for row in Journal(path).choices} == {(0, False), (1, True)}


def test_an_old_row_that_is_finished_after_seeing_the_deal_is_helped(path):
    browser, lost = Browser(OsmosisWidget(seed=8, journal=path)), greedy_game(8)
    browser.click(lost.moves[0])
    play(browser, [lost])
    browser.do("reopen", my_games(browser)["games"][1]["id"])
    browser.widget.game.play(lost.moves[1:])
    assert [row.helped for row in Journal(path).choices] == [True, True, False, False]


@pytest.mark.parametrize("way_back", ["review", "restart"])
def test_going_back_to_a_mistake_does_not_erase_it(path, way_back):
    browser = Browser(OsmosisWidget(seed=8, journal=path))
    browser.widget.game.play(greedy_game(8).moves[:40])
    made = Journal(path).choices
    browser.do(way_back)
    assert Journal(path).choices == made != []


def test_my_games_and_every_table_agree_on_the_streak(path):
    first, second = (Browser(OsmosisWidget(seed=seed, journal=path)) for seed in (1, 17))
    first.widget.game.play(greedy_game(1).moves)
    for act, streak in (
        (lambda: second.click("draw"), 1),
        (lambda: first.do("undo"), 0),
        (lambda: second.click("draw"), 1),
        (lambda: second.do("new"), 0),
    ):
        act()
        (record,) = first.ask("games")["games"]["records"]
        assert first.widget.tally.streak == second.widget.tally.streak == record["streak"] == streak


def counted(path):
    """The choices that count, which must be the same in every place and in a new kernel."""
    unaided = [row for row in Journal(path).choices if not row.helped]
    later = shutil.copy(path, path.with_name(f"copy-{len(list(path.parent.iterdir()))}"))
    assert unaided == [row for row in Journal(later).choices if not row.helped]
    assert len(Journal(later).mistakes()) == sum(row.given_up >= 0.05 for row in unaided)
    meaning = my_games(Browser(OsmosisWidget(journal=later)))["skill"]["meaning"]
    assert f"over {len(unaided)} choice" in meaning
    return [(row.played, round(row.given_up, 2)) for row in unaided]


def choose(browser, card):
    """Play on as far as the next choice, and make it."""
    browser.do("play_on")
    browser.finish()
    browser.do("option", card)
    browser.finish()


@pytest.mark.parametrize("way_back", ["undo", "restart", "seed", "script"])
def test_a_choice_counts_as_it_was_first_made_and_once(path, way_back):
    browser = Browser(OsmosisWidget(seed=6, journal=path))
    choose(browser, "AH")
    assert counted(path) == [("AH", 0.44)]
    for card in ("AC", "AH"):
        browser.widget.game.undo() if way_back == "script" else browser.do(way_back, "6")
        assert counted(path) == [("AH", 0.44)]
        choose(browser, card)
        assert browser.widget.game.moves[-1] == card and counted(path) == [("AH", 0.44)]


def test_a_retyped_seed_counts_again_once_it_has_gone_further_than_before(path):
    browser, moves = Browser(OsmosisWidget(seed=8, journal=path)), greedy_game(8).moves
    for count in (15, 15, 20):
        browser.do("seed", "8")
        browser.widget.game.play(moves[:count])
    rows = [(row.game, row.move, row.helped) for row in Journal(path).choices]
    assert rows == [(0, 13, False), (1, 13, True), (2, 13, True), (2, 16, False)]


def test_a_choice_that_was_replaced_counts_in_a_journal_that_release_ad321fd_wrote(path):
    shutil.copy(Path(__file__).parent / "data/replaced-choice.jsonl", path)
    assert Journal(path).game(0).moves[-1] == "AC"
    assert counted(path) == [("AH", 0.44)]


@pytest.mark.parametrize("count", [3, 15, 60, 300])
def test_the_margin_holds_the_true_figure_19_times_in_20(count):
    # Like a person who blunders now and then, which is the hardest case for a short record.
    rng, costs = random.Random(count), [0.0] * 40 + [0.02] * 4 + [0.06, 0.06, 0.1, 0.15, 0.3, 0.44]
    samples = [rng.choices(costs, k=count) for _ in range(1000)]
    misses = sum(abs(fmean(each) - fmean(costs)) > margin_of(each) for each in samples)
    assert misses <= 50


def test_the_chart_needs_enough_choices_and_keeps_their_order():
    assert trend_of([0.1] * 39) == []
    assert trend_of([0.5] * 20 + [0.0] * 20) == [0.5, 0.5, 0, 0]
    assert len(trend_of([0.1] * 1000)) == 12


@pytest.mark.parametrize("seed", [8, 1], ids=["lost", "won"])
@pytest.mark.parametrize("has_left", [True, False])
def test_review_says_how_the_game_ended_and_how_it_was_played(path, seed, has_left):
    browser = Browser(OsmosisWidget(seed=seed, journal=path))
    browser.widget.game.play(greedy_game(seed).moves)
    said = ending(browser)
    browser.do("goto", "20")
    if has_left:
        browser.do("new")
    browser.do("reopen", my_games(browser)["games"][0]["id"])
    assert ending(browser) == said and said.startswith("Lost" if seed == 8 else "Won")
