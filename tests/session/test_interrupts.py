"""Wherever an interrupt lands, it leaves the kernel's language and lock as they were."""

import itertools
import sys

from osmosis_widget import Game, Rules
from osmosis_widget.analysis.simulation.playout import play_out
from osmosis_widget.engine.language import current_language
from osmosis_widget.engine.locking import holds_lock
from tests.language.pseudo import in_pseudo_language


def interrupts_of(work):
    """Interrupts `work` at each call in turn. Yields the error, which a notebook keeps too."""
    work()  # This fills the caches, so that every later run makes the same calls.
    for place in itertools.count():
        events = itertools.count()

        def interrupt(_frame, event, function, place=place, events=events):
            # Python looks for a signal as a function starts, and after a built-in one returns.
            can_land = event == "call" or (event == "c_return" and function.__name__ != "__enter__")
            if can_land and next(events) == place:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            work()
        except KeyboardInterrupt as error:
            yield error
        finally:
            sys.setprofile(None)
        if next(events) <= place:
            return


def test_an_interrupted_list_of_moves_leaves_the_language_as_it_was():
    def work():
        Game(1).play("draw KS")

    with in_pseudo_language():
        assert {current_language().code for _ in interrupts_of(work)} == {"qps"}


def test_an_interrupted_simulated_game_lets_go_of_the_lock():
    def work():
        # This player has no move, and so its game is a short one.
        play_out(lambda _: None, Rules(), True, 1)

    assert {holds_lock() for _ in interrupts_of(work)} == {False}
