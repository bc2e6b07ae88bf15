"""Using equations among the hypotheses that cannot be solved for a symbol."""

import math
from itertools import combinations_with_replacement
from typing import Any

from flint import fmpq, fmpq_mat

from lemmacheck.arithmetic.polynomials import Ring
from lemmacheck.kernel.rules.substitution import replacing
from lemmacheck.kernel.terms.core import Term, log, sides, summands
from lemmacheck.kernel.terms.logic import all_of, eq, gt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.logarithms import is_power
from lemmacheck.prover.plans import by, by_parts, restated
from lemmacheck.prover.proof import Proof

_MOST_MULTIPLES = 400


def in_logarithms(goal: Term, ctx: Context) -> Proof | None:
    """An equation between two positive products of powers is replaced by that between their logarithms."""
    for fact in (fact for fact in ctx.facts if fact.op == "=" and len(summands(fact.args[0])) == 2):
        left, right = sorted(sides(fact.args[0]), key=lambda side: not is_power(side))
        if is_power(left) and left.op != "exp" and ctx.holds(all_of(gt(left), gt(right))):
            linear = eq(expand(log(left) - log(right), ctx))
            inner = ctx.having([*(other for other in ctx.facts if other != fact), linear])
            proof = inner.show(goal)
            ctx.expect(linear, restated(eq(log(left), log(right)), ctx, by(replacing, left, right)))
            return proof and Proof("logarithms", (fact, " gives ", linear), (proof,)).planned(
                restated(goal, inner)
            )
    return None


def by_multiples(goal: Term, ctx: Context) -> Proof | None:
    """The numerator of an equation is a sum of polynomial multiples of those of the hypotheses."""
    facts = [fact for fact in ctx.about(goal).facts if fact.op == "=" and fact in ctx.facts]
    if goal.op != "=" or not facts:
        return None
    expander = ctx.expander
    (top, below), *quotients = (expander.together(expander.poly(f.args[0])) for f in (goal, *facts))
    ring = Ring(top, *[poly for poly, _ in quotients])
    weights = (
        _cofactors(ring.into(top), [ring.into(poly) for poly, _ in quotients], ctx) if ring.roots else None
    )
    if weights is None:
        return None
    parts = []
    for fact, weight, (_, denominator) in zip(facts, weights, quotients, strict=True):
        scale = expander.term({denominator: fmpq(1)}) / expander.term({below: fmpq(1)})
        parts.append((expander.term(ring.back(weight)) * scale, fact, None))
    words = (goal, ": the difference of the sides is a sum of multiples of the equations")
    return Proof("linear combination", words).planned(by_parts(parts))


def _cofactors(target: Any, polys: list[Any], ctx: Context) -> list[Any] | None:
    """By linear algebra on the multiples of rising degree, for as long as they are few."""
    gens, zero = target.context().gens(), 0 * target
    multiples: list[tuple[int, Any]] = []
    for degree in range(int(target.total_degree()) + 1):
        if len(multiples) + len(polys) * math.comb(len(gens) + degree - 1, degree) > _MOST_MULTIPLES:
            break
        monomials = [math.prod(part, start=zero + 1) for part in combinations_with_replacement(gens, degree)]
        multiples += [(i, monomial) for i in range(len(polys)) for monomial in monomials]
        columns = [poly.to_dict() for poly in (*[polys[i] * monomial for i, monomial in multiples], target)]
        rows = dict.fromkeys(key for column in columns for key in column)
        ctx.budget.spend(10 + len(rows) * len(columns) // 15)
        echelon, rank = fmpq_mat([[column.get(key, 0) for column in columns] for key in rows]).rref()
        pivots = [next(j for j in range(i, len(columns)) if echelon[i, j]) for i in range(rank)]
        if len(multiples) not in pivots:
            weights = [zero] * len(polys)
            for row, (i, monomial) in enumerate(multiples[j] for j in pivots):
                weights[i] = weights[i] + echelon[row, len(multiples)] * monomial
            return weights
    return None
