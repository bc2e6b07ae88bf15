"""Replacing one subterm by a bound on it, in the direction in which the goal is monotone.

`changes(t, 1)` yields terms that are defined and at least t wherever t is defined, and `changes(t, -1)`
terms that are at most t. A bound passes through sums, through products with a factor of known sign, and
through monotone functions, provided that it stays in the part of the domain on which they are monotone.
"""

import math
from collections.abc import Iterator

from lemmacheck.formula.builtins import BUILTINS, builtins_that
from lemmacheck.kernel.rules.rule import DEFINED, TERM, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.binders import rebuild, subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import (
    ONE,
    ZERO,
    Term,
    built,
    coefficient,
    exp,
    factors,
    fn,
    mul,
    sides,
    subterms,
    summands,
)
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import all_of, any_of, ge, gt, le, relation
from lemmacheck.kernel.terms.normal import expand

Change = tuple[Term, Term]  # the new term, and the inequality that was used
_INCREASING = ("add", "log", *builtins_that(lambda f: f.total and f.direction > 0))
_WEAK_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}


def _own_bounds(node: Term, up: bool, ctx: Context) -> Iterator[Term]:
    op, u = node.op, node.args[0] if node.args else ONE
    if op == "ceil":
        yield u + 1 if up else u
    elif op == "floor":
        yield u if up else u - 1
    elif op in ("max", "min") and up == (op == "min"):
        yield from node.args
    elif op in BUILTINS and BUILTINS[op].smooth and BUILTINS[op].bound:
        yield (1 if up else -1) * built(BUILTINS[op].bound)
    elif op == "abs" and up:
        yield from filter(None, [lipschitz(node, ctx)])
    elif op == "log":
        yield u - 1 if up else 1 - 1 / u
    elif op == "exp" and not up:
        yield from (1 + u, ZERO)
    elif (
        op == "pow" and up and u.op == "add" and node.args[1].free and ctx.holds(all_of(*map(ge, node.args)))
    ):
        yield exp((u - 1) * node.args[1])  # u <= exp(u - 1)
    for fact in ctx.facts if op not in ("sym", "add") else ():
        for part in summands(fact.args[0]) if fact.op in (">", ">=") else ():
            scale, rest = coefficient(part)
            if rest == node and (scale < 0) == up:
                yield (part - fact.args[0]) / scale


def _direction(node: Term, i: int, ctx: Context) -> int | None:
    """Whether the node rises or falls with its i-th argument."""
    op, args = node.op, node.args
    if op in _INCREASING:
        return 1
    if op == "mul":
        return _WEAK_SIGNS.get(ctx.sign(mul(*args[:i], *args[i + 1 :])) or "")
    if op == "pow" and ctx.holds((gt if i else ge)(args[0])):
        return _WEAK_SIGNS.get(ctx.sign(args[0] - 1 if i else args[1]) or "")
    return None


def changes(node: Term, side: int, ctx: Context) -> Iterator[Change]:
    if not node.free or node.op == "sym":
        return
    ctx.budget.spend(5)
    for bound in _own_bounds(node, side > 0, ctx):
        yield bound, (le if side > 0 else ge)(node, bound)
    for i, arg in enumerate(node.args):
        if not arg.free or arg.op == "sym":
            continue
        direction = _direction(node, i, ctx)
        for new, used in changes(arg, side * direction, ctx) if direction else ():
            if node.op in ("log", "pow") and i == 0:
                zero_allowed = node.op == "pow" and ctx.holds(ge(node.args[1]))
                if not ctx.holds((ge if zero_allowed else gt)(new)):
                    continue
            yield rebuild(node, [*node.args[:i], new, *node.args[i + 1 :]]), used


def lipschitz(node: Term, ctx: Context) -> Term | None:
    """A bound on |c (f(a) - f(b))|, for a function f whose slope is at most 1."""
    functions = [part for part in subterms(node) if part.op in ("sin", "cos", "atan") and part.free]
    if len(functions) != 2 or functions[0].op != functions[1].op:
        return None
    a, b = functions
    scale = subs(node.args[0], {a: ONE, b: ZERO})
    if not ctx.holds(defined(scale)) or not ctx.is_zero(node.args[0] - scale * (a - b)):
        return None
    return fn("abs", expand(scale * (a.args[0] - b.args[0]), ctx))


@rule([TERM])
def lower_bounds(goal: Term, ctx: C, chain: tuple[Term, ...]) -> Goals[C]:
    """A term is positive, or non-negative, wherever a lower bound on it is."""
    term = compared(goal)
    for lower in chain:
        check(any(lower == found for found, _ in changes(term, -1, ctx)), "that is no known lower bound")
        term = lower
    return [(relation(goal.op, term), ctx)]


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
