"""Choose the kernel's next rule for a goal with integrals or sums.

The methods of this package find a value, in as many cases as they need. The kernel is led to it afresh: by a
case at a time, a cut at a time, and then an antiderivative for all the integrals over one range, or a change
of variable that gives an integral of the table.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from lemmacheck.kernel.rules import calculus, logic
from lemmacheck.kernel.rules.calculus import Part
from lemmacheck.kernel.rules.facts import instance
from lemmacheck.kernel.rules.monotone import End
from lemmacheck.kernel.rules.substitution import replacing
from lemmacheck.kernel.terms.binders import opened, subs
from lemmacheck.kernel.terms.core import OO, ZERO, Term, add, is_infinite, symbol
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff
from lemmacheck.kernel.terms.logic import FALSE, TRUE, all_of, beyond, eq, ge, gt, lt, ne
from lemmacheck.prover.calculus import standard_integrals, sums
from lemmacheck.prover.calculus.algebra import at, between, has_symbolic_power, linear, nodes
from lemmacheck.prover.calculus.antiderivatives import Integrator
from lemmacheck.prover.calculus.integrals import in_order
from lemmacheck.prover.calculus.obligations import (
    Split,
    check,
    decide,
    first,
    first_of,
    given,
    maybe,
    require,
)
from lemmacheck.prover.calculus.pieces import pieces
from lemmacheck.prover.calculus.shapes import linearized
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.methods.substitution import eliminating, equation
from lemmacheck.prover.plans import by, by_fact, by_parts, restated
from lemmacheck.prover.proof import Use

_MOST_STEPS = 15_000  # in search of one antiderivative


def totals(goal: Term) -> list[Term]:
    """The integrals and sums of a comparison."""
    return nodes(goal, "integral", "sum") if goal.op in (">", ">=", "=") else []


def next_rule(goal: Term, ctx: Context) -> Use:
    """Raises `Unsupported` if there is none."""
    if not ctx.points and ctx.holds(FALSE):
        return logic.lemmas, [FALSE]
    if equation(ctx):
        return eliminating(goal, ctx)[1](goal, ctx)
    for node in nodes(goal, "cases"):
        return logic.pieces, node
    parts = [(_coefficient(goal.args[0], node), node, 0) for node in totals(goal)]
    try:
        if integrals := [part for part in parts if part[1].op == "integral"]:
            return _for_integrals(goal, integrals, ctx)
        return _for_sums(goal, parts, ctx)
    except Split as split:
        check(
            split.condition not in ctx.facts
            and split.condition.free <= goal.free.union(*[f.free for f in ctx.facts])
        )
        return logic.either, split.condition


def _coefficient(term: Term, node: Term) -> Term:
    name = symbol("%c")
    return given(linear(subs(term, {node: name}), name))[0]


def _for_integrals(goal: Term, parts: list[Part], ctx: Context) -> Use:
    x = ctx.fresh("t", False, goal)
    parts = [(scale, node, not in_order(node.args[2], node.args[3], ctx)) for scale, node, _ in parts]
    ends = list(dict.fromkeys(end for _, node, _ in parts for end in node.args[2:] if not is_infinite(end)))
    for group in _groups(parts):  # which may cancel whatever their kinks
        a, b = _range(group[0])
        mappable = (a, b) == _range(group[-1]) or ctx.holds(beyond(b, a, 1))
        if mappable and (body := maybe(partial(_body, group, x))) is not None and ctx.is_zero(body):
            return calculus.antiderivative, group, *_ends(ZERO, x, a, b, ctx), x, ZERO
    for part in parts:
        a, b = _range(part)
        cuts = [end for end in ends if end not in (a, b) and ctx.holds(between(a, end, b, closed=True))]
        cuts = [end for end in cuts if not any(ctx.holds(eq(end, own)) for own in (a, b) if own in ends)]
        cuts = cuts or [piece.lower for piece in pieces(opened(part[1], x)[0], x, a, b, ctx)[1:]]
        if cuts:
            return calculus.cutting, part[1], cuts[0]
    return first(
        lambda: first_of(parts, lambda part: _by_table(goal, part, x, ctx)),
        lambda: first_of(_groups(parts), lambda group: _by_antiderivative(goal, group, x, ctx)),
        lambda: first_of(parts, lambda part: _at_zero(part, ctx)),
    )


def _at_zero(part: Part, ctx: Context) -> Use:
    a, b = _range(part)
    check(ctx.holds(between(a, ZERO, b)))
    return calculus.cutting, part[1], ZERO


def _ends(f: Term, x: Term, a: Term, b: Term, ctx: Context) -> list[End]:
    """The ends, each with whether f is continuous up to it."""
    condition = all_of(defined(f), continuous(f, x))
    return [
        (end, not is_infinite(end) and maybe(partial(require, at(condition, x, end), ctx)) is not None)
        for end in (a, b)
    ]


def _by_table(goal: Term, part: Part, x: Term, ctx: Context) -> Use:
    """A change of variable makes the integral a multiple of an instance of the table."""
    node = part[1]
    f, lower, upper = opened(node, x)
    check(
        ctx.table and not part[2] and (is_infinite(lower) or is_infinite(upper) or has_symbolic_power(f, x))
    )
    value, _, fact, values, point = standard_integrals.reduction(f, x, lower, upper, ctx)
    check(values)
    known = instance(fact.name, values)[1]
    (entry,) = nodes(known, "integral")
    a, b = entry.args[2:]
    inside = ctx.assuming(between(a, x, b))
    sign = 1 if inside.plausible(gt(diff(point, x))) else -1
    ratio = factor(sign * at(f, x, point) * diff(point, x) / opened(entry, x)[0], inside)
    check(x not in ratio.free)

    def compared(goal: Term, inner: Context) -> Use:
        (own,) = [other for other in totals(goal) if other != entry] or [entry]
        scale = _coefficient(goal.args[0], own)
        then = by_parts(
            [(scale * ratio / _coefficient(known.args[0], entry), known, None)], restated(TRUE, ctx)
        )
        parts = [(scale, own, False), (-scale * ratio, entry, False)]
        return by(calculus.antiderivative, parts, *_ends(ZERO, x, a, b, ctx), x, ZERO, then=then)(goal, inner)

    cited = by_fact(fact, *values, then=compared)
    change = by(calculus.change_of_variable, node, *_ends(point, x, a, b, ctx), x, point, sign, then=cited)
    plan = change if goal == eq(node, value) else by(replacing, node, value, first=change)
    return plan(goal, ctx)


def _range(part: Part) -> tuple[Term, Term]:
    lower, upper = part[1].args[2:]
    return (upper, lower) if part[2] else (lower, upper)


def _groups(parts: list[Part]) -> Iterator[list[Part]]:
    """Those with one range; each alone; and pairs, of which the second is mapped onto the first both ways."""
    for limits in dict.fromkeys(map(_range, parts)):
        yield [part for part in parts if _range(part) == limits]
    yield from ([part] for part in parts)
    for one, (scale, node, backwards) in combinations(parts, 2):
        yield [one, (scale, node, backwards)]
        yield [one, (scale, node, not backwards)]


def _body(group: list[Part], x: Term) -> Term:
    return add(*[scale * body for scale, body in (calculus.moved(p, x, *_range(group[0])) for p in group)])


def _by_antiderivative(goal: Term, group: list[Part], x: Term, ctx: Context) -> Use:
    a, b = _range(group[0])
    if _range(group[-1]) != (a, b):
        check(not is_infinite(a) and not is_infinite(b) and decide(ne(a, b), ctx))
    inside = ctx.assuming(between(a, x, b))
    body = inside.simplify(_body(group, x))
    if not inside.is_zero(body) and not (not inside.points and inside.holds(FALSE)):
        body = pieces(body, x, a, b, ctx)[0].body
        body = body if nodes(body, "apply") else linearized(body, x, ctx)
        integrator = Integrator(x, ctx, inside)
        found = ctx.budget.attempt(lambda: integrator.antiderivative(body), most=_MOST_STEPS)
        if found is not None:
            return by(calculus.antiderivative, group, *_ends(found, x, a, b, ctx), x, found)(goal, ctx)
        check(goal.op != "=" and inside.plausible(ge(body)) and inside.show(ge(body), 0.2))
    return calculus.antiderivative, group, *_ends(ZERO, x, a, b, ctx), x, ZERO


def _for_sums(goal: Term, parts: list[Part], ctx: Context) -> Use:
    k = ctx.fresh("k", True, goal)
    a, b = _range(parts[0])
    check(not is_infinite(a))
    if b != OO and (ctx.holds(lt(b, a)) or not decide(ge(b + 1, a), ctx)):
        return calculus.peeling, parts[0][1], 0
    group = [part for part in parts if _range(part) == (a, b)]
    inside = ctx.assuming(between(a, k, b, closed=True))
    body = add(*[scale * opened(node, k)[0] for scale, node, _ in group])
    if inside.is_zero(body):
        return calculus.telescoping, group, k, ZERO
    n = ctx.fresh("n", True, goal, k)
    shorter = ctx.assuming(between(a, n, b if b == OO else b + 1, closed=True))
    found = ctx.budget.attempt(lambda: sums.total(body, k, a, n - 1, shorter), most=_MOST_STEPS)
    if found is not None and not nodes(found.value, "sum"):
        return calculus.telescoping, group, k, at(found.value, n, k)
    check(goal.op != "=" and inside.plausible(ge(body)))
    return calculus.telescoping, group, k, ZERO
