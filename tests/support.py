"""What tests in several folders share."""

import contextlib
import errno
import itertools
import os
import re
import tempfile
import time
from pathlib import Path
from unittest import mock

from osmosis_widget import Game, OsmosisError, Rules
from osmosis_widget.session.revisions import next_revision
from osmosis_widget.session.scheduler import scheduler
from osmosis_widget.teaching.questions import possible_answers

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
PRESETS = ["classic", "open-stock", "three-passes", "draw-three", "peek", "bridesmaids"]

OPTIONS = {
    "draw": (1, 3),
    "redeals": (None, 0, 1, 2),
    **dict.fromkeys(("open_stock", "reshuffle", "peek", "reserves"), (False, True)),
}


def allowed_mixes():
    for values in itertools.product(*OPTIONS.values()):
        with contextlib.suppress(OsmosisError):
            yield Rules(**dict(zip(OPTIONS, values, strict=True)))


ALL_RULES = list(allowed_mixes())
assert list(OPTIONS) == list(vars(Rules())) and len(ALL_RULES) >= 56


def greedy_game(seed, rules="classic", until=lambda game: False):
    """A game in which the first legal move is played, to the end or until a condition holds."""
    game = Game(seed, rules)
    while game.status == "playing" and not until(game):
        game.play(game.legal_moves()[0])
    return game


def endgame(rules="classic", **piles):
    """A position with hearts, spades, diamonds and clubs complete but for the cards named."""
    return Game.from_position(["7H", "7S", "7D", "7C"], rest="foundations", rules=rules, **piles)


def draw_on_choice():
    """A real choice in an unseen stock: 7♠ now must lose, and drawing on to 7♦ can win."""
    stock = "7D AD 2D 3D 4D 6D 8D 9D TD JD QD KD AS 2S 3S 4S 6S 8S 9S TS JS QS KS"
    rules = Rules(redeals=2, peek=True)
    return Game.from_position(["7H", "7C"], ["5S 5D"], "7S", stock, "foundations", rules=rules)


def face_down(state):
    """The cards whose faces cannot be seen, worked out without the engine's help."""
    hidden = [] if state.rules.peek else [card for pile in state.reserves for card in pile[:-1]]
    return hidden + list(state.stock[1:] if state.rules.open_stock else state.stock)


def with_fewer_deals(code):
    """An example in which each long run of seeds is cut short. It makes the same calls."""
    code = re.sub(r"range\(1, \d\d+1\)", "range(1, 21)", code)
    return code.replace("tournament(folder)", "tournament(folder, range(5))")


def eventually(condition):
    """Waits for what another thread is about to do."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def close_tables():
    """Leaves the kernel as if it had never had a widget or a browser."""
    from osmosis_widget.notebook.host.idle import registry
    from osmosis_widget.notebook.host.private_api import open_widgets

    for each in open_widgets():
        each.close()
    registry.has_browser = False


@contextlib.contextmanager
def without_threads():
    """No thread can be started, and the scheduler's has ended."""
    if thread := scheduler._thread:

        def has_ended():
            # This is repeated, because a thread that has only just started claims its place again.
            scheduler.forget_thread()
            scheduler._wake_up_calls.put(None)
            return not thread.is_alive()

        eventually(has_ended)
    with mock.patch("threading.Thread.start", side_effect=RuntimeError("can't start new thread")):
        yield


@contextlib.contextmanager
def scratch_folder():
    """A temporary folder. As it is removed, the background writer may put a journal back."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def full_disk(_descriptor):
    """Stands in for os.fsync."""
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class Browser:
    """Stands in for one view of a widget, sending what the front end would."""

    _count = itertools.count()

    def __init__(self, widget):
        self.widget = widget
        self.view = f"view{next(self._count)}"
        self.serial = 0
        self.do("hello")

    def message(self, action, value="", revision=None):
        """Without a revision, the view is taken to be up to date."""
        self.serial += 1
        revision = next_revision() if revision is None else revision
        return {
            "action": action,
            "value": value,
            "view": self.view,
            "serial": self.serial,
            "revision": revision,
        }

    def do(self, action, value="", revision=None):
        self.widget._handle_custom_msg(self.message(action, value, revision), [])
        return self.said

    def click(self, *moves):
        for move in moves:
            self.do("turn") if move in ("draw", "redeal") else self.do("play", str(move))

    def finish(self):
        """Waits for the moves of Play on, or of a choice, without the pauses between them."""
        if playback := self.widget._session.playback:
            playback.hurry()
            assert playback.wait(60)
        return self.refresh()

    def ask(self, action, value=""):
        """What Python sends to this view alone."""
        replies = []
        with mock.patch.object(type(self.widget), "send", lambda _, reply: replies.append(reply)):
            self.do(action, value)
        return replies[-1]

    def refresh(self):
        """The snapshot, without waiting for the throttle."""
        self.do("sync")
        return self.widget.snapshot

    @property
    def said(self):
        return self.widget.snapshot["message"]["text"]


def answer_quiz(quiz, rights):
    """Answers a question rightly or wrongly for each item of `rights`, and goes on to the next."""
    browser = Browser(quiz)
    for rightly in rights:
        asked = quiz._attempt.question
        wrong = [each for each in possible_answers(asked) if each not in asked.answer]
        for each in asked.answer if rightly else wrong[:1]:
            if asked.choices:
                browser.do("choose", str(asked.choices.index(each)))
            else:
                browser.do("option" if asked.options else "play", str(each))
        browser.do("answer")
        browser.do("next")
    return browser
