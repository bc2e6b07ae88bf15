"""A context: the set of points at which each of some facts is defined and true.

To show a formula in a context is to show that it holds at each of those points at which it is defined.
A method may therefore rely on its goal being defined, and must see to it that its subgoals are.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from lemmacheck.formula.claim import Function
from lemmacheck.prover import sampling, signs
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.terms import normal
from lemmacheck.prover.terms.binders import unused
from lemmacheck.prover.terms.core import Term, coefficient, summands, symbols
from lemmacheck.prover.terms.expansion import Expander
from lemmacheck.prover.terms.logic import (
    FALSE,
    TRUE,
    conjuncts,
    ge,
    gt,
    plainly_integer,
    relation,
)
from lemmacheck.prover.terms.solving import Bound, bounds_from


@dataclass
class Search:
    """What all the contexts of one proof share."""

    budget: Budget
    table: bool = True
    functions: tuple[Function, ...] = ()
    contexts: dict[tuple[Term, ...], Context] = field(default_factory=dict)
    depth: int = 0  # goals now open
    slopes: int = 6  # how many more derivatives may be nested
    detours: int = 3  # and how many more steps of other kinds that may lead nowhere
    cut: bool = False  # whether a goal was given up for want of either


class Context:
    def __init__(self, search: Search, facts: tuple[Term, ...] = ()) -> None:
        self.search, self.facts = search, facts
        self.budget, self.table, self.functions = search.budget, search.table, search.functions
        self.expander = Expander(self)
        self.simplified: dict[Term, tuple[Term, tuple[Proof, ...]]] = {}
        self.shown: dict[Term, Proof] = {}
        self.open: set[Term] = set()
        self.failed: dict[Term, tuple[int, int, int]] = {}  # with how many slopes, detours and steps
        self.tried: dict[tuple[str, Term], int] = {}
        self._holds: dict[Term, bool] = {}
        self._bounds: dict[Term, tuple[list[Bound], list[Bound]]] = {}

    def having(self, facts: Iterable[Term]) -> Context:
        """The context of just these facts."""
        parts = dict.fromkeys(part for fact in facts for part in _consequences(fact))
        strict = {part.args for part in parts if part.op == ">"}
        kept = tuple(part for part in parts if part.op != ">=" or part.args not in strict)
        if kept not in self.search.contexts:
            self.search.contexts[kept] = Context(self.search, kept)
        return self.search.contexts[kept]

    def assuming(self, *formulas: Term) -> Context:
        self.budget.spend(5 + len(self.facts))
        return self.having([*self.facts, *formulas])

    def without(self, x: Term) -> Context:
        """What is known of the other symbols: the facts without x, and that x's bounds are in order."""
        lowers, uppers = self.bounds(x)
        ordered = [(gt if a.strict or b.strict else ge)(b.term, a.term) for a in lowers for b in uppers]
        others = self.having(fact for fact in self.facts if x not in fact.free)
        return others.assuming(*[fact for fact in ordered if not others.plainly(fact)])

    def about(self, *terms: Term) -> Context:
        """The facts that share a symbol with the terms, directly or through other facts."""
        reached, size = frozenset().union(*[term.free for term in terms]), -1
        while size < len(reached):
            size = len(reached)
            reached = reached.union(*[fact.free for fact in self.facts if fact.free & reached])
        kept = [fact for fact in self.facts if fact.free <= reached]
        return self if len(kept) == len(self.facts) else self.having(kept)

    def fresh(self, name: str, integer: bool = False, *avoid: Term) -> Term:
        """A symbol that is in neither the facts nor the given terms."""
        return unused(name, integer, *self.facts, *avoid)

    def bounds(self, x: Term) -> tuple[list[Bound], list[Bound]]:
        """The lower and upper bounds on x that single facts give. They are defined, and free of x."""
        if x not in self._bounds:
            self._bounds[x] = bounds_from(self, x)
        return self._bounds[x]

    @cached_property
    def signs(self) -> signs.Signs:
        return signs.Signs(self.facts, self.budget)

    @cached_property
    def points(self) -> list[sampling.Sample]:
        return sampling.sample(self.facts, self.budget)

    def samples(self, *terms: Term) -> list[dict[Term, float]]:
        """Points of the context, with values for the symbols of the facts and of the terms."""
        names = symbols(*self.facts, *terms)
        return [{x: float(point.of(x)) for x in names} for point in self.points]

    def plausible(self, formula: Term) -> bool:
        """False if the formula fails at a sample point."""
        for point in self.points:
            point.work = 0
            truth = point.truth(formula)
            self.budget.spend(1 + point.work // 3)
            if truth is False:
                return False
        return True

    def plainly(self, formula: Term) -> bool:
        """Whether the formula is a fact, or follows from signs alone."""
        if formula.op in ("and", "or"):
            return formula in self.facts or (all if formula.op == "and" else any)(
                map(self.plainly, formula.args)
            )
        if formula.op in signs.ALLOWED:
            return not self.signs.of(formula.args[0]) & ~signs.ALLOWED[formula.op]
        return formula in self.facts

    def holds(self, formula: Term) -> bool:
        """Whether signs, factoring or a brief call of z3 show the formula."""
        from lemmacheck.prover.methods.quick import quickly

        if formula not in self._holds:
            self._holds[formula] = False  # while it is being asked
            try:
                self._holds[formula] = formula == TRUE or self.plainly(formula) or quickly(formula, self)
            except Unsupported:
                pass
            except BaseException:
                del self._holds[formula]
                raise
        return self._holds[formula]

    def sign(self, term: Term) -> str | None:
        """The strongest relation of the term to 0 that `holds`: ">", ">=", "=", "<=", "<", "!=" or None."""
        bits = self.signs.of(term)
        if bits & (bits - 1):
            for signed, weak, strong in ((term, ">=", ">"), (-term, "<=", "<")):
                if self.holds(ge(signed)):
                    return strong if self.holds(gt(signed)) else weak
        return signs.RELATION.get(bits)

    def is_zero(self, term: Term) -> bool:
        try:
            return normal.is_zero(term, self)
        except Unsupported:
            return False

    def simplify(self, term: Term, notes: list[Proof] | None = None) -> Term:
        """An equal term with what the context decides resolved. Proofs of evaluations go to `notes`."""
        from lemmacheck.prover.simplify import simplify

        result, proofs = simplify(term, self)
        if notes is not None:
            notes.extend(proof for proof in proofs if proof not in notes)
        return result

    def show(self, formula: Term, share: float = 1.0) -> Proof | None:
        """A proof by any method, found with at most this share of the remaining budget."""
        from lemmacheck.prover.search import show

        return self.budget.attempt(lambda: show(formula, self), share)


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
