"""Where the engine calls this package. Each hook returns None if it has nothing to offer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.terms.binders import opened
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import RELATIONS, all_of, ge, gt, integer, le, lt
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

T = TypeVar("T")

_BINDERS = {"integral": integrals.integral, "sum": sums.total, "product": products.product}
_FUNCTIONS = {
    "derivative": differentiation.derivative,
    "gamma": gamma.evaluate,
    "binomial": gamma.evaluate,
    "zeta": series.even_zeta,
    **dict.fromkeys(POLYNOMIALS, polynomials.evaluate),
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
        x = ctx.fresh("t" if term.op == "integral" else "k", term.op != "integral", term)
        body, lower, upper = opened(term, x)
        return _BINDERS[term.op](body, x, lower, upper, ctx)

    return _attempt(work, ctx, 1, "evaluate", term)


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
    """Existence, goals that a recurrence simplifies, and inductions whose hypothesis a split would weaken."""
    if goal.op == "proper":
        return _attempt(lambda: existence.proper(goal, ctx), ctx, 1, "exists", goal)
    if goal.op == "differentiable":
        return _attempt(lambda: differentiation.derivative(goal, ctx).proof, ctx, 1, "exists", goal)
    if goal.op not in RELATIONS:
        return None
    if proof := _attempt(lambda: polynomials.by_cosines(goal, ctx), ctx, 0.3, "cosines", goal):
        return proof
    if len(nodes(goal, *recurrences.SPECIAL)) > 1:
        return _attempt(lambda: recurrences.by_recurrences(goal, ctx), ctx, 1, "reduce", goal)
    if nodes(goal, "abs") and any(x.integer for wave in nodes(goal, "sin", "cos") for x in wave.free):
        return _attempt(lambda: induction.by_induction(goal, ctx), ctx, 0.5, "induction", goal)
    return None


def late(goal: Term, ctx: Context) -> Proof | None:
    """Comparison, estimates and induction."""
    for method in _methods(goal) if goal.op in RELATIONS else ():
        if proof := _attempt(partial(method, goal, ctx), ctx, 0.7, method, goal):
            return proof
    return None


_GAMMA_BOUNDS = partial(induction.eventually, gamma_bounds.by_gamma_bounds)
_ESTIMATES = partial(induction.eventually, estimates.by_estimates)


def _methods(goal: Term) -> list[Callable[[Term, Context], Proof]]:
    """The methods worth trying, the likeliest first."""
    if totals := nodes(goal, "sum", "integral"):
        if any(nodes(total.args[1], "binomial") for total in totals):
            return [comparison.termwise, _ESTIMATES, induction.by_induction]
        return [comparison.termwise, induction.by_induction, _ESTIMATES]
    if not nodes(goal, "gamma", "binomial"):
        return [induction.by_induction]
    towers = [node for node in nodes(goal, "pow") if node.args[0].free and node.args[1].free]
    if len(goal.free) > 1 or not (towers or nodes(goal, "exp", "log")):  # then ratios are algebraic
        return [estimates.by_binomial_theorem, induction.by_induction, _GAMMA_BOUNDS]
    return [estimates.by_binomial_theorem, _GAMMA_BOUNDS, induction.by_induction]
