import pytest

from osmosis_widget import Game, review
from osmosis_widget.analysis.hints.margins import (
    CLOSE_MARGIN,
    ROUGH_MARGIN,
    ROUGHEST_MARGIN,
    has_rough_chances,
    margin_of_error,
)
from tests.support import PRESETS, greedy_game


def test_chances_are_rough_wherever_the_stock_can_lose_the_game():
    close = [rules for rules in PRESETS if not has_rough_chances(Game(1, rules).view)]
    assert close == ["classic", "open-stock"]


@pytest.mark.parametrize(
    ("rules", "margins"),
    [("classic", {CLOSE_MARGIN}), ("three-passes", {ROUGH_MARGIN}), ("peek", {ROUGHEST_MARGIN, 0})],
)
def test_a_margin_follows_what_is_still_hidden(rules, margins):
    game, found = greedy_game(8, rules), set()
    for choice in review(game).choices:
        game.goto(choice.move)
        found.add(margin_of_error(choice, game.view))
    assert found == margins
