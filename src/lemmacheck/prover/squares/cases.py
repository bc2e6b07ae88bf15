"""Find the kernel's `real_algebra` step for a goal that z3 has proved.

z3 says only that the formulas contradict each other. Here the disjunctions among them are taken as cases, one
after another, until `products` finds a contradiction in each. A split that a case did not use is dropped.
"""

from __future__ import annotations

import math

from lemmacheck.kernel.rules.squares import cases_of, constraint
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.core import Term, coefficient, factors, mul, power, summands
from lemmacheck.kernel.terms.logic import (
    COMPARISONS,
    FALSE,
    any_of,
    conjuncts,
    ge,
    le,
    negate,
    plainly_integer,
)
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.encoding import Encoding
from lemmacheck.prover.methods.lemmas import Lemma
from lemmacheck.prover.proof import Use
from lemmacheck.prover.squares import products
from lemmacheck.prover.squares.method import by_gram
from lemmacheck.prover.squares.problem import Problem
from lemmacheck.prover.squares.products import Constraint
from lemmacheck.prover.squares.refutation import Refutation, step

_PLACES = 10**6  # to which a product of constants is bounded
_MOST_SPLITS = 6  # nested in one another


def refutation(goal: Term, ctx: Context, encoding: Encoding, thorough: bool) -> Use | None:
    lemmas = [*encoding.lemmas, *map(Lemma, _ranges(goal, encoding, ctx))]
    facts = (ctx.about(goal) if goal.free and ctx.points else ctx).facts
    formulas = [negate(goal), *[f for f in facts if f in ctx.facts], *[lemma.formula for lemma in lemmas]]
    known = list(dict.fromkeys(part for formula in formulas for part in conjuncts(formula)))
    search = _CaseSearch(ctx)
    for effort in products.EFFORTS:
        found = ctx.budget.attempt(lambda: search.refute(known, effort, _MOST_SPLITS), 0.6)  # noqa: B023
        if found:
            return step(goal, ctx, found, lemmas)
    inequalities = [formula for formula in known if formula.op in (">", ">=") and formula.free]
    if not inequalities or (goal.op not in (">", ">=") and goal != FALSE):
        return None
    against = max(inequalities, key=lambda formula: len(formula.key)) if goal == FALSE else negate(goal)
    problem = Problem(goal, ctx, [formula for formula in known if formula.free], against)
    proof = by_gram(problem, 3 if thorough else 1, lemmas)
    return proof.rule if proof else None


def _ranges(goal: Term, encoding: Encoding, ctx: Context) -> list[Term]:
    """The signs and bounds of the atoms, as z3 is told them, those of constants, and the gaps in Z."""
    found = [COMPARISONS[op](term) for term, op in encoding.signs.items() if op != "="]
    for atom, exponent, upper, bound in encoding.enclosures:
        term = power(atom, exponent)
        if bound or term not in encoding.signs:
            found.append(le(term, bound) if upper else ge(term, bound))
    for term in [node for node in encoding.nodes if node.op == "add"]:
        for part in summands(term):
            constant = mul(*[factor for factor in factors(coefficient(part)[1]) if not factor.free])
            span = ctx.signs.span(constant)
            if constant.op in ("mul", "pow") and span.finite and constant not in encoding.signs:
                lo, hi = (exact(end) * _PLACES for end in span)
                found += [
                    ge(constant * _PLACES, math.floor(lo) - 1),
                    le(constant * _PLACES, math.ceil(hi) + 1),
                ]
    for x in (atom for atom in encoding.atoms if plainly_integer(atom) and atom.free):
        gaps = [any_of(ge(x, k + 1), le(x, k)) for k in (0, -1)]
        found += [gap for gap in gaps if not ctx.plainly(gap) and gap != goal]
    return found


class _CaseSearch:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._constraints: dict[Term, Constraint | None] = {}

    def _constraint(self, formula: Term) -> Constraint | None:
        if formula not in self._constraints:
            found = self._ctx.budget.attempt(lambda: constraint(formula, self._ctx), most=6000)
            self._constraints[formula] = found and Constraint(formula, *found)
        return self._constraints[formula]

    def _directly(self, known: list[Term], effort: int) -> Refutation | None:
        if FALSE in known:
            return Refutation([])
        comparisons = [formula for formula in dict.fromkeys(known) if formula.op in (">", ">=", "=")]
        constraints = list(filter(None, map(self._constraint, comparisons)))
        summands = products.contradiction(constraints, self._ctx, effort)
        return None if summands is None else Refutation(summands)

    def refute(self, known: list[Term], effort: int, splits: int) -> Refutation | None:
        if found := self._directly(known, effort):
            return found
        split = self._best_split(known) if splits else None
        if split is None:
            return None
        rest = [formula for formula in known if formula != split]
        cases = []
        for case in cases_of(split):
            new = [part for part in conjuncts(case) if part not in rest]
            found = self._directly([*new, *rest], 0) or self.refute([*new, *rest], effort, splits - 1)
            if found is None or (found.used.isdisjoint(new) and case != FALSE):
                return found
            cases.append(found)
        return Refutation([], split, tuple(cases))

    def _best_split(self, known: list[Term]) -> Term | None:
        """The first of those that leave the fewest cases open. One that a known case settles is useless."""
        best, fewest = None, 100
        for formula in known:
            if formula.op not in ("or", "!="):
                continue
            options = cases_of(formula)
            if any(all(part in known for part in conjuncts(case)) for case in options):
                continue
            count = sum(self._directly([*conjuncts(case), *known], 0) is None for case in options)
            if count <= 1:
                return formula
            if count < fewest:
                best, fewest = formula, count
        return best
