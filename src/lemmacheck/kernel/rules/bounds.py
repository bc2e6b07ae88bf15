"""Replacing a part of the goal by a bound on it, in the direction in which the goal is monotone."""

import math

from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.rules.rule import DEFINED, TERM, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.binders import rebuild
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term, factors, mul, sides, summands
from lemmacheck.kernel.terms.logic import TRUE, any_of, ge, gt, relation

_INCREASING = ("add", "log", *builtins_that(lambda f: f.total and f.direction > 0))
_WEAK_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}


def direction(node: Term, i: int, ctx: Context) -> int | None:
    """Whether the node rises or falls with its i-th argument."""
    op, args = node.op, node.args
    if op in _INCREASING:
        return 1
    if op == "mul":
        return _WEAK_SIGNS.get(ctx.sign(mul(*args[:i], *args[i + 1 :])) or "")
    if op == "pow" and ctx.holds((gt if i else ge)(args[0])):
        return _WEAK_SIGNS.get(ctx.sign(args[0] - 1 if i else args[1]) or "")
    return None


@rule([WHOLE], DEFINED)
def bounding(goal: Term, ctx: C, path: tuple[int, ...], bound: Term) -> Goals[C]:
    """A bound on the part at the end of the path passes up through each node that is monotone in it.

    It must stay in the part of the domain on which the node is so. What comes out is at most the goal's term.
    """
    nodes, side = [compared(goal)], -1
    for i in path:
        check(0 <= i < len(nodes[-1].args), "there is no such part")
        side *= direction(nodes[-1], i, ctx) or 0
        nodes.append(nodes[-1].args[i])
    check(side, "the goal is not monotone in that part")
    goals = [(ge(side * (bound - nodes.pop())), ctx)]
    for node, i in reversed(list(zip(nodes, path, strict=True))):
        goals.append((in_domain(node, i, bound, ctx), ctx))
        bound = rebuild(node, [*node.args[:i], bound, *node.args[i + 1 :]])
    return [*goals, (relation(goal.op, bound), ctx)]


def in_domain(node: Term, i: int, value: Term, ctx: Context) -> Term:
    if node.op not in ("log", "pow") or i > 0:
        return TRUE
    return ge(value) if node.op == "pow" and ctx.holds(ge(node.args[1])) else gt(value)


@rule()
def one_summand(goal: Term, ctx: C) -> Goals[C]:
    """A sum of non-negative terms is at least each of them."""
    left, right = sides(compared(goal))
    simpler = any_of(*[relation(goal.op, part - right) for part in summands(left)])
    return [*[(ge(part), ctx) for part in summands(left)], (simpler, ctx)]


@rule([(TERM, DEFINED, WHOLE)])
def root_bounds(goal: Term, ctx: C, guesses: tuple[tuple[Term, Term, int], ...]) -> Goals[C]:
    """For any g > 0, the L-th root of u is at most the mean R = ((L - 1) g + u / g^(L - 1)) / L.

    So u^k R^j bounds the power u^(k + j/L): from above if j > 0, and from below if j < 0. The power is a
    factor of summands, whose other factors have the given sign.
    """
    term, goals = compared(goal), []
    for node, guess, sign in guesses:
        check(node.op == "pow" and node.args[1].op == "num" and sign in (1, -1), "that is no root")
        base, exponent = node.args[0], node.args[1].value
        degree, whole = exponent.denominator, math.ceil(exponent) if sign > 0 else math.floor(exponent)
        mean = ((degree - 1) * guess + base / guess ** (degree - 1)) / degree
        for part in (part for part in summands(term) if node in factors(part)):
            others = mul(*[factor for factor in factors(part) if factor != node])
            term += others * base**whole * mean ** ((exponent - whole) * degree) - part
            goals += [(gt(guess), ctx), (ge(sign * others), ctx)]
    return [*goals, (relation(goal.op, term), ctx)]
