"""Integrals over finite ranges, and finite sums: the fundamental theorem, and telescoping.

Each rule takes a combination of integrals, or of sums, out of the goal, and puts the difference of a function
F at the ends in its place. The combined body must equal the slope of F; or, in an inequality, be at least it.
So they also give linearity and comparison (F is 0), a linear change of variable, and integration by parts.
"""

from lemmacheck.kernel.rules.rule import DEFINED, SYMBOL, TERM, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.binders import big, opened, subs
from lemmacheck.kernel.terms.core import Term, add, is_infinite, symbols
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, regular
from lemmacheck.kernel.terms.logic import all_of, any_of, eq, ge, gt, le, lt, relation

#: A coefficient, an integral or a sum, and whether the range of an integral is to be run through backwards.
Part = tuple[Term, Term, int]
_PARTS = [(DEFINED, DEFINED, WHOLE)]


def _opened(node: Term, op: str, x: Term) -> tuple[Term, ...]:
    check(node.op == op and not any(map(is_infinite, node.args[2:])), f"that is no finite {op}")
    check(x.integer == (op == "sum") and x not in node.free, "the variable is in use")
    return opened(node, x)


def _remainder(goal: Term, ctx: C, parts: tuple[Part, ...], x: Term, change: Term) -> tuple[Term, C]:
    taken = [scale * node for scale, node, _ in parts]
    check(
        x not in symbols(goal, change, *ctx.facts, *[scale for scale, _, _ in parts]),
        "the variable is in use",
    )
    return relation(goal.op, compared(goal, ">", ">=", "=") - add(*taken) + change), ctx


def moved(part: Part, x: Term, a: Term, b: Term) -> tuple[Term, Term]:
    """A factor and a body, whose product has the part's integral when it runs from a to b."""
    scale, node, backwards = part
    body, lower, upper = _opened(node, "integral", x)
    if backwards:
        scale, lower, upper = -scale, upper, lower
    if (lower, upper) == (a, b):
        return scale, body
    stretch = (upper - lower) / (b - a)
    return scale * stretch, subs(body, {x: lower + stretch * (x - a)})


@rule(_PARTS, DEFINED, DEFINED, SYMBOL, TERM)
def antiderivative(
    goal: Term, ctx: C, parts: tuple[Part, ...], a: Term, b: Term, x: Term, f: Term
) -> Goals[C]:
    """F is continuous from a to b, and C^1 between them. A range other than that is mapped onto it."""
    check(not x.integer and x not in symbols(a, b), "the variable is in use")
    pairs = [moved(part, x, a, b) for part in parts]
    own = all(node.args[2:] == ((b, a) if backwards else (a, b)) for _, node, backwards in parts)
    closed, inside = ctx.assuming(ge(x, a), le(x, b)), ctx.assuming(gt(x, a), lt(x, b))
    gap = add(*[scale * body for scale, body in pairs]) - diff(f, x)
    return [
        ((le if own else lt)(a, b), ctx),
        (all_of(defined(f), continuous(f, x)), closed),
        (all_of(*[defined(body) for _, body in pairs], regular(f, x)), inside),
        (eq(gap) if goal.op == "=" else ge(gap), inside),
        _remainder(goal, ctx, parts, x, subs(f, {x: b}) - subs(f, {x: a})),
    ]


@rule(DEFINED, DEFINED)
def cutting(goal: Term, ctx: C, node: Term, point: Term) -> Goals[C]:
    """An integral is the sum of those up to a point of its range, and from it."""
    x = ctx.fresh("t", False, node, point)
    body, a, b = _opened(node, "integral", x)
    between = any_of(all_of(le(a, point), le(point, b)), all_of(le(b, point), le(point, a)))
    halves = big("integral", body, x, a, point) + big("integral", body, x, point, b)
    return [(between, ctx), (subs(goal, {node: halves}), ctx)]


@rule(_PARTS, SYMBOL, TERM)
def telescoping(goal: Term, ctx: C, parts: tuple[Part, ...], k: Term, f: Term) -> Goals[C]:
    """From a to b, where b >= a - 1, the differences F(k + 1) - F(k) sum to F(b + 1) - F(a)."""
    bodies = [scale * _opened(node, "sum", k)[0] for scale, node, _ in parts]
    check(len({node.args[2:] for _, node, _ in parts}) == 1, "the ranges differ")
    a, b = parts[0][1].args[2:]
    gap = add(*bodies) - subs(f, {k: k + 1}) + f
    return [
        (ge(b + 1, a), ctx),
        (defined(f), ctx.assuming(ge(k, a), le(k, b + 1))),
        (eq(gap) if goal.op == "=" else ge(gap), ctx.assuming(ge(k, a), le(k, b))),
        _remainder(goal, ctx, parts, k, subs(f, {k: b + 1}) - subs(f, {k: a})),
    ]


@rule(DEFINED)
def empty_sum(goal: Term, ctx: C, node: Term) -> Goals[C]:
    """A sum is 0 if its upper limit is below its lower one."""
    _, a, b = _opened(node, "sum", ctx.fresh("k", True, node))
    return [(lt(b, a), ctx), (subs(goal, {node: 0}), ctx)]
