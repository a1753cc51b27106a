"""How often a player wins, and how often a win is possible."""

import functools
import itertools
from collections.abc import Iterable, Sequence

from ...engine.checks import checks_keywords, quoted, whole_number
from ...engine.errors import OsmosisError
from ...engine.rules import Rules, as_rules
from ...engine.shuffles import HIGHEST_SEED
from ...engine.state import deal
from ..solver.budget import DEFAULT_NODES, Budget
from ..solver.solving import solve_within
from .batches import Job, run
from .playout import Player, play_out
from .results import Outcome, Result, Row

_MOST_SEEDS = 10_000_000
_MOST_JOBS = 100_000
_GAMES_PER_CHUNK = 4
_DEALS_PER_CHUNK = 250
_OUTCOMES: dict[bool | None, Outcome] = {True: "won", False: "lost", None: "undecided"}


@checks_keywords
def simulate(
    player: Player,
    seeds: Iterable[int],
    rules: Rules | str = "classic",
    n_jobs: int = 1,
    progress: bool = True,
) -> Result:
    """Let `player(view) -> move` play the deal of each seed. Interrupting keeps what is done.

    A player that raises an error or plays illegally ends the run with an error naming the seed.
    """
    if not callable(player):
        raise OsmosisError(
            "A player is a function from a view to a move, such as players.greedy, "
            f"not {quoted(player)}."
        )
    rules = as_rules(rules)
    name = getattr(player, "__name__", type(player).__name__)
    job = functools.partial(play_out, player, rules)
    return _result(name, rules, job, seeds, n_jobs, _GAMES_PER_CHUNK, progress)


@checks_keywords
def winnability(
    seeds: Iterable[int],
    rules: Rules | str = "classic",
    n_jobs: int = 1,
    progress: bool = True,
    max_nodes: int = DEFAULT_NODES,
) -> Result:
    """Solve the deal of each seed, with `max_nodes` for each. Interrupting keeps what is done."""
    rules = as_rules(rules)
    job = functools.partial(_solved, rules, Budget(max_nodes).nodes_left)
    return _result("solver", rules, job, seeds, n_jobs, _DEALS_PER_CHUNK, progress)


def _solved(rules: Rules, max_nodes: int, seed: int) -> Row:
    winnable = solve_within(deal(seed, rules), Budget(max_nodes)).winnable
    return Row(seed, bool(winnable), _OUTCOMES[winnable])


def _result(
    name: str, rules: Rules, job: Job, seeds: Iterable[int], n_jobs: int, chunk: int, progress: bool
) -> Result:
    n_jobs = whole_number(n_jobs, "n_jobs", -_MOST_JOBS, _MOST_JOBS)
    if not n_jobs:
        raise OsmosisError("n_jobs must be a number of processes, or -1 for one a core, not 0.")
    rows, interrupted = run(job, _as_seeds(seeds), n_jobs, chunk, name if progress else None)
    return Result(name, rules, rows, interrupted)


def _as_seeds(seeds: Iterable[int]) -> Sequence[int]:
    try:
        given = iter(None if isinstance(seeds, str | bytes) else seeds)  # type: ignore[arg-type]
    except TypeError:
        raise OsmosisError(
            f"seeds must be a run of whole numbers, such as range(1, 1001), not {quoted(seeds)}."
        ) from None
    checked = [
        whole_number(seed, "A seed", 0, HIGHEST_SEED)
        for seed in itertools.islice(given, _MOST_SEEDS + 1)
    ]
    if not 0 < len(checked) <= _MOST_SEEDS:
        raise OsmosisError(
            f"seeds must hold from 1 to {_MOST_SEEDS:,} seeds, such as range(1, 1001), "
            f"but it has {'more' if checked else 'none'}."
        )
    return checked
