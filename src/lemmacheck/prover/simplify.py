"""Rewrite a term to an equal one, by what its context decides.

Absolute values, extremes, floors and cases are resolved where the context settles them. Short sums are
written out, a paper's function is evaluated at rational points, and other sums, integrals and special
functions are offered to `calculus`. The result is defined, and equal to the term, wherever in the context
the term is defined.
"""

from __future__ import annotations

from fractions import Fraction

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import POLYNOMIALS
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.binders import BIG, bind, opened, rebuild
from lemmacheck.kernel.terms.core import OO, ZERO, Term, add, is_infinite, is_whole, mul, num, subterms
from lemmacheck.kernel.terms.logic import all_of, any_of, cases, ge, gt, integer, le, negate, rounds_to
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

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
    return (
        between(upper, lower)
        if ctx.holds(ge(lower, upper))
        else any_of(between(lower, upper), between(upper, lower))
    )


def simplify(term: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    """The simpler term, and the proofs of the evaluations in it."""
    if not term.args and term.op != "call":
        return term, ()
    if term not in ctx.simplified:
        ctx.budget.spend()
        notes: list[Proof] = []
        ctx.simplified[term] = term, ()  # while it is being worked on
        try:
            result = _evaluated(_inside(term, ctx, notes), ctx, notes)
        finally:
            del ctx.simplified[term]
        ctx.simplified[term] = result, tuple(notes)
    return ctx.simplified[term]


def _inside(term: Term, ctx: Context, notes: list[Proof]) -> Term:
    op, args = term.op, term.args
    if op == "cases":
        test = ctx.simplify(args[0], notes)
        for condition, branch in ((test, args[1]), (negate(test), args[2])):
            if ctx.holds(condition):
                return ctx.simplify(branch, notes)
        then = ctx.assuming(test).simplify(args[1], notes)
        return cases(test, then, ctx.assuming(negate(test)).simplify(args[2], notes))
    if op in BIG:
        var = ctx.fresh("k" if args[0].integer else "t", args[0].integer, term)
        body, *limits = opened(term, var)
        lower, upper = (ctx.simplify(limit, notes) for limit in limits)
        steps = upper - lower
        if op != "integral" and is_whole(steps) and steps.value < _MOST_TERMS and not is_infinite(lower):
            ctx.budget.spend(max(0, int(steps.value)) * len(list(subterms(body))))
            values = [opened(term, lower + i)[0] for i in range(int(steps.value) + 1)]
            return ctx.simplify((add if op == "sum" else mul)(*values), notes)
        return bind(
            op, var, (ctx.assuming(in_range(var, lower, upper, ctx)).simplify(body, notes), lower, upper)
        )
    if op in ("derivative", "proper", "differentiable"):
        return term  # what holds at the point need not hold around it
    return rebuild(term, [ctx.simplify(arg, notes) for arg in args])


def _evaluated(term: Term, ctx: Context, notes: list[Proof]) -> Term:
    op, args = term.op, term.args
    if op == "abs":
        return args[0] if ctx.holds(ge(args[0])) else -args[0] if ctx.holds(le(args[0])) else term
    if op == "sign":
        return {">": num(1), "=": ZERO, "<": num(-1)}.get(ctx.sign(args[0]) or "", term)
    if op in ("max", "min"):
        beats = ge if op == "max" else le
        return next((a for a, b in (args, args[::-1]) if ctx.holds(beats(a, b))), term)
    if op in ("floor", "ceil"):
        return _rounded(term, ctx)
    if op == "pow" and args[0] == ZERO and ctx.holds(gt(args[1])):
        return ZERO
    if op == "call":
        return _called(term, ctx, notes)
    if op in SPECIAL and (found := ctx.budget.attempt(lambda: ctx.search.tools.evaluate(term, ctx), 0.7)):
        notes.append(found[1])
        return ctx.simplify(found[0], notes)
    return term


def _rounded(term: Term, ctx: Context) -> Term:
    (arg,) = term.args
    if ctx.holds(integer(arg)):
        return arg
    if not ctx.points or not abs(value := ctx.points[0].of(arg)) < 2**80:
        return term
    nearest = int(exact((2 * value.mid() + 1).mid().floor())) // 2
    for k in (nearest, nearest - 1 if term.op == "floor" else nearest + 1):
        if ctx.holds(rounds_to(term, k)):
            return num(k)
    return term


def _called(term: Term, ctx: Context, notes: list[Proof]) -> Term:
    """The value of an opaque function, if what its evaluator takes is rational."""
    function, inputs = term.value, list(term.args)
    if function.evaluate is None:
        return term
    if function.takes is not None:
        translator = Translator(Claim(tree.And(()), functions=ctx.functions), ctx.budget)
        taken = [
            translator.expr(expr, dict(zip(function.params, inputs, strict=True))) for expr in function.takes
        ]
        if not all(ctx.holds(part.domain) for part in taken):
            return term
        inputs = [ctx.simplify(part.term, notes) for part in taken]
    inputs = [expand(arg, ctx) for arg in inputs]
    if any(arg.op != "num" for arg in inputs):
        return term
    ctx.budget.spend(100)
    try:
        value = function.evaluate(*[int(arg.value) if is_whole(arg) else arg.value for arg in inputs])
    except Exception:  # a branch that is never taken may lie outside the function's domain
        return term
    if not isinstance(value, int | Fraction):
        return term
    notes.append(Proof("evaluation", (term, " = ", num(value))))
    return num(value)
