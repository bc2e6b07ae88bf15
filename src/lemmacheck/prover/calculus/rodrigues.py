"""The integral of a polynomial against an orthogonal polynomial and its weight, by Rodrigues' formula.

The weight times the polynomial of degree n is an n-th derivative. So n integrations by parts move all the
derivatives onto the other factor q, and leave no boundary terms, since the weight vanishes at the ends. If q
has lower degree the integral is 0. If it has degree n, what is left is n! times q's leading coefficient times
the integral of a weight, which is a Gaussian or a Beta integral.
"""

from __future__ import annotations

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.terms.binders import big
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    OO,
    PI,
    ZERO,
    Term,
    add,
    as_power,
    factors,
    fn,
    is_whole,
    mul,
    num,
    sqrt,
)
from lemmacheck.kernel.terms.logic import all_of, ge, gt, integer, lt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus.algebra import at, between, linear, nodes, separate
from lemmacheck.prover.calculus.obligations import (
    Found,
    check,
    decide,
    first_of,
    given,
    nonzero,
    require_defined,
)
from lemmacheck.prover.calculus.shapes import Powers
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def _gamma(z: Term) -> Term:
    return fn("gamma", z)


def _parameter(node: Term) -> Term:
    return node.args[1] if node.op == "gegenbauer" else HALF


def _leading(node: Term) -> Term:
    """The coefficient of x^n, from the recurrence."""
    n, a = node.args[0], _parameter(node)
    return num(2) ** n * (ONE if node.op == "hermite" else _gamma(n + a) / (_gamma(a) * _gamma(n + 1)))


def integral(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    points = [node.args[-1] for node in nodes(f, "hermite") if x in node.free]
    if points and points[0] != x and (lower, upper) == (-OO, OO):
        # The polynomials' argument becomes the variable.
        slope, shift = given(linear(points[0], x))
        check(ctx.holds(gt(slope)))
        f = expand(at(f, x, (x - shift) / slope) / slope, ctx)
    constant, f = separate(f, x)
    members, degree, weight = [], ZERO, constant
    for part in factors(f):
        base, power = as_power(part)
        if base.op in POLYNOMIALS and x in base.free:
            check(base.op != "chebyshevt" and base.args[-1] == x)
            check(not any(x in arg.free for arg in base.args[:-1]))
            check(is_whole(power) and 0 < power.value <= 2 and ctx.holds(gt(_parameter(base))))
            members += [base] * int(power.value)
        elif base == x:
            check(x not in power.free and ctx.holds(all_of(integer(power), ge(power))))
            degree = power
        else:
            weight *= part
    check(members)
    shape = Powers(x, ctx.assuming(between(lower, x, upper)), True).include(weight)

    def against(i: int) -> Found:
        member, others = members[i], members[:i] + members[i + 1 :]
        n = member.args[0]
        unit, facts = _against_monic(member, shape, lower, upper, ctx)
        excess = add(degree, *[other.args[0] for other in others]) - n
        if excess != ZERO:
            check(i == len(members) - 1 or not decide(gt(excess), ctx))
            check(ctx.holds(lt(nonzero(excess, ctx))))
        value = shape.constant * mul(unit, *map(_leading, others)) if excess == ZERO else ZERO
        how = (", integrating by parts ", n, " times; the other factor has degree ", n + excess)
        text = (big("integral", f, x, lower, upper), " = ", value, *how)
        proofs = require_defined(value + shape.constant, ctx)
        return Found(value, Proof("Rodrigues' formula", text, proofs, ctx.cite(*facts)))

    return first_of(range(len(members)), against)


def _against_monic(
    member: Term, weight: Powers, lower: Term, upper: Term, ctx: Context
) -> tuple[Term, tuple[Fact, ...]]:
    """The integral of x^n against the member of degree n, if the weight and the range are the member's."""
    x, n, a = weight.x, member.args[0], _parameter(member)
    if member.op == "hermite":
        check((lower, upper) == (-OO, OO) and not weight.bases and ctx.is_zero(weight.exponent + x**2))
        facts = (table.HERMITE_RODRIGUES, table.HERMITE_RECURRENCE, table.GAUSSIAN_INTEGRAL)
        return _gamma(n + 1) * sqrt(PI), facts
    check((lower, upper) == (-ONE, ONE) and weight.exponent == ZERO and set(weight.bases) <= {1 - x, 1 + x})
    check(all(ctx.is_zero(weight.bases.get(base, ZERO) - a + HALF) for base in (1 - x, 1 + x)))
    steps = _gamma(a + HALF) * _gamma(n + 2 * a) / (num(2) ** n * _gamma(2 * a) * _gamma(n + a + HALF))
    mass = sqrt(PI) * _gamma(n + a + HALF) / _gamma(n + a + 1)
    used = (table.GEGENBAUER_RODRIGUES, table.GEGENBAUER_RECURRENCE, table.BETA_INTEGRAL, table.DUPLICATION)
    return steps * mass, (*([table.LEGENDRE] if member.op == "legendre" else []), *used)
