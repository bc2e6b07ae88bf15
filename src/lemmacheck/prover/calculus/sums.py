"""The value of a sum, with the proof that it converges.

If T(k + 1) - T(k) = f(k) at each k of the range, T being defined at both points, the sum from a to b is
T(b + 1) - T(a), provided that b >= a - 1; an infinite sum needs T to have a finite limit. T is only
suggested, and its difference is checked by normal form. Other sums are cut at the kinks of f, or go to
`series`. The caller vouches that f is defined on the range.
"""

from __future__ import annotations

from collections.abc import Callable

from lemmacheck.kernel.terms.binders import big, subs
from lemmacheck.kernel.terms.core import ONE, OO, PI, ZERO, Term, add, factors, fn, is_infinite, is_whole, mul
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import ge, integer, le, lt, ne
from lemmacheck.prover.calculus import gosper, series
from lemmacheck.prover.calculus.algebra import at, between, linear, nodes, separate
from lemmacheck.prover.calculus.convergence import shrinking
from lemmacheck.prover.calculus.obligations import (
    Found,
    by_cases,
    check,
    decide,
    defined_without,
    first,
    first_of,
    given,
    over,
    require,
    require_defined,
    stated,
)
from lemmacheck.prover.calculus.pieces import decide_branches, switches
from lemmacheck.prover.calculus.recurrences import identity
from lemmacheck.prover.calculus.shapes import linearized
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.proof import Proof

MAX_WRITTEN_OUT = 200


def total(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """The sum of f over k, an integer symbol of which the context says nothing."""
    return over(_total, f, k, lower, upper, ctx)


def _total(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    check(lower != OO and upper != -OO)
    whole = big("sum", f, k, lower, upper)
    if lower == -OO:
        return (
            _cut_at(-ONE, f, k, lower, upper, ctx) if upper == OO else total(at(f, k, -k), k, -upper, OO, ctx)
        )
    if upper != OO and is_whole(upper - lower) and (upper - lower).value < MAX_WRITTEN_OUT:
        value = add(*[at(f, k, lower + i) for i in range(int((upper - lower).value) + 1)])
        return stated("summation", (", term by term",), whole, value)
    if upper != OO and not decide(ge(upper, lower - 1), ctx):
        return stated("summation", (", an empty sum",), whole, ZERO)
    notes: list[Proof] = []
    f = ctx.assuming(between(lower, k, upper, True)).simplify(f, notes)
    if f == ZERO:
        return stated("summation", (", as each term is 0",), whole, ZERO, *notes)
    if upper != OO and not defined_without(f, k, ctx) and not decide(ge(upper, lower), ctx):
        return stated("summation", (", an empty sum",), whole, ZERO)
    rules = (_at_kink, _by_kernels, _by_shifts, _at_edge_of_support)
    value, proof = first_of(rules, lambda rule: rule(f, k, lower, upper, ctx))
    return stated("summation", (), whole, value, *notes, proof) if notes else Found(value, proof)


def _cut_at(last: Term, f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """For lower - 1 <= last <= upper."""
    head, tail = total(f, k, lower, last, ctx), total(f, k, last + 1, upper, ctx)
    how = (", cutting the range after ", last)
    whole = big("sum", f, k, lower, upper)
    return stated("summation", how, whole, head.value + tail.value, head.proof, tail.proof)


def _at_kink(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    decide_branches(f, k, ctx)
    for term in switches(f, k):
        slope, intercept = given(linear(term, k))
        zero = -intercept / slope
        require_defined(zero, ctx)
        for last in (
            (zero, zero - 1) if ctx.holds(integer(zero)) else (fn("floor", zero), fn("ceil", zero) - 1)
        ):
            if _divides(last, lower, upper, ctx):
                return _cut_at(last, f, k, lower, upper, ctx)
    return given(None)


def _divides(last: Term, lower: Term, upper: Term, ctx: Context) -> bool:
    if ctx.holds(lt(last, lower)) or (upper != OO and ctx.holds(ge(last, upper))):
        return False
    return decide(ge(last, lower - 1), ctx) and (upper == OO or decide(le(last, upper), ctx))


def _at_edge_of_support(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """binomial(n, k) is 0 outside 0 <= k <= n, which is a short range if n is a numeral."""
    for node in nodes(f, "binomial"):
        if is_whole(node.args[0]) and (line := linear(node.args[1], k)) and line[0] == ONE:
            for last in (node.args[0] - line[1], -line[1] - 1):
                if ctx.holds(integer(last)) and _divides(last, lower, upper, ctx):
                    return _cut_at(last, f, k, lower, upper, ctx)
    return given(None)


def _by_kernels(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """A sum of convergent series converges."""
    parts = []
    for kernel, cofactor in gosper.by_kernel(linearized(f, k, ctx), k).items():
        terms = (kernel, cofactor, lower, upper)
        parts.append(by_cases(lambda h, p, a, b, ctx: _one_kernel(h, p, k, a, b, ctx), terms, ctx, k))
    if len(parts) == 1:
        return parts[0]
    value = add(*[part.value for part in parts])
    return stated("linearity", (), big("sum", f, k, lower, upper), value, *[part.proof for part in parts])


def _one_kernel(kernel: Term, cofactor: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    f = kernel * cofactor
    if f == ZERO:
        return stated("summation", (), big("sum", f, k, lower, upper), ZERO)
    if nodes(kernel, "sin", "cos"):
        return _sinusoid(f, k, lower, upper, ctx)
    return first(
        lambda: series.total(kernel, cofactor, k, lower, upper, ctx),
        lambda: _telescoped(gosper.antidifference(kernel, cofactor, k, ctx), f, k, lower, upper, ctx),
    )


def _by_shifts(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    inside = ctx.assuming(between(lower, k, upper, True))
    return _telescoped(gosper.by_shifts(f, k, inside), f, k, lower, upper, ctx)


def _sinusoid(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """c r^k times a sine or a cosine of a linear angle."""
    waves = [part for part in factors(f) if part.op in ("sin", "cos") and k in part.free]
    check(len(waves) == 1)
    wave, envelope = waves[0], mul(*[part for part in factors(f) if part != waves[0]])
    angle, r = wave.args[0], gosper.ratio(envelope, k)
    step, phase = given(linear(angle, k))
    check(k not in r.free)
    if r != ONE:
        top = r * fn(wave.op, angle - step) - wave
        return _telescoped(envelope * top / (1 - 2 * r * fn("cos", step) + r**2), f, k, lower, upper, ctx)
    check(separate(envelope, k)[1] == ONE and upper != OO)
    half = fn("sin", step / 2)
    if not ctx.holds(ne(half)) and decide(integer(step / (2 * PI)), ctx):
        value = (upper - lower + 1) * envelope * fn(wave.op, phase)
        how = (", as the angle moves by whole turns",)
        return stated("summation", how, big("sum", f, k, lower, upper), value, *require_defined(value, ctx))
    turned = fn("sin", angle - step / 2) if wave.op == "cos" else -fn("cos", angle - step / 2)
    # The sine of step/2 vanishes only if step is a whole number of turns.
    return _telescoped(envelope * turned / (2 * half), f, k, lower, upper, ctx.assuming(ne(half)))


def _telescoped(t: Term, f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    def up_to(last: Term, end: Callable[[], tuple[Term, tuple[Proof, ...]]]) -> Found:
        inside = ctx.assuming(between(lower, k, last, True))
        after, start = at(t, k, k + 1), at(t, k, lower)
        proofs = [*require(at(defined(t), k, lower), ctx), *require(at(defined(t), k, k + 1), inside)]
        proofs.append(identity(after - t - f, inside))
        stop, notes = end()
        how = (", since each term is T(", k, " + 1) - T(", k, ") for T(", k, ") = ", t)
        proofs += [*notes, *require_defined(stop, ctx)]
        return stated("telescoping", how, big("sum", f, k, lower, upper), stop - start, *proofs)

    def last_apart() -> Found:
        if not decide(ge(upper, lower), ctx):
            return stated("summation", (", an empty sum",), big("sum", f, k, lower, upper), ZERO)
        return up_to(upper - 1, lambda: (at(t + f, k, upper), ()))

    if upper == OO:
        return up_to(upper, lambda: _limit(t, k, lower, ctx))
    return first(lambda: up_to(upper, lambda: (at(t, k, upper + 1), ())), last_apart)


def _limit(t: Term, k: Term, lower: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    def by_ratio() -> tuple[Term, tuple[Proof, ...]]:
        return ZERO, (Proof("limit", (t, " tends to 0"), (shrinking(t, k, lower, ctx),)),)

    def by_limit() -> tuple[Term, tuple[Proof, ...]]:
        x = ctx.fresh("x", False, t)
        value = given(limit(subs(t, {k: x}), x, OO, -1, ctx))
        check(not is_infinite(value))
        return value, (Proof("limit", (t, " tends to ", value)),)

    return first(by_ratio, by_limit)
