"""Gather facts outwards from a goal, the nearest first, until a combination of them is the goal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lemmacheck.theories.proving.fact import PLAIN, Fact, Relation, Why
from lemmacheck.theories.proving.simplex import combination
from lemmacheck.theories.proving.sources import Offer
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.data import UNIT, Mono, Poly

_MOST_FACTS = 900
#: What is added to the distance of a monomial whose own sign already covers it.
_IDLE = 2


class Pool:
    """`local` facts hold only in the case at hand, so they are multiplied but never summed or averaged."""

    def __init__(self, supply: Supply, goal: Poly, relation: Relation, local: Sequence[Fact]) -> None:
        self.supply, self.knowledge = supply, supply.knowledge
        self.goal, self.relation, self.local = goal, relation, local
        self.facts: dict[tuple[Poly, Relation], Fact] = {}
        self.monomials: dict[Mono, None] = {}
        self.distance = 0
        self._asked: dict[tuple[Mono, int], int] = {}
        self._needs: dict[int, list[tuple[Mono, int]]] = defaultdict(list)
        self._waiting: dict[int, list[tuple[Fact, int]]] = defaultdict(list)
        self._solved = 0
        self._need(goal, 1, 0, idle=0)
        unfolded, why = supply.unfolded(goal)
        if unfolded != goal:
            self.add(Fact(goal - unfolded, "=", why))
            self._need(unfolded, 1, 0, idle=0)
        for fact in local:
            self.add(fact)

    def add(self, fact: Fact) -> bool:
        key = (fact.poly.primitive, fact.relation)
        if not fact.poly or (key in self.facts and len(self.facts[key].why.used) <= len(fact.why.used)):
            return False
        self.facts[key] = fact
        self._signs(fact.poly)
        self.knowledge.meet(fact.poly)
        return True

    def _signs(self, poly: Poly) -> None:
        for mono in poly.terms:
            if mono not in self.monomials:
                self.monomials[mono] = None
                sign = self.knowledge.sign_of_mono(mono) if self.relation != "=" else 0
                if sign:
                    fact = Fact(
                        mono.poly.scaled(1 if sign > 0 else -1), ">" if abs(sign) == 2 else ">=", PLAIN
                    )
                    self.facts[fact.poly, fact.relation] = fact

    def _need(self, poly: Poly, side: int, distance: int, idle: int = _IDLE) -> None:
        """The monomials of `side * poly` are yet to be accounted for."""
        self._signs(poly)
        for mono, c in poly:
            wanted = 0 if self.relation == "=" else side * (1 if c > 0 else -1)
            at = (
                distance + (idle if wanted * self.knowledge.sign_of_mono(mono) > 0 else 0)
                if wanted
                else distance
            )
            if mono != UNIT and at < self._asked.get((mono, wanted), at + 1):
                self._asked[mono, wanted] = at
                self._needs[at].append((mono, wanted))

    def _offers(self, mono: Mono, side: int, standard: bool) -> Iterator[Offer]:
        yield from self.supply.offers(mono, side, standard)
        for fact in () if standard else self.local:
            for atom in mono.atoms if side or fact.relation == "=" else ():
                yield from self.supply.multiples(Offer(fact, 1), mono, side, atom)

    def widen(self) -> None:
        """Take in the facts at the next distance. The library is asked one step after the hypotheses."""
        for at, standard in ((self.distance, False), (self.distance - 1, True)):
            for mono, side in self._needs[at]:
                for fact, cost in self._offers(mono, side, standard) if self._asked[mono, side] == at else ():
                    way = 1 if fact.relation != "=" or fact.poly.terms.get(mono, 1) * side >= 0 else -1
                    self._waiting[self.distance + cost].append((fact, way))
        self.distance += 1
        for fact, way in self._waiting.pop(self.distance, ()):
            if len(self.facts) < _MOST_FACTS:
                self.knowledge.budget.spend(1 + len(fact.poly) // 3)
                self.add(fact)
                self._need(fact.poly, -way, self.distance)

    def solve(self) -> Why | None:
        if len(self.facts) == self._solved:
            return None
        self._solved = len(self.facts)
        facts = sorted(self.facts.values(), key=lambda fact: len(fact.why.used) + len(fact.why.names))
        used = combination(self.goal, self.relation, facts, self.knowledge.budget)
        if used is None:
            return None
        why = PLAIN
        for fact in used:
            why |= fact.why
        return why

    def reach(self, distance: int) -> Why | None:
        while (why := self.solve()) is None and self.distance < distance:
            self.widen()
        return why
