"""Prove an algebraic inequality: remove its roots, make it homogeneous, then order it or find squares.

This is a search of its own, which keeps the symmetry that eliminating a variable would destroy.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from flint import fmpq

from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.rules.orderings import orderings
from lemmacheck.kernel.rules.rule import Rejected
from lemmacheck.kernel.rules.squares import known_at_counterexample, real_algebra
from lemmacheck.kernel.terms.core import Term, subterms
from lemmacheck.kernel.terms.logic import eq, gt
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.lemmas import Lemma
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.squares import roots
from lemmacheck.prover.squares.homogeneous import homogenized, multiple
from lemmacheck.prover.squares.problem import Problem, parts
from lemmacheck.prover.squares.refutation import Refutation, Summand, step

_ALGEBRAIC = ("num", "sym", "add", "mul", "pow", "abs", ">", ">=", "=")
_DEEPEST = 4


def _is_algebraic(formula: Term) -> bool:
    nodes = list(subterms(formula))
    exponents = [node.args[1] for node in nodes if node.op == "pow"]
    return all(node.op in _ALGEBRAIC for node in nodes) and all(e.op == "num" for e in exponents)


def by_squares(goal: Term, ctx: Context) -> Proof | None:
    if goal.op not in (">", ">=") or not 2 <= len(goal.free) <= 6 or not _is_algebraic(goal):
        return None
    return _show(goal, ctx, _DEEPEST)


def _show(goal: Term, ctx: Context, depth: int) -> Proof | None:
    if goal in ctx.shown or ctx.plainly(goal) or goal.op not in (">", ">="):
        return ctx.show(goal)
    if depth < 0 or not ctx.plausible(goal):
        return None
    proof = _without_roots(goal, ctx, depth) or _polynomial(goal, ctx, depth)
    return proof and ctx.record(goal, proof)


def _without_roots(goal: Term, ctx: Context, depth: int) -> Proof | None:
    for words, use in roots.removals(goal, ctx):
        goals = use[0](goal, ctx, *use[1:])
        if not all(inner.plausible(subgoal) for subgoal, inner in goals):
            continue
        proofs = []
        for subgoal, inner in goals:
            proof = ctx.budget.attempt(lambda: _side_or_main(subgoal, inner, depth - 1), 0.7)  # noqa: B023
            if proof is None:
                break
            proofs.append(proof)
        else:
            return Proof("radicals", (goal, words), tuple(proofs)).by(*use)
    return None


def _side_or_main(goal: Term, ctx: Context, depth: int) -> Proof | None:
    return ctx.budget.attempt(lambda: ctx.show(goal), most=1500) or _show(goal, ctx, depth)


def _polynomial(goal: Term, ctx: Context, depth: int) -> Proof | None:
    facts = [fact for fact in ctx.about(goal).facts if fact in ctx.facts and _is_algebraic(fact)]
    problem = Problem(goal, ctx, facts)
    if (
        problem.on_orthant
        and goal.op == ">="
        and (proof := ctx.budget.attempt(lambda: _ordered(goal, ctx), 0.1))
    ):
        return proof
    for lemma, summands in homogenized(problem):
        if proof := ctx.budget.attempt(lambda: _show(lemma, ctx, depth - 1), 0.8):  # noqa: B023
            words = (goal, " follows from the homogeneous ", lemma)
            return _checked(problem, summands, Proof("homogenization", words, (proof,)))
    if len(parts(problem.target)) == 1 and not problem.is_homogeneous and not problem.roots:
        homogeneous = [
            c.formula for c in (*problem.equations, *problem.inequalities) if len(parts(c.poly)) == 1
        ]
        proof = ctx.budget.attempt(lambda: by_gram(Problem(goal, ctx, homogeneous), 3), 0.8)
        if proof or not problem.inequalities:
            return proof
    return by_gram(problem, 4)


def _ordered(goal: Term, ctx: Context) -> Proof | None:
    for depth in (1, 2, 4):
        with suppress(Rejected):
            if all(ctx.holds(subgoal) for subgoal, _ in orderings(goal, ctx, depth)):
                words = (
                    goal,
                    ": in each order of the variables, it has no negative term in their gaps",
                )
                return Proof("orderings", words).by(orderings, depth)
    return None


def by_gram(problem: Problem, tries: int, lemmas: Sequence[Lemma] = ()) -> Proof | None:
    """With up to this many multipliers of rising degree."""
    from lemmacheck.prover.squares.sums import as_squares  # NumPy and Clarabel are slow to import

    for (factor, extra), _ in zip(_multipliers(problem), range(tries), strict=False):
        for margin, strict in _margins(problem, factor * problem.target):
            squares = as_squares(problem, factor * problem.target - margin, extra)
            if squares is not None:
                summands = [multiple(problem, factor, problem.against.formula), *strict, *squares]
                times = () if factor.is_constant() else (" times ", problem.term(factor))
                words = (problem.goal, ": the difference", *times, " is a sum of squares times hypotheses")
                return _checked(problem, summands, Proof("sum of squares", words), lemmas)
    return None


def _multipliers(problem: Problem) -> Iterator[tuple[Any, int]]:
    """A positive factor for the target, and by how much the squares may exceed the product in degree."""
    one = problem.target.context().constant(1)
    free = bool(problem.roots or problem.equations or problem.inequalities) and not problem.is_homogeneous
    yield one, int(problem.target.total_degree()) % 2 if free else 0
    positive = [c.poly for c in problem.signs.values() if c.relation == ">"]
    if problem.inequalities and 0 < len(positive) < len(problem.variables):
        yield math.prod(positive), 0
    if free:
        yield one, 2
    if problem.roots:
        return
    size = sum(x if problem.on_orthant else x * x for x in problem.variables)
    size += 0 if problem.is_homogeneous else 1
    yield size, 0
    yield size * size, 0


def _margins(problem: Problem, target: Any) -> Iterator[tuple[Any, list[Summand]]]:
    """For a strict goal, small positive products to take off the target."""
    if problem.against.relation == ">":
        yield 0 * target, []
        return
    small = min(map(abs, target.coeffs()), default=fmpq(1)) / 1000
    if not problem.zeros and not problem.is_homogeneous:
        yield 0 * target + small, [Summand(small, (), {})]
    positive = [c for c in problem.signs.values() if c.relation == ">"]
    if len(positive) == len(problem.variables):
        monomials = [m for m, scale in target.terms() if scale > 0]
        inner = target.context().from_dict({min(monomials, key=max): 1} if monomials else {})
        margin = sum(inner.compose(*g) for g in problem.symmetries)
        if margin:
            yield margin * small, [Summand(small, (gt(problem.term(margin)),), {})]


def _checked(
    problem: Problem, summands: list[Summand], proof: Proof, lemmas: Sequence[Lemma] = ()
) -> Proof | None:
    """The proof, if the kernel's rule accepts the summands and their side conditions are shown."""
    goal, ctx = problem.goal, problem.ctx
    found = Refutation(summands)
    known = known_at_counterexample(goal, ctx, (), ())
    used = dict.fromkeys(formula for summand in summands for formula in summand.formulas)
    extra = [Lemma(formula) for formula in used if formula not in known]
    factor = summands[0].formulas[0]
    if factor.op == ">" and factor not in known and not ctx.plausible(factor):
        return _apart(problem, factor.args[0], summands, proof)
    use = step(goal, ctx, found, [*lemmas, *extra])
    if not all(
        ctx.holds(subgoal) or ctx.show(subgoal, 0.3) for subgoal, _ in real_algebra(goal, ctx, *use[1:])
    ):
        return _apart(problem, factor.args[0], summands, proof) if factor not in known else None
    return proof.by(*use)


def _apart(problem: Problem, factor: Term, summands: list[Summand], proof: Proof) -> Proof | None:
    """The points at which the multiplier is 0 are a case of their own."""
    goal, ctx = problem.goal, problem.ctx
    if (
        ctx.holds(gt(factor))
        or ctx.sign(factor) != ">="
        or not (zero := ctx.assuming(eq(factor)).show(goal, 0.3))
    ):
        return None
    problem.ctx = inner = ctx.assuming(gt(factor))
    if (positive := _checked(problem, summands, proof)) is None:
        return None
    words = ("the case ", eq(factor), " is taken apart")
    return Proof("case split", words, (inner.record(goal, positive), zero)).by(
        logic.sign_cases, factor, (">", "=")
    )
