"""Runs one job for each deal, in this process or through joblib, and keeps the answers in order."""

import itertools
import traceback
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from types import ModuleType
from typing import Any, TypeVar

from ..extras import from_extra
from .playout import PlayerError

#: What a job is given: a seed, or a game that has been played.
Deal = TypeVar("Deal")
T = TypeVar("T")

_CHUNKS_PER_WORKER = 4
#: Longer waves keep the workers busier, and an interrupt loses more.
_CHUNKS_PER_WORKER_IN_A_WAVE = 32


def answers(
    job: Callable[[Deal], T], deals: Sequence[Deal], n_jobs: int, largest_chunk: int
) -> Generator[T, None, None]:
    """Yields `job(deal)` for each deal, in order. Closing the generator stops the workers."""
    if n_jobs == 1:
        yield from map(job, deals)
        return
    joblib = from_extra("joblib", f"n_jobs={n_jobs}")
    workers = max(joblib.effective_n_jobs(n_jobs), 1)
    # Chunks only have to outweigh the cost of a task. joblib gathers quick ones into batches.
    size = max(min(largest_chunk, len(deals) // (_CHUNKS_PER_WORKER * workers)), 1)
    chunks = _groups(iter(deals), size)
    try:
        streaming = joblib.Parallel(n_jobs=n_jobs, return_as="generator")
    except ValueError:
        outputs = _in_waves(joblib, job, chunks, n_jobs, workers)
    else:
        outputs = _streamed(streaming(joblib.delayed(_run_chunk)(job, chunk) for chunk in chunks))
    with closing(outputs):
        for output in outputs:
            if isinstance(output, PlayerError):
                raise output
            yield from output


def _streamed(outputs: Generator[Any, None, None]) -> Generator[Any, None, None]:
    """Passes on joblib's outputs, and stops its workers quietly when closed."""
    try:
        for output in outputs:  # noqa: UP028  # `yield from` would close it outside the filter.
            yield output
    finally:
        with warnings.catch_warnings():
            # joblib warns of the tasks that are dropped, which is the point of stopping.
            warnings.simplefilter("ignore", UserWarning)
            outputs.close()


def _in_waves(
    joblib: ModuleType,
    job: Callable[[Deal], T],
    chunks: Iterator[list[Deal]],
    n_jobs: int,
    workers: int,
) -> Generator[Any, None, None]:
    """Runs the chunks in several calls, or waves, so that answers come before the end.

    This is for a backend that answers only when all its tasks are done, like "multiprocessing".
    """
    # That backend's own pickling cannot carry a lambda or a player from a notebook cell.
    portable = joblib.wrap_non_picklable_objects(job, keep_wrapper=False)
    with joblib.Parallel(n_jobs=n_jobs) as parallel:
        for wave in _groups(chunks, _CHUNKS_PER_WORKER_IN_A_WAVE * workers):
            yield from parallel(joblib.delayed(_run_chunk)(portable, chunk) for chunk in wave)


def _groups(items: Iterator[T], size: int) -> Iterator[list[T]]:
    while group := list(itertools.islice(items, size)):
        yield group


def _run_chunk(job: Callable[[Deal], T], deals: list[Deal]) -> list[T] | PlayerError:
    """Runs the job for a few deals. An error is returned, so that errors too come in order."""
    try:
        return [job(deal) for deal in deals]
    except PlayerError as error:
        if error.__cause__:
            # The cause and its traceback would not survive the trip between processes.
            error.add_note("".join(traceback.format_exception(error.__cause__)))
        return error
