"""The --scheduler flag, which sends a command's work to a Dask cluster."""

import logging
import pkgutil
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import click

from upcard._version import VERSION
from upcard.errors import InputError, UpcardError

ResultT = TypeVar("ResultT")

SECONDS_TO_ANSWER = 10
# Read by a function of the standard library, which even a machine without Upcard can run.
_VERSION_NAME = "upcard:__version__"

scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Compute on the Dask cluster with this scheduler, such as tcp://127.0.0.1:8786.",
)


class ClusterError(UpcardError):
    """The cluster cannot do the work."""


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
            _check_versions(client)
            yield _SameVersionExecutor(client.get_executor(pure=False))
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
    try:
        return distributed.Client(address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except OSError as error:
        raise ClusterError(
            f"no Dask scheduler answered at {address} within {SECONDS_TO_ANSWER} seconds"
        ) from error
    except Exception as error:
        raise ClusterError(f"cannot use the scheduler at {address}: {error}") from error


def _check_versions(client: Any) -> None:
    # The scheduler unpickles each task, so it needs Upcard too.
    try:
        version = client.run_on_scheduler(pkgutil.resolve_name, _VERSION_NAME)
    except (ImportError, AttributeError) as error:
        version = error
    _check_version("the scheduler", version, VERSION)
    if not client.nthreads():
        print("upcard: note: waiting for a worker to join the cluster", file=sys.stderr)
        client.wait_for_workers(1)
    versions = client.run(pkgutil.resolve_name, _VERSION_NAME, on_error="return")
    for worker, version in versions.items():
        # A worker that has just died is no obstacle.
        if not isinstance(version, OSError):
            _check_version(f"the worker at {worker}", version, VERSION)


def _check_version(machine: str, found: object, wanted: str) -> None:
    if found != wanted:
        has = f"runs Upcard {found}" if isinstance(found, str) else "lacks Upcard"
        raise ClusterError(f"{machine} {has}: install version {wanted} there, and restart it")


class _SameVersionExecutor(Executor):
    """Checks the version with every task, because workers may join at any time."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        # Inside a partial, the arguments are spared Dask's search of every list for tasks.
        return self._executor.submit(_upcard_task, VERSION, partial(fn, *args, **kwargs))


def _upcard_task(version: str, call: Callable[[], ResultT]) -> ResultT:
    _check_version("a worker", pkgutil.resolve_name(_VERSION_NAME), version)
    return call()
