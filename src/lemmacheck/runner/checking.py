"""Checking a selection: what the cache has is taken from it, and the rest is run and stored."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from lemmacheck.claims.assemble import paper_result
from lemmacheck.claims.checks import Run
from lemmacheck.claims.identities import identity
from lemmacheck.claims.results import Finding, PaperResult
from lemmacheck.claims.select import Selection
from lemmacheck.crosscheck.opinion import Opinion
from lemmacheck.runner.cache import Cache, default_folder
from lemmacheck.runner.fingerprint import runs_python
from lemmacheck.runner.jobs import Job, Settings, with_premises
from lemmacheck.runner.pool import Done, run_in_workers

#: Called after each job that was run, with the number that have ended and the total.
Observer = Callable[[Done, int, int], None]


def run_jobs(jobs: Sequence[Job], settings: Settings, observer: Observer | None = None) -> dict[Job, Finding]:
    """SymPy's opinion of an identity is a job of its own, so that it cannot harm a verdict."""
    second = {job: replace(job, sympy=True) for job in jobs if not job.variant and identity(job.check)}
    findings = _run([*jobs, *second.values()], settings, observer)
    for job, other in second.items():
        found = findings.pop(other)
        opinion = found.opinion or Opinion("no answer", found.decision.reason)
        findings[job] = replace(findings[job], opinion=opinion)
    return findings


def _run(jobs: Sequence[Job], settings: Settings, observer: Observer | None) -> dict[Job, Finding]:
    cache = Cache(default_folder()) if settings.cache else None
    keys = {job: cache.fingerprints.key(job, settings.seed, settings.full) for job in jobs} if cache else {}
    findings = {job: found for job, key in keys.items() if cache and (found := cache.get(key))}
    if pending := [job for job in jobs if job not in findings]:
        with contextlib.closing(run_in_workers(pending, settings)) as results:
            for done in results:
                findings[job := done.job] = done.finding
                if cache:
                    reads = cache.fingerprints.files(job) | done.reads if runs_python(job) else set()
                    cache.put(
                        keys[job], done.finding, reads, job.paper.origin.started if job.paper.origin else 0
                    )
                if observer and not job.sympy:
                    observer(done, len(findings), len(jobs))
        if cache:
            cache.prune()
    return findings


def check_papers(
    selections: Sequence[Selection], settings: Settings, observer: Observer | None = None
) -> list[PaperResult]:
    jobs = [Job(selection.paper, *pair) for selection in selections for pair in selection.checks]
    jobs = with_premises(jobs)
    findings = run_jobs(jobs, settings, observer)
    return [
        paper_result(
            selection.paper,
            selection.statements,
            {(job.statement.id, job.check.id): findings[job] for job in jobs if job.paper is selection.paper},
            Run(settings.seed, settings.full),
        )
        for selection in selections
    ]
