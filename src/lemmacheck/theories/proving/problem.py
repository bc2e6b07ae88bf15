"""One attempt at a claim, from some of its hypotheses: translate them, then prove the conclusion.

A hypothesis that is met is defined, so what it needs is known. Outside a review the conclusion's needs are
proved; in a review they are assumed.
"""

from collections.abc import Sequence
from functools import partial

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.theories.proving import orders
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why, joined, rule
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.hopeless import described
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.phrases import restated
from lemmacheck.theories.proving.scalar import Lowering
from lemmacheck.theories.proving.search import Search
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.algebra import NOT_EMPTY
from lemmacheck.theories.terms.data import ONE, Poly, constant
from lemmacheck.theories.terms.letters import Letters
from lemmacheck.theories.terms.translate import Translator

DEFINED = "what is written is defined: no denominator is 0, and roots and logarithms are real"
_DEPTH = 3


class Problem:
    def __init__(self, claim: Claim, letters: Letters, budget: Budget, review: bool, table: bool) -> None:
        self.claim, self.letters, self.budget, self.review = claim, letters, budget, review
        self.knowledge = Knowledge(budget, letters, review)
        self.algebra = self.knowledge.algebra
        self.translator = Translator(self.algebra, letters, claim.functions)
        self.knowledge.series = self.translator.series
        self.supply = Supply(self.knowledge)
        self.search = Search(self.supply, Lowering(self.knowledge, claim.functions, table))
        self._assumed: set[Poly] = set()

    def assume(self, hypotheses: Sequence[tuple[int, t.Prop]]) -> None:
        """Short hypotheses go first, since they hold the signs that the normal form of the others uses."""
        parts = [(k, part) for k, prop in hypotheses for part in restated(prop)]
        parts.sort(
            key=lambda pair: (not isinstance(pair[1], t.Has | t.Member), sum(1 for _ in t.walk(pair[1])))
        )
        if self.review:
            self._conclusion()
        again = [(k, prop) for k, prop in parts if self._assume(prop, Why(frozenset({k})))]
        for k, prop in again:
            self._assume(prop, Why(frozenset({k})))

    def _assume(self, prop: t.Prop, why: Why) -> bool:
        """Whether a sign was missing, so that a later translation may be simpler."""
        knowledge, translator = self.knowledge, self.translator
        doubts = knowledge.doubts
        translator.needs, translator.loose = [], []
        try:
            event = translator.stated(prop, {})
        except Unsupported:
            return False
        needs, loose = translator.needs, translator.loose
        if not self.review and not all(map(knowledge.holds, loose)):
            return True
        if event not in self._assumed:
            self._assumed.add(event)
            self._needs(needs, why)
            knowledge.assume(event, why)
            knowledge.see(event)
            self.search.described |= described(event)
            knowledge.forget()
        return knowledge.doubts > doubts

    def _needs(self, needs: list[Poly], why: Why) -> None:
        for need in dict.fromkeys(needs):
            if any(var.domain.op == "whole" and var.domain.label is None for var in need.bound):
                continue  # the domain of such a variable is left unsaid
            if need.only.op in (">=", ">", "not") and not self.knowledge.holds(need):
                if self.review:
                    self.algebra.conventions[DEFINED] = None
                for event in self._renamed(need):
                    self.knowledge.assume(event, why)

    def _renamed(self, poly: Poly) -> list[Poly]:
        """A term in one bound variable, also under the names that the variable has once it is bound."""
        if len(poly.bound) != 1:
            return [poly]
        (var,) = poly.bound
        names = [self.algebra.atom("bound", var.args, level, var.kind) for level in (1, 2)]
        return [poly, *(self.algebra.substitute(poly, {var: name.poly}) for name in names)]

    def _conclusion(self) -> tuple[Poly, list[Poly]]:
        """The conclusion, and what is to be proved for it to be defined."""
        translator = self.translator
        translator.needs, translator.guarded = [], False
        event = orders.chosen(self.claim.conclusion, translator) if self.review else None
        event = event or translator.stated(self.claim.conclusion, {})
        if self.review:
            self._needs(translator.needs, PLAIN)
            self.knowledge.forget()
            return event, []
        if translator.guarded:
            raise Unsupported
        return event, list(dict.fromkeys(translator.needs))

    def _prepare(self, *polys: Poly) -> None:
        """Offer the squares and factors as they were written, and the hypotheses with definitions put in."""
        knowledge, supply, translator = self.knowledge, self.supply, self.translator
        knowledge.see(*polys)
        knowledge.forget()
        facts = [Fact(p, ">=") for square in dict.fromkeys(translator.squares) for p in self._renamed(square)]
        for factor in dict.fromkeys(translator.factors):
            if len(factor) <= 4 and (sign := knowledge.sign(factor)):
                signed = factor.scaled(1 if sign > 0 else -1)
                facts += [Fact(p, ">" if abs(sign) == 2 else ">=") for p in self._renamed(signed)]
        written = [p for atom in dict.fromkeys(translator.written) for p in self._renamed(atom.poly)[:2]]
        translator.squares, translator.factors, translator.written = [], [], []
        knowledge.see(*written, *(supply.unfolded(poly).value for poly in written))
        knowledge.see(*(supply.unfolded(poly).value for poly in polys))
        facts += [square for fact in knowledge.facts if (square := supply.squared(fact))]
        for atom in (atom for poly in written for atom in poly.atoms):
            supply.stand_for(atom)
        variants = [supply.variant(fact) for fact in (*knowledge.facts, *facts)]
        supply.learn(facts + [fact for fact in variants if fact])

    def prove(self) -> Why | None:
        event, needs = self._conclusion()
        self._prepare(event)
        counters = self._counters()
        most = self.budget.left // 2 if counters else self.budget.left * 9 // 10
        why = self.budget.attempt(lambda: self.search.event(event, _DEPTH), most=most)
        for name in counters:
            why = why or self.budget.attempt(
                partial(self._by_induction, name), most=self.budget.left * 3 // 4
            )
        return why and joined([why, *(self.search.event(need, _DEPTH - 1) for need in needs)])

    def contradiction(self) -> bool:
        """Whether one of the hypotheses is refuted by the others."""
        self._prepare()
        facts = [fact for fact in self.knowledge.facts if not fact.poly.bound and fact.poly.kind == "scalar"]
        for fact in sorted(facts, key=lambda fact: len(fact.poly)):
            for side in (-1, 1) if fact.relation == "=" else (-1,):
                goal = Goal(fact.poly.scaled(side), ">=" if fact.relation == ">" else ">", 0)
                if self.budget.attempt(partial(self.search.prove, goal), most=self.budget.left // 4):
                    return True
        denials = [event.body for event in self.knowledge.events if event.op == "not" and not event.bound]
        return any(map(self.knowledge.holds, denials))

    def _counters(self) -> list[str]:
        """The integers on which an induction may help: lengths of sums, and indices of a recurrence."""
        conclusion = self.claim.conclusion
        if not isinstance(conclusion, t.Compare) or conclusion.op == "!=":
            return []
        parts = list(t.walk(conclusion))
        limits: list[t.Node] = [
            part.upper for part in parts if isinstance(part, t.Big) and part.op != "integral"
        ]
        limits += [
            c for part in parts if isinstance(part, t.Over) and part.op == "sum" for c in part.conditions
        ]
        if self.knowledge.has_recurrence:
            limits += [
                index for part in parts if isinstance(part, t.Index) for index in (*part.lower, *part.upper)
            ]
        names = [name for name in t.free_variables(*limits) if name in t.free_variables(conclusion)]
        values = {name: self.translator.term(t.Var(name), {}) for name in names}
        return [name for name, value in values.items() if self.knowledge.integer(value) and not value.random][
            :2
        ]

    def _by_induction(self, name: str) -> Why | None:
        """The conclusion holds with n for the counter, for each n from the least value up to the counter.

        The hypotheses keep the counter itself, so those about all indices up to it serve at each step.
        """
        algebra, knowledge = self.algebra, self.knowledge
        counter = self.translator.term(t.Var(name), {})
        least = next((k for k in (2, 1, 0) if knowledge.nonnegative(counter.plus(-k))), None)
        cases: list[tuple[Poly, Poly | None]] = []
        if least is None and self.review:
            algebra.conventions[NOT_EMPTY] = None
            least = 1
        elif least is None:
            least = 0
            below = algebra.domain("range", -algebra.atom("infinity").poly, constant(-1))
            cases.append((algebra.arbitrary(below).poly, None))
        step = algebra.arbitrary(algebra.domain("range", constant(least), counter - ONE)).poly
        cases += [(constant(least), None), (step + ONE, step)]
        why = joined(self._case(name, value, before) for value, before in cases)
        return why and why | rule("induction")

    def _case(self, name: str, value: Poly, before: Poly | None) -> Why | None:
        translator = self.translator
        translator.needs = []
        event = translator.stated(self.claim.conclusion, {name: value})
        needs = list(dict.fromkeys(translator.needs))
        earlier = [] if before is None else [translator.stated(self.claim.conclusion, {name: before})]
        self._prepare(event, *earlier)
        items = [item for known in earlier for item in self.knowledge.items(known, PLAIN)]
        local = tuple(item._replace(defines=None) for item in items if isinstance(item, Fact))
        why = self.search.event(event, _DEPTH - 1, local)
        return why and joined([why, *(self.search.event(need, 1) for need in needs)])
