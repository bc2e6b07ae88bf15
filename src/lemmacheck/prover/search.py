"""The search for a proof: the order in which the methods are tried. Soundness rests on the methods alone."""

import operator
from collections.abc import Callable, Iterator
from functools import partial, wraps

from lemmacheck.kernel.rules.simplification import SPECIAL, simplification
from lemmacheck.kernel.terms.binders import BIG
from lemmacheck.kernel.terms.core import Term, subterms
from lemmacheck.kernel.terms.logic import FALSE, RELATIONS, TRUE
from lemmacheck.prover.calculus import hooks
from lemmacheck.prover.context import Context, Tools
from lemmacheck.prover.methods import (
    boxes,
    connectives,
    equations,
    existence,
    factors,
    integers,
    logarithms,
    monotone,
    quick,
    radicals,
    smt,
    splitting,
    substitution,
    univariate,
    weakening,
)
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.simplify import simplify

Method = Callable[[Term, Context], Proof | None]
_DEEPEST = 40


def show(goal: Term, ctx: Context) -> Proof | None:
    search = ctx.search
    ctx.budget.spend(10)
    if goal in ctx.shown:
        return ctx.shown[goal]
    if goal == TRUE:
        return Proof("normal form", "this is immediate once like terms are collected")
    if FALSE in ctx.facts:
        return Proof("signs", "this case is empty")
    if goal.op != "and" and ctx.plainly(goal):
        plain = connectives.plain_part(goal, ctx)
        return Proof("signs", (plain, ", from the hypotheses and the ranges of its terms"))
    means = (search.slopes, search.detours, ctx.budget.left)
    if (
        goal in ctx.open
        or search.depth > _DEEPEST
        or all(map(operator.ge, ctx.failed.get(goal, (-1,)), means))
    ):
        return None
    ctx.open.add(goal)
    search.depth += 1
    try:
        for method, share in _methods(goal, ctx):
            proof = ctx.budget.attempt(lambda: method(goal, ctx), share)  # noqa: B023
            if proof is not None:
                return ctx.record(goal, proof)
            ctx.budget.spend()
        ctx.failed[goal] = (search.slopes, search.detours, 2 * means[2])
        return None
    finally:
        search.depth -= 1
        ctx.open.remove(goal)


def without_z3(goal: Term, ctx: Context) -> Iterator[Callable[[], Proof | None]]:
    """An attempt by each other method, at a goal that z3 has shown and for which no squares were found."""

    def attempt(method: Method) -> Proof | None:
        shown = ctx.shown.pop(goal, None)
        ctx.open.add(goal)
        try:
            return method(goal, ctx)
        finally:
            ctx.open.discard(goal)
            ctx.shown.update({goal: shown} if shown else {})

    for method, _ in ctx.budget.attempt(lambda: list(_methods(goal, ctx))) or ():
        if method.__module__ not in (smt.__name__, hooks.__name__) and method is not factors.by_cancelling:
            yield partial(attempt, method)


def _methods(goal: Term, ctx: Context) -> Iterator[tuple[Method, float]]:
    """Each method worth trying, with the share of the remaining budget that it may use."""
    if goal.op == "and":
        yield connectives.each_part, 1
        return
    if not ctx.plausible(goal):
        return
    if goal.op in (*RELATIONS, "int", "notint"):
        yield integers.by_residues, 0.7
    special = any(node.op in SPECIAL for node in subterms(goal))
    if ctx.simplify(goal) != goal:
        # A closed form with cases can be harder than comparing the sums term by term.
        comparison = goal.op in (">", ">=") and any(node.op in BIG for node in subterms(goal))
        yield _simplified, 0.55 if comparison else 1
        if comparison:
            yield hooks.late, 0.7
        if not special:
            return
    if not ctx.points:
        yield _once(smt.empty_case), 0.3
    yield _once(quick.by_normal_form), 0.5
    if ctx.search.thorough:
        yield equations.in_logarithms, 0.5
        if goal.op == "=":
            yield _once(equations.by_multiples), 0.1
    if substitution.equation(ctx) is not None:
        yield substitution.by_equation, 0.8
    if goal.op in ("proper", "differentiable"):
        yield from ((existence.exists, 0.5), (hooks.early, 1), (splitting.by_hypothesis, 1))
        return
    if goal.op == "or":
        yield from ((connectives.one_part, 0.5), (_once(smt.by_z3), 0.5), (connectives.by_exclusion, 1))
        yield from ((splitting.by_hypothesis, 1), (integers.by_enumeration, 1))
        return
    if goal.op in ("int", "notint"):
        yield integers.by_closure, 0.5
    if not goal.free and not special:
        yield _once(boxes.by_value), 0.5
    yield hooks.early, 0.7
    if not special and any(node.op == "cases" for node in subterms(goal)):
        yield splitting.by_branches, 1
        return
    yield _once(factors.by_signs), 0.3
    if goal.op in (">", ">=") and not special:
        yield weakening.by_relaxing, 0.5
        yield factors.by_cancelling, 0.6
    products = goal.op in (">", ">=") and not special and logarithms.compares_products(goal, ctx)
    if products:
        yield logarithms.by_logarithms, 0.6
    if goal.op in RELATIONS and not special:
        yield integers.by_fraction, 0.6
    if goal.op in (">", ">="):
        yield weakening.by_slopes, 0.4
    yield _once(smt.by_z3), 0.5
    if ctx.search.detours > 0:
        yield _once(smt.by_tangents), 0.4
    if goal.op in (">", ">="):
        yield splitting.by_extremes, 0.7
    if not special and goal.op in (">", ">=", "=") and ctx.search.detours > 0:
        yield substitution.by_new_variable, 0.5
    yield splitting.by_pieces, 0.9
    yield splitting.by_bases, 0.9
    yield splitting.by_hypothesis, 0.8
    yield integers.by_enumeration, 0.7
    if special:
        yield hooks.late, 0.7
    if goal.op in ("=", "!="):
        yield connectives.by_order, 0.7
    elif goal.op in (">", ">="):
        yield from _analysis(goal, ctx, products)
    yield integers.by_rounding, 0.6
    if not special:
        yield hooks.late, 0.7


def _analysis(goal: Term, ctx: Context, products: bool) -> Iterator[tuple[Method, float]]:
    alone = len(goal.free) == 1
    yield factors.by_factors, 0.7
    yield logarithms.by_exponentials, 0.4
    if not any(smt.is_transcendental(node) and node.free for node in subterms(goal)):
        yield radicals.by_powers, 0.5
    else:
        yield _detour(radicals.by_powers), 0.3
    yield _detour(splitting.by_one_summand), 0.4
    if not products:
        yield _detour(logarithms.by_logarithms), 0.3 if alone else 0.6
    yield _slope(monotone.by_derivative), 0.3 if alone else 0.8
    yield _once(univariate.by_pieces), 0.8
    yield _detour(weakening.by_bounds), 0.6
    yield _limited(monotone.by_ends, 1, 1), 0.6
    yield _detour(integers.by_peeling), 0.6
    if ctx.search.detours > 1:
        yield _once(boxes.by_subdivision), 0.3
        yield _detour(_detour(splitting.by_regions)), 0.7
    else:
        ctx.search.cut = True


def _simplified(goal: Term, ctx: Context) -> Proof | None:
    notes: list[Proof] = []
    simpler = ctx.simplify(goal, notes)
    proof = ctx.show(simpler)
    if proof is None:
        return None
    if simpler == TRUE:
        return Proof("simplification", (goal, ", by evaluating its terms"), tuple(notes)).by(simplification)
    return Proof("simplification", (goal, " becomes ", simpler), (*notes, proof)).by(simplification)


def _once(method: Method) -> Method:
    """For a method that would do no better in a later round, unless it was cut short."""

    @wraps(method)
    def run(goal: Term, ctx: Context) -> Proof | None:
        key = (method.__qualname__, goal)
        if ctx.tried.get(key, 0) >= ctx.budget.left:
            return None
        ctx.tried[key] = 2 * ctx.budget.left
        proof = method(goal, ctx)
        ctx.tried[key] = 2**62
        return proof

    return run


def _detour(method: Method) -> Method:
    """For a method whose subgoals may be no simpler than its goal."""
    return _limited(method, 0, 1)


def _slope(method: Method) -> Method:
    """For a method that differentiates. It uses up a detour if there is one, so long chains stay narrow."""
    return _limited(method, 1, 0)


def _limited(method: Method, slopes: int, detours: int) -> Method:
    @wraps(method)
    def run(goal: Term, ctx: Context) -> Proof | None:
        search = ctx.search
        before = search.slopes, search.detours
        if search.slopes < slopes or search.detours < detours:
            search.cut = True
            return None
        search.slopes, search.detours = search.slopes - slopes, max(0, search.detours - 1)
        try:
            return method(goal, ctx)
        finally:
            search.slopes, search.detours = before

    return run


TOOLS = Tools(show, quick.quickly, simplify, hooks.evaluate, hooks.lemmas)
