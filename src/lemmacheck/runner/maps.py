"""A `map` for independent trials: in this process, in local workers, or on a Dask cluster.

Each keeps the order of the items and runs BLAS on one thread, so sums are rounded alike and a seed gives the
same answer in all three. Local workers are forked, which hands them the function without pickling it: lambdas
and closures work, and the caller's script is not imported again. Where forking is unsafe, threads stand in.
"""

import contextlib
import functools
import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

from lemmacheck.errors import InputError
from lemmacheck.runner.limits import confine, core_count, process_context

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
_Results = Generator[Any, None, None]

MAX_JOBS = 1024
CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 60

_inherited: Callable[[Any], Any]  # in a forked worker, the function being mapped


@contextlib.contextmanager
def open_map(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Map]:
    """Yield a lazy `map(function, items)` on `jobs` cores (by default, all), or on a cluster.

    Leaving the block, on an error or Ctrl-C too, stops what is still running.
    """
    if jobs is not None and (not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS):
        raise InputError(f"the number of jobs must be an integer from 1 to {MAX_JOBS}, not {jobs!r}")
    with contextlib.ExitStack() as stack:
        stack.enter_context(_one_blas_thread())
        run: Callable[..., _Results]
        if scheduler is not None:
            run = functools.partial(_on_cluster, stack.enter_context(_connect(scheduler)))
        elif (jobs := jobs or core_count()) == 1:
            run = _serially
        elif sys.platform == "linux" and not multiprocessing.current_process().daemon:
            run = functools.partial(_in_processes, jobs)
        else:
            run = functools.partial(_in_threads, jobs)
        yield lambda function, items: stack.enter_context(contextlib.closing(run(function, list(items))))


def _one_blas_thread() -> Any:
    """Set the limit, which holds only for libraries that are already loaded. As a context, it is undone."""
    import scipy.linalg  # noqa: F401
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1)


def _serially(function: Callable[[Any], Any], items: list[Any]) -> _Results:
    yield from map(function, items)


def _in_threads(jobs: int, function: Callable[[Any], Any], items: list[Any]) -> _Results:
    with ThreadPoolExecutor(jobs) as pool:
        yield from pool.map(function, items)


def _in_processes(jobs: int, function: Callable[[Any], Any], items: list[Any]) -> _Results:
    from pebble import ProcessExpired, ProcessPool

    fork: Any = process_context()
    workers = max(1, min(jobs, len(items)))
    pool = ProcessPool(workers, initializer=_start_worker, initargs=[function, os.getpid()], context=fork)
    try:
        for future in [pool.schedule(_call_inherited, [item]) for item in items]:
            yield future.result()
    except ProcessExpired as error:
        raise InputError(
            f"a worker process died (exit code {error.exitcode}); if memory ran out, use fewer jobs"
        ) from None
    finally:
        pool.stop()
        pool.join()


def _start_worker(function: Callable[[Any], Any], parent: int) -> None:
    global _inherited
    _inherited = function
    confine(parent)


def _call_inherited(item: Any) -> Any:
    return _inherited(item)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: install the extra, `lemmacheck[cluster]`") from None
    if not isinstance(address, str) or not address.strip():
        raise InputError("the scheduler's address must be text such as tcp://HOST:PORT")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _on_cluster(client: Any, function: Callable[[Any], Any], items: list[Any]) -> _Results:
    """The scheduler runs again, elsewhere, whatever a lost worker held."""
    from distributed import KilledWorker

    try:
        futures = client.map(functools.partial(_call_on_one_thread, function), items, pure=False)
    except TypeError as error:
        raise InputError(f"the work cannot be pickled for the cluster: {error.__cause__ or error}") from None
    try:
        for future in futures:
            yield _result(client, future)
    except KilledWorker:
        raise InputError("one task killed several of the cluster's workers; they may lack memory") from None
    except ModuleNotFoundError as error:
        raise InputError(f"the cluster's workers lack the module {error.name}: install it there") from None
    except (CancelledError, OSError) as error:
        raise InputError(f"lost the Dask scheduler: {error}") from None


def _result(client: Any, future: Any) -> Any:
    last_seen = time.monotonic()
    while time.monotonic() - last_seen < WORKER_WAIT_SECONDS:
        with contextlib.suppress(TimeoutError):
            return future.result(timeout=1)
        if client.status == "running" and client.nthreads():
            last_seen = time.monotonic()
    raise InputError(f"the Dask cluster has had no worker for {WORKER_WAIT_SECONDS} seconds")


def _call_on_one_thread(function: Callable[[Any], Any], item: Any) -> Any:
    _one_blas_thread()  # never undone: the worker's other threads may be in the middle of a trial
    return function(item)
