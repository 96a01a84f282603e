"""The --scheduler flag, which sends a command's work to a Dask cluster."""

import logging
import pkgutil
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import Any, TypeVar

import click

from upcard._version import VERSION
from upcard.errors import InputError, UpcardError

ResultT = TypeVar("ResultT")

SECONDS_TO_ANSWER = 10
_SECONDS_BETWEEN_CHECKS = 0.1
# Read by a function of the standard library, which even a machine without Upcard can run.
_VERSION_NAME = "upcard:__version__"

scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Compute on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786.",
)


class ClusterError(UpcardError):
    """The cluster cannot do the work."""


def check_threads_or_scheduler(threads: int | None, scheduler: str | None) -> None:
    if threads and scheduler:
        raise InputError("give --threads or --scheduler, not both")


@contextmanager
def cluster_executor(address: str | None) -> Iterator[Executor | None]:
    """The cluster's executor, or None for no address. A cluster's failures become one line."""
    if address is None:
        yield None
        return
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    distributed = _import_distributed()
    with _quiet_dask(), _connect(distributed, address) as client:
        try:
            _check_versions(distributed, client)
            with _ClusterExecutor(client) as executor:
                yield executor
        except distributed.KilledWorker as error:
            raise ClusterError(
                "the cluster's workers keep dying: their logs may say why"
            ) from error
        except UpcardError:
            raise
        except Exception as error:
            lost = isinstance(error, CancelledError | distributed.comm.CommClosedError)
            if lost or client.status != "running":
                raise ClusterError(f"lost the scheduler at {address}") from error
            raise


def _import_distributed() -> Any:
    try:
        import distributed
    except ImportError as error:
        remedy = (
            "which the installed application does not carry: use Upcard's Python package, "
            "with its dask extra"
            if getattr(sys, "frozen", False)
            else "which is not installed: run pip install distributed"
        )
        raise ClusterError(f"--scheduler needs Dask's distributed package, {remedy}") from error
    return distributed


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs tracebacks for failures that it also raises, or recovers from."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="distributed")
            yield
    finally:
        logging.disable(before)


def _connect(distributed: Any, address: str) -> Any:
    import asyncio

    try:
        # A client alone would wait for ever at a port that accepts it and then says nothing,
        # and cannot even connect to some other versions of Dask.
        asking = _reported_versions(distributed, address)
        versions = asyncio.run(asyncio.wait_for(asking, SECONDS_TO_ANSWER))
        _check_dask(distributed, "the scheduler", versions)
        return distributed.Client(address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except ClusterError:
        raise
    except OSError as error:
        raise ClusterError(
            f"no Dask scheduler answered at {address} within {SECONDS_TO_ANSWER} seconds"
        ) from error
    except Exception as error:
        raise ClusterError(f"cannot use the scheduler at {address}: {error}") from error


async def _reported_versions(distributed: Any, address: str) -> Any:
    security = distributed.Security().get_connection_args("client")
    comm = await distributed.comm.connect(address, SECONDS_TO_ANSWER, **security)
    try:
        return await distributed.core.send_recv(comm, op="versions")
    finally:
        await comm.close()


def _check_dask(distributed: Any, machine: str, versions: Any) -> None:
    def named(report: Any) -> dict[str, str]:
        packages = report["packages"]
        # Pickled code runs on any patch release of its Python.
        python = ".".join(packages["python"].split(".")[:2])
        return {"Python": python, "Dask": packages["distributed"]}

    here, there = named(distributed.versions.get_versions()), named(versions)
    if differing := [name for name in here if here[name] != there[name]]:
        found, wanted = (
            " and ".join(f"{name} {side[name]}" for name in differing) for side in (there, here)
        )
        raise ClusterError(
            f"{machine} runs {found}, but this computer runs {wanted}: install the same on both"
        )


def _check_versions(distributed: Any, client: Any) -> None:
    # The scheduler unpickles each task, so it needs Upcard too.
    try:
        version = client.run_on_scheduler(pkgutil.resolve_name, _VERSION_NAME)
    except (ImportError, AttributeError) as error:
        version = error
    _check_version("the scheduler", version, VERSION)
    if not client.nthreads():
        print("upcard: note: waiting for a worker to join the cluster", file=sys.stderr)
        client.wait_for_workers(1)
    for worker, reported in client.get_versions()["workers"].items():
        _check_dask(distributed, f"the worker at {worker}", reported)
    versions = client.run(pkgutil.resolve_name, _VERSION_NAME, on_error="return")
    for worker, version in versions.items():
        # A worker that has just died is no obstacle.
        if not isinstance(version, OSError):
            _check_version(f"the worker at {worker}", version, VERSION)


def _check_version(machine: str, found: object, wanted: str) -> None:
    if found != wanted:
        has = f"runs Upcard {found}" if isinstance(found, str) else "lacks Upcard"
        raise ClusterError(f"{machine} {has}: install version {wanted} there, and restart it")


class _ClusterExecutor(Executor):
    """Dask's executor, but its tasks check their worker's version and fail with the scheduler."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        # Results are used in order, so one that finishes early is lost in an interruption.
        self._priorities = count(0, -1)
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._watch_scheduler, daemon=True).start()

    def submit(self, fn: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        # Cancelling Dask's own future waits for the scheduler; closing the client drops them all.
        future: Future[ResultT] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        # Inside a partial, the arguments are spared Dask's search of every list for tasks.
        call = partial(fn, *args, **kwargs)
        remote = self._executor.submit(_upcard_task, VERSION, call, priority=next(self._priorities))
        remote.add_done_callback(partial(_pass_on, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _watch_scheduler(self) -> None:
        """Dask never settles a future whose result was on its way when the scheduler went."""
        while not self._closed.wait(_SECONDS_BETWEEN_CHECKS):
            if self._client.status != "running":
                for future in self._pending.copy():
                    with suppress(InvalidStateError):
                        future.set_exception(CancelledError())


def _pass_on(future: Future[ResultT], remote: Future[ResultT]) -> None:
    with suppress(InvalidStateError):
        if error := CancelledError() if remote.cancelled() else remote.exception():
            future.set_exception(error)
        else:
            future.set_result(remote.result())


def _upcard_task(version: str, call: Callable[[], ResultT]) -> ResultT:
    # A worker may have joined since the start.
    _check_version("a worker", pkgutil.resolve_name(_VERSION_NAME), version)
    return call()
