"""Integrals that a change of variable turns into one of the table's.

Each change of variable is monotone and C^1 inside the range, so it keeps both the value and the convergence
of an improper integral. With u the distance from an end, they are t = c u^p for the Gamma integral, and
t = (u/L)^p, t = sin(u)^2 and t = B u^p/(A + B u^p) for the Beta integral.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from lemmacheck.kernel.terms.binders import big, subs
from lemmacheck.kernel.terms.core import (
    ONE,
    PI,
    ZERO,
    Term,
    add,
    as_power,
    exp,
    fn,
    is_infinite,
    is_whole,
    log,
    sqrt,
)
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import all_of, gt, lt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus import rodrigues
from lemmacheck.prover.calculus.algebra import at, between, linear, monomials, multiplied_out, nodes
from lemmacheck.prover.calculus.obligations import (
    Found,
    check,
    first,
    first_of,
    given,
    require,
    require_defined,
    stated,
)
from lemmacheck.prover.calculus.shapes import Powers, wave
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import linearize
from lemmacheck.prover.proof import Proof


class Reduced(NamedTuple):
    """A value, the condition for it, and the entry that gives it.

    If the entry's letters have `values`, then putting `point` for the variable gives a multiple of it.
    """

    value: Term
    condition: Term
    fact: Fact
    values: tuple[Term, ...] = ()
    point: Term = ZERO


def integral(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """The integral over a range with lower <= upper."""
    check(ctx.table and not any(x in node.free for node in nodes(f, "apply")))
    ctx.budget.spend(100)
    rules = (rodrigues.integral, _from_table, _by_quadrants, _in_two)
    return first_of(rules, lambda rule: rule(f, x, lower, upper, ctx))


def reduction(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Reduced:
    def moved(point: Term, method: Callable[..., Reduced], *arguments: object) -> Reduced:
        found = method(at(f, x, point), x, *arguments, ctx)
        return found._replace(point=at(point, x, found.point))

    if is_infinite(lower) and is_infinite(upper):
        return _gaussian(f, x, ctx)
    if is_infinite(lower) or is_infinite(upper):
        return moved(upper - x if is_infinite(lower) else lower + x, _half_line)
    check(ctx.holds(lt(lower, upper)))
    options = [(u, factored) for factored in (False, True) for u in (lower + x, upper - x)]
    return first_of(options, lambda option: moved(option[0], _finite, upper - lower, option[1]))


def _from_table(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    value, condition, fact, *_ = reduction(f, x, lower, upper, ctx)
    proofs = (*require(condition, ctx), *require_defined(value, ctx))
    text = (big("integral", f, x, lower, upper), " = ", value, f", by substitution in the {fact.name}")
    return Found(value, Proof("standard integral", text, proofs, ctx.cite(fact)))


def _joined(f: Term, x: Term, lower: Term, upper: Term, how: str, parts: list[Found]) -> Found:
    values, proofs = zip(*parts, strict=True)
    return stated("integration", (how,), big("integral", f, x, lower, upper), add(*values), *proofs)


def _in_two(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    check(ctx.holds(between(lower, ZERO, upper)))
    halves = [_from_table(f, x, a, b, ctx) for a, b in ((lower, ZERO), (ZERO, upper))]
    return _joined(f, x, lower, upper, ", cutting the range at 0", halves)


def _by_quadrants(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    waves = [node for node in nodes(f, "sin", "cos") if x in node.free]
    start, stop = (2 * end / PI for end in (lower, upper))
    check(waves and all(node.args[0] == x for node in waves))
    check(is_whole(start) and is_whole(stop) and 0 < stop.value - start.value <= 8)
    quadrants = []
    for n in range(int(start.value), int(stop.value)):
        c, s = fn("cos", n * PI / 2), fn("sin", n * PI / 2)
        cos, sin = fn("cos", x), fn("sin", x)
        check(x not in subs(f, {sin: ONE, cos: ONE}).free)
        turned = subs(f, {sin: s * cos + c * sin, cos: c * cos - s * sin})
        inside = ctx.assuming(gt(sin), gt(cos))  # as they are between 0 and pi/2
        shape = Powers(x, inside, False).include(turned)
        a, b = ((shape.bases.pop(base, ZERO) + 1) / 2 for base in (sin, cos))
        check(not shape.bases and shape.exponent == ZERO)
        value = shape.constant * _beta(a, b) / 2
        proofs = (*require(all_of(gt(a), gt(b)), ctx), *require_defined(value, ctx))
        text = (
            big("integral", turned, x, ZERO, PI / 2),
            " = ",
            value,
            ", by substitution in the Beta integral",
        )
        proof = Proof("standard integral", text, proofs, ctx.cite(table.BETA_INTEGRAL))
        quadrants.append(Found(value, proof))
    return _joined(f, x, lower, upper, ", turning each quadrant onto the first", quadrants)


def _beta(a: Term, b: Term) -> Term:
    return fn("gamma", a) * fn("gamma", b) / fn("gamma", a + b)


def _binomial(term: Term, x: Term, inside: Context) -> tuple[Term, Term, Term]:
    """A, B and p with term = A + B x^p for x > 0."""
    parts = monomials(term, x)
    constant = parts.pop(ONE, ZERO)
    check(len(parts) == 1)
    ((monomial, scale),) = parts.items()
    shape = Powers(x, inside, False).include(monomial)
    check(list(shape.bases) == [x] and shape.exponent == ZERO)
    return constant, scale * shape.constant, shape.bases[x]


def _finite(f: Term, x: Term, length: Term, factored: bool, ctx: Context) -> Reduced:
    """Over (0, L): x^(s-1) (1 - (x/L)^p)^(b-1), and over (0, 1): x^(s-1) (-log x)^(b-1)."""
    inside = ctx.assuming(between(ZERO, x, length))
    shape = Powers(x, inside, factored).include(
        subs(f, {node: expand(node, inside) for node in nodes(f, "log")})
    )
    check(shape.exponent == ZERO)
    s, b, p, scale = shape.bases.pop(x, ZERO) + 1, ONE, None, shape.constant
    if list(shape.bases) == [-log(x)] and length == ONE:
        b += shape.bases[-log(x)]
        value = scale * fn("gamma", b) / s**b
        return Reduced(value, all_of(gt(s), gt(b)), table.GAMMA_INTEGRAL, (b,), exp(-x / s))
    for base, power in shape.bases.items():
        constant, slope, degree = _binomial(base, x, inside)
        if constant == ZERO:
            check(ctx.holds(gt(slope)))
            s, scale = s + degree * power, scale * slope**power
            continue
        check(p in (None, degree) and ctx.holds(gt(constant)))
        check(ctx.is_zero(constant + slope * length**degree))
        p, b, scale = degree, b + power, scale * constant**power
    p = given(p)
    value = scale * length**s * _beta(s / p, b) / p
    return Reduced(value, all_of(gt(p), gt(s), gt(b)), table.BETA_INTEGRAL, (s / p, b), length * x ** (1 / p))


def _half_line(f: Term, x: Term, ctx: Context) -> Reduced:
    def even() -> Reduced:
        check(ctx.is_zero(f - at(f, x, -x)))
        whole = _gaussian(f, x, ctx)
        return Reduced(whole.value / 2, whole.condition, whole.fact)

    return first(lambda: _powers(f, x, ctx), lambda: _dirichlet(f, x, ctx), even)


def _powers(f: Term, x: Term, ctx: Context) -> Reduced:
    """Over (0, oo): x^(s-1) exp(-c x^p), and x^(s-1) / (A + B x^p)^n."""
    inside = ctx.assuming(gt(x))
    shape = Powers(x, inside, False).include(f)
    s = shape.bases.pop(x, ZERO) + 1
    if not shape.bases:
        constant, slope, p = _binomial(shape.exponent, x, inside)
        size = p if ctx.holds(gt(p)) else -p
        value = shape.constant * exp(constant) * fn("gamma", s / p) / (size * (-slope) ** (s / p))
        condition = all_of(gt(size), lt(slope), gt(s / p))
        return Reduced(value, condition, table.GAMMA_INTEGRAL, (s / p,), (x / -slope) ** (1 / p))
    check(len(shape.bases) == 1 and shape.exponent == ZERO)
    ((base, power),) = shape.bases.items()
    constant, slope, p = _binomial(base, x, inside)
    a, b = s / p, -power - s / p
    value = shape.constant * constant**power * (constant / slope) ** a * _beta(a, b) / p
    condition = all_of(gt(constant), gt(slope), gt(p), gt(a), gt(b))
    return Reduced(
        value, condition, table.BETA_INTEGRAL, (a, b), (constant * x / (slope * (1 - x))) ** (1 / p)
    )


def _dirichlet(f: Term, x: Term, ctx: Context) -> Reduced:
    """N(x)/x^n, for a sum N of sinusoids that vanishes to order n at 0.

    Integrating by parts n - 1 times leaves no boundary term, since each derivative of N is bounded and the
    j-th is O(x^(n-j)) at 0. What is left must be a sum of terms sin(w x)/x.
    """
    check(nodes(f, "sin", "cos"))
    orders = [-power.value for base, power in map(as_power, nodes(f, "pow")) if base == x and is_whole(power)]
    check(orders and 1 <= max(orders) <= 8)
    n = int(max(orders))
    top = add(*[scale * part * x**n for part, scale in monomials(f, x).items()])
    top = linearize(top, ctx)
    check(all(p == ONE or (p.op in ("sin", "cos") and linear(p.args[0], x)) for p in monomials(top, x)))
    for _ in range(n - 1):
        check(ctx.is_zero(at(top, x, 0)))
        top = diff(top, x)
    total = ZERO
    for part, scale in monomials(top, x).items():
        check(part.op == "sin")
        frequency, phase = given(linear(part.args[0], x))
        check(phase == ZERO)
        total += scale * fn("sign", frequency)
    return Reduced(total * PI / (2 * math.factorial(n - 1)), all_of(), table.DIRICHLET_INTEGRAL)


def _gaussian(f: Term, x: Term, ctx: Context) -> Reduced:
    """x^n exp(quadratic) cos(linear), centred at its peak.

    A factor u^m comes from m derivatives of the table's integral in the frequency, which may be taken under
    the integral sign because u^m exp(-a u^2) is integrable.
    """
    shape = wave(f, x, ctx)
    a = -shape.curvature
    check(a != ZERO)
    peak, w = shape.rate / (2 * a), ctx.fresh("w", False, f, x)
    transform, total = sqrt(PI / a) * exp(-(w**2) / (4 * a)), ZERO
    for m in range(shape.degree + 1):
        phase = at(shape.cosine_angle, x, peak) - m * PI / 2
        weight = math.comb(shape.degree, m) * peak ** (shape.degree - m)
        total += weight * at(transform, w, shape.frequency) * fn("cos", phase)
        transform = multiplied_out(diff(transform, w), w)
    value = total * at(shape.envelope, x, 0) * exp(expand(a * peak**2, ctx))
    values = () if shape.degree else (a, shape.frequency, at(shape.cosine_angle, x, peak))
    return Reduced(value, gt(a), table.GAUSSIAN_INTEGRAL, values, x + peak)
