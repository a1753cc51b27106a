"""Works out the chance given up in each game of a run, by replaying it and judging its choices."""

import functools
import math
from contextlib import closing

from ...engine.rules import Rules
from ..hints.choices import choices_in
from .batches import answers
from .game_log import GameLog, Played, replayed
from .progress import with_progress

_GAMES_PER_CHUNK = 4


def given_up_by_seed(log: GameLog, rules: Rules, seeds: set[int], name: str) -> dict[int, float]:
    """The chance given up in the game of each of these seeds, or the mean if it was repeated.

    The log keeps each figure as it comes, so after an interrupt this goes on where it stopped.
    """
    games = [played for played in log.games() if played.row.seed in seeds]
    known = log.given_up
    if todo := [played for played in dict.fromkeys(games) if played not in known]:
        job = functools.partial(_given_up_in, rules)
        label = f"{name}, chance given up"
        with (
            closing(answers(job, todo, log.n_jobs, _GAMES_PER_CHUNK)) as figures,
            closing(with_progress(figures, label, len(todo), log.progress)) as shown,
        ):
            for figure, played in zip(shown, todo, strict=True):
                known[played] = figure
    by_seed: dict[int, list[float]] = {}
    for played in games:
        by_seed.setdefault(played.row.seed, []).append(known[played])
    return {seed: math.fsum(figures) / len(figures) for seed, figures in by_seed.items()}


def _given_up_in(rules: Rules, played: Played) -> float:
    game = replayed(played, rules)
    return math.fsum(choice.given_up for choice in choices_in(game.start, game.moves))
