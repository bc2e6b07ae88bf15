"""A contradiction in real algebra, and the step of a certificate that states it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Monomial, Poly
from lemmacheck.kernel.rules.squares import cases_of, known_at_counterexample, real_algebra
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE, conjuncts
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.lemmas import Lemma
from lemmacheck.prover.proof import Use


class Summand(NamedTuple):
    """A weight, constraints, and a polynomial (none is 1) that is squared unless one is an equation."""

    weight: Fraction | fmpq
    formulas: tuple[Term, ...]
    root: Poly


@dataclass
class Refutation:
    """A sum that is 0, or else a formula and the refutations of its cases."""

    summands: list[Summand]
    split: Term | None = None
    cases: tuple[Refutation, ...] = ()

    @property
    def used(self) -> set[Term]:
        """The formulas on which it rests."""
        if self.split is None:
            return {formula for summand in self.summands for formula in summand.formulas} or {FALSE}
        parts = zip(cases_of(self.split), self.cases, strict=True)
        return {self.split}.union(*[found.used - set(conjuncts(case)) for case, found in parts])


def step(goal: Term, ctx: Context, found: Refutation, lemmas: Sequence[Lemma]) -> Use:
    """The rule and its arguments, with only the lemmas that are used."""
    missing = found.used - set(known_at_counterexample(goal, ctx, (), ()))
    chosen = []
    for lemma in lemmas:
        if not missing.isdisjoint(conjuncts(lemma.formula)):
            chosen.append(lemma)
            if lemma.rule:
                ctx.hint(lemma.formula, *lemma.rule)
            missing -= set(conjuncts(lemma.formula))
    instances = tuple((lemma.fact, lemma.values) for lemma in chosen if lemma.fact)
    others = tuple(lemma.formula for lemma in chosen if not lemma.fact)
    monomials: dict[Monomial, int] = {}
    nodes: list[object] = []

    def write(found: Refutation, known: list[Term]) -> None:
        if FALSE in known:
            return
        if found.split is not None:
            nodes.append((known.index(found.split), ()))
            for case, inner in zip(cases_of(found.split), found.cases, strict=True):
                write(inner, [*known, *conjuncts(case)])
            return
        places = {formula: place for place, formula in enumerate(known)}
        rows = []
        for weight, formulas, root in found.summands:
            combination = [(monomials.setdefault(m, len(monomials)), c) for m, c in root.items()]
            rows.append((weight, [places[formula] for formula in formulas], combination))
        nodes.append((-1, rows))

    write(found, known_at_counterexample(goal, ctx, instances, others))
    terms = [ctx.expander.term({monomial: fmpq(1)}) for monomial in monomials]
    return real_algebra, instances, others, terms, nodes
