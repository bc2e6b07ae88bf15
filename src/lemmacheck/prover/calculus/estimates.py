"""Bounding a sum or an integral that has no closed form by one that has.

The goal is h + rest >= 0, where h is the sum or the integral with its coefficient taken inside. Each
estimate is a lower bound on h with conditions, which are proved only once the bound has been seen to be good
enough.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lemmacheck.kernel.rules.facts import FACTS
from lemmacheck.kernel.terms.binders import big, opened
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    OO,
    ZERO,
    Term,
    add,
    as_power,
    factors,
    fn,
    is_infinite,
    is_whole,
    mul,
    symbols,
)
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, regular
from lemmacheck.kernel.terms.logic import TRUE, all_of, ge, gt, integer, le, relation
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus import gosper, integrals, sums
from lemmacheck.prover.calculus.algebra import at, between, nodes
from lemmacheck.prover.calculus.comparison import linear_in
from lemmacheck.prover.calculus.obligations import (
    check,
    first_of,
    given,
    maybe,
    prove,
    require,
    require_defined,
)
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.plans import by_fact, by_parts
from lemmacheck.prover.printing import text
from lemmacheck.prover.proof import Plan, Proof

HEADS = (0, 1, 2, 4, 10)  # how many of the first terms may be kept as they are


class Estimate(NamedTuple):
    """The bound is `exact` plus the value of `closed`, if each condition holds on its range."""

    why: str
    exact: Term
    closed: Term
    conditions: tuple[tuple[Term, Term], ...]  # a range and a formula


def by_estimates(goal: Term, ctx: Context) -> Proof:
    check(goal.op in (">", ">="))
    (term,) = goal.args
    op = "integral" if nodes(term, "integral") else "sum"
    weights, rest = linear_in(term, op, ctx)
    check(len(weights) == 1)
    ((node, weight),) = weights.items()
    x = ctx.fresh("k" if op == "sum" else "t", op == "sum", term)
    f, lower, upper = opened(node, x)
    estimates = (_of_sum if op == "sum" else _of_integral)(weight * f, x, lower, upper, ctx)

    def through(estimate: Estimate) -> Proof:
        check(all(ctx.assuming(where).plausible(formula) for where, formula in estimate.conditions))
        value, notes = _value(estimate.closed, ctx)
        bound = estimate.exact + value
        check(ctx.plausible(relation(goal.op, bound + rest)))
        for where, formula in estimate.conditions:
            notes += require(formula, ctx.assuming(where))
        notes += (*require_defined(bound, ctx), prove(relation(goal.op, bound + rest), ctx, 0.8))
        return Proof("estimate", (weight * node, " >= ", bound, f", since {estimate.why}"), notes)

    return first_of(estimates, through)


def _value(closed: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    if closed == ZERO:
        return ZERO, ()
    x = ctx.fresh("t", closed.op == "sum", closed)
    f, lower, upper = opened(closed, x)
    proofs = require(defined(f), ctx.assuming(between(lower, x, upper, closed.op == "sum")))
    method = sums.total if closed.op == "sum" else integrals.integral
    value, proof = given(ctx.budget.attempt(lambda: method(f, x, lower, upper, ctx), 0.2))
    return value, (*proofs, proof)


def _of_sum(h: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Iterator[Estimate]:
    if lower == -OO:  # folded, or turned round, so that it runs upwards
        h, lower = (at(h, k, -k), -upper) if upper != OO else (h + at(h, k, -1 - k), ZERO)
        upper = OO
    for count in HEADS:
        start = lower + count
        if upper != OO and not ctx.holds(ge(upper, start - 1)):
            return
        head = add(*[at(h, k, lower + i) for i in range(count)])
        for why, exact, closed, conditions in _of_tail(h, k, start, upper, ctx):
            yield Estimate(why, head + exact, closed, conditions)


def _of_tail(h: Term, k: Term, a: Term, b: Term, ctx: Context) -> Iterator[Estimate]:
    """For b >= a - 1."""
    span = between(a, k, b, True)
    yield Estimate("the terms left out are not negative", ZERO, ZERO, ((span, ge(h)),))
    if b != OO:
        others = (TRUE, ge(b, a)), (span, ge(h))
        yield Estimate("the terms before the last are not negative", at(h, k, b), ZERO, others)
        beyond = gt(k, b), all_of(defined(h), le(h))
        yield Estimate("the terms put in are not positive", ZERO, big("sum", h, k, a, OO), (beyond,))
    if not nodes(h, "gamma", "binomial", "sum", "product", "integral"):
        yield from _by_integrals(h, k, a, b, ctx)
    else:
        yield from _tilted(h, k, a, b, ctx)
    for parameter in [p for p in symbols(h) if p != k and p not in a.free | b.free][:2]:
        for bound in (bound.term for side in ctx.bounds(parameter) for bound in side if not bound.strict):
            if not parameter.integer or ctx.holds(integer(bound)):
                g, why = at(h, parameter, bound), f"each term is least at {text(parameter)} = {text(bound)}"
                yield Estimate(why, ZERO, big("sum", g, k, a, b), ((span, all_of(defined(g), ge(h, g))),))
    ratio = maybe(lambda: factor(gosper.ratio(h, k), ctx.assuming(span)))
    if ratio is not None and not nodes(ratio, "gamma", "binomial"):
        q, steps = at(ratio, k, a), between(a, k, b if b == OO else b - 1, True)
        start = TRUE, all_of(defined(q), defined(at(h, k, a)), ge(q), gt(1 - q), le(at(h, k, a)))
        decay = steps, ge(at(h, k, k + 1), q * h)
        yield Estimate("the terms shrink geometrically", at(h, k, a) / (1 - q), ZERO, (start, decay))


def _by_integrals(h: Term, k: Term, a: Term, b: Term, ctx: Context) -> Iterator[Estimate]:
    """A monotone or convex function's sum lies on one side of its integral."""
    t = ctx.fresh("t", False, h, k, a, b)
    g = at(h, k, t)
    slope = diff(g, t)
    bend = diff(slope, t)
    first_term, last_term = at(h, k, a), ZERO if b == OO else at(h, k, b)

    def estimate(why: str, shape: Term, before: Term, after: Term, exact: Term, smooth: Term) -> Estimate:
        start, stop = a - before, b if b == OO else b + after
        conditions = [
            (between(start, t, stop, True), all_of(defined(g), continuous(g, t))),
            (between(start, t, stop), all_of(regular(g, t), smooth, shape)),
        ]
        if before + after == ZERO and b != OO:
            conditions.insert(0, (TRUE, ge(b, a)))
        return Estimate(
            f"the terms lie on {why}", exact, big("integral", g, t, start, stop), tuple(conditions)
        )

    yield estimate("an increasing curve", ge(slope), ZERO, ZERO, first_term, TRUE)
    yield estimate("an increasing curve", ge(slope), ONE, ZERO, ZERO, TRUE)
    yield estimate("a decreasing curve", le(slope), ZERO, ONE, ZERO, TRUE)
    yield estimate("a concave curve", le(bend), HALF, HALF, ZERO, regular(slope, t))
    yield estimate("a convex curve", ge(bend), ZERO, ZERO, (first_term + last_term) / 2, regular(slope, t))
    if b != OO:
        yield estimate("a decreasing curve", le(slope), ZERO, ZERO, last_term, TRUE)


def _tilted(h: Term, k: Term, a: Term, b: Term, ctx: Context) -> Iterator[Estimate]:
    """Chernoff's device for part of a binomial sum: weights t^(k - end) that are at least 1 on the range."""
    tops = [node.args[0] for node in nodes(h, "binomial") if node.args[1] == k and k not in node.args[0].free]
    if len(tops) != 1 or b == OO:
        return
    (n,) = tops
    odds = maybe(lambda: factor(gosper.ratio(h, k) * (k + 1) / (n - k), ctx))
    if odds is None or k in odds.free:
        return
    negative = between(ZERO, k, n, True), all_of(defined(h), le(h))
    inner = TRUE, all_of(integer(n), ge(a), le(b, n))
    for end, side in ((b, le), (a, ge)):
        for t in (end / (n * odds), end / ((n - end) * odds), ONE):
            weight = TRUE, all_of(defined(t), gt(t), side(t, 1))
            closed = big("sum", h * t ** (k - end), k, 0, n)
            yield Estimate(
                f"the weights ({text(t)})^({text(k - end)}) are at least 1",
                ZERO,
                closed,
                (inner, weight, negative),
            )


def _of_integral(h: Term, x: Term, a: Term, b: Term, ctx: Context) -> Iterator[Estimate]:
    """Each estimate has a smaller integrand: one factor is replaced, or the range is made longer."""
    check(is_infinite(a) or is_infinite(b) or ctx.holds(le(a, b)))
    check(a != OO and b != -OO)
    span = between(a, x, b)

    def below(g: Term) -> Estimate:
        why = f"the integrand is at least {text(g)}"
        return Estimate(why, ZERO, big("integral", g, x, a, b), ((span, all_of(defined(g), ge(h, g))),))

    ends = [end for end in (a, b) if not is_infinite(end)]
    for part in factors(h):
        if x in part.free:
            others = mul(*[other for other in factors(h) if other != part])
            base, power = as_power(part)
            base = base.args[0] if base.op == "abs" else base
            waves = (
                [ONE, -ONE, base.args[0] ** power] if base.op in ("sin", "cos") and is_whole(power) else []
            )
            yield from (below(others * value) for value in [*[at(part, x, end) for end in ends], *waves])
    for part in factors(h):  # as for a Gaussian tail, the factor that a substitution needs is put in
        slope = diff(part.args[0], x) if part.op in ("exp", "pow") else ZERO
        yield from (
            below(h * slope / at(slope, x, end))
            for end in ends
            if x in slope.free and at(slope, x, end) != ZERO
        )
    for start, stop in dict.fromkeys([(a, OO), (ZERO, OO), (-OO, OO)]):
        if (start, stop) != (a, b) and (
            is_infinite(start) or (not is_infinite(a) and ctx.holds(le(start, a)))
        ):
            wider = ((between(start, x, stop), all_of(defined(h), le(h))),)
            yield Estimate("the integrand is not positive", ZERO, big("integral", h, x, start, stop), wider)


def by_binomial_theorem(goal: Term, ctx: Context) -> Proof:
    """For t > 0, binomial(n, k) t^k is one term of (1 + t)^n; and n(n-1)...(n-k+1) is at most n^k."""
    check(goal.op in (">", ">="))
    weights, rest = linear_in(goal.args[0], "binomial", ctx)
    check(len(weights) == 1)
    ((node, weight),) = weights.items()
    n, k = node.args
    check(ctx.holds(all_of(integer(n), integer(k), ge(n), le(weight))))

    def at_most(bound: Term, condition: Term, why: Plan, *facts: Fact) -> Proof:
        check(ctx.holds(condition))
        cites = ctx.cite(*facts)
        simpler = relation(goal.op, weight * bound + rest)
        proof = prove(simpler, ctx, 0.4)
        plan = by_parts([(ONE, simpler, None), (-weight, ge(bound, node), why)])
        return Proof("estimate", (node, " <= ", bound), (proof,), cites).planned(plan)

    falling = by_fact(FACTS["binomial below a power"], n, k)
    options: list[tuple] = [(n**k, ge(k), falling), (n**k / fn("gamma", k + 1), ge(k), falling)]
    for t in (ONE, k / n, k / (n - k)):
        one_term = by_fact(FACTS["binomial as one term"], n, k, t)
        options.append(((1 + t) ** n / t**k, all_of(defined(t), gt(t)), one_term, table.BINOMIAL_THEOREM))
    return first_of([*options[2:], *options[:2]], lambda option: at_most(*option))
