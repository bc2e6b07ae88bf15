"""What is special to integers: closure under operations, finite ranges, residues, floors and induction."""

import math
from itertools import product

from lemmacheck.kernel.rules.rule import DEFINED, SYMBOL, WHOLE, C, Goals, Rejected, check, compared, rule
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.binders import opened, subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import MINUS_ONE, Term, coefficient, num, subterms, summands, symbols
from lemmacheck.kernel.terms.derivatives import asserted, defined
from lemmacheck.kernel.terms.logic import RELATIONS, all_of, ge, gt, lt, plainly_integer, rounds_to
from lemmacheck.kernel.terms.normal import expand

_MOST_VALUES = 64


def _closed(term: Term, ctx: Context) -> bool:
    op, args = term.op, term.args
    if plainly_integer(term) or any(f.op == "int" and plainly_integer(term - f.args[0]) for f in ctx.facts):
        return True
    if any(
        f.op == "int" and plainly_integer(term / f.args[0])
        for f in ctx.facts
        if ctx.plainly(Term("!=", f.args[:1]))
    ):
        return True
    if op in ("add", "mul", "abs", "max", "min", "binomial", "gamma", "cases"):
        return all(_closed(arg, ctx) for arg in args[op == "cases" :])
    if op == "pow":
        return _closed(args[0], ctx) and _closed(args[1], ctx) and ctx.holds(ge(args[1]))
    if op in ("sum", "product") and all(plainly_integer(limit) for limit in args[2:]):
        return plainly_integer(opened(term, ctx.fresh("k", True, term))[0])
    return False


def is_integer(term: Term, ctx: Context) -> bool:
    """By closure; or, for a polynomial in integer symbols with denominator q, by its values modulo q."""
    if _closed(term, ctx) or _closed(term := expand(term, ctx), ctx):
        return True
    period, names = math.lcm(*[coefficient(part)[0].denominator for part in summands(term)]), symbols(term)
    polynomial = all(node.op in ("num", "sym", "add", "mul", "pow") for node in subterms(term))
    if not (polynomial and plainly_integer(period * term) and period ** len(names) <= 1000) or MINUS_ONE in [
        node.args[0] for node in subterms(term) if node.op == "pow"
    ]:
        return False
    for values in product(range(period), repeat=len(names)):
        ctx.budget.spend(len(term.key) // 4)
        if not plainly_integer(subs(term, dict(zip(names, values, strict=True)))):
            return False
    return True


@rule()
def closure(goal: Term, ctx: C) -> Goals[C]:
    """Sums, products and natural powers of integers are integers."""
    check(is_integer(compared(goal, "int"), ctx), "the term is not built from integers")
    return []


def few_values(term: Term, ctx: Context) -> range | None:
    """The values that an integer may take, if they are few."""
    lo, hi = ctx.signs.span(term)
    if not (hi - lo < _MOST_VALUES and abs(lo) < 2**60):
        return None
    return range(math.ceil(exact(lo)), math.floor(exact(hi)) + 1)


def valued(goal: Term, ctx: C, node: Term, value: Term) -> tuple[Term, C]:
    """The goal at those points at which an integer symbol, a floor or a ceiling has this integer value."""
    check(node.integer or node.op in ("floor", "ceil"), "that is no integer symbol, floor or ceiling")
    ctx.budget.spend(20 * len(ctx.facts) + len(goal.key) // 4)
    facts = [subs(fact, {node: value}) for fact in ctx.facts]
    inner = ctx.having(facts if node.op == "sym" else [*facts, rounds_to(node, value)])
    return subs(goal, {node: value}), inner


@rule(DEFINED)
def enumeration(goal: Term, ctx: C, node: Term) -> Goals[C]:
    """An integer is one of those in its enclosure."""
    values = few_values(node, ctx)
    if values is None or not plainly_integer(node):
        raise Rejected("the term has too many values")
    return [valued(goal, ctx, node, num(k)) for k in values]


@rule(SYMBOL, WHOLE)
def residues(goal: Term, ctx: C, x: Term, period: int) -> Goals[C]:
    """An integer is q j + r, for an integer j and an r from 0 to q - 1."""
    check(x.integer and 1 <= period <= _MOST_VALUES, "that is no integer, or no period")
    j = ctx.fresh("j", True, goal, x)
    return [valued(goal, ctx, x, period * j + r) for r in range(period)]


@rule(DEFINED)
def rounding(goal: Term, ctx: C, node: Term) -> Goals[C]:
    """A floor or a ceiling is some integer m."""
    return [valued(goal, ctx, node, ctx.fresh("m", True, goal, node))]


@rule(SYMBOL, DEFINED, WHOLE)
def induction(goal: Term, ctx: C, n: Term, start: Term, stride: int) -> Goals[C]:
    """Take the least counterexample, with the other symbols held fixed, unless one is below start + stride.

    Above the start, the facts hold at n - 1 if they do at n, and the goal is defined there. So the goal is
    true at the `stride` integers before that counterexample.
    """
    check(n.integer and n not in start.free and 1 <= stride <= _MOST_VALUES, "that is no induction")
    compared(goal, *RELATIONS)
    moving = [fact for fact in ctx.facts if n in fact.free]
    inherited = subs(all_of(*map(asserted, moving), defined(goal)), {n: n - 1})
    earlier = [subs(goal, {n: n + i}) for i in range(stride)]
    step = ctx.assuming(*[subs(fact, {n: n + stride}) for fact in moving], ge(n, start), *earlier)
    return [
        (inherited, ctx.assuming(gt(n, start))),
        (goal, ctx.assuming(lt(n, start + stride))),
        (subs(goal, {n: n + stride}), step),
    ]
