"""Choose the kernel's next rule for a goal with finite integrals or sums.

The methods of this package find a value, in as many cases as they need. The kernel is led to it afresh: by a
case at a time, a cut at a time, and then an antiderivative for all the integrals over one range.
"""

from collections.abc import Iterator
from itertools import combinations

from lemmacheck.kernel.rules import calculus, logic
from lemmacheck.kernel.rules.calculus import Part
from lemmacheck.kernel.rules.substitution import elimination
from lemmacheck.kernel.terms.binders import opened, subs
from lemmacheck.kernel.terms.core import ZERO, Term, add, is_infinite, symbol
from lemmacheck.kernel.terms.logic import FALSE, all_of, eq, ge, le, lt, ne
from lemmacheck.prover.calculus import sums
from lemmacheck.prover.calculus.algebra import at, between, linear, nodes
from lemmacheck.prover.calculus.antiderivatives import Integrator
from lemmacheck.prover.calculus.integrals import in_order
from lemmacheck.prover.calculus.obligations import Split, check, decide, first_of, given
from lemmacheck.prover.calculus.pieces import pieces
from lemmacheck.prover.calculus.shapes import linearized
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.substitution import equation
from lemmacheck.prover.proof import Use

_MOST_STEPS = 15_000  # in search of one antiderivative


def totals(goal: Term) -> list[Term]:
    """The integrals and sums of a comparison, if all their ranges are finite."""
    found = nodes(goal, "integral", "sum") if goal.op in (">", ">=", "=") else []
    return [] if any(is_infinite(limit) for node in found for limit in node.args[2:]) else found


def next_rule(goal: Term, ctx: Context) -> Use:
    """Raises `Unsupported` if there is none."""
    if not ctx.points and ctx.holds(FALSE):
        return (logic.empty,)
    if solvable := equation(ctx):
        return elimination, *solvable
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
    ends = list(dict.fromkeys(end for _, node, _ in parts for end in node.args[2:]))
    for group in _groups(parts):  # which may cancel whatever their kinks
        mappable = _range(group[0]) == _range(group[-1]) or ctx.holds(lt(*_range(group[0])))
        if mappable and ctx.is_zero(_body(group, x)):
            return calculus.antiderivative, group, *_range(group[0]), x, ZERO
    for part in parts:
        a, b = _range(part)
        cuts = [end for end in ends if end not in (a, b) and ctx.holds(all_of(le(a, end), le(end, b)))]
        cuts = [end for end in cuts if not ctx.holds(eq(end, a)) and not ctx.holds(eq(end, b))]
        cuts = cuts or [piece.lower for piece in pieces(opened(part[1], x)[0], x, a, b, ctx)[1:]]
        if cuts:
            return calculus.cutting, part[1], cuts[0]
    return first_of(_groups(parts), lambda group: _by_antiderivative(goal, group, x, ctx))


def _range(part: Part) -> tuple[Term, Term]:
    lower, upper = part[1].args[2:]
    return (upper, lower) if part[2] else (lower, upper)


def _groups(parts: list[Part]) -> Iterator[list[Part]]:
    """Those with one range; each alone; and pairs, of which the second is mapped onto the first both ways."""
    for limits in dict.fromkeys(map(_range, parts)):
        yield [part for part in parts if _range(part) == limits]
    yield from ([part] for part in parts)
    for first, (scale, node, backwards) in combinations(parts, 2):
        yield [first, (scale, node, backwards)]
        yield [first, (scale, node, not backwards)]


def _body(group: list[Part], x: Term) -> Term:
    return add(*[scale * body for scale, body in (calculus.moved(p, x, *_range(group[0])) for p in group)])


def _by_antiderivative(goal: Term, group: list[Part], x: Term, ctx: Context) -> Use:
    a, b = _range(group[0])
    if _range(group[-1]) != (a, b):
        check(decide(ne(a, b), ctx))
    inside = ctx.assuming(between(a, x, b))
    body = inside.simplify(_body(group, x))
    if not inside.is_zero(body) and not (not inside.points and inside.holds(FALSE)):
        body = pieces(body, x, a, b, ctx)[0].body
        body = body if nodes(body, "apply") else linearized(body, x, ctx)
        integrator = Integrator(x, ctx, inside)
        found = ctx.budget.attempt(lambda: integrator.antiderivative(body), most=_MOST_STEPS)
        if found is not None:
            return calculus.antiderivative, group, a, b, x, found
        check(goal.op != "=" and inside.plausible(ge(body)) and inside.show(ge(body), 0.2))
    return calculus.antiderivative, group, a, b, x, ZERO


def _for_sums(goal: Term, parts: list[Part], ctx: Context) -> Use:
    k = ctx.fresh("k", True, goal)
    a, b = _range(parts[0])
    if ctx.holds(lt(b, a)) or not decide(ge(b + 1, a), ctx):
        return calculus.empty_sum, parts[0][1]
    group = [part for part in parts if _range(part) == (a, b)]
    inside = ctx.assuming(between(a, k, b, closed=True))
    body = add(*[scale * opened(node, k)[0] for scale, node, _ in group])
    if inside.is_zero(body):
        return calculus.telescoping, group, k, ZERO
    n = ctx.fresh("n", True, goal, k)
    shorter = ctx.assuming(between(a, n, b + 1, closed=True))
    found = ctx.budget.attempt(lambda: sums.total(body, k, a, n - 1, shorter), most=_MOST_STEPS)
    if found is not None and not nodes(found.value, "sum"):
        return calculus.telescoping, group, k, at(found.value, n, k)
    check(goal.op != "=" and inside.plausible(ge(body)))
    return calculus.telescoping, group, k, ZERO
