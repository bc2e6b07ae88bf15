"""Lead the kernel to an identity between special terms, by one fact of the library at a time.

The aim is that of `recurrences`: as few special terms as will do, after which the sides expand to the same.
"""

from itertools import combinations

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.rules import algebra, calculus, facts, logic
from lemmacheck.kernel.rules.facts import FACTS
from lemmacheck.kernel.rules.substitution import replacing
from lemmacheck.kernel.terms.binders import opened, subs
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    is_whole,
    looks_negative,
    sqrt,
    subterms,
    symbol,
)
from lemmacheck.kernel.terms.logic import conjuncts, eq, gt, le
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus import gamma
from lemmacheck.prover.calculus.algebra import linear, nodes
from lemmacheck.prover.calculus.obligations import check, first_of, given
from lemmacheck.prover.calculus.recurrences import steps_apart
from lemmacheck.prover.context import Context
from lemmacheck.prover.plans import by, by_either, by_fact, by_parts
from lemmacheck.prover.proof import Plan, Use

_REWRITTEN = ("sum", "product", "derivative", *POLYNOMIALS, "binomial", "gamma")
_MOST_SHIFT = 6


def applies(goal: Term, ctx: Context) -> bool:
    """Whether the goal has special terms, and its sides seem to be equal."""
    return goal.op in ("=", ">=") and bool(nodes(goal, *_REWRITTEN)) and ctx.plausible(eq(goal.args[0]))


def next_rule(goal: Term, ctx: Context) -> Use:
    """Raises `Unsupported` if there is none."""
    (term,) = goal.args
    if ctx.is_zero(term):
        return (algebra.identity,)
    expanded = expand(term, ctx)
    for node in nodes(expanded, "cases"):
        for subgoal, inner in logic.pieces(goal, ctx, node):
            inner.expect(subgoal, next_rule)
        return logic.pieces, node
    found = sorted(nodes(expanded, *_REWRITTEN), key=lambda node: _REWRITTEN.index(node.op))
    if not set(found) <= set(subterms(term)):  # their arguments are not yet in normal form
        return by(replacing, term, expanded, then=next_rule)(goal, ctx)
    plan = first_of(found, lambda node: _rewriting(node, [other for other in found if other != node], ctx))
    return plan(goal, ctx)


def _rewriting(node: Term, others: list[Term], ctx: Context) -> Plan:
    if node.op in ("sum", "product"):
        return _peeling(node, [other for other in others if other.op == node.op], ctx)
    if node.op == "gamma":
        return _of_gamma(node, [other.args[0] for other in others if other.op == "gamma"], ctx)
    if node.op == "binomial":
        return _of_binomial(node, [other for other in others if other.op == "binomial"], ctx)
    return _of_derivative(node, ctx) if node.op == "derivative" else _of_polynomial(node, others)


def _solved(node: Term, fact: Fact, *values: Term) -> Plan:
    """Replace the node by what an instance of the fact, which is linear in it, makes it."""
    name = symbol("%w")
    equations = [part for part in conjuncts(facts.instance(fact.name, values)[1]) if node in subterms(part)]
    check(equations)
    slope, rest = given(linear(subs(equations[0].args[0], {node: name}), name))
    return _replaced(node, -rest / slope, 1 / slope, equations[0], fact, *values)


def _replaced(node: Term, value: Term, weight: Term, equation: Term, fact: Fact, *values: Term) -> Plan:
    """The node less the value is the weight times the equation's term."""
    multiple = by_parts([(-weight if looks_negative(node - value) else weight, equation, None)])
    why = by_fact(fact, *values, then=multiple)
    return by(replacing, node, value, first=why, then=next_rule)


def _peeling(node: Term, others: list[Term], ctx: Context) -> Plan:
    lower, upper = node.args[2:]
    alike = [other.args[2:] for other in others if other.args[:2] == node.args[:2]]
    gaps = [(steps_apart(a, lower), steps_apart(upper, b)) for a, b in alike]
    near = [(head, tail) for head, tail in gaps if head is not None and tail is not None]
    sides = [1 if head > 0 else -1 for head, tail in near if head > 0 or tail > 0]
    check(sides or is_whole(upper - lower))
    if ctx.holds(le(lower, upper)) or ctx.holds(gt(lower, upper)):
        side = (sides or [-1])[0] if ctx.holds(le(lower, upper)) else 0
        return by(calculus.peeling, node, side, then=next_rule)
    return by_either(le(lower, upper), next_rule, next_rule)


def _of_gamma(node: Term, others: list[Term], ctx: Context) -> Plan:
    (z,) = node.args
    if z == HALF:
        square = facts.instance(table.REFLECTION.name, [z])[1]
        weight = (1 if square.args[0] == node**2 - PI else -1) / (node + sqrt(PI))
        return _replaced(node, sqrt(PI), weight, square, table.REFLECTION, z)
    if is_whole(z - HALF) and z.value < 0:
        return _solved(node, table.GAMMA_RECURRENCE, z)
    if is_whole(z - HALF) or any(is_whole(z - other) and (z - other).value > 0 for other in others):
        return _solved(node, table.GAMMA_RECURRENCE, z - 1)
    kinds = [gamma.offset(other, ctx)[0] for other in others]
    check(not any(is_whole(a - b) for a, b in combinations([z, *others], 2)))
    check(z.free and all(gamma.offset(half, ctx)[0] in kinds for half in (z / 2, (z + 1) / 2)))
    return _solved(node, table.DUPLICATION, z)


def _of_binomial(node: Term, others: list[Term], ctx: Context) -> Plan:
    n, k = node.args
    if k == ZERO:
        return _solved(node, FACTS["binomial of none"], n)
    if is_whole(k) and 0 < k.value <= gamma.MAX_SHIFT:
        return _solved(node, FACTS["binomial, both lowered"], n, k)
    for name in ("binomial by Gamma", "binomial outside"):
        if ctx.holds(facts.instance(name, node.args)[0]):
            return _solved(node, FACTS[name], n, k)
    check(ctx.holds(gt(n, -1)))
    alike = [other.args for other in others if is_whole(other.args[0] - n) and is_whole(other.args[1] - k)]
    lows = {"both": (k, [j for _, j in alike]), "top": (n - k, [m - j for m, j in alike])}
    for which, (low, peers) in lows.items():
        soon = ctx.holds(gt(low, -_MOST_SHIFT)) and not ctx.holds(gt(low, -1))
        if soon or any((peer - low).value > 0 for peer in peers):
            return _solved(node, FACTS[f"binomial, {which} raised"], n, k)
    return given(None)


def _of_polynomial(node: Term, others: list[Term]) -> Plan:
    n, *rest = node.args
    if node.op == "legendre":
        return _solved(node, table.LEGENDRE, n, *rest)
    if n in (ZERO, ONE):
        return _solved(node, FACTS[f"first {node.op}"], *rest)
    if node.op == "chebyshevt" and rest[0].op == "cos":
        return _solved(node, table.CHEBYSHEV_COSINE, n, *rest[0].args)
    if node.op == "chebyshevt":
        return _solved(node, table.CHEBYSHEV, n, *rest)
    degrees = [other.args[0] for other in others if other.op == node.op and list(other.args[1:]) == rest]
    check(is_whole(n) or any(is_whole(n - other) and (n - other).value >= 2 for other in degrees))
    return _solved(
        node, table.HERMITE_RECURRENCE if node.op == "hermite" else table.GEGENBAUER_RECURRENCE, n - 1, *rest
    )


def _of_derivative(node: Term, ctx: Context) -> Plan:
    x = ctx.fresh("x", False, node)
    body, point = opened(node, x)
    check(body.op in ("hermite", "gegenbauer") and body.args[-1] == x)
    fact = table.HERMITE_RODRIGUES if body.op == "hermite" else table.GEGENBAUER_DERIVATIVE
    return _solved(node, fact, *body.args[:-1], point)
