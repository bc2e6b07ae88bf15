"""The questions that the search puts to the proof engine, among them what balls cannot tell at a point."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from flint import fmpq

from lemmacheck.evaluate.evaluate import Concrete
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.tree import (
    OPPOSITE,
    And,
    Apply,
    Binary,
    Compare,
    Derivative,
    Member,
    N,
    Not,
    Or,
    Prop,
    Smooth,
    conjuncts,
    map_children,
    substitute,
)
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import ProofSearch
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.exact import formula

Engine = Callable[[ProofSearch, Claim], Proof | None]


def instantiate(node: N, point: Mapping[str, Any]) -> N:
    """The formula with the values and the concrete functions of a closed point put in."""

    def concrete(inner: Any) -> Any:
        inner = map_children(inner, concrete)
        chosen = point.get(inner.name) if isinstance(inner, Apply) else None
        if chosen is None:
            return inner
        if inner.order == 0:
            return substitute(chosen.body, {chosen.var: inner.arg})
        return Derivative(chosen.body, chosen.var, inner.order, inner.arg)

    values = {
        k: formula(v) if isinstance(v, fmpq) else v for k, v in point.items() if not isinstance(v, Concrete)
    }
    return concrete(substitute(node, values))


def negation(prop: Prop) -> Prop:
    return replace(prop, op=OPPOSITE[prop.op]) if isinstance(prop, Compare) else Not(prop)


def _has_a_value(link: Prop) -> Prop:
    """A proposition that is true wherever the link is defined."""
    return (
        Member(Binary("-", link.left, link.right), "R")
        if isinstance(link, Compare)
        else Or((link, Not(link)))
    )


class Prover:
    def __init__(self, table: bool, deadline: float | None) -> None:
        self.table, self.deadline = table, deadline
        self.interrupted = False
        self.mishaps: list[str] = []
        self.search: ProofSearch | None = None  # the last one

    def prove(
        self, claim: Claim, effort: float, until: float | None = None, thorough: bool = False
    ) -> Proof | None:
        from lemmacheck.prover import engine  # slow to import, and many refutations need none

        return self._ask(partial(engine.prove_by, thorough=thorough), claim, effort, until)

    def contradiction(self, claim: Claim, effort: float, until: float | None) -> Proof | None:
        from lemmacheck.prover import engine

        return self._ask(engine.contradict_by, claim, effort, until)

    def _ask(self, work: Engine, claim: Claim, effort: float, until: float | None) -> Proof | None:
        from lemmacheck.prover import engine

        budget = Budget(effort, until or self.deadline)
        self.search = engine.new_search(claim, budget, self.table)
        proof = work(self.search, claim)
        self.interrupted |= budget.interrupted
        self.mishaps += [what for what in budget.mishaps if what not in self.mishaps]
        return proof

    def holds(self, claim: Claim, parts: list[Prop], point: Mapping[str, Any], effort: float) -> Proof | None:
        """A proof that the propositions are defined and true at a closed point."""
        flat = [instantiate(p, point) for part in parts for p in conjuncts(part) if not isinstance(p, Smooth)]
        if not flat:
            return Proof("definition", "there is nothing to show")
        return self.prove(Claim(flat[0] if len(flat) == 1 else And(tuple(flat)), (), claim.functions), effort)

    def meets(self, claim: Claim, point: Mapping[str, Any], effort: float) -> bool:
        return self.holds(claim, list(claim.given), point, effort) is not None

    def breaks(self, claim: Claim, point: Mapping[str, Any], effort: float) -> Proof | None:
        """A proof that the conclusion is false at a closed point, where all its links are defined."""
        later = map(_has_a_value, conjuncts(claim.conclusion)[1:])
        return self.holds(claim, [negation(claim.conclusion), *later], point, effort)
