"""Runs one job for each seed, in this process or through joblib, and keeps the rows in order."""

import traceback
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing

from ..extras import from_extra
from .playout import PlayerError
from .results import Row

Job = Callable[[int], Row]

_CHUNKS_PER_WORKER = 4
_SECONDS_BEFORE_BAR = 1


def run(
    job: Job, seeds: Sequence[int], n_jobs: int, largest_chunk: int, bar_title: str | None
) -> tuple[list[Row], bool]:
    """The rows, and whether the run was interrupted before all were done."""
    rows: list[Row] = []
    chunks = _here(job, seeds) if n_jobs == 1 else _spread(job, seeds, n_jobs, largest_chunk)
    try:
        with ExitStack() as stack:
            advance = _progress_bar(stack, bar_title, len(seeds))
            for chunk in stack.enter_context(closing(chunks)):
                rows += chunk
                advance(len(chunk))
    except KeyboardInterrupt:
        return rows, True
    return rows, False


def _progress_bar(stack: ExitStack, title: str | None, total: int) -> Callable[[int], object]:
    if title is None:
        return lambda count: None
    try:
        from tqdm.auto import tqdm
    except ImportError:
        return _progress_bar(stack, None, total)
    bar = tqdm(total=total, desc=title, unit=" games", delay=_SECONDS_BEFORE_BAR, leave=False)
    advance: Callable[[int], object] = stack.enter_context(bar).update
    return advance


def _here(job: Job, seeds: Sequence[int]) -> Generator[list[Row], None, None]:
    for seed in seeds:
        yield [job(seed)]


def _spread(
    job: Job, seeds: Sequence[int], n_jobs: int, largest_chunk: int
) -> Generator[list[Row], None, None]:
    joblib = from_extra("joblib", f"n_jobs={n_jobs}")
    # Chunks only have to outweigh the cost of a task. joblib gathers quick ones into batches.
    fair_share = len(seeds) // (_CHUNKS_PER_WORKER * max(joblib.effective_n_jobs(n_jobs), 1))
    size = max(min(largest_chunk, fair_share), 1)
    tasks = (
        joblib.delayed(_run_chunk)(job, seeds[start : start + size])
        for start in range(0, len(seeds), size)
    )
    outputs = joblib.Parallel(n_jobs=n_jobs, return_as="generator")(tasks)
    try:
        for output in outputs:
            if isinstance(output, PlayerError):
                raise output
            yield output
    finally:
        with warnings.catch_warnings():
            # joblib warns of the tasks that are dropped, which is the point of stopping.
            warnings.simplefilter("ignore", UserWarning)
            outputs.close()


def _run_chunk(job: Job, seeds: Sequence[int]) -> list[Row] | PlayerError:
    """An error is returned, not raised, so that the first seed to fail is the one reported."""
    try:
        return [job(seed) for seed in seeds]
    except PlayerError as error:
        if error.__cause__:
            # The cause and its traceback would not survive the trip between processes.
            error.add_note("".join(traceback.format_exception(error.__cause__)))
        return error
