"""Threads that stay ready, because starting one takes a fair share of an analysis."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from upcard.checks import whole_number

MOST_THREADS = 1024


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    """The number of threads asked for; None means one for each core."""
    return core_count() if threads is None else whole_number(threads, "threads", 1, MOST_THREADS)


def enlist(helpers: int, work: Callable[[], None]) -> None:
    """Start `work` on other threads without waiting. The caller must be able to finish alone."""
    try:
        for _ in range(helpers):
            _pool(os.getpid()).submit(work)
    except RuntimeError:
        # Python is exiting, or the system has no more threads to give.
        return


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, because a fork leaves its parent's threads behind."""
    return ThreadPoolExecutor(core_count(), thread_name_prefix="upcard")
