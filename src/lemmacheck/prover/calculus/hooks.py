"""Where the engine calls this package. Each hook returns None if it has nothing to offer."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from lemmacheck.prover.calculus import (
    comparison,
    differentiation,
    estimates,
    existence,
    gamma,
    gamma_bounds,
    induction,
    integrals,
    polynomials,
    products,
    recurrences,
    series,
    sums,
)
from lemmacheck.prover.calculus.algebra import nodes
from lemmacheck.prover.calculus.obligations import Found, Split, check, unnested
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.terms.binders import opened
from lemmacheck.prover.terms.core import Term
from lemmacheck.prover.terms.logic import RELATIONS, all_of, ge, gt, integer, le, lt

T = TypeVar("T")

_BINDERS = {"integral": integrals.integral, "sum": sums.total, "product": products.product}
_FUNCTIONS = {
    "derivative": differentiation.derivative,
    "gamma": gamma.evaluate,
    "binomial": gamma.evaluate,
    "zeta": series.even_zeta,
    **dict.fromkeys(polynomials.FAMILIES, polynomials.evaluate),
}


def _attempt(work: Callable[[], T], ctx: Context, share: float, *task: object) -> T | None:
    def guarded() -> T | None:
        try:
            with unnested(ctx, *task):
                return work()
        except Split:  # asked for where no one can take it up
            return None

    return ctx.budget.attempt(guarded, share)


def evaluate(term: Term, ctx: Context) -> Found | None:
    """A closed form of a sum, a product, an integral, a derivative or a special value."""

    def work() -> Found:
        if term.op in _FUNCTIONS:
            return _FUNCTIONS[term.op](term, ctx)
        x = ctx.fresh("x" if term.op == "integral" else "k", term.op != "integral", term)
        body, lower, upper = opened(term, x)
        return _BINDERS[term.op](body, x, lower, upper, ctx)

    return _attempt(work, ctx, 0.6, "evaluate", term)


def lemmas(atoms: list[Term], ctx: Context) -> list[tuple[Term, Proof]]:
    """Plain bounds on special terms."""
    found = [ctx.budget.attempt(lambda: _lemma(atom, ctx), 0.1) for atom in atoms]  # noqa: B023
    return [lemma for lemma in found if lemma is not None]


def _lemma(atom: Term, ctx: Context) -> tuple[Term, Proof]:
    if atom.op == "zeta":
        (s,) = atom.args
        bound = all_of(gt(atom, 1), gt(atom * (s - 1), 1), lt(atom * (s - 1), s))
        return bound, Proof("estimate", (bound, ", comparing the series with its integral"))
    if atom.op == "binomial":
        n, k = atom.args
        check(ctx.holds(all_of(integer(n), integer(k), ge(n))))
        bound = ge(atom, 1 if ctx.holds(all_of(ge(k), le(k, n))) else 0)
        return bound, Proof("definition", (bound, ", as it counts subsets"))
    return polynomials.lemma(atom, ctx)


def early(goal: Term, ctx: Context) -> Proof | None:
    """Existence, and goals that a recurrence simplifies."""
    if goal.op == "proper":
        return _attempt(lambda: existence.proper(goal, ctx), ctx, 0.7, "exists", goal)
    if goal.op == "differentiable":
        return _attempt(lambda: differentiation.derivative(goal, ctx).proof, ctx, 0.5, "exists", goal)
    if nodes(goal, "abs") and any(s.integer for wave in nodes(goal, "sin", "cos") for s in wave.free):
        # Once |.| is split into cases, the hypothesis would be too weak.
        if proof := _attempt(lambda: induction.by_induction(goal, ctx), ctx, 0.4, "induction", goal):
            return proof
    if goal.op in RELATIONS and len(nodes(goal, *recurrences.SPECIAL)) > 1:
        return _attempt(lambda: recurrences.by_recurrences(goal, ctx), ctx, 0.7, "reduce", goal)
    return None


def late(goal: Term, ctx: Context) -> Proof | None:
    """Comparison, estimates and induction."""
    if goal.op not in RELATIONS:
        return None
    methods: list[tuple[str, Callable[[], Proof]]] = []
    if nodes(goal, "sum", "integral"):
        methods.append(("termwise", lambda: comparison.termwise(goal, ctx)))
    if nodes(goal, "binomial"):
        methods.append(("binomial", lambda: estimates.by_binomial_theorem(goal, ctx)))
    if nodes(goal, "gamma", "binomial"):
        methods.append(("gamma", lambda: induction.eventually(gamma_bounds.by_gamma_bounds, goal, ctx)))
    place = -1 if len(goal.free) > 1 and nodes(goal, "gamma", "binomial") else len(methods)
    methods.insert(place, ("induction", lambda: induction.by_induction(goal, ctx)))
    if nodes(goal, "sum", "integral"):
        methods.append(("estimate", lambda: induction.eventually(estimates.by_estimates, goal, ctx)))
    for name, method in methods:
        if proof := _attempt(method, ctx, 0.5, name, goal):
            return proof
    return None
