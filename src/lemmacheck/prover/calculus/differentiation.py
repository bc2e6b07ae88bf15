"""Derivatives of integrals, of finite sums and of orthogonal polynomials.

Leibniz's rule needs the integrand and its derivative in the parameter to be continuous around the closed
range. That follows from `regular` in the parameter and `continuous` in the variable, if the latter holds a
little beyond any limit that moves. An infinite limit is allowed only if the integrand is free of the
parameter.
"""

from __future__ import annotations

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.terms.binders import big, opened
from lemmacheck.kernel.terms.core import ZERO, Term, is_infinite
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, interior, regular
from lemmacheck.kernel.terms.logic import TRUE, all_of
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus import polynomials
from lemmacheck.prover.calculus.algebra import at, between, nodes
from lemmacheck.prover.calculus.integrals import in_order
from lemmacheck.prover.calculus.obligations import Found, by_cases, check, require, require_defined
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def derivative(node: Term, ctx: Context) -> Found:
    """The value of a `derivative` node. It shows too that the body is C^1 around the point."""
    x = ctx.fresh("x", False, node)

    def rule(body: Term, point: Term, ctx: Context) -> Found:
        facts: tuple[Fact, ...] = ()
        if body.op in POLYNOMIALS:
            check(not any(x in arg.free for arg in body.args[:-1]))
            slope, facts = polynomials.slope(body)
            value = slope * diff(body.args[-1], x)
            proofs = require(at(regular(body.args[-1], x), x, point), ctx)
        elif body.op in ("sum", "integral"):
            value, proofs = (_of_sum if body.op == "sum" else _of_integral)(body, x, point, ctx)
        else:
            inner = derivative(body, ctx) if body.op == "derivative" else None  # valid for every x
            formula = inner.value if inner else body
            value = diff(formula, x)
            check(inner or value.op != "derivative" or value.args[1].op != body.op)
            proofs = (*([inner.proof] if inner else []), *require(at(regular(formula, x), x, point), ctx))
        value = at(value, x, point)
        text = ("the derivative of ", body, " in ", x, " at ", point, " is ", value)
        return Found(value, Proof("differentiation", text, proofs, ctx.cite(*facts)))

    return by_cases(rule, opened(node, x), ctx, x)


def _of_sum(node: Term, x: Term, point: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    k = ctx.fresh("k", True, node, x, point)
    f, lower, upper = opened(node, k)
    check(not any(is_infinite(end) or x in end.free for end in (lower, upper)))
    proofs = require(at(regular(f, x), x, point), ctx.assuming(between(lower, k, upper, True)))
    return big("sum", diff(f, x), k, lower, upper), proofs


def _of_integral(node: Term, x: Term, point: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    t = ctx.fresh("t", False, node, x, point)
    f, lower, upper = opened(node, t)
    value = ZERO
    proofs: list[Proof] = []
    for end, sign in ((upper, 1), (lower, -1)):
        if x in end.free:
            around = all_of(regular(end, x), at(interior(continuous(f, t), t), t, end))
            proofs += require(at(around, x, point), ctx)
            value += sign * at(f, t, end) * diff(end, x)
    if x not in f.free:
        return value, (*proofs, *require_defined(at(node, x, point), ctx))
    check(
        not is_infinite(lower)
        and not is_infinite(upper)
        and not nodes(f, "sum", "product", "integral", "cases")
    )
    a, b = at(lower, x, point), at(upper, x, point)
    closed = between(a, t, b, True) if in_order(a, b, ctx) else between(b, t, a, True)
    smooth = all_of(defined(f), regular(f, x), continuous(f, t))
    check(smooth == TRUE or not nodes(f, "derivative"))
    proofs += require(at(smooth, x, point), ctx.assuming(closed))
    return value + big("integral", diff(f, x), t, lower, upper), tuple(proofs)
