"""Ranks the pupils' choosers by the chance that they give up on the same deals."""

import os
import pickle
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..analysis.simulation.results import Result
from ..engine.checks import at_most, checks_keywords, quoted, whole_number
from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath
from ..engine.shuffles import HIGHEST_SEED
from .hand_ins import HandedFile, handed_in
from .problems import cause_of

_USUAL_DEALS = 200
_MOST_DEALS = 100_000
_LONGEST_SECONDS = 86_400


class EntryRow(NamedTuple):
    """One chooser's result. A broken one has only its `file` and its `problem`."""

    file: str
    rank: int | None = None
    #: In percentage points a game, with the two ends of its 95% interval. Lower is better.
    given_up: float | None = None
    low: float | None = None
    high: float | None = None
    wins: int | None = None
    problem: str = ""


@checks_keywords
def tournament(
    folder: FilePath, seeds: Iterable[int] | None = None, player: str = "mine", seconds: int = 60
) -> list[EntryRow]:
    """Play the function named `player` from each notebook on the same classic deals, best first.

    THIS RUNS THE PUPILS' CODE WITH YOUR RIGHTS. Each entry gets a process of its own, which is
    stopped after `seconds`. That guards against accidents, and not against malice.

    Without `seeds`, 200 fresh ones are drawn, which no pupil can have practised on.
    """
    if not isinstance(player, str) or not player.isidentifier():
        raise OsmosisError(f"player must be the name of a function, not {quoted(player)}.")
    seconds = whole_number(seconds, "seconds", 1, _LONGEST_SECONDS)
    seeds = _read_seeds(seeds)
    finished, broken = [], []
    for file in handed_in(folder, "notebook"):
        try:
            result = _play_entry(file, player, seeds, seconds)
            points = (100 * share for share in (result.given_up, *result.given_up_interval))
            given_up, low, high = (round(figure, 2) for figure in points)
            finished.append(EntryRow(file.path, None, given_up, low, high, result.wins))
        except Exception as error:
            broken.append(EntryRow(file.path, problem=cause_of(error)))
    finished.sort(key=lambda row: row.given_up or 0)
    scores = [row.given_up for row in finished]
    return [row._replace(rank=scores.index(row.given_up) + 1) for row in finished] + broken


def _read_seeds(seeds: Iterable[int] | None) -> list[int]:
    """They are checked here, so that a bad one is the caller's error and not every entry's."""
    if seeds is None:
        first = secrets.randbelow(10**15)
        seeds = range(first, first + _USUAL_DEALS)
    given = at_most(seeds, _MOST_DEALS, "seeds") if isinstance(seeds, Iterable) else []
    if not given:
        raise OsmosisError("seeds must be a run of whole numbers, such as range(1001, 1201).")
    return [whole_number(seed, "A seed", 0, HIGHEST_SEED) for seed in given]


def _play_entry(file: HandedFile, player: str, seeds: Iterable[int], seconds: int) -> Result:
    """Raises OsmosisError, with the cause, unless the entry plays every deal to its end."""
    sources = [cell.source for cell in file.cells() if cell.is_code]
    if not any(player in source for source in sources):
        raise OsmosisError(f"It does not define {player}.")
    # The notebook's own cells open a journal, which must not land among the hand-ins.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        task, outcome = Path(scratch, "task.pickle"), Path(scratch, "outcome.pickle")
        task.write_bytes(pickle.dumps((sources, player, seeds)))
        _run([sys.executable, "-m", f"{__package__}.entry", task, outcome], scratch, seconds)
        if not outcome.exists():
            raise OsmosisError("It ended its process before the games were played.")
        result: Result | str = pickle.loads(outcome.read_bytes())
    if isinstance(result, str):
        raise OsmosisError(result)
    # It made no choices in those games, so it would seem to have given nothing up.
    if result.stalled:
        raise OsmosisError(f"It only turned the stock in {result.stalled} of {result.games} games.")
    return result


def _run(command: list[str | Path], folder: str, seconds: int) -> None:
    """Run a command under the watchdog. Leaving the block closes its input, which stops it."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        # A notebook can print a suit's symbol, but a process on Windows cannot unless it is told.
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8:replace",
    }
    with subprocess.Popen(
        [sys.executable, "-I", Path(__file__).with_name("watchdog.py"), *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    ) as watchdog:
        try:
            watchdog.wait(seconds)
        except subprocess.TimeoutExpired:
            raise OsmosisError(f"It was stopped after {seconds} s.") from None
