"""A context: the set of points at which each of some facts is defined and true.

A formula holds in a context if it is true at each of those points at which it is defined. What `holds`
answers is left to a subclass: the prover searches, and the replay of a certificate asks its premises.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from lemmacheck.kernel.terms import normal, signs
from lemmacheck.kernel.terms.binders import unused
from lemmacheck.kernel.terms.core import Term, coefficient, summands
from lemmacheck.kernel.terms.expansion import Expander
from lemmacheck.kernel.terms.logic import FALSE, conjuncts, ge, gt, plainly_integer, relation
from lemmacheck.kernel.terms.work import Meter, Unsupported


class Context(ABC):
    def __init__(self, facts: tuple[Term, ...], budget: Meter) -> None:
        self.facts, self.budget = facts, budget
        self.expander = Expander(self)

    @abstractmethod
    def holds(self, formula: Term) -> bool:
        """True only if the formula holds in this context. False says nothing."""

    @abstractmethod
    def simplify(self, term: Term) -> Term:
        """A term that is defined, and equal to this one, wherever in the context this one is defined."""

    @abstractmethod
    def exactly(self, facts: tuple[Term, ...]) -> Self:
        """The context of these facts, as they stand."""

    def having(self, facts: Iterable[Term]) -> Self:
        """The context of just these facts, in their simplest form."""
        parts = dict.fromkeys(part for fact in facts for part in _consequences(fact))
        strict = {part.args for part in parts if part.op == ">"}
        return self.exactly(tuple(part for part in parts if part.op != ">=" or part.args not in strict))

    def assuming(self, *formulas: Term) -> Self:
        self.budget.spend(5 + len(self.facts))
        return self.having([*self.facts, *formulas])

    def fresh(self, name: str, integer: bool = False, *avoid: Term) -> Term:
        """A symbol that is in neither the facts nor the given terms."""
        return unused(name, integer, *self.facts, *avoid)

    @cached_property
    def signs(self) -> signs.Signs:
        return signs.Signs(self.facts, self.budget)

    def plainly(self, formula: Term) -> bool:
        """Whether the formula is a fact, or follows from signs alone."""
        if formula.op == "and":
            return all(map(self.plainly, formula.args))
        if formula.op == "or":
            return formula in self.facts or any(map(self.plainly, formula.args))
        if formula.op in signs.ALLOWED:
            return self.signs.of(formula.args[0]) <= signs.ALLOWED[formula.op]
        return formula in self.facts

    def sign(self, term: Term) -> str | None:
        """The strongest relation of the term to 0 that `holds`: ">", ">=", "=", "<=", "<", "!=" or None."""
        possible = self.signs.of(term)
        if len(possible) > 1:
            for signed, weak, strong in ((term, ">=", ">"), (-term, "<=", "<")):
                if self.holds(ge(signed)):
                    return strong if self.holds(gt(signed)) else weak
        return signs.RELATION.get(possible)

    def is_zero(self, term: Term) -> bool:
        try:
            return normal.is_zero(term, self)
        except Unsupported:
            return False


def _consequences(formula: Term) -> list[Term]:
    """Simpler facts that say the same: t > 0 is t >= 1 for an integer t, and |u| <= c is -c <= u <= c."""
    found = []
    for fact in conjuncts(formula):
        if fact.op in (">", ">="):
            term = fact.args[0]
            if fact.op == ">" and plainly_integer(term):
                found += _consequences(ge(term, 1))
                continue
            for part in summands(term):
                scale, rest = coefficient(part)
                if rest.op in (("abs", "max") if scale < 0 else ("min",)):
                    options = rest.args if rest.op != "abs" else (rest.args[0], -rest.args[0])
                    found += [
                        f for u in options for f in _consequences(relation(fact.op, term - part + scale * u))
                    ]
                    break
        found.append(fact)
    return [FALSE] if FALSE in found else found
