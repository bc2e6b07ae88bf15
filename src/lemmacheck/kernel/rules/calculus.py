"""Integrals and sums: the fundamental theorem, changes of variable, and telescoping.

The two main rules take a combination of integrals, or of sums, out of the goal, and put the difference of a
function F at the ends in its place. The combined body must equal the slope of F; or, in an inequality, be at
least it. So they also give linearity and comparison (F is 0), and integration by parts.
"""

from lemmacheck.kernel.rules.monotone import AN_END, End, value_at, variable
from lemmacheck.kernel.rules.rule import DEFINED, SYMBOL, TERM, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.binders import big, opened, subs
from lemmacheck.kernel.terms.core import OO, Term, add, is_infinite, mul
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, regular
from lemmacheck.kernel.terms.logic import TRUE, all_of, any_of, beyond, eq, ge, gt, le, lt, relation

#: A coefficient, an integral or a sum, and whether the range of an integral is to be run through backwards.
Part = tuple[Term, Term, int]
_PARTS = [(DEFINED, DEFINED, WHOLE)]


def _opened(node: Term, op: str, x: Term) -> tuple[Term, ...]:
    check(node.op == op and x.integer == (op != "integral") and x not in node.free, f"that is no {op}")
    return opened(node, x)


def _remainder(goal: Term, ctx: C, parts: tuple[Part, ...], first: Term, last: Term) -> tuple[Term, C]:
    check(not is_infinite(first) and not is_infinite(last), "the function has no finite limit")
    taken = add(*[scale * node for scale, node, _ in parts])
    return relation(goal.op, compared(goal, ">", ">=", "=") - taken + last - first), ctx


def _smooth_between(f: Term, x: Term, start: End, stop: End, ctx: C) -> Goals[C]:
    """That the ends are in order, and f is continuous up to those that it reaches, and C^1 between them."""
    (a, first), (b, last) = start, stop
    closed = ctx.assuming(beyond(x, a, 1, bool(first)), beyond(x, b, -1, bool(last)))
    return [
        (beyond(b, a, 1, bool(first and last)), ctx),
        (all_of(defined(f), continuous(f, x)), closed),
        (regular(f, x), ctx.assuming(beyond(x, a, 1), beyond(x, b, -1))),
    ]


def moved(part: Part, x: Term, a: Term, b: Term) -> tuple[Term, Term]:
    """A factor and a body, whose product has the part's integral when it runs from a to b."""
    scale, node, backwards = part
    body, lower, upper = _opened(node, "integral", x)
    if backwards:
        scale, lower, upper = -scale, upper, lower
    if (lower, upper) == (a, b):
        return scale, body
    check(not any(map(is_infinite, (lower, upper, a, b))), "the ranges differ")
    stretch = (upper - lower) / (b - a)
    return scale * stretch, subs(body, {x: lower + stretch * (x - a)})


@rule(_PARTS, AN_END, AN_END, SYMBOL, TERM)
def antiderivative(
    goal: Term, ctx: C, parts: tuple[Part, ...], start: End, stop: End, x: Term, f: Term
) -> Goals[C]:
    """The integral of F' is the difference of F at the ends. Another finite range is mapped onto theirs."""
    a, b = start[0], stop[0]
    variable(x, False, ctx, goal, a, b, *[scale for scale, _, _ in parts])
    pairs = [moved(part, x, a, b) for part in parts]
    own = all(node.args[2:] == ((b, a) if backwards else (a, b)) for _, node, backwards in parts)
    *smooth, (regularity, inside) = _smooth_between(f, x, start, stop, ctx)
    gap = add(*[scale * body for scale, body in pairs]) - diff(f, x)
    return [
        (TRUE if own else beyond(b, a, 1), ctx),
        *smooth,
        (all_of(*[defined(body) for _, body in pairs], regularity), inside),
        (eq(gap) if goal.op == "=" else ge(gap), inside),
        _remainder(goal, ctx, parts, value_at(f, x, start, 1, ctx), value_at(f, x, stop, -1, ctx)),
    ]


@rule(DEFINED, AN_END, AN_END, SYMBOL, TERM, WHOLE)
def change_of_variable(
    goal: Term, ctx: C, node: Term, start: End, stop: End, x: Term, u: Term, sign: int
) -> Goals[C]:
    """u(x) rises (sign 1) or falls (-1) strictly from one limit to the other, so convergence is kept too."""
    variable(x, False, ctx, goal, node, start[0], stop[0])
    check(sign in (1, -1), "that is no sign")
    body, *limits = _opened(node, "integral", x)
    goals = _smooth_between(u, x, start, stop, ctx)
    goals += [(beyond(stop[0], start[0], 1), ctx), (gt(sign * diff(u, x)), goals[-1][1])]
    values = value_at(u, x, start, 1, ctx), value_at(u, x, stop, -1, ctx)
    for value, end in zip(values, limits[::sign], strict=True):
        check(value == end or not (is_infinite(value) or is_infinite(end)), "the limits differ")
        goals.append((eq(value, end), ctx))
    changed = big("integral", subs(body, {x: u}) * sign * diff(u, x), x, start[0], stop[0])
    return [*goals, (subs(goal, {node: changed}), ctx)]


@rule(DEFINED, DEFINED)
def cutting(goal: Term, ctx: C, node: Term, point: Term) -> Goals[C]:
    """An integral is the sum of those up to a point of its range, and from it."""
    x = ctx.fresh("t", False, node, point)
    body, a, b = _opened(node, "integral", x)
    between = any_of(*[all_of(beyond(point, a, s, True), beyond(b, point, s, True)) for s in (1, -1)])
    halves = big("integral", body, x, a, point) + big("integral", body, x, point, b)
    return [(between, ctx), (subs(goal, {node: halves}), ctx)]


@rule(_PARTS, SYMBOL, TERM)
def telescoping(goal: Term, ctx: C, parts: tuple[Part, ...], k: Term, f: Term) -> Goals[C]:
    """From a to b, where b >= a - 1, the differences F(k + 1) - F(k) sum to F(b + 1) - F(a)."""
    variable(k, True, ctx, goal, *[scale for scale, _, _ in parts])
    bodies = [scale * _opened(node, "sum", k)[0] for scale, node, _ in parts]
    check(len({node.args[2:] for _, node, _ in parts}) == 1, "the ranges differ")
    a, b = parts[0][1].args[2:]
    after = (OO, False) if b == OO else (b + 1, True)
    check(b != -OO, "that is no range")
    gap = add(*bodies) - subs(f, {k: k + 1}) + f
    return [
        (beyond(after[0], a, 1, True), ctx),
        (defined(f), ctx.assuming(ge(k, a), beyond(k, after[0], -1, True))),
        (eq(gap) if goal.op == "=" else ge(gap), ctx.assuming(ge(k, a), beyond(k, b, -1, True))),
        _remainder(goal, ctx, parts, value_at(f, k, (a, True), 1, ctx), value_at(f, k, after, -1, ctx)),
    ]


@rule(DEFINED, WHOLE)
def peeling(goal: Term, ctx: C, node: Term, side: int) -> Goals[C]:
    """The first (side 1) or last (-1) term of a sum or a product may stand apart; or there is none (0)."""
    k, join = ctx.fresh("k", True, node), add if node.op == "sum" else mul
    body, a, b = _opened(node, "sum" if node.op == "sum" else "product", k)
    check(not is_infinite(a) and not is_infinite(b), "the range is not finite")
    if side == 0:
        return [(lt(b, a), ctx), (subs(goal, {node: join()}), ctx)]
    end, rest = (a, (a + 1, b)) if side > 0 else (b, (a, b - 1))
    return [
        (le(a, b), ctx),
        (subs(goal, {node: join(subs(body, {k: end}), big(node.op, body, k, *rest))}), ctx),
    ]
