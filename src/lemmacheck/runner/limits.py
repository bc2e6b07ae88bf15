"""What keeps a worker process in bounds: a memory limit, prompt death, and no life after its parent."""

import contextlib
import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from importlib import import_module
from multiprocessing.context import BaseContext
from pathlib import Path
from typing import TYPE_CHECKING

from pebble import ProcessExpired

if TYPE_CHECKING:
    from lemmacheck.prover.result import Decision

DEFAULT_MEGABYTES = 4096
_PR_SET_PDEATHSIG = 1


def process_context() -> BaseContext:
    """Fork where there is one: it is quick, and needs no `__main__` guard in the user's script."""
    return multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def load_prover(theories: bool = True) -> None:
    """Import the prover once, before forking, rather than in every worker."""
    modules = ["prover.decide", "prover.engine", "prover.search", "prover.certify"]
    for module in [*modules, "theories.decide"] if theories else modules:
        import_module(f"lemmacheck.{module}")


def confine(parent: int, megabytes: int | None = None) -> None:
    """Call first in a worker. The memory limit is on growth, and is enforced only on Linux."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and stops its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler would wait for z3 or FLINT to return
    os.dup2(2, 1)  # standard output belongs to the parent, even when a C library aborts
    gc.freeze()  # or each collection would walk, and so copy, all that a fork inherited
    _follow(parent)
    _one_blas_thread()
    if megabytes and sys.platform == "linux":
        import resource

        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        with contextlib.suppress(ValueError):  # a tighter limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (size + (megabytes << 20),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _follow(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    process = multiprocessing.parent_process()
    while os.getppid() == parent and (process is None or process.is_alive()):
        time.sleep(0.5)
    os._exit(1)


def _one_blas_thread() -> None:
    os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    if "numpy" in sys.modules:
        import threadpoolctl

        threadpoolctl.threadpool_limits(1)


def stopped(error: BaseException, read_as: str, seconds: float) -> "Decision":
    """The verdict on work that ended with no answer."""
    from lemmacheck.prover.result import Decision, Verdict  # `verify` uses this module, and no prover

    verdict, reason = Verdict.ERROR, f"{type(error).__name__}: {error}"
    if isinstance(error, TimeoutError):
        verdict, reason = Verdict.UNDECIDED, f"stopped at the time limit of {seconds:g} s"
    elif isinstance(error, MemoryError):
        verdict, reason = Verdict.UNDECIDED, "stopped at the memory limit"
    elif isinstance(error, ProcessExpired):
        code = error.exitcode or 0
        reason = f"its worker process ended with status {code}"
        if code < 0:
            reason = f"its worker process was killed by signal {-code} ({signal.strsignal(-code)})"
        if code == -signal.SIGABRT:
            verdict, reason = Verdict.UNDECIDED, f"{reason}, as FLINT does at the memory limit"
    return Decision(verdict, read_as, reason=reason, interrupted=True)
