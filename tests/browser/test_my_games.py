"""The ending's verdict and My games, in a browser."""

from playwright.sync_api import expect

from tests.browser.scenes import LOSE
from tests.browser.test_layout import STICKING_OUT

PLAYED = """
w = OsmosisWidget(journal=path)
seeds = [*range(11, 31), *range(10**19, 10**19 + 6)]
result = simulate(players.greedy, seeds, progress=False)
for seed in seeds:
    w.game.new_deal(seed)
    w.game.play(result.game(seed).moves)
w.game.new_deal(8)
w"""


def test_a_loss_gets_its_verdict_and_my_games_shows_the_trend_at_any_width(plain, tmp_path):
    plain.python(f"path = {str(tmp_path / 'mine.jsonl')!r}")
    table = plain.show(PLAYED)
    plain.python(LOSE)
    expect(table.sentence).to_contain_text("Lost, and row 2 gave up 6 points.")
    table.more("My games")
    panel = table.root.get_by_role("group", name="My games")
    # The older games are scored while the panel is open.
    expect(panel).to_contain_text("Luck alone can move a bar", timeout=60_000)
    expect(panel.get_by_text("Scoring")).to_be_hidden(timeout=60_000)
    expect(panel.get_by_role("img", name="Trend")).to_be_visible()
    for width in (760, 390):
        plain.page.set_viewport_size({"width": width, "height": 1500})
        table.wait_until_still()
        assert table.root.evaluate(STICKING_OUT) == []
        assert not table.axe_violations()
    # A new game refreshes the list, and the focus stays with the game that had it.
    review = panel.get_by_role("button", name="Review: Classic 8,")
    review.focus()
    plain.python("w.game.new_deal(9); w.game.turn_stock()")
    expect(panel.get_by_role("button", name="Go on: Classic 9,")).to_be_visible()
    expect(review).to_be_focused()
    panel.get_by_role("button", name="Older").click()
    expect(panel).to_contain_text("Page 2 of 4")
