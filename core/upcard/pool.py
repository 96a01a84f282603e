"""Runs many tasks on threads or on any executor, and hands back their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import TypeVar

from upcard.control import Control
from upcard.errors import InputError
from upcard.threads import thread_count

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

_TASKS_A_THREAD = 4
# An executor does not say how many workers it has; this keeps a large cluster busy.
_TASKS_AN_EXECUTOR = 512
_SECONDS_BETWEEN_CHECKS = 0.02


@contextmanager
def generator_threads(workers: int) -> Iterator[Executor]:
    """Threads that a generator holds between yields, and waits for unless it is abandoned."""
    pool = ThreadPoolExecutor(workers, "upcard")
    is_abandoned = False
    try:
        yield pool
    except GeneratorExit:
        # The collector closes a generator on any thread, even one that would wait for itself.
        is_abandoned = True
        raise
    finally:
        pool.shutdown(wait=not is_abandoned)


def results_in_order(
    work: Callable[[TaskT], ResultT],
    tasks: Iterable[TaskT],
    control: Control,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Iterator[ResultT]:
    """Only a bounded number of tasks is taken ahead, so `tasks` may be as long as it likes.

    For an executor that leaves the process, `work` and the tasks must be picklable.
    """
    if executor is not None and not isinstance(executor, Executor):
        raise InputError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {type(executor).__name__}"
        )
    workers = thread_count(threads)
    waiting = iter(tasks)
    running: deque[Future[ResultT]] = deque()
    with ExitStack() as cleanup:
        ahead = _TASKS_AN_EXECUTOR if executor else _TASKS_A_THREAD * workers
        pool = executor or cleanup.enter_context(generator_threads(workers))
        cleanup.callback(lambda: [future.cancel() for future in running])
        while True:
            control.check()
            # One at a time, so that tasks that are slow to come hold back no finished result.
            room = min(ahead - len(running), 1)
            taken = [pool.submit(work, task) for task in islice(waiting, room)]
            running.extend(taken)
            if not running:
                return
            if wait([running[0]], 0 if taken else _SECONDS_BETWEEN_CHECKS).done:
                yield running.popleft().result()
