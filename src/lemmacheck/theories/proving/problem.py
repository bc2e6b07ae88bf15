"""One attempt at a claim, from some of its hypotheses: translate them, then prove the conclusion.

A hypothesis that is met is defined, so what it needs is known. Outside a review the conclusion's needs are
proved; in a review they are assumed.
"""

from collections.abc import Sequence
from functools import partial

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.theories.proving import estimation, orders
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why, joined, rule
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.hopeless import described
from lemmacheck.theories.proving.knowledge import Knowledge
from lemmacheck.theories.proving.phrases import confined, restated
from lemmacheck.theories.proving.scalar import Lowering
from lemmacheck.theories.proving.search import TheorySearch
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.algebra import NOT_EMPTY
from lemmacheck.theories.terms.data import ONE, Atom, Poly, constant, everywhere
from lemmacheck.theories.terms.explicit import Explicit
from lemmacheck.theories.terms.letters import Letters
from lemmacheck.theories.terms.translate import Translator

DEFINED = "what is written is defined"
_DEPTH = 3
_SHORT = 7
_STEPS_FOR_ONE = 500


class Problem:
    def __init__(
        self,
        claim: Claim,
        letters: Letters,
        budget: Budget,
        review: bool,
        table: bool,
        explicit: bool = False,
    ) -> None:
        self.claim, self.letters, self.budget, self.review = claim, letters, budget, review
        self.knowledge = Knowledge(budget, letters, review)
        self.algebra = self.knowledge.algebra
        self.translator = (Explicit if explicit else Translator)(self.algebra, letters, claim.functions)
        self.knowledge.series = self.translator.series
        self.supply = Supply(self.knowledge)
        self.search = TheorySearch(self.supply, Lowering(self.knowledge, claim.functions, table))
        self._choice: orders.Choice | None = None
        self._assumed: dict[Poly, None] = {}

    def assume(self, hypotheses: Sequence[tuple[int, t.Prop]]) -> None:
        """Short hypotheses go first, since they hold the signs that the normal form of the others uses.

        In a review, none may take long, and long ones are left out if the conclusion is plain without them.
        """
        edged = confined(self.claim.given)
        parts = [(k, part) for k, prop in hypotheses for part in restated(prop, edged)]
        sizes = {
            part: 0 if isinstance(part, t.Has | t.Member) else sum(1 for _ in t.walk(part))
            for _, part in parts
        }
        parts.sort(key=lambda pair: sizes[pair[1]])
        until = self.budget.spent + self.budget.left // 3
        self._assume_each([pair for pair in parts if sizes[pair[1]] <= _SHORT], until)
        if self.review:
            self._conclusion()
            if self.knowledge.holds(self._conclusion()[0]):
                return
        self._assume_each([pair for pair in parts if sizes[pair[1]] > _SHORT], until)

    def _assume_each(self, parts: list[tuple[int, t.Prop]], until: int) -> None:
        for _ in range(2):
            again = []
            for k, prop in parts:
                most = min(until - self.budget.spent, _STEPS_FOR_ONE) if self.review else None
                if self.budget.attempt(partial(self._assume, prop, Why(frozenset({k}))), most=most):
                    again.append((k, prop))
            parts = again

    def _assume(self, prop: t.Prop, why: Why) -> bool:
        """Whether a sign was missing, so that a later translation may be simpler."""
        knowledge, translator = self.knowledge, self.translator
        doubts = knowledge.doubts
        if isinstance(prop, t.Quantified) and prop.op == "all" and not prop.names:
            with translator.aside():
                met = all(knowledge.holds(translator.term(condition, {})) for condition in prop.conditions)
            if met or self.review:
                return self._assume(prop.body, why) if met else True
        translator.needs, translator.loose = [], []
        event = translator.stated(prop, {})
        needs, loose = translator.needs, translator.loose
        if not self.review and not all(map(knowledge.holds, loose)):
            return True
        if event not in self._assumed:
            self._assumed[event] = None
            self._needs(needs, why)
            knowledge.assume(event, why)
            (knowledge.glance if self.review else knowledge.see)(event)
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
        self._choice = orders.choice(self.claim.conclusion, translator) if self.review else None
        event = (
            self._choice.event(translator) if self._choice else translator.stated(self.claim.conclusion, {})
        )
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
        squares, factors, written = translator.squares, translator.factors, translator.written
        translator.squares, translator.factors, translator.written = [], [], []
        facts: list[Fact] = []
        stages = (
            partial(self._offer_written, polys, squares, written, facts),
            partial(self._offer_factors, factors, facts),
            partial(self._offer_variants, facts),
        )
        for stage in stages:
            self.budget.attempt(stage, most=self.budget.left // 8)
        supply.learn(facts)

    def _offer_written(
        self, goals: tuple[Poly, ...], squares: list[Poly], written: list[Atom], facts: list[Fact]
    ) -> None:
        knowledge, supply = self.knowledge, self.supply
        facts += [Fact(p, ">=") for square in dict.fromkeys(squares) for p in self._renamed(square)]
        polys = [poly for atom in dict.fromkeys(written) for poly in self._renamed(atom.poly)[:2]]
        knowledge.see(*polys)
        for atom in (atom for poly in polys for atom in poly.atoms):
            supply.stand_for(atom)
        facts += [square for fact in knowledge.facts if (square := supply.squared(fact))]
        for poly in (*goals, *polys):
            knowledge.see(supply.unfolded(poly).value)

    def _offer_factors(self, factors: list[Poly], facts: list[Fact]) -> None:
        for factor in dict.fromkeys(reversed(factors)):
            if len(factor) <= 4 and (sign := self.knowledge.sign(factor)):
                signed = factor.scaled(1 if sign > 0 else -1)
                facts += [Fact(p, ">" if abs(sign) == 2 else ">=") for p in self._renamed(signed)]

    def _offer_variants(self, facts: list[Fact]) -> None:
        for fact in (*self.knowledge.facts, *facts):
            if variant := self.supply.variant(fact):
                facts.append(variant)

    def prove(self) -> Why | None:
        event, needs = self._conclusion()
        if not needs and self.knowledge.holds(event):
            return PLAIN
        if not self.review and all(map(self.knowledge.holds, needs)) and event.atom and event.only.op == ">=":
            estimate = partial(estimation.by_interpolation, self.knowledge, event.only.body)
            if why := self.budget.attempt(estimate, most=self.budget.left // 2):
                return why
        if self.review:
            if why := self.budget.attempt(partial(self._as_written, event), most=self.budget.left * 2 // 5):
                return why
            self._widen(event)
        self._prepare(event)
        counters = self._counters()
        most = self.budget.left * (3 if self.review else 2) // 4 if counters else self.budget.left * 9 // 10
        why = self.budget.attempt(lambda: self.search.event(event, _DEPTH), most=most)
        for name in counters:
            why = why or self.budget.attempt(
                partial(self._by_induction, name), most=self.budget.left * 3 // 4
            )
        return why and joined([why, *(self.search.event(need, _DEPTH - 1) for need in needs)])

    def _as_written(self, event: Poly) -> Why | None:
        """Most steps need the hypotheses and the library only at their own terms, and no recurrence."""
        knowledge, supply = self.knowledge, self.supply
        stated = [fact.poly for fact in knowledge.facts if fact.defines is None]
        supply.written, supply.closely = set(everywhere([event, *stated])), True
        own = _symbols(event)
        knowledge.see(event, *(fact.poly for fact in knowledge.facts if _symbols(fact.poly) <= own))
        with self.translator.aside():
            event, _ = self._conclusion()
            self._prepare(event)
        if self._choice and self._choice.free:
            absorbing = partial(orders.by_absorbing, supply, self.translator, self._choice)
            if why := self.budget.attempt(absorbing, most=self.budget.left // 2):
                return why
        return self.search.event(event, _DEPTH - 1)

    def _widen(self, *goals: Poly) -> None:
        self.supply.written, self.supply.closely = set(everywhere([*goals, *self._assumed])), False
        self.supply.learn([])
        self.search.forget()
        self.knowledge.see(*self._assumed)

    def contradiction(self) -> bool:
        """Whether one of the hypotheses is refuted by the others."""
        self._widen()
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


def _symbols(poly: Poly) -> set[Atom]:
    return {atom for atom in everywhere([poly]) if atom.op == "symbol"}
