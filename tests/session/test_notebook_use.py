"""Whatever a notebook user does, every table, the game and the files agree, and no game is lost."""

import contextlib
import shutil
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from osmosis_widget import Game, Journal, OsmosisWidget, players
from tests.support import Browser, close_tables, eventually, scratch_folder, without_threads

SLIPS = [("new", ""), ("restart", ""), ("rules", "draw-three"), ("seed", "3"), ("turn", "")]


def position(game):
    return game.seed, game.rules, game.moves


class NotebookUse(RuleBasedStateMachine):
    host = contextlib.nullcontext

    def __init__(self):
        super().__init__()
        self.stack = contextlib.ExitStack()
        self.stack.enter_context(type(self).host())
        # Without threads every move is written at once, and waiting for the disk shows nothing.
        self.stack.enter_context(mock.patch("os.fsync", lambda descriptor: None))
        self.folder = self.stack.enter_context(scratch_folder())
        self.files = {"autosave": self.folder / "game.json", "journal": self.folder / "mine.jsonl"}
        self.game, self.tables, self.playbacks = Game(1), [], []
        self.deals = set()
        self.game.observe(self.note_deal)
        self.show_a_table()

    def teardown(self):
        close_tables()
        self.stack.close()

    def note_deal(self, game):
        # A deal with fewer moves leaves no row if Undo takes it back.
        if game.length >= 10:
            self.deals.add((game.seed, game.rules.name))

    @property
    def table(self):
        return self.tables[-1]

    def act(self, action, value=""):
        with self.game.lock:
            self.table.refresh()
            self.table.do(action, value)

    @rule()
    def show_a_table(self):
        self.tables.append(Browser(OsmosisWidget(self.game, **self.files)))

    @rule()
    def run_the_cell_again(self):
        self.tables.pop().do("goodbye")
        self.show_a_table()

    @precondition(lambda self: len(self.tables) > 1)
    @rule(which=st.integers(0, 1))
    def close_a_table(self, which):
        self.tables.pop(-which).widget.close()

    @rule(count=st.integers(1, 9))
    def click(self, count):
        for _ in range(count):
            with self.game.lock:
                for move in self.game.legal_moves()[:1]:
                    self.act("play", str(move)) if move.card else self.act("turn")

    @rule(call=st.sampled_from([Game.undo, Game.redo, Game.restart]))
    def script(self, call):
        call(self.game)

    @rule(seed=st.integers(1, 9))
    def deal_by_script(self, seed):
        self.game.new_deal(seed)

    @rule(delay=st.sampled_from([0, 0.001, 100]))
    def watch(self, delay):
        self.playbacks.append(self.table.widget.watch(players.greedy, delay))
        self.playbacks[-1].wait(0.003)

    @rule(action=st.sampled_from(["undo", "redo", "pause", "step", "resume", "play_on", "seek"]))
    def press(self, action):
        self.act(action)

    @rule(slips=st.lists(st.sampled_from(SLIPS), min_size=1, max_size=3))
    def slip_and_undo(self, slips):
        self.act("stop")
        trail = [position(self.game)]
        for slip in slips:
            start = self.game.start
            self.act(*slip)
            has_changed = position(self.game) != trail[-1] or self.game.start is not start
            if has_changed:
                trail.append(position(self.game))
        for expected in trail[-2::-1]:
            self.act("undo")
            assert position(self.game) == expected

    @rule()
    def save_by_hand(self):
        self.game.save(self.files["autosave"])

    @rule()
    def come_back_tomorrow(self):
        self.act("stop")
        for table in self.tables:
            assert table.refresh()["notice"] == ""
        close_tables()
        for name, path in self.files.items():
            copy = shutil.copy(path, self.folder / f"copy-of-{name}")
            assert OsmosisWidget(**{name: copy}).game.to_json() == self.game.to_json()
        close_tables()
        kept = {(row.seed, row.rules) for row in Journal(self.files["journal"]).games}
        assert kept >= self.deals
        self.tables = []
        self.show_a_table()

    @invariant()
    def one_player_plays_at_most(self):
        assert sum(playback.status != "stopped" for playback in self.playbacks) <= 1

    @invariant()
    def every_table_shows_the_game(self):
        def agrees():
            with self.game.lock:
                now = (self.game.cursor, self.game.score, self.game.status)
                widgets = [table.widget for table in self.tables]
                assert {(w.score, w.status) for w in widgets} == {now[1:]}
                shown = [tuple(map(w.snapshot.get, ("moves", "score", "status"))) for w in widgets]
                return set(shown) == {now}

        eventually(agrees)
        assert not any(" raised " in table.said for table in self.tables)


class NotebookUseWithoutThreads(NotebookUse):
    host = without_threads


TestWithThreads, TestWithoutThreads = NotebookUse.TestCase, NotebookUseWithoutThreads.TestCase
TestWithThreads.settings = TestWithoutThreads.settings = settings(
    max_examples=10, stateful_step_count=30
)
