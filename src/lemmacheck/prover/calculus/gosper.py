"""Suggesting a T with T(k + 1) - T(k) = f(k). Nothing here is trusted: `sums` checks the difference.

Gosper's algorithm serves terms whose ratio f(k + 1)/f(k) is a rational function of k.
"""

from __future__ import annotations

from lemmacheck.kernel.terms.binders import opened
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, add, as_power, exp, factors, fn, is_whole, mul
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.calculus.algebra import (
    at,
    coefficients,
    combination,
    linear,
    monomials,
    multiplied_out,
    separate,
)
from lemmacheck.prover.calculus.gamma import rising
from lemmacheck.prover.calculus.obligations import check, given, nonzero
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, together

MAX_SHIFT = 12
MAX_DEGREE = 16


def ratio(term: Term, k: Term, step: int = 1) -> Term:
    """term(k + step)/term(k), cancelled formally, with no regard to zeros and poles."""
    if k not in term.free:
        return ONE
    op, args = term.op, term.args
    if op == "mul":
        return mul(*[ratio(part, k, step) for part in args])
    if op == "pow" and k not in args[1].free:
        return ratio(args[0], k, step) ** args[1]
    if op == "exp" or (op == "pow" and k not in args[0].free):
        gap = multiplied_out(at(args[-1], k, k + step) - args[-1], k)
        return exp(gap) if op == "exp" else args[0] ** gap
    if op == "binomial":
        n, j = args
        return ratio(fn("gamma", n + 1) / (fn("gamma", j + 1) * fn("gamma", n - j + 1)), k, step)
    if op == "gamma":
        shift = given(linear(args[0], k))[0] * step
        check(is_whole(shift) and abs(shift.value) <= MAX_SHIFT)
        return rising(args[0], int(shift.value))
    if (
        op == "product"
        and k not in args[1].free | args[2].free
        and is_whole(gap := at(args[3], k, k + step) - args[3])
    ):
        return mul(*[opened(term, args[3] + i)[0] for i in range(1, int(gap.value) + 1)])
    return at(term, k, k + step) / term


def _is_rational(term: Term, k: Term) -> bool:
    if k not in term.free or term == k:
        return True
    if term.op == "pow":
        return is_whole(term.args[1]) and _is_rational(term.args[0], k)
    return term.op in ("add", "mul") and all(_is_rational(part, k) for part in term.args)


def by_kernel(f: Term, k: Term) -> dict[Term, Term]:
    """f as a sum of kernel * cofactor, where each cofactor is a rational function of k."""
    groups: dict[Term, Term] = {}
    for monomial, scale in monomials(f, k).items():
        kernel = mul(*[part for part in factors(monomial) if not _is_rational(part, k)])
        cofactor = mul(scale, *[part for part in factors(monomial) if _is_rational(part, k)])
        groups[kernel] = groups.get(kernel, ZERO) + cofactor
    return groups


def antidifference(kernel: Term, cofactor: Term, k: Term, ctx: Context) -> Term:
    """For f = kernel * cofactor. Parameters at which a denominator of the answer vanishes become a case."""
    top, bottom = together(factor(cofactor, ctx), ctx)
    growth = ratio(kernel, k) * bottom / at(bottom, k, k + 1)
    check(_is_rational(growth, k))
    a, b, c = _gosper_form(factor(growth, ctx), k, ctx)
    b = at(b, k, k - 1)
    powers = [k**i for i in range(_degree_bound(a, b, c * top, k, ctx) + 1)]
    weights = given(combination(c * top, [a * at(p, k, k + 1) - b * p for p in powers], k, ctx))
    solution = add(*[weight * p for weight, p in zip(weights, powers, strict=True)])
    multiplier = factor(b * solution / (c * bottom), ctx)
    nonzero(separate(factor(together(multiplier, ctx)[1], ctx), k)[0], ctx)
    return multiplier * kernel


def _gosper_form(growth: Term, k: Term, ctx: Context) -> tuple[Term, Term, Term]:
    """Polynomials with growth = a(k)/b(k) * c(k + 1)/c(k), where no factor of a is a later one of b."""
    scale, rest = separate(growth, k)
    sides: tuple[list[Term], list[Term]] = ([], [])
    for base, power in map(as_power, factors(rest) if rest != ONE else ()):
        check(is_whole(power) and abs(power.value) <= MAX_DEGREE)
        sides[power.value < 0].extend([base] * abs(int(power.value)))
    c = ONE
    for u in list(sides[0]):
        for v in sides[1]:
            if match := _shift_between(u, v, k, ctx):
                sides[0].remove(u)
                sides[1].remove(v)
                scale *= match[1]
                c *= mul(*[at(v, k, k + i) for i in range(match[0])])
                break
    return scale * mul(*sides[0]), mul(*sides[1]), c


def _shift_between(u: Term, v: Term, k: Term, ctx: Context) -> tuple[int, Term] | None:
    """h >= 0 and s with u(k) = s v(k + h)."""
    p, q = given(coefficients(u, k)), given(coefficients(v, k))
    if len(p) != len(q):
        return None
    h = factor((p[-2] / p[-1] - q[-2] / q[-1]) / (len(p) - 1), ctx)
    if is_whole(h) and 0 <= h.value <= MAX_SHIFT and ctx.is_zero(u * q[-1] - p[-1] * at(v, k, k + h)):
        return int(h.value), p[-1] / q[-1]
    return None


def _degree_bound(a: Term, b: Term, c: Term, k: Term, ctx: Context) -> int:
    p, q, r = (given(coefficients(expand(term, ctx), k)) for term in (a, b, c))
    bound = len(r) - max(len(p), len(q))
    if len(p) == len(q) and ctx.is_zero(p[-1] - q[-1]):
        special = factor((q[-2] - p[-2]) / p[-1], ctx) if len(p) > 1 else ZERO
        bound = max(bound + 1, int(special.value) if is_whole(special) else 0)
    check(0 <= bound <= MAX_DEGREE)
    return bound


def by_shifts(f: Term, k: Term, ctx: Context) -> Term:
    """For an f whose monomials cancel once they are shifted onto one another, like sqrt(k + 1) - sqrt(k)."""
    total = ZERO
    left: dict[Term, Term] = {}
    for monomial, scale in monomials(expand(f, ctx), k).items():
        shifts = {expand(at(monomial, k, k + h), ctx): h for h in (3, -3, 2, -2, 1, -1)}
        target = next((other for other in left if expand(other, ctx) in shifts), monomial)
        h = shifts.get(expand(target, ctx), 0) if target != monomial else 0
        passed = add(*[at(monomial, k, k + i) for i in range(min(h, 0), max(h, 0))])
        total += scale * (passed if h < 0 else -passed)
        left[target] = left.get(target, ZERO) + scale
    check(left and all(ctx.is_zero(scale) for scale in left.values()))
    return total
