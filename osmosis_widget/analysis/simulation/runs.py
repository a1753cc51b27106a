"""`simulate` and `winnability`: how often a player wins, and how often a win is possible."""

from __future__ import annotations

import functools
import itertools
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Literal

from ...engine.checks import checks_keywords, quoted, unknown, whole_number
from ...engine.errors import OsmosisError
from ...engine.rules import Rules, as_rules
from ...engine.shuffles import HIGHEST_SEED
from ...engine.state import deal
from ..asking import Player
from ..shared_random import watched_players_waiting
from ..solver.budget import DEFAULT_NODES, Budget
from ..solver.solving import solve_within
from .batches import answers
from .game_log import GameLog, Played
from .playout import play_out
from .progress import with_progress
from .results import Result, interruption, result_of
from .rows import Outcome, Row

_MOST_SEEDS = 10_000_000
_MOST_JOBS = 100_000
_GAMES_PER_CHUNK = 4
_DEALS_PER_CHUNK = 250
_ON_ERROR = ("raise", "lose")
_OUTCOMES: dict[bool | None, Outcome] = {True: "won", False: "lost", None: "undecided"}
#: The stack level of the user's line, from `_run`: past the public function and its decorator.
_CALLER = 4


@checks_keywords
def simulate(
    player: Player,
    seeds: Iterable[int],
    rules: Rules | str = "classic",
    n_jobs: int = 1,
    progress: bool = True,
    name: str | None = None,
    on_error: Literal["raise", "lose"] = "raise",
) -> Result:
    """Let `player(view) -> move` play the deal of each seed. Interrupting keeps what is done.

    A player that raises an error or plays illegally ends the run with an error naming the seed.
    With `on_error="lose"` it loses that game instead, and the row's `error` says why.
    `n_jobs` is the number of processes, or -1 for one for each core. `progress` shows a bar in a
    run that takes over a second. `name` is what the result is called in text and plots.
    """
    if not callable(player):
        raise OsmosisError(
            "A player is a function from a view to a move, such as players.greedy, "
            f"not {quoted(player)}."
        )
    if name is None:
        name = str(getattr(player, "__name__", type(player).__name__))
    elif not isinstance(name, str):
        raise OsmosisError(f"name must be text, not {quoted(name)}.")
    if not isinstance(on_error, str) or on_error not in _ON_ERROR:
        raise OsmosisError(unknown("value of on_error", on_error, _ON_ERROR))
    rules = as_rules(rules)
    job = functools.partial(play_out, player, rules, on_error == "lose")
    with watched_players_waiting():
        return _run(name, rules, job, seeds, n_jobs, _GAMES_PER_CHUNK, progress)


@checks_keywords
def winnability(
    seeds: Iterable[int],
    rules: Rules | str = "classic",
    n_jobs: int = 1,
    progress: bool = True,
    max_nodes: int = DEFAULT_NODES,
) -> Result:
    """Find how many of these deals can be won by someone who knows where every card lies.

    A deal is "undecided" if `max_nodes` positions do not settle it. The rest is as in `simulate`.
    """
    rules = as_rules(rules)
    job = functools.partial(_solved, rules, Budget(max_nodes).nodes_left)
    return _run("solver", rules, job, seeds, n_jobs, _DEALS_PER_CHUNK, progress)


def _solved(rules: Rules, max_nodes: int, seed: int) -> Played:
    winnable = solve_within(deal(seed, rules), Budget(max_nodes)).winnable
    return Played(Row(seed, bool(winnable), _OUTCOMES[winnable]))


def _run(
    name: str,
    rules: Rules,
    job: Callable[[int], Played],
    seeds: Iterable[int],
    n_jobs: int,
    chunk: int,
    progress: bool,
) -> Result:
    """Runs `job` for each seed, and gathers the games into a result."""
    n_jobs = whole_number(n_jobs, "n_jobs", -_MOST_JOBS, _MOST_JOBS)
    if not n_jobs:
        raise OsmosisError("n_jobs must be a number of processes, or -1 for every core, not 0.")
    checked = _as_seeds(seeds)
    if n_jobs != 1 and sys.platform == "emscripten":
        message = f"Python in a browser has one process, so n_jobs={n_jobs} runs as n_jobs=1."
        warnings.warn(message, stacklevel=_CALLER)
        n_jobs = 1

    log = GameLog(len(checked), n_jobs, progress)
    interrupted = False
    try:
        with (
            closing(answers(job, checked, n_jobs, chunk)) as games,
            closing(with_progress(games, name, len(checked), progress)) as shown,
        ):
            for played in shown:
                log.add(played)
    except KeyboardInterrupt:
        interrupted = True
    log.pack()

    result = result_of(name, rules, log, interrupted)
    if interrupted:
        message = f"The run of {name} was {interruption(result)}. Its result holds only those."
        warnings.warn(message, stacklevel=_CALLER)
    return result


def _as_seeds(seeds: Iterable[int]) -> Sequence[int]:
    """The seeds, all checked before any is played. Of a range, only the ends need checking."""
    if isinstance(seeds, range):
        _check_count(len(seeds[: _MOST_SEEDS + 1]))
        _as_seed(seeds[0])
        _as_seed(seeds[-1])
        return seeds
    try:
        given = None if isinstance(seeds, str | bytes) else iter(seeds)
    except TypeError:
        given = None
    if given is None:
        raise OsmosisError(
            f"seeds must be a run of whole numbers, such as range(1, 1001), not {quoted(seeds)}."
        )
    checked = [_as_seed(seed) for seed in itertools.islice(given, _MOST_SEEDS + 1)]
    _check_count(len(checked))
    return checked


def _as_seed(seed: int) -> int:
    return whole_number(seed, "A seed", 0, HIGHEST_SEED)


def _check_count(count: int) -> None:
    if not 0 < count <= _MOST_SEEDS:
        raise OsmosisError(
            f"seeds must hold from 1 to {_MOST_SEEDS:,} seeds, such as range(1, 1001), "
            f"but it has {'more' if count else 'none'}."
        )
