"""A unit of work, and the settings under which it runs."""

from dataclasses import dataclass

from lemmacheck.claims.checks import MachineCheck
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.statement import Statement
from lemmacheck.formula.claim import Claim
from lemmacheck.runner.limits import DEFAULT_MEGABYTES

DEFAULT_SECONDS = 180
STEP_SECONDS = 20  # for one step of a review
FULL_SECONDS = 86_400


@dataclass(frozen=True, eq=False)
class Job:
    """A check, or with `variant` a mutant of it."""

    paper: Paper
    statement: Statement
    check: MachineCheck
    variant: Claim | None = None

    @property
    def id(self) -> str:
        return f"{self.paper.id}/{self.statement.id}/{self.check.id}"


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
