"""What a claim does at one point, judged on the claim as typed, in exact or ball arithmetic."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Env, Evaluator
from lemmacheck.evaluate.point import LADDER, arbitrary_functions, bind
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Compare, conjuncts

#: Two sides agree if their balls overlap and are this narrow, relative to their size (0.1, if it may be 0).
AGREEMENT = fmpq(1, 10**9)
#: The largest argument with which a search calls a paper's own evaluator, whose cost is unknown.
REACH = 60


class Status(Enum):
    OUTSIDE = auto()  # a hypothesis is false or undefined
    HOLDS = auto()
    AGREES = auto()  # an equality or a weak inequality whose sides agree to many digits
    TIED = auto()  # the same, where equality would break the claim
    BROKEN = auto()
    UNDEFINED = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Reading:
    status: Status
    inside: bool = False  # whether the hypotheses certainly hold
    slack: tuple[arb, arb] | None = None  # of the tightest inequality: relative to its sides, and absolute
    fault: Undefined | None = None

    @property
    def refutes(self) -> bool:
        return self.inside and self.status is Status.BROKEN


class Probe:
    """Reads a claim at points, and counts the work."""

    def __init__(self, claim: Claim, deadline: float | None = None) -> None:
        self.claim, self.deadline, self.work = claim, deadline, 0
        self.given = list(claim.hypotheses)
        self.links = conjuncts(claim.conclusion)
        self.arbitrary = arbitrary_functions(claim.conclusion, *claim.given)

    def read(
        self, point: dict[str, Any], allowance: float, patience: float, reach: int | None = None
    ) -> Reading:
        """`allowance` limits the work, and the precision stops rising once the work passes `patience`."""
        reading, start = Reading(Status.UNKNOWN), self.work
        for bits, exact in LADDER:
            with scalars.precision(bits):
                left = allowance - (self.work - start)
                evaluator = Evaluator(
                    self.claim.functions, exact=exact, allowance=left, deadline=self.deadline, reach=reach
                )
                latest, final = self._attempt(evaluator, point)
            self.work += evaluator.work * (3 if exact and evaluator.work < 2000 else 1) + 40 + bits // 8
            if latest.status is not Status.UNKNOWN or reading.status is Status.UNKNOWN:
                reading = replace(latest, inside=latest.inside or reading.inside)
            if final or self.work - start > min(patience, allowance / 3):
                break
        return reading

    def _attempt(self, evaluator: Evaluator, point: dict[str, Any]) -> tuple[Reading, bool]:
        """The reading, and whether it is the last word."""
        inside = False
        try:
            try:
                env = bind(evaluator, point, self.arbitrary)
                met = self._met(evaluator, env)
            except Undefined:
                met = False
            if met is False:
                return Reading(Status.OUTSIDE), True
            inside = met is True
            status, slack = self._conclude(evaluator, env)
        except Undefined as fault:
            return Reading(Status.UNDEFINED, inside, fault=fault), inside
        except (Unsettled, OverflowError) as error:
            return Reading(Status.UNKNOWN, inside), isinstance(error, TooCostly | OverflowError)
        return Reading(status, inside, slack), inside and status in (Status.HOLDS, Status.BROKEN)

    def _met(self, evaluator: Evaluator, env: Env) -> bool | None:
        met: bool | None = True
        for hypothesis in self.given:
            try:
                truth = evaluator.truth(hypothesis, env)
            except Unsettled:
                truth = None
            if truth is False:
                return False
            met = met and truth
        return met

    def _conclude(self, evaluator: Evaluator, env: Env) -> tuple[Status, tuple[arb, arb] | None]:
        statuses, slacks = set(), []
        for link in self.links:
            if not isinstance(link, Compare):
                truth = evaluator.truth(link, env)
                statuses.add(Status.UNKNOWN if truth is None else Status.HOLDS if truth else Status.BROKEN)
                continue
            left, right = evaluator.value(link.left, env), evaluator.value(link.right, env)
            truth = scalars.compare(link.op, left - right)
            gap, size = scalars.ball(left - right), abs(scalars.ball(left)) + abs(scalars.ball(right))
            if truth is not None:
                statuses.add(Status.HOLDS if truth else Status.BROKEN)
            elif gap.rad() < (size.lower() if size > 0 else fmpq(1, 10)) * AGREEMENT:
                statuses.add(Status.AGREES if link.op in ("=", "<=", ">=") else Status.TIED)
            else:
                statuses.add(Status.UNKNOWN)
            if link.op != "=" and gap.is_finite():
                slack = abs(gap.mid())
                slacks.append(((slack / size.mid()).mid() if size.mid() > 0 else slack, slack))
        worst = next(s for s in _WORST_FIRST if s in statuses)
        return worst, min(slacks, key=lambda pair: pair[0]) if slacks else None


_WORST_FIRST = (Status.BROKEN, Status.UNKNOWN, Status.TIED, Status.AGREES, Status.HOLDS)
