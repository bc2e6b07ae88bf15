"""Proof by evaluation, for a claim whose domain is finite: one with no variables, or with bounded integers.

The box that the hypotheses' explicit bounds give holds the whole domain. If at each of its points a
hypothesis is false, or the conclusion is shown defined and true in exact or ball arithmetic, the claim is
true. This reaches integrals and series that have an enclosure and no closed form.
"""

import math
from fractions import Fraction
from itertools import product

from flint import fmpq

from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import Compare, Expr, Member, Neg, Num, Prop, Var
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.probe import Probe, Status

MAX_POINTS = 5000
_WORK = 600_000  # at effort 1


def by_exhaustion(claim: Claim, effort: float, deadline: float | None) -> Proof | None:
    probe = Probe(claim, deadline)
    ranges = [_integer_range(Var(name), probe.given) for name in claim.variables]
    if probe.arbitrary or not all(ranges) or math.prod(r.stop - r.start for r in ranges) > MAX_POINTS:
        return None
    shown = 0
    for values in product(*ranges):
        if (left := _WORK * effort - probe.work) <= 0:
            return None
        reading = probe.read(dict(zip(claim.variables, map(fmpq, values), strict=True)), 3 * left, left / 2)
        if reading.status not in (Status.HOLDS, Status.OUTSIDE):
            return None
        shown += reading.status is Status.HOLDS
    where = f" at each of the {shown:,} points of the domain" if ranges else ""
    return Proof("evaluation", f"true{where}, by exact values and rigorous enclosures of the sides")


def _integer_range(variable: Var, given: list[Prop]) -> range:
    """The integers between the variable's numerical bounds; empty if it is not a bounded integer."""
    lows, highs = [], []
    for part in given:
        if isinstance(part, Compare) and part.op in ("<", "<=", ">=", ">"):
            small, large = (part.left, part.right) if "<" in part.op else (part.right, part.left)
            lows += [math.ceil(bound) for bound in _numeral(small) if large == variable]
            highs += [math.floor(bound) for bound in _numeral(large) if small == variable]
    bounded = lows and highs and Member(variable, "Z") in given
    return range(max(lows), min(highs) + 1) if bounded else range(0)


def _numeral(expr: Expr) -> list[Fraction]:
    if isinstance(expr, Neg):
        return [-value for value in _numeral(expr.arg)]
    return [expr.value] if isinstance(expr, Num) else []
