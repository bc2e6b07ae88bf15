"""A unit of work, and the settings under which it runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from lemmacheck.claims.checks import MachineCheck
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.premises import below
from lemmacheck.claims.statement import Statement
from lemmacheck.formula.claim import Claim
from lemmacheck.runner.limits import DEFAULT_MEGABYTES

DEFAULT_SECONDS = 180
STEP_SECONDS = 20  # for one step of a review
FULL_SECONDS = 86_400


@dataclass(frozen=True, eq=False)
class Job:
    """A check, or with `variant` a mutant of it, or with `sympy` the second opinion of it."""

    paper: Paper
    statement: Statement
    check: MachineCheck
    variant: Claim | None = None
    sympy: bool = False

    @property
    def id(self) -> str:
        return f"{self.paper.id}/{self.statement.id}/{self.check.id}"


def with_premises(jobs: Sequence[Job]) -> list[Job]:
    """The jobs, and then those of the premises that their derivations rest on."""
    found = {job.check: job for job in jobs}
    for job in jobs:
        for premise in below(job.check):
            if isinstance(premise.check, MachineCheck):
                found.setdefault(premise.check, Job(job.paper, job.paper[premise.statement], premise.check))
    return list(found.values())


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    full: bool = False
    scheduler: str | None = None  # a Dask cluster for the experiments' trials
    workers: int | None = None  # by default, one for each core
    seconds: float | None = None
    megabytes: int = DEFAULT_MEGABYTES
    cache: bool = True

    @property
    def time_limit(self) -> float:
        return self.seconds or (FULL_SECONDS if self.full else DEFAULT_SECONDS)
