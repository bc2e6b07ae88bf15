"""Running jobs in parallel worker processes. A job that hangs, raises or kills its worker stops no other."""

import contextlib
import os
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from pebble import ProcessPool

from lemmacheck.claims.checks import Experiment, FormulaCheck, MachineCheck, Run
from lemmacheck.claims.identities import ask_sympy
from lemmacheck.claims.load import describe, load
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.results import Finding
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.runner.cluster import cluster_map
from lemmacheck.runner.jobs import Job, Settings
from lemmacheck.runner.limits import confine, core_count, load_prover, process_context, stopped

# A forked worker inherits these; a spawned one loads the paper again.
_papers: dict[Path, Paper] = {}


@dataclass(frozen=True)
class Done:
    job: Job
    finding: Finding
    reads: frozenset[Path] = frozenset()  # files that the paper's code had read by then, but its own
    seconds: float | None = None  # of processor time


@contextlib.contextmanager
def worker_pool(workers: int, megabytes: int) -> Iterator[ProcessPool]:
    """Confined workers. On leaving they are stopped, whatever they are doing."""
    pool = ProcessPool(
        max_workers=workers, initializer=confine, initargs=[os.getpid(), megabytes], context=process_context()
    )
    try:
        yield pool
    finally:
        pool.stop()
        pool.join()


def run_in_workers(jobs: Sequence[Job], settings: Settings) -> Generator[Done, None, None]:
    """Yield each job as it ends. The longest kinds start first."""
    load_prover()
    ordered = sorted(
        jobs,
        key=lambda j: (not isinstance(j.check, Experiment), not j.sympy, isinstance(j.check, FormulaCheck)),
    )
    _papers.update({job.paper.source: job.paper for job in jobs if job.paper.source})
    workers = min(settings.workers or core_count(), len(jobs))
    with contextlib.ExitStack() as stack:
        stack.callback(_papers.clear)
        pool = stack.enter_context(worker_pool(workers, settings.megabytes))
        futures: dict[Future, Job] = {}
        for job in ordered:
            # Functions hold Python code, which may not pickle; the worker has them already.
            variant = job.variant and replace(job.variant, functions=())
            arguments = [job.paper.source, job.statement.id, job.check.id, variant, settings, job.sympy]
            futures[pool.schedule(_work, arguments, timeout=settings.time_limit)] = job
        for future in as_completed(futures):
            job = futures[future]
            try:
                finding, reads, seconds = future.result()
            except Exception as error:
                read_as = claim_text(job.variant or job.check.claim)
                yield Done(job, Finding(stopped(error, read_as, settings.time_limit)))
            else:
                yield Done(job, msgspec.json.decode(finding, type=Finding), reads, seconds)


def _work(
    source: Path, statement: str, id: str, variant: Claim | None, settings: Settings, sympy: bool
) -> tuple[bytes, frozenset[Path], float]:
    """The finding travels as JSON, as it is stored, so that a fresh result and a cached one are the same."""
    from lemmacheck.claims.run import run_check, run_variant

    started = time.process_time()
    if source not in _papers:
        _papers[source] = load(source)
    origin = _papers[source].origin
    check = next(check for check in _papers[source][statement].checks if check.id == id)
    assert isinstance(check, MachineCheck)
    claim = replace(variant, functions=(check.repaired or check.claim).functions) if variant else check.claim
    try:
        with contextlib.ExitStack() as stack:
            run = Run(settings.seed, settings.full)
            if settings.scheduler and isinstance(check, Experiment):
                run = replace(run, map=stack.enter_context(cluster_map(settings.scheduler, origin)))
            if origin:
                stack.enter_context(origin.running())
            if sympy:
                finding = Finding(Decision(Verdict.UNDECIDED, ""), opinion=ask_sympy(check.repaired or claim))
            else:
                finding = Finding(run_variant(check, claim, run)) if variant else run_check(check, run)
        encoded = msgspec.json.encode(finding)
        msgspec.json.decode(encoded, type=Finding)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        reason = describe(error, origin, check.file or source)
        encoded = msgspec.json.encode(Finding(Decision(Verdict.ERROR, claim_text(claim), reason=reason)))
    reads = origin.reads - origin.members if origin else set()
    return encoded, frozenset(reads), time.process_time() - started
