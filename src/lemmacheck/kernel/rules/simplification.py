"""Rewriting a term to an equal one, by what its context decides.

Absolute values, extremes, floors and cases are resolved where the context settles them, and short sums are
written out. The result is defined, and equal to the term, wherever in the context the term is defined.
"""

from collections.abc import Callable

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.rules.rule import DEFINED, WHOLE, C, Goals, check, rule
from lemmacheck.kernel.terms import core
from lemmacheck.kernel.terms.binders import BIG, bind, opened, rebuild
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ONE, OO, ZERO, Term, add, is_infinite, is_whole, mul
from lemmacheck.kernel.terms.logic import all_of, any_of, cases, eq, ge, gt, integer, le, negate, rounds_to

#: The nodes that `calculus` knows more about than the methods here do.
SPECIAL = frozenset([*BIG, "derivative", "gamma", "binomial", "zeta", *POLYNOMIALS])
_MOST_TERMS = 200


def in_range(var: Term, lower: Term, upper: Term, ctx: Context) -> Term:
    """Where the variable of a sum or of an oriented integral runs, the ends included."""

    def between(lo: Term, hi: Term) -> Term:
        return all_of(*[side(var, end) for side, end in ((ge, lo), (le, hi)) if not is_infinite(end)])

    if var.integer or upper == OO or lower == -OO:
        return between(lower, upper)
    if lower == OO or upper == -OO:
        return between(upper, lower)
    if ctx.holds(le(lower, upper)):
        return between(lower, upper)
    if ctx.holds(ge(lower, upper)):
        return between(upper, lower)
    return any_of(between(lower, upper), between(upper, lower))


def simplified(
    term: Term, ctx: C, again: Callable[[Term, C], Term], value: Callable[[Term], Term | None]
) -> Term:
    """`again` simplifies a part. `value` gives an equal term for a floor, a call or a special function."""
    term = _inside(term, ctx, again)
    op, args = term.op, term.args
    if op == "abs":
        return next((u for u in (args[0], -args[0]) if ctx.holds(ge(u))), term)
    if op == "sign":
        return {">": ONE, "=": ZERO, "<": core.MINUS_ONE}.get(ctx.sign(args[0]) or "", term)
    if op in ("max", "min"):
        beats = ge if op == "max" else le
        return next((a for a, b in (args, args[::-1]) if ctx.holds(beats(a, b))), term)
    if op in ("floor", "ceil") and ctx.holds(integer(args[0])):
        return args[0]
    if op == "pow" and args[0] == ZERO and ctx.holds(gt(args[1])):
        return ZERO
    if (op in SPECIAL or op in ("floor", "ceil", "call")) and (found := value(term)) is not None:
        return again(found, ctx)
    return term


def _inside(term: Term, ctx: C, again: Callable[[Term, C], Term]) -> Term:
    op, args = term.op, term.args
    if op == "cases":
        test = again(args[0], ctx)
        for condition, branch in ((test, args[1]), (negate(test), args[2])):
            if ctx.holds(condition):
                return again(branch, ctx)
        then = again(args[1], ctx.assuming(test))
        return cases(test, then, again(args[2], ctx.assuming(negate(test))))
    if op in BIG:
        var = ctx.fresh("k" if args[0].integer else "t", args[0].integer, term)
        body, *limits = opened(term, var)
        lower, upper = (again(limit, ctx) for limit in limits)
        steps = upper - lower
        if op != "integral" and is_whole(steps) and steps.value < _MOST_TERMS and not is_infinite(lower):
            ctx.budget.spend(max(0, int(steps.value)) * len(list(core.subterms(body))))
            values = [opened(term, lower + i)[0] for i in range(int(steps.value) + 1)]
            return again((add if op == "sum" else mul)(*values), ctx)
        return bind(op, var, (again(body, ctx.assuming(in_range(var, lower, upper, ctx))), lower, upper))
    if op in ("derivative", "proper", "differentiable"):
        return term  # what holds at the point need not hold around it
    return rebuild(term, [again(arg, ctx) for arg in args])


@rule()
def simplification(goal: Term, ctx: C) -> Goals[C]:
    """The simpler formula has the goal's truth value."""
    return [(ctx.simplify(goal), ctx)]


@rule(DEFINED, WHOLE)
def rounded(goal: Term, ctx: C, node: Term, value: int) -> Goals[C]:
    """A floor or a ceiling is the integer within 1 of its argument, on the proper side."""
    check(node.op in ("floor", "ceil") and goal == eq(node, value), "the goal is of another form")
    return [(rounds_to(node, value), ctx)]
